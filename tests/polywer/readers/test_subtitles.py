import pytest

SRT = """\
1
00:00:01,000 --> 00:00:02,000 X1:40 X2:600
{\\an8}<i>One</i> <font color="red">two</font>
3

2
00:00:02,000 --> 00:00:03,000

3
00:00:03,000 --> 00:00:04,000
a < b<br>&amp; <unk> R&D
2024
"""
VTT = """\
WEBVTT A title
Kind: captions

STYLE
::cue { color: red }

intro
00:01.000 --> 00:02.000 align:start
<v Ann Lee><00:00:01.200><c.loud>One</c><00:00:01.500> two</v>

NOTE not said
at all

00:00:02.000 --> 00:00:03.000
\x20
<ruby>漢字<rt>かんじ</rt></ruby> &lt;3
2024
"""
ASS = """\
[Script Info]
ScriptType: v4.00+

[Events]
Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text
Comment: 0,0:00:00.00,0:00:01.00,Default,,0,0,0,,not said
Dialogue: 0,0:00:01.00,0:00:02.00,Default,,0,0,0,,{\\i1}One,\\Ntwo
"""
CONSOLE = "Detected language: English\n[00:00.000 --> 00:02.000]  One\n[00:02.000 --> 00:03.000]  two\n"


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("h.srt", SRT, "One two 3 a < b & <unk> R&D 2024"),
        ("h.txt", SRT, "One two 3 a < b & <unk> R&D 2024"),
        ("h.srt", "00:00:01,000 --> 00:00:02,000\n7\n\n00:00:02,000 --> 00:00:03,000\n8\n", "7 8"),
        ("h.vtt", VTT, "One two 漢字 <3 2024"),
        ("h.ass", ASS, "One, two"),
        ("h.txt", CONSOLE, "One two"),
        ("h.txt", CONSOLE.replace("One", "One\nmore") + "Done in a second\n", "One more two"),
        ("h.txt", CONSOLE.replace("One", "One\nmain: processing b.wav"), "One two"),
    ],
)
def test_only_the_speech_is_read(files, name, content, expected):
    assert files.heard(name, content) == expected


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("h.srt", "just words\n", "h.srt, line 1: text before the first cue"),
        ("h.srt", SRT.replace("02,000 --> ", "02,000 -> "), "h.srt, line 7: broken times"),
        ("h.vtt", VTT + "\nstray words\n", "h.vtt, line 19: text outside a cue"),
        ("h.ass", "just words\n", "no SubStation dialogue"),
    ],
)
def test_broken_subtitles_are_refused(files, name, content, expected):
    assert expected in files.refusal({"r.txt": "a", name: content})


def cues(*rows):
    """WebVTT from rows of a start, an end and the lines."""
    blocks = (f"00:{start:06.3f} --> 00:{end:06.3f}\n" + "\n".join(lines) for start, end, *lines in rows)
    return "\n\n".join(["WEBVTT", *blocks]) + "\n"


def one_by_one(*texts):
    return cues(*((at, at + 1, *text.split("\n")) for at, text in enumerate(texts)))


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["<u>go</u> on", "go on", "go <u>on</u>", "<u>go</u> on", "go <u>on</u>"], "go on go on"),
        (['<font color="#0f0">go</font> on', 'go <font color="#0f0">on</font>'], "go on"),
        (["<u>go</u>", "<u>go</u>"], "go go"),
        (["go on", "<i>go on</i>", "<i>go on</i>"], "go on go on go on"),
        (["a", "a\nb", "b\nc", "c\nc", "c\nd"], "a b c c d"),
        (["a\nb", "a\nb", "a\nb"], "a b a b a b"),
        (["a\na", "a\na", "a\na"], "a a a a a a"),
        (["a\nb", "b\nc", "d\ne", "f\ng"], "a b b c d e f g"),
        (["a", "a b", "a b c", "a b c d", "e", "e f"], "a b c d e f"),
        (["no", "no no", "yes", "maybe"], "no no no yes maybe"),
    ],
)
def test_what_is_shown_twice_counts_once_and_what_is_said_twice_twice(files, texts, expected):
    assert files.heard("h.vtt", one_by_one(*texts)) == expected


def test_a_rolling_line_that_was_said_twice_counts_twice(files):
    timed = "go<00:00:00.500><c> on</c>"
    rows = [(0, 1, " ", timed), (1, 1.01, "go on", " "), (1.01, 2, "go on", timed), (2, 2.01, "go on", " ")]
    assert files.heard("h.vtt", cues(*rows, (2.01, 3, "go on", "now"))) == "go on go on now"


def test_cues_go_by_their_times_unless_files_were_joined(files):
    assert files.heard("h.vtt", cues((4, 5, "c"), (0, 1, "a"), (2, 3, "b"))) == "a b c"
    assert files.heard("h.vtt", cues((0, 2, "a"), (2, 4, "b"), (4, 6, "c"), (0, 2, "d"), (2, 4, "e"))) == "a b c d e"


@pytest.mark.parametrize(
    "texts",
    [
        ["<v Host>one</v><v.loud Guest>two", "<v Guest>three</v>"],
        ["Host: one", "Guest: two\nthree"],
        ["[Host]: one", "[Guest]: two", "[Guest]: three"],
    ],
)
def test_cues_name_their_speakers(files, texts):
    assert files.turns("h.vtt", one_by_one(*texts)) == [("Host", "one"), ("Guest", "two three")]


def test_one_colon_in_a_cue_is_speech(files):
    assert files.turns("h.vtt", one_by_one("Note: one", "two", "three")) == [(None, "Note: one two three")]
    turns = files.turns("h.vtt", one_by_one("Host: one\nNote: two", "Guest: Note: three"))
    assert turns == [("Host", "one Note: two"), ("Guest", "Note: three")]


def test_a_cue_needs_no_empty_line_before_it(files):
    assert files.heard("h.vtt", "WEBVTT\n\n1\n00:00.000 --> 00:01.000\na\n2\n00:01.000 --> 00:02.000\nb\n") == "a b"


def test_substation_says_which_field_is_which(files):
    content = "[Events]\nFormat: Start, End, Name, Text\nDialogue: 0:00:01.00,0:00:02.50,Host,one, two\n"
    assert files.turns("h.ass", content) == [("Host", "one, two")]
    assert files.times("h.ass", content) == [(1, 2.5)]
