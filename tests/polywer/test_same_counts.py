"""Every command and every function gives the same counts for the same texts."""

import json
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

import polywer
from polywer.cli import make_app

WORDS = {
    "en": "he left|today|[sorry, no, wait]|[laughs]|(music)|um,|2024|twenty twenty-four|$1.50|150|it's|it is|no.|Dr.",
    "ja": "子供|子ども|が|25人|二十五人|えーと、|[笑]|[いや、違う]|(Tokyo)|橋|箸|。|ABC",
}
APP = make_app()


def text(lang):
    return st.lists(st.sampled_from(WORDS[lang].split("|")), max_size=5).map(" ".join)


@st.composite
def corpora(draw):
    lang = draw(st.sampled_from(sorted(WORDS)))
    pairs = st.tuples(text(lang), text(lang)) | text(lang).map(lambda same: (same, same))
    rows = [("ABC", "ABC"), *draw(st.lists(pairs, min_size=1, max_size=4))]
    profile = draw(st.sampled_from(["standard", "standard", "basic", "none"]))
    return *map(list, zip(*rows, strict=True)), {"lang": lang, "profile": profile}


def run(*arguments):
    done = CliRunner().invoke(APP, [*map(str, arguments), "--format", "json"], catch_exceptions=False)
    return json.loads(done.stdout)


def saved(folder, name, texts):
    path = Path(folder, f"{name}.jsonl")
    path.write_text("".join(json.dumps({"id": f"u{n}", "text": each}) + "\n" for n, each in enumerate(texts)))
    return path


@settings(max_examples=60, derandomize=True, deadline=None)
@given(corpora())
def test_functions_agree(corpus):
    references, hypotheses, options = corpus
    expected, rows = polywer.score(references, hypotheses, **options), []
    for more in ({"top": 1}, {"metrics": "cer,major"}, {"reviews": True, "on_row": rows.append}):
        assert polywer.score(references, hypotheses, **options, **more).counts == expected.counts
    assert polywer.Counts.total(row.counts for row in rows) == expected.counts
    assert getattr(polywer, expected.metric)(references, hypotheses, **options) == expected.error_rate
    asked = polywer.score(references, hypotheses, metrics="wer,cer", **options).metrics
    assert asked["wer"] == polywer.wer(references, hypotheses, **options)
    assert asked["cer"] == polywer.cer(references, hypotheses, **options)
    for row, reference, hypothesis in zip(rows, references, hypotheses, strict=True):
        steps = polywer.explain(reference, hypothesis, **options).alignment
        assert sum(step.status != "equal" for step in steps) == row.counts.errors
        assert reference != hypothesis or not row.counts.errors


@settings(max_examples=15, derandomize=True, deadline=None)
@given(corpora())
def test_commands_agree(corpus):
    references, hypotheses, options = corpus
    expected = polywer.score(references, hypotheses, **options).count_fields()
    flags = [f"--{name}={value}" for name, value in options.items()]
    with tempfile.TemporaryDirectory() as folder:
        files = saved(folder, "reference", references), saved(folder, "a", hypotheses)
        twin = saved(folder, "b", hypotheses)
        results = [
            *(run("score", *files, *flags, *more) for more in ([], ["--diff"], ["--top=1"], ["--metrics=critical"])),
            run("score", *files, *flags, "--also-reference", files[0]),
            *run("report", *files, *flags)["results"],
            *run("compare", *files, twin, *flags)["comparisons"][0]["systems"],
        ]
    assert [{name: result[name] for name in expected} for result in results] == [expected] * 8


@pytest.mark.parametrize("options", [{}, {"top": 1}, {"metrics": "cer"}])
def test_a_copy_of_the_reference_has_no_error(options):
    copy = "he left [sorry, no, wait] today"
    result = polywer.score(copy, copy, lang="en", **options)
    assert (result.errors, result.metrics.get("cer", 0)) == (0, 0)
