"""However a run ends, it ends soon, with the right code, and leaves nothing behind."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from threading import Thread

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="finds processes in /proc")
POLYWER = [sys.executable, "-m", "polywer"]
ROW = b'{"ref": "it is 21 km from here to the old mill", "hyp": "its twenty two kilometers from hear to mill"}\n'


def alive_in_group(group):
    found = []
    for status in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            state, _, its_group = status.read_text().rpartition(")")[2].split()[:3]
            if int(its_group) == group and state != "Z":
                found.append(int(status.parent.name))
    return found


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.fixture
def start(tmp_path):
    """Starts a run whose input never ends, and waits for its two workers."""
    runs = []

    def feed(pipe):
        with suppress(BrokenPipeError), pipe:
            while True:
                pipe.write(ROW * 500)

    def start(*options, before=()):
        command = [*before, *POLYWER, "score", "-", "--lang", "en", "--jobs", "2", *options]
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        run = subprocess.Popen(command, cwd=tmp_path, start_new_session=True, **pipes)
        runs.append(run)
        Thread(target=feed, args=[run.stdin], daemon=True).start()
        wait_until(lambda: len(alive_in_group(run.pid)) == 3)
        return run

    yield start
    for run in runs:
        for process in alive_in_group(run.pid):
            os.kill(process, signal.SIGKILL)


def ending(run):
    code = run.wait(30)
    wait_until(lambda: not alive_in_group(run.pid))
    with run.stdout, run.stderr:
        return code, run.stderr.read().decode()


def test_ctrl_c_pressed_again_and_again(start, tmp_path):
    run = start("--utterances", "rows.jsonl")
    for _ in range(5):
        os.killpg(run.pid, signal.SIGINT)
        time.sleep(0.005)
    assert ending(run) == (130, "")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(("name", "code"), [("SIGHUP", 129), ("SIGTERM", 143), ("SIGKILL", -9)])
def test_a_signal_to_the_parent_ends_the_workers_and_keeps_the_old_output(start, tmp_path, name, code):
    (tmp_path / "out.txt").write_text("old")
    run = start("--utterances", "rows.jsonl", "--output", "out.txt")
    run.send_signal(getattr(signal, name))
    assert ending(run) == (code, "")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("out.txt", "old")]


def test_nohup_is_respected(start):
    run = start(before=["nohup"])
    os.killpg(run.pid, signal.SIGHUP)
    time.sleep(0.2)
    run.terminate()
    assert ending(run) == (143, "")


@pytest.mark.parametrize(("name", "options"), [("SIGKILL", ["--utterances", "rows.jsonl"]), ("SIGTERM", [])])
def test_a_killed_worker_gives_one_message(start, tmp_path, name, options):
    run = start(*options)
    time.sleep(0.1)
    os.kill(max(set(alive_in_group(run.pid)) - {run.pid}), getattr(signal, name))
    code, messages = ending(run)
    assert (code, messages.count("\n")) == (2, 1)
    assert "a worker process was killed" in messages
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("arguments", [["normalize"], ["score", "-", "-l", "en", "--utterances", "-"], ["--help"]])
def test_a_closed_pipe_is_not_a_tripped_gate(arguments):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*POLYWER, *arguments], input=ROW, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


def test_messages_that_nobody_reads_do_not_change_the_exit_code():
    reading, writing = os.pipe()
    os.close(reading)
    codes = [
        subprocess.run([*POLYWER, "score", "-"], input=rows, stdout=subprocess.DEVNULL, stderr=writing).returncode
        for rows in (ROW, b"")
    ]
    os.close(writing)
    assert codes == [0, 2]


def test_a_bug_is_not_a_tripped_gate():
    program = "import polywer.__main__; polywer.explain = None; polywer.__main__.main()"
    done = subprocess.run([sys.executable, "-c", program, "explain", "a", "b"], capture_output=True, text=True)
    assert done.returncode == 70
    assert "TypeError" in done.stderr
