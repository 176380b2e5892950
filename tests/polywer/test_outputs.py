import gzip
import os
from pathlib import Path

import pytest

from polywer.errors import InputError
from polywer.outputs import refuse_same_file, write_whole


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "old.txt"
    path.write_text("old")
    return path


def test_the_file_appears_only_at_the_end(tmp_path):
    path = tmp_path / "new.txt"
    with write_whole(path) as file:
        file.write("語\n")
        assert not path.exists()
    assert path.read_bytes() == "語\n".encode()
    assert list(tmp_path.iterdir()) == [path]


def test_an_interruption_leaves_the_old_file_and_nothing_else(old):
    with pytest.raises(KeyboardInterrupt), write_whole(old) as file:
        file.write("half")
        raise KeyboardInterrupt
    assert (old.read_text(), list(old.parent.iterdir())) == ("old", [old])


def test_a_link_and_permissions_survive(old):
    link = old.with_name("link")
    link.symlink_to(old)
    old.chmod(0o600)
    with write_whole(link) as file:
        file.write("new")
    assert (link.is_symlink(), old.read_text(), old.stat().st_mode & 0o777) == (True, "new", 0o600)


@pytest.mark.parametrize("link", [Path.symlink_to, Path.hardlink_to])
def test_an_input_is_never_overwritten(old, link):
    link(old.with_name("link"), old)
    for path in (old, old.with_name("link")):
        with pytest.raises(InputError, match="would overwrite the input"), write_whole(path, ["-", old]):
            pass
    assert old.read_text() == "old"


@pytest.mark.parametrize("name", [".", "absent/new.txt", "old.txt/new.txt"])
def test_a_path_that_cannot_be_written_is_refused_before_the_work(old, name):
    with pytest.raises(InputError, match="cannot be written"), write_whole(old.parent / name):
        pytest.fail("the work began")


@pytest.mark.parametrize("path", ["-", *filter(os.path.exists, ["/dev/stdout"])])
def test_standard_output_is_added_to(capfd, path):
    os.write(1, b"before\n")
    with write_whole(path) as file:
        file.write("after\n")
    assert capfd.readouterr().out == "before\nafter\n"


def test_a_device_is_written_in_place():
    with write_whole(os.devnull, [os.devnull]) as file:
        file.write("gone")
    assert Path(os.devnull).is_char_device()


def test_two_outputs_cannot_share_a_file(tmp_path):
    refuse_same_file(None, None, Path(os.devnull), Path(os.devnull), tmp_path / "a", tmp_path / "b")
    with pytest.raises(InputError, match="two outputs"):
        refuse_same_file(tmp_path / "a", tmp_path / ".." / tmp_path.name / "a")


def test_a_name_that_ends_in_gz_is_compressed(tmp_path):
    with write_whole(tmp_path / "a.txt.GZ") as file:
        file.write("語\n")
    assert gzip.decompress((tmp_path / "a.txt.GZ").read_bytes()) == "語\n".encode()
