import unicodedata
from pathlib import Path

import pytest

from polywer.errors import InputError
from polywer.readers import ReadOptions, read_pairs
from polywer.readers.pairing.folders import list_entries, list_transcripts

CUE = "1\n00:00:00,000 --> 00:00:01,000\n{}\n"


def write_all(files, contents):
    for name, content in contents.items():
        files.write(name, content)


def test_files_pair_by_relative_path_without_extension(files):
    write_all(files, {"r/a/x.txt": "one\ntwo\n", "r/b/x.txt": "three", "r/é.1.txt": "four", "r/lost.txt": "five"})
    write_all(files, {"h/a/x.wav.json": '{"text": "1 2"}', "h/b/x.srt": CUE.format(3), "h/spare.txt": "six"})
    files.write(unicodedata.normalize("NFD", "h/é.1.txt"), "")
    pairing = read_pairs("r", "h")
    assert (pairing.files, len(pairing.inputs)) == (4, 8)
    pairs = list(pairing)
    expected = [("a/x", "one two", "1 2"), ("b/x", "three", "3"), ("lost", "five", ""), ("é.1", "four", "")]
    assert [pair[:3] for pair in pairs] == expected
    assert [pair.columns["file"] for pair in pairs] == [pair.id for pair in pairs]
    assert (pairing.missing_hypotheses, pairing.extra_hypotheses) == (["lost"], ["spare"])


def test_files_with_ids_pair_row_by_row(files):
    write_all(files, {"r/x.txt": "utt1 a\nutt2 b", "r/y.txt": "utt1 c\nutt2 d", "h/x.trn": "b (utt2)\ne (utt3)"})
    pairing = read_pairs("r", "h")
    assert [pair[:3] for pair in pairing][:2] == [("x:utt1", "a", ""), ("x:utt2", "b", "b")]
    assert (pairing.missing_hypotheses, pairing.extra_hypotheses) == (["x:utt1", "y:utt1", "y:utt2"], ["x:utt3"])


def test_a_manifest_pairs_with_a_folder_of_replies(files):
    write_all(files, {"m.json": [{"audio_filepath": f"/data/{n}.wav", "text": n} for n in "ab"], "h/b.txt": "bee"})
    assert [pair[1:3] for pair in read_pairs("m.json", "h")] == [("a", ""), ("b", "bee")]


def test_further_references_may_lack_files(files):
    write_all(files, {"r/a.txt": "a", "r/b.txt": "b", "h/a.txt": "a", "h/b.txt": "b", "2/b.txt": "bee"})
    assert [pair.other_references for pair in read_pairs("r", "h", other_references=["2"])] == [(), ("bee",)]


def test_listing_passes_over_what_is_no_transcript(files):
    junk = ["a.wav", "b.MP3", ".DS_Store", ".git/x", "README.md", "LICENSE", "Thumbs.db", "~$a.xlsx", "__MACOSX/a"]
    write_all(files, {f"d/{name}": "" for name in [*junk, "desktop.txt", "whisper-v3.5/a.txt", "ref.jsonl.gz"]})
    Path("d/whisper-v3.5/up").symlink_to("..")
    assert list(list_entries(Path("d"))) == ["desktop", "ref", "whisper-v3.5"]
    assert list(list_transcripts("d")) == ["desktop", "ref", "whisper-v3.5/a"]


def test_a_format_chooses_between_files_of_one_name(files):
    write_all(files, {"d/x.txt": "said", "d/x.srt": CUE.format("heard")})
    with pytest.raises(InputError, match="two transcripts of one name"):
        read_pairs("d", "d")
    [pair] = read_pairs("d", "d", ReadOptions(ref_format="lines", hyp_format="srt"))
    assert pair[1:3] == ("said", "heard")


def test_of_all_that_whisper_writes_the_json_is_read(files):
    write_all(files, {f"d/x.{suffix}": "" for suffix in ("txt", "vtt", "srt", "tsv", "json")})
    assert list_transcripts("d") == {"x": Path("d/x.json")}


@pytest.mark.parametrize(
    ("paths", "expected"),
    [
        (("r", "h"), "no file name in common"),
        (("r", "audio"), "no transcripts"),
        (("r",), "is a folder"),
        (("r/a.txt", "h"), "no IDs to pair"),
    ],
)
def test_folders_that_cannot_be_paired_are_refused(files, paths, expected):
    write_all(files, {"r/a.txt": "a", "h/b.txt": "b", "audio/a.wav": ""})
    with pytest.raises(InputError, match=expected):
        list(read_pairs(*paths))
