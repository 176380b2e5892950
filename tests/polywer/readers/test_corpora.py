import io

import docx
import pytest

from polywer.readers import read_pairs


def test_icefall_s_results_hold_both_sides(files):
    content = "c-1:\tref=['A', \"B'S\"]\nc-1:\thyp=[]\nc-1:\ttimestamp_hyp=[0.1]\nc-2:\tref=['猫']\nc-2:\thyp=['犬']\n"
    assert files.rows({"recogs-dev.txt": content}) == [("c-1", "A B'S", ""), ("c-2", "猫", "犬")]
    assert "only one of" in files.refusal({"recogs-dev.txt": content + "c-3:\tref=[]\n"})


def test_a_lhotse_cut_is_its_supervisions_in_order(files):
    parts = [
        {"start": 2, "duration": 1, "text": "b", "speaker": "y"},
        {"start": 0, "duration": 1, "text": "a", "speaker": "x"},
    ]
    cuts = [
        {"id": "c1", "start": 9, "supervisions": parts, "recording": {"id": "r"}, "type": "MonoCut"},
        {"id": "c2", "tracks": [{"offset": 5, "cut": {"supervisions": parts[:1]}}], "type": "MixedCut"},
    ]
    first, second = files.pairs({"cuts.jsonl": cuts, "h.txt": "c2 z\nc1 y\n"})
    assert (first[:3], second[:3]) == (("c1", "a b", "y"), ("c2", "b", "z"))
    assert second.reference_segments[0][1:] == ("y", None, 7, 8)


def test_chunks_are_joined_and_their_reference_counts_once(files):
    chunks = [("p", 1, "c"), ("q", 0, "x"), ("p", 0, "a b")]
    rows = [
        {"text": f"all {id}", "pred_text": text, "parent_id": id, "chunk_index": at, "duration": 2}
        for id, at, text in chunks
    ]
    pairs = files.pairs({"t.jsonl": rows})
    assert [pair[:3] for pair in pairs] == [("p", "all p", "a b c"), ("q", "all q", "x")]
    assert float(pairs[0].columns["duration"]) == 4


@pytest.mark.parametrize("hypothesis", ["h.txt", "h"])
def test_a_librispeech_tree_pairs_by_the_ids_in_its_files(files, hypothesis):
    files.write("r/BOOKS.TXT", "1 | a title\n")
    files.write("r/7/8/7-8.trans.txt", "7-8-0000 ONE\n7-8-0001 TWO\n")
    files.write("r/7/9/7-9.trans.txt", "7-9-0000 THREE\n")
    heard = {"7-8-0000": "a", "7-8-0001": "b", "7-9-0000": "c"}
    files.write("h.txt", "".join(f"{id} {text}\n" for id, text in heard.items()))
    for id, text in heard.items():
        files.write(f"h/{id}.txt", text)
    assert [pair[1:3] for pair in read_pairs("r", hypothesis)] == [("ONE", "a"), ("TWO", "b"), ("THREE", "c")]


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("dev.tsv", '5\t{id}.wav\t{text}\tplain "words\tp l a |\t1600\tFEMALE'),
        ("r.txt", "wavs/{id}.wav|{text}"),
        ("r.txt", "wavs/{id}.wav|3|{text}"),
        ("r.list", "my wavs/{id}.wav|host|EN|{text}"),
        ("r.trn", "set/{id}.pcm :: {text}"),
        ("r.txt", "{id}\t{text}\t[[0,200],[200,400]]"),
        ("r.txt", "{id}\t0.5\t2.5\t{text}"),
        ("metadata.csv", "{id}|{text}"),
        ("r.csv", '{id}.wav,"{text}"'),
        ("r.tsv", "{id}\t{text}"),
    ],
)
def test_a_list_without_a_header_pairs_by_id(files, name, line):
    texts = {"clip_1": "Well, one more.", "clip_2": "Two.", "clip_3": "And three."}
    content = "".join(line.format(id=id, text=text) + "\n" for id, text in texts.items())
    heard = [{"id": id, "text": id[-1]} for id in reversed(texts)]
    assert files.texts({name: content, "h.jsonl": heard}) == [(text, id[-1]) for id, text in texts.items()]


def test_the_format_kaldi_eats_no_word_of_a_list(files):
    for content in ("a.wav|one two\nb.wav|three\n", "a.wav|0|one two\nb.wav|0|three\n"):
        assert files.texts({"r.txt": content, "h.txt": content}, ref_format="kaldi")[0] == ("one two", "one two")


@pytest.mark.parametrize("header", ["", "clip,gold,asr\n"])
def test_columns_can_be_chosen_by_number(files, header):
    contents = {"t.csv": header + "u1,one two,one too\nu2,three,tree\n"}
    assert "a number from 1" in files.refusal(contents)
    assert files.texts(contents, ref_column="2", hyp_column="3") == [("one two", "one too"), ("three", "tree")]


def test_a_first_row_that_may_be_either_is_refused(files):
    contents = {"t.csv": "yes,yeah\none two three,one two tree\n"}
    assert "cannot tell whether" in files.refusal(contents, ref_column="1", hyp_column="2")


def test_nlp_gives_tokens_with_speakers(files):
    content = "token|speaker|ts|endTs|punctuation|case|tags\nGood|0|||,|UC|[]\nday|0|||.|LC|[]\nHi|1|2.5|3||UC|[]\n"
    assert files.turns("h.nlp", content) == files.turns("h.txt", content) == [("0", "Good, day."), ("1", "Hi")]


def test_chat_gives_what_was_said(files):
    content = (
        "@Begin\n*INV:\t<the red> [//] the blue ice+cream &=laughs (.) ? \x150_1500\x15\n%mor:\tdet|the\n\tadj|red\n"
        "*PAR:\t&-uh goed [: went] [* m] xxx 0to\n\tdada@c +... \x152000_3000\x15\n@End\n"
    )
    assert files.turns("h.cha", content) == [("INV", "the red the blue ice cream?"), ("PAR", "uh goed dada")]
    assert files.times("h.cha", content) == [(0, 1.5), (2, 3)]


def textgrid(tiers):
    lines = ['File type = "ooTextFile"', 'Object class = "TextGrid"', "", 0, 9, "<exists>", len(tiers)]
    for name, intervals in tiers.items():
        lines += ['"IntervalTier"', f'"{name}"', 0, 9, len(intervals)]
        lines += [field for start, end, text in intervals for field in (start, end, f'"{text}"')]
    return "".join(f"{line}\n" for line in lines)


def test_a_textgrid_s_tiers_are_speakers(files):
    tiers = {
        "host - words": [(0, 1, "one"), (1, 4, ""), (4, 5, "three")],
        "host - phones": [(0, 1, "w")],
        "guest": [(2, 3, "two")],
    }
    assert files.turns("h.TextGrid", textgrid(tiers).encode("utf-16")) == [
        ("host", "one"),
        ("guest", "two"),
        ("host", "three"),
    ]


def test_tiers_of_the_same_speech_must_be_chosen(files):
    content = textgrid({"spoken": [(0, 2, "hej")], "english": [(0, 2, "hello")]})
    assert "--hyp-column" in files.refusal({"r.txt": "a", "h.TextGrid": content})
    assert files.heard("h.TextGrid", content, hyp_column="Spoken") == "hej"


def saved(paper):
    paper.save(content := io.BytesIO())
    return content.getvalue()


def test_a_word_document_is_read_with_its_changes_accepted(files):
    paper = docx.Document()
    paper.add_heading("An interview")
    paper.add_paragraph("Host: one")
    last = paper.add_paragraph("Guest: two")
    for change, words in (("w:del", " too"), ("w:ins", " three")):
        last._p.append(element := docx.oxml.OxmlElement(change))
        element.append(last.add_run(words)._r)
    assert files.turns("h.docx", saved(paper)) == [("Host", "one"), ("Guest", "two three")]


@pytest.mark.parametrize("header", [[], [["Time", "Speaker", "Text"]], [["Time", "Speaker", "Utterance"]]])
def test_a_word_document_may_hold_a_table(files, header):
    paper, rows = docx.Document(), [*header, ["0:01", "Host", "one"], ["0:04", "Guest", "two"]]
    for row, texts in zip(paper.add_table(len(rows), 3).rows, rows, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text
    assert files.turns("h.docx", saved(paper)) == [("Host", "one"), ("Guest", "two")]


@pytest.mark.parametrize(
    "content",
    [
        "Test set\na.wav|one two\nb.wav|three\nc.wav|\n",
        "a.wav|one two\n|\nb.wav|three\nc.wav|\n",
        "a.wav|one two|\nb.wav|three|\nc.wav||\n",
        '"a.wav"|"one two"\n"b.wav"|"three"\n"c.wav"|""\n',
        "one two|a.wav\nthree|b.wav\n|c.wav\n",
        "c.wav\t\t[]\na.wav\tone two\t[[1,2]]\nb.wav\tthree\t[[1,2]]\n",
        "c.wav\na.wav|one two\nb.wav|three\n",
    ],
)
def test_a_list_may_be_saved_in_other_ways(files, content):
    texts = files.texts({"r.csv": "id,text\na,x\nb,y\nc,z\n", "h.txt": content})
    assert texts == [("x", "one two"), ("y", "three"), ("z", "")]
