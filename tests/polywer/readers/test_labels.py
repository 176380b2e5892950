import pytest

TURNS = [("{a}", "Is it open?"), ("{b}", "Not yet."), ("{a}", "20 more minutes.")]


def written(pattern, a, b):
    rows = zip((a, b, a), (0, 4, 8), (text for _, text in TURNS), strict=True)
    return "".join(pattern.format(who=who, s=start, e=start + 3, text=text) + "\n" for who, start, text in rows)


def expected(a, b):
    return [(who.format(a=a, b=b), text) for who, text in TURNS]


@pytest.mark.parametrize("names", [("Speaker 1", "Speaker 2"), ("S1", "S2"), ("Night Porter", "Guest"), ("A", "B")])
@pytest.mark.parametrize(
    "pattern",
    [
        "{who}: {text}",
        "{who}:\t{text}\n",
        "{who}:\n{text}\n",
        "**{who}:** {text}",
        ">> {who}: {text}",
        "[{who}]: {text}",
        "[{who}] {text}",
        "{who}：{text}",
        "[00:00:0{s}] {who}: {text}",
        "00:0{s} {who}: {text}",
        "{who} (00:0{s}): {text}",
        "{who} [00:00:0{s}]:\n{text}\n",
        "{who}: (00:0{s})\n{text}\n",
        "{who}   0:0{s}\n{text}\n",
        "[{who}] 10:01:0{s}\n{text}\n",
        "00:00:0{s} {who}\n{text}",
        "0:0:{s}.0 --> 0:0:{e}.0\n{who}\n{text}",
        "[{s}.00s -> {e}.50s] {who}: {text}",
        "[{s}.0 - {e}.5] [{who}] {text}",
        "{s}.0\t{e}.5\t{who}\t{text}",
        "00:0{s} | {who} | {text}",
        "{who} ({s}.0s - {e}.0s): {text}",
        "{who}\t00:00:0{s}\t{text}",
        "{who}\n00:0{s}\n{text}\n",
        "{who}\n{text}\n",
        "【{who}】{text}",
    ],
)
def test_labels_are_speakers(files, pattern, names):
    assert files.turns("h.txt", written(pattern, *names)) == expected(*names)


@pytest.mark.parametrize("pattern", ["{who} {text}", "({who}) {text}", "<{who}> {text}", "{s}.0 {e}.0 {who} {text}"])
def test_a_numbered_speaker_needs_no_colon(files, pattern):
    assert files.turns("h.txt", written(pattern, "SPEAKER_00", "SPEAKER_01")) == expected("SPEAKER_00", "SPEAKER_01")


@pytest.mark.parametrize(
    "pattern",
    [
        "[{s}.00s -> {e}.00s]  {text}",
        "[00:00:0{s}.000 --> 00:00:{e:02}.000]\n{text}",
        "00:0{s} - 00:{e:02} | {text}",
        "({s}.0, {e}.0) {text}",
        "{s}.000000\t{e}.000000\t{text}",
        "{s}000\t{e}000\t{text}",
        "0:00:0{s}.000,0:00:{e:02}.000\n{text}\n",
        "[00:0{s}.00]{text}",
        "0:0{s}\n{text}",
        "0:0{s} {text}",
        "{s}.00\t{text}",
        "- <00:00:0{s}> {text}",
    ],
)
@pytest.mark.parametrize("title", ["", "Front desk\n\n"])
def test_times_are_no_words(files, pattern, title):
    content = title + written(pattern, "", "")
    assert files.turns("h.txt", content) == [(None, "Is it open? Not yet. 20 more minutes.")]
    assert [start for start, _ in files.times("h.txt", content)] == [0, 4, 8]


def test_a_turn_may_go_on_over_lines(files):
    content = "Front desk\n\nHost: One\ntwo.\nWarning: three\nGuest: Four\nfive\nHost: Six\nGuest:\n"
    assert files.turns("h.txt", content) == [
        ("Host", "One two. Warning: three"),
        ("Guest", "Four five"),
        ("Host", "Six"),
    ]


def test_one_line_may_hold_several_turns(files):
    assert files.turns("h.txt", "Speaker 1: one Speaker 2: two") == [("Speaker 1", "one"), ("Speaker 2", "two")]


@pytest.mark.parametrize(
    "text",
    [
        "Warning: wet floor",
        "It is wet\nWarning: walk slowly\nThank you",
        "She said this: go\nHe told me so: stay",
        "10:30 suits me",
        "00:17 Uhr",
        "00:17 Uhr\n05:17 Uhr",
        "00:15 Uhr\n00:17 Uhr",
        "um 11:30\num 11:33\nja",
        "Um 11:30\nUm 11:33\nja",
        "00:00\n00:04\n14:30 sharp",
        "10:30\nyes\n11:45\nno",
        "[NOISE] one\n[NOISE] two\n[NOISE] three",
        "Yes\nOpen the door\nNo\nShut the door\nYes\nThank you",
        "yes\nopen the door\nno\nshut the door\nyes\nthank you\nno\nyou are welcome",
        "9:15 is early\n10:30 suits me\n11:45 is late",
        "10:30\n11:45\n12:00",
        "1.5 - 2.5 mg a day\n3.5 - 4.5 mg a week",
        "(1914-1918) was the first\n(1939-1945) was the second",
        "speaker 2 is broken\nspeaker 3 works",
        "[noise] one\n[noise] two\n[laughter] three",
        "https://example.org is up\nhttps://example.com is down",
    ],
)
def test_speech_that_resembles_labels_stays(files, text):
    assert files.texts({"r.txt": text, "h.txt": "x\n" * len(text.split("\n"))}) == [(x, "x") for x in text.split("\n")]


@pytest.mark.parametrize("name", ["h.txt", "h.jsonl"])
def test_a_label_that_the_other_side_says_is_speech(files, name):
    heard = ["step one open it", "step two shut it", "step one open it"]
    content = "\n".join(heard) if name == "h.txt" else [{"text": text} for text in heard]
    said = "Step 1: open it\nStep 2: shut it\nStep 1: open it\n"
    assert [text for text, _ in files.texts({"r.txt": said, name: content})] == said.splitlines()


def test_naming_the_format_lines_keeps_everything(files):
    assert files.heard("h.txt", "Speaker 1: one", hyp_format="lines") == "Speaker 1: one"


def test_labels_inside_cells_are_read(files):
    rows = [
        {"id": id, "ref": "Host: one\nGuest: two", "hyp": "[00:01] Speaker 1: one [00:02] Speaker 2: too"}
        for id in "ab"
    ]
    for contents in ({"t.jsonl": rows}, {"r.jsonl": rows, "h.jsonl": rows}):
        pair = files.pairs(contents)[1]
        assert pair[:3] == ("b", "one two", "one too")
        assert [each.speaker for each in pair.reference_segments] == ["Host", "Guest"]


@pytest.mark.parametrize(
    "pattern",
    [
        "{{{s}0}}{{{e}0}}{text}",
        "{text} [{s}.0, {e}.5]",
        "{text}\t0.9{s}",
        "{text} 0.9{s}",
        "2031-01-05 10:00:0{s} {text}",
        "{who} - {text}",
        "<{who}> {text}",
        "t0={s}.0 t1={e}.5 text={text}",
        "{who}|en|{text}",
        "{{'text': '{text}'}}",
        '<p begin="{s}s">{text}</p>',
        "#{s}/{e}#\n{text}",
    ],
)
def test_an_unknown_layout_stops_the_run_until_it_is_called_speech(files, pattern):
    content = written(pattern, "Host", "Guest")
    contents = {"r.txt": "is it open\nnot yet\ntwenty more minutes\n", "h.txt": content}
    message = files.refusal(contents, document=True)
    assert content.split("\n")[0][:8] in message
    assert "--hyp-format lines" in message
    assert files.texts(contents, document=True, hyp_format="lines")[0][1] == " ".join(content.splitlines())


def test_the_column_that_the_message_asks_for_is_read(files):
    contents = {"r.txt": "a b c\nd e f\ng h i\n", "h.txt": "a b c\t0.91\nd e f\t0.85\ng h i\t0.99\n"}
    assert "--hyp-column" in files.refusal(contents)
    assert files.counts(contents, hyp_column="1") == (0, 9)


def test_structure_on_both_sides_or_a_decoder_s_tokens_pass(files):
    both = "a|b|c\nd|e|f\ng|h|i"
    assert len(files.pairs({"r.txt": both, "h.txt": both})) == 3
    tokens = "<|en|><|0.00|> a<|1.00|>\n<|en|><|1.00|> b<|2.00|>\n<|en|><|2.00|> c<|3.00|>"
    assert len(files.pairs({"r.txt": "a\nb\nc", "h.txt": tokens})) == 3


@pytest.mark.parametrize(
    "format", ["console", "srt", "vtt", "ass", "nlp", "chat", "textgrid", "recogs", "stm", "ctm", "trn"]
)
def test_a_named_format_that_finds_no_text_is_an_error(files, format):
    assert "h.txt" in files.refusal({"r.txt": "a", "h.txt": "Note: just some words\n"}, hyp_format=format)


@pytest.mark.parametrize(
    "content",
    [
        "[00:01] Host: When?\n[00:02] Guest: Well,\n10:30 suits me.\n[00:09] Host: Good.\n",
        "Host  0:01\nWhen?\n\nGuest  0:02\nWell,\n10:30 suits me.\n\nHost  0:09\nGood.\n",
        "Host: When? #00:00:02-1#\nGuest: Well, [00:00:05] 10:30 suits me.\nHost: Good.\n",
    ],
)
def test_a_time_that_is_said_stays_among_those_that_are_not(files, content):
    assert files.turns("h.txt", content) == [("Host", "When?"), ("Guest", "Well, 10:30 suits me."), ("Host", "Good.")]


def test_a_sentence_above_the_first_time_is_no_title(files):
    assert files.turns("h.txt", "One.\n[00:05] Two.\n[00:09] Three.\n") == [(None, "One. Two. Three.")]
