import pytest

from polywer import chunks
from polywer.corpus import score_pairs
from polywer.pair import Pair
from polywer.settings import Settings

ENGLISH = [Pair(str(at), "good morning", "good evening") for at in range(30)]
JAPANESE = [Pair(f"j{at}", "おはようございます", "おはよう") for at in range(30)]


@pytest.mark.parametrize(("pairs", "unit"), [(ENGLISH + JAPANESE, "char"), (ENGLISH + JAPANESE[:5], "word")])
def test_without_a_language_the_order_of_rows_does_not_choose_the_unit(monkeypatch, pairs, unit):
    monkeypatch.setattr(chunks, "CHUNK_CHARACTERS", 100)
    monkeypatch.setattr(chunks, "MOST_IN_MEMORY", 2)
    [forward], [backward] = score_pairs(pairs, Settings()), score_pairs(pairs[::-1], Settings())
    assert (forward.unit, forward.utterances) == (unit, len(pairs))
    assert forward == backward


def test_rows_with_a_language_do_not_choose_the_unit_of_the_others():
    results = score_pairs([*(pair._replace(language="ja") for pair in JAPANESE), ENGLISH[0]], Settings())
    assert [result.unit for result in results] == ["char", "word"]
