"""These use the real model."""

import os
from importlib.util import find_spec

import pytest

import polywer
from polywer.metrics.embeddings import embedder_for
from polywer.metrics.table import DEFAULT_MODEL

LONG = " ".join(f"The {thing} was on the table, and then we left." for thing in ("book", "cup", "lamp", "key") * 15)


@pytest.fixture(autouse=True)
def embedder():
    if not find_spec("sentence_transformers"):
        reason = "needs the semantic extra: pip install 'polywer[semantic]'"
        (pytest.fail if os.environ.get("POLYWER_REQUIRE_EXTRAS") else pytest.skip)(reason)
    return embedder_for(DEFAULT_MODEL)


@pytest.fixture
def embedded(embedder, monkeypatch):
    """The batches that reach the model."""
    batches, encode = [], embedder.model.encode
    monkeypatch.setattr(embedder, "vectors", {})
    monkeypatch.setattr(embedder.model, "encode", lambda texts, **how: batches.append(texts) or encode(texts, **how))
    return batches


def figure(name, reference, hypothesis, lang="en", **options):
    return polywer.score(reference, hypothesis, lang=lang, metrics=name, **options).metrics[name]


@pytest.mark.parametrize(
    ("lang", "reference", "wrong_number", "lost_negation", "lost_article", "in_digits"),
    [
        (
            "en",
            "do not take the fifteen milligrams",
            "do not take the fifty milligrams",
            "do take the fifteen milligrams",
            "do not take fifteen milligrams",
            "Don't take the 15 mg.",
        ),
        (
            "sv",
            "ta inte en dos på femton milligram",
            "ta inte en dos på femtio milligram",
            "ta en dos på femton milligram",
            "ta inte dos på femton milligram",
            "Ta inte en dos på 15 mg.",
        ),
        (
            "ja",
            "薬を十五ミリグラム飲まない",
            "薬を五十ミリグラム飲まない",
            "薬を十五ミリグラム飲む",
            "薬十五ミリグラム飲まない",
            "薬を15mg飲まない。",
        ),
    ],
)
@pytest.mark.parametrize("unit", ["auto", "word", "char"])
def test_swer_ranks_errors(lang, reference, wrong_number, lost_negation, lost_article, in_digits, unit):
    number, negation, article, digits = (
        figure("swer", reference, text, lang, unit=unit)
        for text in (wrong_number, lost_negation, lost_article, in_digits)
    )
    assert min(number, negation) > 3 * article > digits == 0


def test_swer_weighs_by_meaning_and_a_critical_error_in_full():
    reference = "the doctor gave her two pills"
    synonym, unrelated = (
        figure("swer", reference, reference.replace("doctor", word)) for word in ("physician", "banana")
    )
    assert 0 < 5 * synonym < unrelated <= 1 / 6
    assert figure("swer", reference, reference.replace("two", "three")) == 1 / 6
    assert figure("swer", reference, reference.replace("doctor", "physician"), keyterms=["doctor"]) == 1 / 6


@pytest.mark.parametrize(
    ("reference", "hypothesis"), [("", "hello there"), ("hello there", ""), ("", ""), ("a", "b c d")]
)
def test_swer_never_exceeds_the_errors(reference, hypothesis):
    result = polywer.score(reference, hypothesis, lang="en", metrics="swer,semdist,ember")
    weighed = result.tallies.ratios["swer"].part
    assert 0 <= weighed <= result.errors
    assert bool(weighed) == bool(result.errors)


@pytest.mark.parametrize(
    ("lang", "reference", "hypothesis"),
    [
        ("en", "okay thanks", ""),
        ("en", "okay thanks", "okay"),
        ("en", "we left early and then it was all over", "we left early"),
        ("de", "Das ist ja auch gut so", ""),
        ("en", "the doctor gave her the pills", "the gave her the pills"),
        ("ja", "はい、ありがとうございます", ""),
    ],
)
def test_lost_speech_weighs_in_full(lang, reference, hypothesis):
    result = polywer.score(reference, hypothesis, lang=lang, metrics="swer")
    assert result.metrics["swer"] == pytest.approx(result.error_rate)


def test_preference_is_cer_and_half_of_semdist():
    texts = ["the patient has a fever", "take 15 mg", ""], ["the patient has a beaver", "take fifteen milligrams", "hi"]
    found = polywer.score(*texts, lang="en", metrics="preference,cer,semdist").metrics
    assert found["preference"] == pytest.approx(found["cer"] + found["semdist"] / 2)
    assert found["preference"] == figure("preference", *texts) > found["cer"] > 0


def test_ember():
    assert figure("ember", "the doctor came in", "the physician came in") == pytest.approx(0.1 / 4)
    assert figure("ember", "the doctor came in", "the banana came") == 2 / 4
    assert figure("ember", "the doctor came in", "the banana came", ember_threshold=-1) == pytest.approx(1.1 / 4)
    assert figure("ember", "医者が来た", "医師が来た", "ja") == pytest.approx(0.1 / 4)


def test_semdist_is_the_mean_of_what_the_library_gives(embedder):
    texts = ["the patient has a fever", "the patient has a beaver"]
    mine, theirs = embedder.model.encode(texts, normalize_embeddings=True)
    found = figure("semdist", [texts[0], "15 mg"], [texts[1], "fifteen milligrams"])
    assert found == pytest.approx((1 - float(mine @ theirs)) / 2, abs=1e-5)


@pytest.mark.parametrize("name", ["semdist", "swer"])
@pytest.mark.parametrize("hypothesis", [LONG + " The house burned down.", "hello"], ids=["end", "all"])
def test_nothing_of_a_long_text_is_truncated(name, hypothesis, embedder, embedded):
    assert not embedder.fits(LONG)
    assert figure(name, LONG + " The patient is well.", hypothesis) > 0
    texts = [text for batch in embedded for text in batch]
    assert any("patient is well" in text for text in texts)
    assert max(map(len, embedder.model.tokenizer(texts)["input_ids"])) <= embedder.model.max_seq_length


def test_each_distinct_text_is_embedded_once_and_together(embedded):
    for _ in range(2):
        figure("semdist", ["a cat", "a cat", "a cat", "same"], ["a dog", "a dog", "a cow", "same"])
    assert embedded == [["a cat", "a dog", "a cow"]]


def test_the_signature_names_the_model_and_the_threshold():
    signature = polywer.score("a", "b", lang="en", metrics="ember", ember_threshold=0.5).signature
    assert f"|model:{DEFAULT_MODEL}@" in signature
    assert signature.endswith("|ember:0.5")


def test_a_folder_without_a_model(tmp_path):
    with pytest.raises(polywer.InputError, match="cannot be loaded"):
        figure("semdist", "a", "b", model=tmp_path)
