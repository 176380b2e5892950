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
