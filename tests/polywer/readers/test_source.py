import gzip
import io
import sys

import pytest

from polywer.errors import InputError
from polywer.pair import MAX_UTTERANCE_CHARACTERS
from polywer.readers import read_lines, read_pairs
from polywer.readers.source import CHUNK_BYTES


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("is_ended", [True, False])
def test_byte_order_marks_and_line_ends_change_nothing(files, encoding, end, is_ended):
    path = files.write("a.txt", f"één{end}{end}二{end * is_ended}".encode(encoding))
    assert list(read_lines(path)) == ["één", "", "二"]


def test_only_line_ends_split_a_line(files):
    line = "a\u2028b\x0cc\x85d\x1ce"
    assert list(read_lines(files.write("a.txt", line + "\n"))) == [line]


@pytest.mark.parametrize("shift", range(-4, 2))
def test_a_chunk_may_end_inside_a_character_or_a_line_end(files, shift):
    first = "a" * (CHUNK_BYTES + shift) + "語"
    assert list(read_lines(files.write("a.txt", f"{first}\r\nb\r\n"))) == [first, "b"]


def test_joined_files_lose_their_inner_byte_order_marks(files):
    assert list(read_lines(files.write("a.txt", "\ufeffa\n\ufeffb\n"))) == ["a", "b"]


@pytest.mark.parametrize("encoding", ["shift_jis", "gbk", "utf-16le"])
def test_another_encoding_must_be_named(files, encoding):
    contents = {"r.txt": "a\n日本\n".encode(encoding), "h.txt": "a\n日\n".encode(encoding)}
    message = files.refusal(contents)
    assert message.startswith("r.txt, line ")
    assert "--encoding" in message
    assert files.texts(contents, encoding=encoding) == [("a", "a"), ("日本", "日")]


def test_bad_bytes_far_down_are_placed(files):
    with pytest.raises(InputError, match="line 100001: "):
        list(read_lines(files.write("a.txt", b"hello\n" * 100_000 + b"\xff\n")))


@pytest.mark.parametrize(
    ("name", "content", "options", "expected"),
    [
        ("h.txt", b"RIFF\0\0WAVE", {}, "h.txt, line 1: this is not utf-8 text"),
        ("h.txt.gz", b"plain", {}, "h.txt.gz: cannot be read"),
        ("h.txt.gz", gzip.compress(b"words\n")[:-6], {}, "h.txt.gz: cannot be read"),
        ("h.txt", "a", {"encoding": "klingon"}, "--encoding klingon is unknown"),
        ("h.txt", "a", {"hyp_format": "pdf"}, "no format 'pdf'"),
        ("h.rtf", "{\\rtf1 a}", {}, "does not read .rtf"),
        ("h.txt", "a\n" + "b" * (MAX_UTTERANCE_CHARACTERS + 1), {}, "h.txt, line 2: over the limit of 2,000,000"),
        ("h.jsonl", [{"text": "b" * (MAX_UTTERANCE_CHARACTERS + 1)}], {}, "h.jsonl, line 1: over the limit"),
        ("h.txt", ("b" * 999 + "\n") * 2001, {"document": True}, "h.txt: over the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 60 else "",
)
def test_what_cannot_be_read_is_refused(files, name, content, options, expected):
    assert expected in files.refusal({"r.txt": "a\n", name: content}, **options)


def test_a_line_at_the_limit_is_read(files):
    assert len(files.heard("h.txt", "b" * MAX_UTTERANCE_CHARACTERS + "\n")) == MAX_UTTERANCE_CHARACTERS


@pytest.mark.parametrize(
    "content", ["hi\n", '{"text": "hi"}', '["hi"]', "id,text\nu,hi\n", "WEBVTT\n\n0:00.0 --> 0:01.0\nhi"]
)
def test_the_content_of_standard_input_tells_its_format(files, monkeypatch, content):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content.encode())))
    assert [pair.hypothesis for pair in read_pairs(files.write("r.txt", "hi\n"), "-")] == ["hi"]


@pytest.mark.parametrize(("paths", "expected"), [(("-", "-"), "only one file"), (("absent", "-"), "absent: cannot")])
def test_bad_paths_are_refused_before_reading(files, paths, expected):
    with pytest.raises(InputError, match=expected):
        read_pairs(*paths)
