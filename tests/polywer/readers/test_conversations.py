import json

import pytest

REFERENCE = "talk 1 host 0 4 bring the long ladder here\ntalk 1 guest 1 3 which one\ntalk 1 host 5 6 that\n"


def ctm(words):
    return "".join(f"talk 1 {0.5 * at} 0.4 {word}\n" for at, word in enumerate(words.split()) if word != "_")


@pytest.mark.parametrize(
    ("words", "errors"),
    [
        ("bring the which long one ladder here _ _ _ that", 0),
        ("bring the which wrong one ladder here _ _ _ that", 1),
        ("bring the one long which ladder here _ _ _ that", 2),
        ("bring the long _ _ ladder here _ _ _ that which one", 4),
    ],
)
def test_a_word_in_two_segments_belongs_to_the_one_that_has_it(files, words, errors):
    assert files.counts({"r.stm": REFERENCE, "h.ctm": ctm(words)}) == (errors, 8)


def test_an_stm_with_its_own_times_pairs_by_recording(files):
    hypothesis = "talk 1 s0 0.1 3.9 bring the long ladder here\ntalk 1 s1 1.1 2.9 which won\ntalk 1 s0 5.2 6 that\n"
    [pair] = files.pairs({"r.stm": REFERENCE, "h.stm": hypothesis})
    assert [segment.speaker for segment in pair.hypothesis_segments] == ["s0", "s1", "s0"]
    assert files.counts({"r.stm": REFERENCE, "h.stm": hypothesis}) == (1, 8)


def test_the_pairs_of_a_recording_come_together(files):
    both = "a 1 x 0 1 one\nb 1 x 0 1 two\na 1 y 1 2 three\n"
    assert [pair.recording for pair in files.pairs({"r.stm": both, "h.stm": both})] == ["a", "a", "b"]


def test_seglst_pairs_by_session(files):
    def seglst(*rows):
        keys = ("session_id", "speaker", "start_time", "end_time", "words")
        return json.dumps([dict(zip(keys, row, strict=True)) for row in rows])

    reference = seglst(("m", "x", "2.0", "3.0", "two"), ("m", "y", "0.0", "1.0", "one"), ("n", "x", 0, 1, "three"))
    hypothesis = seglst(("n", 0, 0.1, 1, "tree"), ("m", 0, 0.1, 3, "one two"))
    assert files.rows({"r.json": reference, "h.json": hypothesis}) == [
        ("m", "one two", "one two"),
        ("n", "three", "tree"),
    ]


def test_ignored_time_drops_the_words_of_subtitles(files):
    reference = "talk 1 x 0 1 one\ntalk 1 x 1 3 IGNORE_TIME_SEGMENT_IN_SCORING\ntalk 1 x 3 4 two\n"
    cues = [("0,000", "1,000", "one"), ("1,500", "2,500", "noise"), ("3,000", "4,000", "two extra")]
    srt = "".join(f"00:00:0{start} --> 00:00:0{end}\n{text}\n\n" for start, end, text in cues)
    assert files.texts({"r.stm": reference, "h.srt": srt}) == [("one two", "one two extra")]


def test_a_table_gives_the_speakers_of_both_sides(files):
    [first, second] = files.pairs({"t.csv": "call,ref_speaker,hyp_speaker,ref,hyp\nc,x,1,a,a\nc,y,1,b,b\n"})
    assert (first.recording, second.recording) == ("c", "c")
    assert (second.reference_segments[0].speaker, second.hypothesis_segments[0].speaker) == ("y", "1")


def test_turns_that_were_cut_differently_are_aligned_as_one(files):
    contents = {"r.txt": "Host: one two\nGuest: three\n", "h.txt": "Speaker 1: one\nSpeaker 2: two three\n"}
    assert files.counts(contents) == (0, 3)


def test_turns_pair_in_order_with_as_many_lines(files):
    pairs = files.pairs({"r.txt": "Host: one\nGuest: two\n", "h.txt": "won\ntoo\n"})
    assert [(*pair[1:3], pair.columns["speaker"]) for pair in pairs] == [
        ("one", "won", "Host"),
        ("two", "too", "Guest"),
    ]


def test_a_table_may_name_a_recording_by_its_audio_file(files):
    table = "file,speaker,start,end,text\ntalk.wav,1,0,4.5,bring the long ladder here which one\ntalk.wav,1,5,6,hat\n"
    assert files.counts({"r.stm": REFERENCE, "h.csv": table}) == (1, 8)


def test_rows_are_one_recording_only_if_both_sides_have_speakers(files):
    table = "id,speaker,text\na,x,one\nb,y,two\n"
    assert {pair.recording for pair in files.pairs({"r.csv": table, "h.csv": table})} == {"r.csv"}
    assert {pair.recording for pair in files.pairs({"r.csv": table, "h.txt": "a one\nb two\n"})} == {None}
