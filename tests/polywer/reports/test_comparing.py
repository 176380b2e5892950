import json
import random

import pytest

import polywer
from polywer.present.terminal import unstyled, width
from polywer.present.terminal.comparison import comparison_text

WORDS = ["amber", "brook", "cedar", "delta", "ember", "fjord", "grove", "heath", "inlet", "knoll"]


def sentences(count):
    return [" ".join(random.Random(at).choices(WORDS, k=8)) for at in range(count)]


def spoiled(texts, errors):
    """With as many wrong words in each as `errors` gives for its position."""
    return [" ".join(["oops"] * errors(at) + text.split()[errors(at) :]) for at, text in enumerate(texts)]


def jsonl(texts, order=None, **columns):
    rows = [
        {"id": f"u{at}", "text": text, **{name: of(at) for name, of in columns.items()}}
        for at, text in enumerate(texts)
    ]
    return "".join(json.dumps(rows[at]) + "\n" for at in order or range(len(rows)))


def text_of(comparison, **options):
    return unstyled(comparison_text(comparison, **options))


SAID = sentences(40)
GOOD, BAD = spoiled(SAID, lambda at: at % 2), spoiled(SAID, lambda at: 6 if at == 7 else at % 4)


@pytest.fixture
def files(write):
    write({"ref.jsonl": jsonl(SAID), "good.jsonl": jsonl(GOOD), "bad.jsonl": jsonl(BAD)})
    return "ref.jsonl", "bad.jsonl", "good.jsonl"


def test_lists_are_compared():
    [found] = polywer.compare(SAID, BAD, GOOD, lang="en")
    assert dict(found.results) == {
        "system 2": polywer.score(SAID, GOOD, lang="en"),
        "system 1": polywer.score(SAID, BAD, lang="en"),
    }
    [difference] = found.differences
    assert (difference.first, difference.difference) == ("system 2", pytest.approx((20 - 63) / 320))
    assert difference.interval.low < difference.difference < difference.interval.high < 0
    assert found.verdict.startswith("system 2 is better than system 1")
    assert (found.contrasts[0].id, found.contrasts[0].errors) == ("8", {"system 2": 1, "system 1": 6})
    assert found.contrasts[0].reviews["system 1"].hypothesis == BAD[7]


def test_files_lists_and_report_agree(files, write):
    write({f"bench/en/{name}.jsonl": jsonl(texts) for name, texts in {"ref": SAID, "good": GOOD, "bad": BAD}.items()})
    [from_files] = polywer.compare(*files, lang="en")
    [from_lists] = polywer.compare(iter(SAID), {"good": iter(GOOD), "bad": BAD}, lang="en")
    assert from_files.rankings == from_lists.rankings
    [line] = polywer.report("bench", intervals=True).lines
    assert line.standings() == from_files.standings()


def test_the_order_of_rows_without_ids_changes_no_figure():
    sides = [SAID + SAID[:1] * 20, GOOD + GOOD[:1] * 20, BAD + spoiled(SAID[:1] * 20, lambda at: at % 3)]
    [forwards], [backwards] = polywer.compare(*sides), polywer.compare(*(side[::-1] for side in sides))
    assert forwards.rankings == backwards.rankings


@pytest.mark.parametrize("format", ["text", "json"])
def test_the_same_input_gives_the_same_bytes(write, run, format):
    printed = set()
    for seed, systems in enumerate([("a.jsonl", "b.jsonl"), ("b.jsonl", "a.jsonl")]):
        orders = [random.Random(seed + side).sample(range(40), 40) for side in (0, 5, 9)]
        write({"ref.jsonl": jsonl(SAID, orders[0], speaker=lambda at: f"s{at % 13}")})
        write({"a.jsonl": jsonl(GOOD, orders[1]), "b.jsonl": jsonl(BAD, orders[2])})
        printed.add(run("compare", "ref.jsonl", *systems, "--format", format, "--jobs", seed + 1).stdout)
    [only] = printed
    assert "a is better than b" in only


def test_systems_are_paired_though_only_one_has_ids(write):
    ids = [f"x{(at * 7) % 40}" for at in range(40)]
    rows = "".join(json.dumps({"id": id, "text": text}) + "\n" for id, text in zip(ids, BAD, strict=True))
    write({"ref.txt": "\n".join(SAID), "a.txt": "\n".join(BAD), "b.jsonl": rows})
    assert polywer.compare("ref.txt", "a.txt", "b.jsonl")[0].verdict == "a and b score the same on every utterance."


def test_metrics_are_compared_each_in_its_direction():
    metrics = "wer,cer,mer,wil,wip,ser,major,critical"
    [found] = polywer.compare(SAID, {"bad": BAD, "good": GOOD}, lang="en", metrics=metrics, keyterms=["amber", "brook"])
    assert "wer" not in found.rankings
    assert found.rankings["critical"].standings.keys() == {"good", "bad"}
    for name in ("cer", "mer", "wil", "wip", "ser", "major", "keyterm_recall", "keyterm_f1"):
        [difference] = found.rankings[name].evidence.differences
        good, bad = (found.results[system].metrics[name] for system in ("good", "bad"))
        assert (difference.first, difference.difference) == ("good", pytest.approx(good - bad)), name
        low, high = found.rankings[name].evidence.intervals["bad"]
        assert 0 <= low < bad < high <= 1
    assert "WIP (higher is better): good is better than bad" in text_of(found)


def test_a_figure_that_no_system_has_is_said_to_be_absent():
    [found] = polywer.compare(SAID, GOOD, BAD, keyterms=["zebra"])
    assert "Key-term recall (higher is better): There is nothing to compare" in text_of(found)


def test_each_language_is_compared_alone(files, write):
    write({"ref.jsonl": jsonl(SAID, language=lambda at: "sv" if at < 4 else "en")})
    english, swedish = polywer.compare(*files)
    assert (english.language, english.result.utterances, english.differences[0].is_significant) == ("en", 36, True)
    assert swedish.verdict.startswith("Too few utterances")
    assert {each.id for each in swedish.contrasts} == {"u2", "u3"}


@pytest.mark.parametrize(
    ("columns", "asked", "expected"),
    [
        ({"Speaker ID": lambda at: at % 10, "recording": lambda at: at % 20}, None, ("speaker_id", 10)),
        ({"recording": lambda at: at % 20}, None, ("recording", 20)),
        ({"speaker": lambda at: "x" if at < 5 else ""}, None, ("speaker", 36)),
        ({"speaker": lambda at: at % 10}, "Utterance", ("utterance", 40)),
        ({"speaker": lambda at: at % 10, "ward": lambda at: at % 12}, "ward", ("ward", 12)),
    ],
)
def test_what_is_resampled(files, write, columns, asked, expected):
    write({"ref.jsonl": jsonl(SAID, **columns)})
    evidence = polywer.compare(*files, resample_by=asked)[0].rankings["error_rate"].evidence
    assert (evidence.resampled_by, evidence.clusters) == expected


def test_a_difference_of_two_speakers_is_not_real():
    said = sentences(120)
    sides = said, said, spoiled(said, lambda at: at < 20)
    assert polywer.compare(*sides)[0].differences[0].is_significant
    assert not polywer.compare(*sides, speakers=[at // 10 for at in range(120)])[0].differences[0].is_significant


def test_few_speakers_of_an_stm_get_a_statement(write):
    for name, texts in {"ref": SAID, "a": GOOD, "b": BAD}.items():
        write({f"{name}.stm": "".join(f"call A s{at % 3} {at}.0 {at}.9 {text}\n" for at, text in enumerate(texts))})
    [found] = polywer.compare("ref.stm", "a.stm", "b.stm")
    assert found.verdict.startswith("Too few speakers")
    assert found.to_dict()["figures"]["error_rate"]["differences"][0]["interval"] is None
    assert "95%" not in text_of(found)
    assert "--resample-by utterance" in text_of(found)


def test_folders_are_resampled_by_file_and_a_missing_one_counts(write):
    for name, texts in {"ref": SAID[:12], "v1.5": GOOD[:12], "v1.6": BAD[:11]}.items():
        write({f"{name}/{at}.txt": text for at, text in enumerate(texts)})
    with pytest.warns(polywer.PolywerWarning, match="v1.6: no hypothesis"):
        [found] = polywer.compare("ref", "v1.5", "v1.6")
    assert "Paired bootstrap of 12 files" in text_of(found)
    assert found.contrasts[0].errors == {"v1.5": 1, "v1.6": 8}
    assert found.to_dict()["systems"][1]["missing_hypotheses"] == ["11"]


@pytest.mark.parametrize(
    ("paths", "names"),
    [
        (["x/out.txt", "y/out.txt", "z/other.txt"], {"x/out", "y/out", "other"}),
        (["x/run/out.txt", "y/run/out.txt"], {"x/run/out", "y/run/out"}),
        (["out.txt", "out.hyp"], {"out.txt", "out.hyp"}),
        (["out.txt", "out.txt", "./out.txt"], {"out", "out (2)", "out (3)"}),
    ],
)
def test_names_are_made_distinct(write, paths, names):
    write(dict.fromkeys(["ref.txt", *paths], "\n".join(SAID)))
    assert polywer.compare("ref.txt", *paths)[0].results.keys() == names


def test_an_interval_without_zero_that_is_not_real_says_why():
    [found] = polywer.compare(SAID, SAID, spoiled(SAID, lambda at: 3 * (at < 5)))
    assert found.differences[0].interval.high < 0
    assert "they differ on too few utterances" in found.verdict
    [found] = polywer.compare(SAID, SAID, SAID, SAID, spoiled(SAID, lambda at: 3 * (at < 7)))
    assert found.differences[2].p_value < 0.05 < found.differences[2].corrected_p_value
    assert "may be chance *" in text_of(found)
    assert "* The interval leaves out zero, but it is for this pair alone. Among 6 pairs" in text_of(found)


def test_thirteen_systems_fit_a_screen():
    systems = {f"vendor-{k:02}": spoiled(SAID, lambda at, k=k: (at * 5 + k) % 3 + k // 3) for k in range(13)}
    [found] = polywer.compare(SAID, systems, lang="en", top=0)
    *lines, _signature = text_of(found).splitlines()
    assert len(lines) < 45
    assert max(map(width, lines)) <= 100
    assert "but cannot be told from vendor-01 and vendor-02" in found.verdict
    assert text_of(found, all_pairs=True).count(" - ") == len(found.differences) == 78


def test_a_long_document_shows_the_passage_that_differs_most():
    start, end = " ".join(sentences(100)), " ".join(SAID)
    said, a = f"{start} Take the Blue Pill, now. {end}", f"oops {start} take the blue pill now {end}"
    [found] = polywer.compare([said], {"a": [a], "b": [f"oops {start} Take a glue Pill. {end}"]}, lang="en")
    text = " ".join(text_of(found).split())
    assert "Take the Blue Pill, now." in text
    assert "Take [a glue] Pill" in text
    assert "[]" in text.partition("[a glue]")[2]
    assert len(text) < 1_500


def test_a_loop_is_cut_short_and_wide_characters_are_wrapped():
    [found] = polywer.compare(["橋を渡る"], ["橋を渡る"], ["橋を渡る" + "ああ" * 2_000], lang="ja")
    *lines, _signature = text_of(found).splitlines()
    assert len(lines) < 30
    assert max(map(width, lines)) <= 100


def test_users_text_stays_text(write, run):
    evil = "\x1b[31m[bold]"
    rows = [json.dumps({"id": evil, "text": text}) for text in ("a b", f"a {evil} c")]
    write({"ref.jsonl": rows[0], f"{evil}.jsonl": rows[1], "ok.jsonl": rows[0]})
    printed = run("compare", "ref.jsonl", f"{evil}.jsonl", "ok.jsonl").stdout
    assert "\x1b" not in printed
    assert printed.count("\\x1b[31m[bold]") >= 4


def test_json_is_written_to_a_file(files, run, tmp_path):
    assert run("compare", *files, "-l", "en", "--format", "json", "-o", "out.json", "--seed", 3).stdout == ""
    [found] = polywer.compare(*files, lang="en", seed=3)
    assert json.loads((tmp_path / "out.json").read_text()) == {"format_version": 1, "comparisons": [found.to_dict()]}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("ref.jsonl good.jsonl", "at least two systems"),
        ("ref.jsonl good.jsonl absent.txt", "absent.txt: cannot be read"),
        ("ref.jsonl good.jsonl -", "not a pipe"),
        ("ref.jsonl good.jsonl bad.jsonl -o bad.jsonl", "would overwrite"),
        ("ref.jsonl good.jsonl bad.jsonl --resample-by ward", "no row has a value in the column 'ward'"),
        ("ref.jsonl good.jsonl bad.jsonl --resamples 10", "from 1,000"),
        ("ref.jsonl good.jsonl whole.srt", "not scored on the same utterances"),
    ],
)
def test_bad_input_gets_one_message(files, write, run, tmp_path, arguments, message):
    write({"whole.srt": "1\n00:00:00,000 --> 00:00:01,000\namber brook\n"})
    done = run("compare", *arguments.split())
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1)
    assert message in done.stderr
    assert (tmp_path / "bad.jsonl").read_text() == jsonl(BAD)


@pytest.mark.parametrize(
    ("sides", "options", "message"),
    [
        ((SAID, GOOD, BAD[1:]), {}, "system 2: there must be as many"),
        ((SAID, GOOD, "bad.txt"), {}, "only paths"),
        ((SAID, GOOD, BAD), {"document": True}, "only paths"),
        ((SAID, GOOD, BAD), {"speakers": "ab"}, "speakers names 2"),
        ((["..."], ["a"], ["b"]), {}, "no reference text"),
        (([], [], []), {}, "no reference text"),
    ],
)
def test_bad_lists_are_refused(sides, options, message):
    with pytest.raises(polywer.InputError, match=message):
        polywer.compare(*sides, **options)
