import random
import sys
from decimal import Decimal
from itertools import permutations

import pytest

from polywer import InputError, chunks
from polywer.corpus import score_pairs
from polywer.options import settings_from
from polywer.pair import Pair, Segment
from polywer.present.terminal.summary import summary


def turns(text):
    """`A: hello | B: hi`, with a second for each turn."""
    parts = (turn.partition(":") for turn in text.split("|") if turn)
    return tuple(Segment(said.strip(), who.strip(), None, at, at + 1) for at, (who, _, said) in enumerate(parts))


def pair(reference, hypothesis, id="call", recording=None):
    sides = [turns(side) if isinstance(side, str) else tuple(side) for side in (reference, hypothesis)]
    texts = (" ".join(segment.text for segment in side) for side in sides)
    return Pair(id, *texts, reference_segments=sides[0], hypothesis_segments=sides[1], recording=recording)


def scored(*pairs, metrics="cpwer,wder", lang="en", **options):
    [result] = score_pairs(pairs, settings_from(lang=lang, metrics=metrics, **options))
    return result


def terms(*pairs, **options):
    return {name: tuple(ratio) for name, ratio in scored(*pairs, **options).tallies.ratios.items()}


@pytest.fixture
def meeteval(needs):
    return needs("meeteval.wer")


def random_side(rng, speakers, words="a bb ccc d e"):
    segments, now = [], 0
    for _ in range(rng.randint(1, 6)):
        now += rng.randint(0, 40) / 10
        text = " ".join(rng.choices(words.split(), k=rng.randint(1, 5)))
        segments.append(
            Segment(text, rng.choice(speakers), None, round(now, 1), round(now + rng.randint(0, 30) / 10, 1))
        )
    return segments


def as_seglst(segments):
    return [
        {"words": text, "speaker": speaker, "start_time": Decimal(str(start)), "end_time": Decimal(str(end))}
        for text, speaker, _, start, end in segments
    ]


def test_counts_equal_meetevals(meeteval):
    rng = random.Random(1)
    for _ in range(150):
        sides = random_side(rng, "ABC"), random_side(rng, "xyz")
        collar = rng.choice([0, 0.5, 5])
        theirs = {
            "cpwer": meeteval.cp_word_error_rate(*map(as_seglst, sides)),
            "tcpwer": meeteval.time_constrained_minimum_permutation_word_error_rate(
                *map(as_seglst, sides), collar=Decimal(str(collar))
            ),
            "orcwer": meeteval.orc_word_error_rate(*map(as_seglst, sides)),
        }
        ours = terms(pair(*sides), metrics=list(theirs), profile="none", collar=collar)
        assert ours == {name: (found.errors, found.length) for name, found in theirs.items()}


def test_the_assignment_is_the_cheapest_with_readings():
    rng = random.Random(2)
    words = "21 twenty one it's it is $5 five dollars cat"
    for _ in range(60):
        sides = random_side(rng, "ABC", words), random_side(rng, "xyz", words)
        mine, theirs = (
            [" ".join(each.text for each in side if each.speaker == name) for name in names]
            for side, names in zip(sides, ("ABC", "xyz"), strict=True)
        )
        fewest = min(
            scored(*map(Pair, "123", mine, order, strict=True), metrics=()).errors for order in permutations(theirs)
        )
        assert terms(pair(*sides), metrics="cpwer")["cpwer"][0] == fewest


def test_renaming_speakers_changes_nothing():
    rng = random.Random(3)
    for _ in range(50):
        reference, hypothesis = random_side(rng, "ABC"), random_side(rng, "ABC")
        names = dict(zip("ABC", rng.sample("ABC", 3), strict=True))
        renamed = [segment._replace(speaker=names[segment.speaker]) for segment in hypothesis]
        assert terms(pair(reference, hypothesis)) == terms(pair(reference, renamed))


def test_words_of_the_wrong_speaker_cost_although_the_plain_rate_is_nothing():
    call = pair("A: good morning all | B: thank you so much", "1: good morning all thank | 2: you so much")
    assert scored(call).errors == 0
    assert terms(call) == {"cpwer": (2, 7), "wder": (1, 7)}


@pytest.mark.parametrize("metric", ["cpwer", "wder", "tcpwer", "orcwer"])
def test_other_spellings_are_free_and_a_near_miss_is_not(metric, needs):
    if metric in ("tcpwer", "orcwer"):
        needs("meeteval.wer")
    reference = "A: 十五時に来ます | B: 子供も来ますか"
    assert (
        scored(pair(reference, "1: 15時に来ます | 2: 子どもも来ますか"), metrics=metric, lang="ja").metrics[metric] == 0
    )
    near = scored(pair(reference, "1: 16時に来ます | 2: 子どもも来ますか"), metrics=metric, lang="ja")
    assert near.tallies.ratios[metric] == (0 if metric == "wder" else 1, 14)


def test_the_summary_shows_the_assignment_with_missed_and_extra_speakers():
    first = pair("A: one cat | B: red | C: dogs bark", "x: one cat | y: dogs bark", "first")
    second = pair("A: hello there", "x: hello there | y: bye", "second")
    result = scored(first, second, metrics="cpwer")
    found = [
        (each["recording"], each["reference"], each["hypothesis"], each["errors"])
        for each in result.to_dict()["speakers"]
    ]
    assert found == [
        ("first", "A", "x", 0),
        ("first", "B", None, 1),
        ("first", "C", "y", 0),
        ("second", "A", "x", 0),
        ("second", None, "y", 1),
    ]
    assert "3 matched, 1 missed, 1 extra" in summary(result)


def test_it_is_called_cpcer_where_characters_are_counted():
    assert "cpCER" in summary(scored(pair("A: はい", "x: はい"), lang="ja"))


def test_the_summary_points_to_the_metrics_only_where_they_would_work():
    call = pair("A: hello", "x: hello")
    assert "--metrics cpwer" in summary(scored(call, metrics=()))
    assert "--metrics cpwer" not in summary(scored(call))
    assert "--metrics cpwer" not in summary(scored(call._replace(hypothesis_segments=()), metrics=()))


@pytest.mark.parametrize("side", ["reference", "hypothesis"])
def test_a_side_without_speakers_is_named(side):
    with pytest.raises(InputError, match=f"cpwer needs speakers, but the {side} of 'call' has none"):
        scored(pair("A: hello", "x: hello")._replace(**{f"{side}_segments": ()}))


def test_an_empty_hypothesis_is_all_deleted():
    assert terms(pair("A: one | B: two cats", "")) == {"cpwer": (3, 3), "wder": (0, 0)}


def test_a_recording_is_matched_as_a_whole_however_the_work_is_cut(monkeypatch):
    monkeypatch.setattr(chunks, "CHUNK_CHARACTERS", 1)
    parts = [
        pair("A: red cat", "x: red cat", "1", "r"),
        pair("B: hi", "x: hi", "2", "s"),
        pair("B: dog", "x: dog", "3", "r"),
    ]
    assert terms(*parts) == {"cpwer": (2, 4), "wder": (1, 4)}


def test_hundreds_of_labels_are_scored_and_thousands_refused():
    reference = [Segment(f"word{at}", "AB"[at % 2]) for at in range(1001)]
    hypothesis = [segment._replace(speaker=str(at)) for at, segment in enumerate(reference)]
    assert terms(pair(reference[:500], hypothesis[:500]), profile="none")["cpwer"] == (996, 500)
    with pytest.raises(InputError, match="over the limit of 1,000"):
        scored(pair(reference, hypothesis))


def test_the_collar_decides_whether_a_late_word_counts(meeteval):
    late = pair([Segment("hello", "A", None, 0, 1)], [Segment("hello", "x", None, 4, 5)])
    assert terms(late, metrics="tcpwer") == {"tcpwer": (0, 1)}
    assert terms(late, metrics="tcpwer", collar=1) == {"tcpwer": (2, 1)}
    with pytest.raises(InputError, match="collar"):
        scored(late, metrics="tcpwer", collar=-1)


def test_tcpwer_names_the_side_without_times(meeteval):
    with pytest.raises(InputError, match="the hypothesis of 'call' lacks them"):
        scored(pair("A: hello", [Segment("hello", "x")]), metrics="tcpwer")


def test_orcwer_refuses_what_would_take_hours(meeteval):
    long = [Segment("word " * 299 + "word", name, None, 0, 1) for name in "ABCD"]
    with pytest.raises(InputError, match="too long for orcwer"):
        scored(pair(long, long), metrics="orcwer")


def test_the_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "meeteval.wer", None)
    with pytest.raises(InputError, match=r"polywer\[meetings\]"):
        scored(pair("A: hello", "x: hello"), metrics="tcpwer")
