import json
import random
from pathlib import Path

import pytest

import polywer
from polywer import InputError, PolywerWarning
from polywer.present.terminal import unstyled, width
from polywer.present.terminal.audit import audit_text

WORDS = [first + second for first in ("ba", "ko", "mi", "su", "te", "lo") for second in ("ran", "mel", "dik", "fos")]


def sentences(count, length=10):
    return [" ".join(random.Random(at).sample(WORDS, length)) for at in range(count)]


def noisy(texts, seed):
    """Each with one word of its own invention."""
    chance = random.Random(seed)
    return [text.replace(chance.choice(text.split()), f"slip{'x' * seed}") for text in texts]


def places(reference, *heard, **options):
    found = polywer.audit([reference], *([each] for each in heard), **{"lang": "en"} | options)
    return [(place.reference, place.agreed, len(place.systems)) for each in found.suspects for place in each.places]


@pytest.mark.parametrize(
    ("reference", "heard", "expected"),
    [
        ("Take the bus.", ["take the Train"] * 2 + ["take the bus"], [("bus", "Train", 2)]),
        ("Take the bus.", ["take the red bus"] * 3, [("", "red", 3)]),
        ("Take the big red bus.", ["take the bus"] * 3, [("big red", "", 3)]),
        ("It costs $25.", ["it costs 37 dollars"] * 3, [("$25", "37 dollars", 3)]),
        (
            "we left",
            ["we left for old Bath", "we left for old Bath", "we left for gold Bath"],
            [("", "for old Bath", 3)],
        ),
        (
            "we want it",
            ["we want to know of it", "we went to know of it", "we won't to know of it"],
            [("", "to know of", 3)],
        ),
        # Systems that err each in their own way, a minority, half, and a mere spelling all leave the reference alone.
        ("Take the bus.", ["take the bass", "take the boss", "take the buzz"], []),
        ("Take the bus.", ["take the train", "take the bus", "take the bus"], []),
        ("Take the bus.", ["take the train"] * 2 + ["take the bus"] * 2, []),
        ("Take 15 mg.", ["take fifteen milligrams"] * 3, []),
        # One small slip takes two thirds of the systems, and more than that takes only most of them.
        ("Take the bus.", ["take a bus"] * 3 + ["take the bus"] * 2, []),
        ("Take the bus.", ["take a train"] * 3 + ["take the bus"] * 2, [("the bus", "a train", 3)]),
    ],
)
def test_what_is_disputed(reference, heard, expected):
    assert places(reference, *heard) == expected


@pytest.mark.parametrize("profile", ["none", "basic", "standard"])
def test_characters_are_disputed(profile):
    assert places("今日は雨です", *["今日は朝から雨です"] * 3, lang="ja", profile=profile) == [("", "朝から", 3)]


def test_a_system_without_a_hypothesis_has_no_vote():
    with pytest.warns(PolywerWarning, match="no hypothesis"):
        assert places("take the bus", None, None, None, "take the bus") == []


def test_references_with_three_words_cut_out_are_found_and_no_others():
    said = sentences(60)
    cut = [text.split() for text in said]
    for at in range(0, 60, 3):
        del cut[at][at % 8 : at % 8 + 3]
    found = polywer.audit([" ".join(words) for words in cut], *(noisy(said, seed) for seed in (1, 2, 3)))
    assert {int(each.id) - 1 for each in found.suspects} == set(range(0, 60, 3))
    assert [each.errors for each in found.suspects] == sorted((each.errors for each in found.suspects), reverse=True)


def test_swapped_references_name_each_other():
    said = sentences(12)
    swapped = [said[5], *said[1:5], said[0], *said[6:]]
    found = polywer.audit(swapped, *(noisy(said, seed) for seed in (1, 2, 3)))
    assert {(each.id, each.kind, each.belongs_to) for each in found.suspects} == {
        ("1", "mismatch", "6"),
        ("6", "mismatch", "1"),
    }
    assert "does not fit its audio; the audio fits the reference of 6" in unstyled(audit_text(found))


def test_audio_that_no_system_understands_is_no_mismatch():
    assert places("the quick brown fox jumps", "a b c d e", "f g h i j", "k l m n o") == []


@pytest.fixture
def files(write_rows):
    """Only `copy` follows the first reference, which is wrong. Without that utterance it is the worst system."""
    said = sentences(12)
    texts = {"ref": ["quite another text than that", *said[1:]], "a": said, "b": said, "c": said}
    texts["copy"] = [*texts["ref"][:-2], *noisy(said[-2:], 1)]
    write_rows(
        {
            f"en/{name}.jsonl": [{"id": f"u{at}", "text": text} for at, text in enumerate(rows)]
            for name, rows in texts.items()
        }
    )
    return [f"en/{name}.jsonl" for name in texts]


def test_the_ranking_without_suspects_is_what_exclude_gives(files, run):
    assert run("audit", *files, "--lang", "en", "--output", "suspects.json").returncode == 0
    found = json.loads(Path("suspects.json").read_text("utf-8"))
    assert [each["id"] for each in found["suspects"]] == ["u0"]
    [ranking] = found["rankings"]
    ranks = [
        {each["system"]: each["rank"] for each in ranking[name]["systems"]} for name in ("all", "without_suspects")
    ]
    assert ranks == [{"copy": 1, "a": 2, "b": 2, "c": 2}, {"a": 1, "b": 1, "c": 1, "copy": 4}]
    [rest] = polywer.compare(*files, lang="en", exclude="suspects.json")
    assert {each["system"]: each["error_rate"] for each in ranking["without_suspects"]["systems"]} == {
        system: result.error_rate for system, result in rest.results.items()
    }
    assert not polywer.audit(*files, lang="en", exclude="suspects.json").suspects


def test_a_report_that_keeps_its_rows_has_the_same_suspects_and_scores(files):
    [line], [plain] = polywer.report(".", keep_rows=True).lines, polywer.report(".").lines
    assert line.suspects == polywer.audit(*files, lang="en").suspects
    assert line.standings() == plain.standings()


def test_a_long_recording_shows_its_places_in_context():
    said = " ".join(sentences(200))
    reference = f"{said[:5000].rsplit(maxsplit=1)[0]} \x1b[31m oops {said[5000:]}"
    text = audit_text(polywer.audit([reference], [said], [said], [said], profile="none"))
    assert "\\x1b[31m oops" in text
    assert len(text) < 1_500 and max(map(width, text.splitlines())) <= 100


def test_two_systems_are_too_few(files):
    with pytest.raises(InputError, match="at least three systems"):
        polywer.audit(*files[:3])


def test_a_benchmark_is_audited_whole_and_its_suspects_are_left_out_only_where_they_are(write):
    said = "\n".join(sentences(3))
    write({f"bench/{name}/en/{side}.txt": said for name in ("calls", "news") for side in ("ref", "a", "b", "c")})
    write({"bench/news/en/ref.txt": said.partition(" ")[2]})
    found = polywer.audit("bench").to_dict()
    assert [(each["dataset"], each["id"]) for each in found["suspects"]] == [("news", "1")]
    write({"suspects.json": found})
    assert [line.result.excluded for line in polywer.report("bench", exclude="suspects.json").lines] == [(), ("1",)]
