"""Structure that is damaged or unusual is still not speech, and speech that resembles it stays."""

import json
import subprocess
import sys

import pytest

SAID = "the gate is shut we must go round"
ROLLING = """WEBVTT

00:00.000 --> 00:01.990
the<00:00.300><c> gate is shut</c>

00:01.990 --> 00:02.000
{}

00:02.000 --> 00:03.990
{}
we<00:02.300><c> must go round</c>

00:03.990 --> 00:04.000
we must go round
"""


@pytest.mark.parametrize(
    ("suffix", "text", "errors"),
    [
        ("txt", f"[en] {SAID}", 0),
        ("txt", f"[en-GB] {SAID}", 0),
        ("txt", f"__eng__ {SAID}", 0),
        ("txt", f"[BLANK_AUDIO] {SAID}", 0),
        ("txt", f"[no] {SAID}", 1),
        ("txt", f"en {SAID}", 1),
        ("txt", "0.0\t1.0\tthe gate\n1.0\t2.?5\tis shut\n3.0\t4.0\twe must go round", 0),
        ("txt", "0.0\t1.0\tthe gate\n1.0\t2.0\tis shut 5\n3.0\t4.0\twe must go round", 1),
        ("txt", "Start: 0.0, End: 2.5, Text: the gate is shut\nStart: 2.5, End: 4.0, Text: we must go round", 0),
        ("txt", "start=0.0s stop=2.5s the gate is shut\nstart=2.5s stop=4.0s we must go round", 0),
        ("txt", "Start: the gate is shut\nwe must go round", 1),
        ("txt", f"[S1] {SAID}", 0),
        ("json", json.dumps({"events": [{"tStartMs": 0, "segs": [{"utf8": word}]} for word in SAID.split()]}), 0),
        ("vtt", ROLLING.format("the gate is shut", "the gates is shut"), 0),
        ("vtt", ROLLING.format("the gates is shut", "the gate is shut"), 0),
        ("vtt", ROLLING.format("the gate is shut", "look out"), 2),
    ],
)
def test_only_speech_is_scored(tmp_path, suffix, text, errors):
    (tmp_path / "ref.txt").write_text(SAID)
    (tmp_path / f"hyp.{suffix}").write_text(text)
    files = [tmp_path / "ref.txt", tmp_path / f"hyp.{suffix}"]
    command = [sys.executable, "-m", "polywer", "score", *files, "--document", "--lang", "en", "--format", "json"]
    assert json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["errors"] == errors
