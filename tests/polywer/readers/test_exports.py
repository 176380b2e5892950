"""Whole files as meeting programs export them, and speech that only looks like such a file."""

import json
from pathlib import Path

import docx
import pytest

SAID = [("Ida Holm", "Is the gate open?"), ("Raj Nair", "Not yet."), ("Ida Holm", "Then we wait.")]
WORDS = " ".join(text for _, text in SAID)


def written(pattern):
    return "".join(pattern.format(who=who, text=text, s=4 * at, e=4 * at + 3) for at, (who, text) in enumerate(SAID))


def subtitles(*lines):
    return "".join(f"{at}\n00:00:0{at},000 --> 00:00:0{at},900\n{line}\n\n" for at, line in enumerate(lines, 1))


@pytest.mark.parametrize(
    "text",
    [
        written("{who}  0:{s:02}\n{text}\n\n") + "Transcribed by https://otter.ai\n",
        "Ida Holm started transcription\n" + written("{who}   0:{s:02}\n{text}\n") + "Ida Holm stopped transcription\n",
        "Gate (2025-01-02 09:01 GMT) - Transcript\nAttendees\nIda Holm, Raj Nair\nTranscript\n"
        "This editable transcript was computer generated and might contain errors.\n"
        + written("{who}: {text}\n")
        + "Meeting ended after 00:00:11 👋\n",
        written("00:{s:02}:00\n\n{who}: {text}\n").replace("00:04:00", ""),
        written("0:00:{s:02}.000,0:00:{e:02}.000\n({who})\n{text}\n\n"),
    ],
)
def test_what_a_meeting_program_adds_is_not_speech(files, text):
    assert files.turns("h.txt", text) == SAID


@pytest.mark.parametrize(
    "text",
    [
        written("0:{s:02} - {who} (Harbour)\n  {text}\n\n"),
        written("0:{s:02}\n{s} seconds\n{text}\n"),
        written("[00:{s:02}.00]<00:{s:02}.00> {text} <00:{e:02}.00>\n"),
        written("{s}.0\t{e}.0\t[[SPEAKER_0{s}]]{text}\n"),
        written("SPEAKER: S{s}\n{text}\n"),
        written("Transcript: {text}\nConfidence: 0.9{s}\n"),
    ],
)
def test_only_the_words_are_left(files, text):
    assert files.heard("h.txt", text) == WORDS


@pytest.mark.parametrize(
    "words", ["Raj started transcription.", "transcript", "Transcript?", "5 seconds", "Confidence matters"]
)
def test_speech_that_is_like_a_notice_stays(files, words):
    assert files.heard("h.txt", written("0:{s:02}\n{text}\n") + f"0:12\n{words}\n") == f"{WORDS} {words}"


def test_a_plain_text_has_no_notices(files):
    text = "my notes\nTranscript\nIda started transcription\n00:05:00\n"
    assert [heard for _, heard in files.texts({"r.txt": text, "h.txt": text})] == text.splitlines()


@pytest.mark.parametrize("name", ["h.srt", "h.docx"])
@pytest.mark.parametrize(
    ("reference", "length"), [("question who is it answer me question who answer me", 10), ("who is it me who me", 6)]
)
def test_a_label_that_the_other_side_says_is_speech(files, name, reference, length):
    lines = ["Question: who is it?", "Answer: me.", "Question: who?", "Answer: me."]
    paper = docx.Document()
    for line in lines:
        paper.add_paragraph(line)
    paper.save("paper")
    content = Path("paper").read_bytes() if name == "h.docx" else subtitles(*lines)
    assert files.counts({"r.txt": reference, name: content}) == (0, length)


def test_short_answers_on_every_other_line_are_speech(files):
    text = "".join(f"{answer}\nThat is the one for room {at}.\n" for at, answer in enumerate(["Yes", "No"] * 2))
    assert files.counts({"r.txt": text, "h.txt": text.replace("No", "Yes", 1)}) == (1, 32)


@pytest.mark.parametrize("pattern", ['{} said: "{}"\n', "{}说：“{}”\n"])
def test_a_narrator_is_no_label(files, pattern):
    text = "".join(pattern.format(who, words) for who, words in zip("他她他她", ["a", "b", "c", "d"], strict=True))
    assert [said for said, _ in files.texts({"r.txt": text, "h.txt": text})] == text.splitlines()


def test_a_name_before_a_quotation_is_a_label(files):
    assert [who for who, _ in files.turns("h.txt", written('{who}: "{text}"\n'))] == [who for who, _ in SAID]


def test_a_bar_may_end_a_sentence(files):
    text = "वह गया | वह सोया |\nमैं आया | तुम गए |\nहम बैठे | वे उठे |\n"
    assert len(files.texts({"r.txt": text, "h.txt": text.replace("|", "")})) == 3


@pytest.mark.parametrize("line", ["b'go on'", "/data/a.flac 2500.0 go on", "G O | O N |", "0 46797 Go on."])
def test_leftovers_of_programs_stop_the_run(files, line):
    assert "a program's data" in files.refusal({"r.txt": "go on\n", "h.jsonl": [{"text": line}]})


def test_numbered_segments_are_one_recording_unless_the_other_side_has_ids(files):
    rows = [{"id": at, "start": 4.0 * at, "end": 4.0 * at + 3, "text": text} for at, (_, text) in enumerate(SAID)]
    assert files.heard("h.json", json.dumps(rows)) == WORDS
    reference = [{"id": at, "text": SAID[at][1]} for at in (2, 0, 1)]
    assert [row[0] for row in files.rows({"r.jsonl": reference, "h.json": json.dumps(rows)})] == ["2", "0", "1"]


def test_a_list_of_wenet_has_its_words_under_txt(files):
    rows = [{"key": "utt1", "wav": "a.wav", "txt": "go on"}, {"key": "utt2", "wav": "b.wav", "txt": "stop"}]
    assert files.counts({"data.list": rows, "h.txt": "utt2 stop\nutt1 go in\n"}) == (1, 3)


@pytest.mark.parametrize(
    ("heard", "rows"),
    [(f"{WORDS}\n\n\n", 1), ("Is the gate\nopen? Not yet. Then\nwe wait.\n", 1), ("Is it open?\n\nThen we wait.\n", 3)],
)
def test_turns_pair_with_as_many_lines_only_if_those_are_cut_alike(files, heard, rows):
    assert len(files.pairs({"r.txt": written("{who}: {text}\n"), "h.txt": heard})) == rows


def test_a_printout_may_have_colours_and_lack_its_last_end(files):
    text = "[0.0 -> 2.0] \x1b[38;5;71mGo\x1b[0m on.\n[2.0 -> 3.0] Wait.\n[3.0 -> None] Stop.\n"
    assert files.heard("h.txt", text) == "Go on. Wait. Stop."


@pytest.mark.parametrize("opening", ["[{0}.0 -> {1}.0] ", "Speaker {0}: "])
@pytest.mark.parametrize("coloured", [[0], [2]])
def test_a_colour_before_a_time_or_a_label_loses_no_line(files, opening, coloured):
    lines = [opening.format(at, at + 1) + words for at, words in enumerate(["Go on.", "Wait.", "Stop."])]
    text = "".join(f"\x1b[32m{line}\x1b[0m\n" if at in coloured else f"{line}\n" for at, line in enumerate(lines))
    assert files.counts({"r.txt": "Go on.\nWait.\nStop.\n", "h.txt": text}, document=True) == (0, 4)


def test_an_stm_is_aligned_as_a_whole_with_as_many_lines_that_are_cut_elsewhere(files):
    heard = "Is the gate\nopen? Not yet. Then\nwe wait.\n"
    assert files.counts({"r.stm": written("rec 1 A {s}.0 {e}.0 {text}\n"), "h.txt": heard}) == (0, 9)


@pytest.mark.parametrize(
    "text",
    [
        "At the gate\nDate: 2 January\nPlace: Bergen\n\n" + written("{who}: {text}\n\n") + "[END OF RECORDING]\n",
        written("{who}: {text} "),
        "Gate\n\n" + subtitles(*(f"{who}: {text}" for who, text in SAID)),
    ],
)
def test_turns_as_people_paste_them(files, text):
    assert files.turns("h.txt", text) == SAID


def test_someone_who_speaks_only_at_the_start_is_no_title(files):
    text = "Host: Welcome\nto all of you.\n\n" + written("{who}: {text}\n\n")
    assert files.turns("h.txt", text) == [("Host", "Welcome to all of you."), *SAID]


@pytest.mark.parametrize("start", ["(0:{s:02})", "00:00:{s:02}", "[{s}.00s -> {e}.00s]", "[S{s}]"])
def test_several_turns_may_stand_in_one_line(files, start):
    assert files.heard("h.txt", written(start + " {text} ").replace("S8", "S0")) == WORDS


def test_headwords_in_one_line_are_speech(files):
    text = "Monday: rain. Tuesday: sun. Friday: snow."
    assert files.heard("h.txt", text) == text


@pytest.mark.parametrize("pattern", ["{}\n{}", "({})\n{}"])
def test_a_name_may_be_the_first_line_of_each_cue(files, pattern):
    assert files.turns("h.srt", subtitles(*(pattern.format(*turn) for turn in SAID * 2)))[:2] == SAID[:2]


def test_a_repeated_cue_of_two_lines_has_no_name(files):
    assert files.heard("h.srt", subtitles(*["Thanks\nfor watching"] * 3)) == " ".join(["Thanks for watching"] * 3)


@pytest.mark.parametrize(("label", "counts"), [("Plant", (1, 8)), ("Note", (0, 4)), ("Unknown", (0, 4))])
def test_a_label_that_was_misheard_was_said(files, label, counts):
    text = "Note: cough\n{}: rest\nNote: fever\nPlan: water\n"
    assert files.counts({"r.txt": text.format("Plan"), "h.txt": text.format(label)}) == counts


@pytest.mark.parametrize("pattern", ["{text} -1{s}.25", "{e}.52 {text}", "{text} - SPEAKER_0{s}"])
def test_a_score_or_a_speaker_beside_the_words_stops_the_run(files, pattern):
    contents = {"r.txt": written("utt{s} {text}\n"), "h.txt": written("utt{s} " + pattern + "\n")}
    assert "would be scored as words" in files.refusal(contents)


def test_decimals_that_were_said_do_not_stop_the_run(files):
    said = "".join(f"it weighs {word} point five\n" for word in ("two", "nine", "four"))
    assert files.counts({"r.txt": said, "h.txt": "it weighs 2.5\nit weighs 9.5\nit weighs 4.5\n"}) == (0, 15)


def test_a_word_before_a_spoken_time_is_no_name(files):
    text = "Alarm 7:30\nAlarm 8:15\nAlarm 9:40\n"
    assert [heard for _, heard in files.texts({"r.txt": "a\nb\nc\n", "h.txt": text})] == text.splitlines()
