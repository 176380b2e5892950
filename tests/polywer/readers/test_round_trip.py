"""One corpus, written in every format, gives one score."""

import csv
import gzip
import io
import json
import random
from itertools import product
from pathlib import Path

import openpyxl
import pytest

import polywer
from polywer.api import score_files
from polywer.readers import read_pairs

WORDS = ["the", "café", "NA", "null", "007", "it's", "well,", '"so"', "日本語", "दिल", "1.50", "a\u2028b", "R&D"]
IDS = [f"spk{number % 3}_{number:03}" for number in range(25)]


def make_corpus():
    chance = random.Random(7)
    references = [" ".join(chance.choices(WORDS, k=chance.randint(1, 8))) for _ in IDS]
    hypotheses = [
        " ".join(
            chance.choice([word, word, word, chance.choice(WORDS)]) for word in text.split(" ")[: chance.randint(1, 9)]
        )
        for text in references
    ]
    return references, hypotheses


def delimited(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows([("ID", "Text"), *rows])
    return text.getvalue()


def workbook(rows):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in [("id", "sentence"), *rows]:
        book.active.append(row)
    book.save(content)
    return content.getvalue()


def parquet(rows):
    pyarrow, content = pytest.importorskip("pyarrow"), io.BytesIO()
    table = pyarrow.Table.from_pylist([{"id": id, "text": text} for id, text in rows])
    pytest.importorskip("pyarrow.parquet").write_table(table, content)
    return content.getvalue()


def each_line(template):
    return lambda rows: "".join(template.format(id=id, text=text, n=n) + "\n" for n, (id, text) in enumerate(rows, 1))


def ctm(rows):
    return "".join(f"{id} A {n}.0 0.5 {word}\n" for id, text in rows for n, word in enumerate(text.split(" ")))


WRITERS = {
    "lines.txt": each_line("{text}"),
    "kaldi.txt": each_line("{id} {text}"),
    "nist.trn": each_line("{text} ({id})"),
    "nist.stm": each_line("{id} A speaker 0.0 60.0 <O> {text}"),
    "nist.ctm": ctm,
    "comma.csv": delimited,
    "windows.csv": lambda rows: delimited(rows, delimiter=";").encode("utf-16"),
    "quoted.tsv": lambda rows: delimited(rows, delimiter="\t"),
    "bare.tsv": lambda rows: "path\tsentence\n" + each_line("{id}.mp3\t{text}")(rows),
    "rows.jsonl": lambda rows: "".join(json.dumps({"id": id, "text": text}) + "\n" for id, text in rows),
    "array.json": lambda rows: json.dumps([{"utt_id": id, "text": text} for id, text in rows], indent=1),
    "mapping.json": lambda rows: json.dumps(dict(rows)),
    "packed.txt.gz": lambda rows: gzip.compress(each_line("{id} {text}")(rows).encode()),
    "book.xlsx": workbook,
    "columns.parquet": parquet,
}
DOCUMENT_WRITERS = {
    "cues.srt": each_line("{n}\n00:00:{n:02},000 --> 00:00:{n:02},900\n<i>{text}</i>\n"),
    "cues.vtt": lambda rows: "WEBVTT\n\n" + each_line("{id}\n00:{n:02}.000 --> 00:{n:02}.900\n<v A>{text}\n")(rows),
    "reply.json": lambda rows: json.dumps({"segments": [{"text": f" {text}"} for _, text in rows]}),
}
REFERENCES, HYPOTHESES = make_corpus()


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    def write(side, name):
        path = Path(root, side, name)
        if not path.exists():
            path.parent.mkdir(exist_ok=True)
            texts = REFERENCES if side == "reference" else HYPOTHESES
            content = (WRITERS | DOCUMENT_WRITERS)[name](list(zip(IDS, texts, strict=True)))
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    root = tmp_path_factory.mktemp("corpus")
    return write


@pytest.mark.parametrize(("first", "second"), list(product(WRITERS, WRITERS)))
def test_any_format_against_any_other_gives_one_score(written, first, second):
    paths = written("reference", first), written("hypothesis", second)
    assert [pair[1:3] for pair in read_pairs(*paths)] == list(zip(REFERENCES, HYPOTHESES, strict=True))
    [result] = score_files(*paths, profile="none")
    assert result.errors > 0
    assert result.counts == polywer.score(REFERENCES, HYPOTHESES, profile="none").counts


@pytest.mark.parametrize(("first", "second"), list(product(WRITERS | DOCUMENT_WRITERS, DOCUMENT_WRITERS)))
def test_any_format_against_a_document_is_joined(written, first, second):
    [pair] = read_pairs(written("reference", first), written("hypothesis", second))
    assert pair[1:3] == (" ".join(REFERENCES), " ".join(HYPOTHESES))
