"""Every figure reaches the tables, the intervals and the gates."""

import json
from pathlib import Path

import pytest
import typer

import polywer
from polywer.cli.gates import Gates
from polywer.metrics.table import FIGURES, METRICS, figures_of

TEXTS = {"ref": "Take 15 mg, not more.", "good": "Take 15 mg, not more.", "bad": "take 50 mg more now"}
FILES = [f"en/{name}.json" for name in TEXTS]


@pytest.fixture
def calls(write):
    """Twelve calls of four turns. `bad` errs in some turns, and gives some to the wrong speaker."""

    def turn(name, call, at):
        is_wrong = (call + at) % 3 == 0 or at == call % 4
        return {
            "session_id": f"call{call}",
            "speaker": f"s{call}-{(at + (name == 'bad' and at == 3 and call % 2)) % 2}",
            "start_time": 10 * at,
            "end_time": 10 * at + 4,
            "words": TEXTS[name if is_wrong else "ref"],
        }

    write({f"en/{name}.json": [turn(name, call, at) for call in range(12) for at in range(4)] for name in TEXTS})


NEEDS = {"tcpwer": "meeteval", "orcwer": "meeteval", "sound": "phonemizer"}


@pytest.mark.parametrize(
    "metric", [name for name, each in METRICS.items() if not each.needs_model and name != "weighted"]
)
def test_a_metric_is_ranked_as_it_is_scored(calls, needs, metric):
    needs(NEEDS.get(metric, "json"))
    options = {"lang": "en", "metrics": metric, "keyterms": ["more", "now", "not"] if metric == "keyterms" else None}
    [score] = polywer.score_files(FILES[0], FILES[2], **options)
    report, [comparison] = polywer.report(".", intervals=True, **options), polywer.compare(*FILES, **options)
    for name in figures_of([metric])[1:] if metric != "wer" else ["error_rate"]:
        standing = report.lines[0].standings(name)["bad"]
        assert standing == comparison.standings(name)["bad"]
        assert standing.value == score.metrics.get(name, score.error_rate)
        assert standing.interval.low <= standing.value <= standing.interval.high
        assert (name, "bad") in [
            (figure, each.second) for figure, each in comparison.worse_than_first()
        ] or name == "wder"
        assert FIGURES[name].label in polywer.render(report) or name == "error_rate"


@pytest.mark.parametrize("asked", [None, "utterance", "speaker"])
def test_a_recording_is_resampled_whole_for_the_metrics_of_speakers(calls, asked):
    [found] = polywer.compare(*FILES, metrics="cpwer,wder", resample_by=asked)
    drawn = {name: (each.evidence.resampled_by, each.evidence.clusters) for name, each in found.rankings.items()}
    whole = ("recording", 12)
    assert drawn == {
        "error_rate": ("utterance", 48) if asked == "utterance" else ("speaker", 24),
        "cpwer": whole,
        "wder": whole,
    }


def test_a_group_that_cuts_through_a_recording_has_no_cpwer(calls):
    def figures(column):
        [result] = polywer.score_files(FILES[0], FILES[2], metrics="cpwer", group_by=column)
        return [each.metrics["cpwer"] for each in result.group_figures.values()]

    assert set(figures("speaker")) == {None}
    assert all(figures("recording"))


def test_the_gate_on_significance(calls, run, write):
    ref, good, bad = FILES
    done = run("compare", ref, good, bad, "-l", "en", "--fail-worse")
    assert (done.returncode, "good is better than bad" in done.stdout) == (1, True)
    assert done.stderr.startswith("polywer: en/bad is worse than good: WER ")
    assert run("compare", ref, bad, good, "--fail-worse").returncode == 0
    assert run("compare", ref, bad, good, "--fail-above", "cpwer=1").returncode == 1

    turns = json.loads(Path(good).read_text())
    write({"slip.json": [turns[0] | {"words": "no"}, *turns[1:]]})
    assert run("compare", ref, good, "slip.json", "--fail-worse").returncode == 0


def test_a_gate_that_can_test_nothing_does_not_pass(bench, run):
    done = run("compare", *(f"bench/en/{name}.txt" for name in ("reference", "a", "b")), "-l", "en", "--fail-worse")
    assert (done.returncode, "too little to test" in done.stderr) == (2, True)


def test_the_baseline_holds_each_kind_of_critical_error(write, run):
    write({"en/reference.txt": "take 5 mg\ndo not stop", "en/a.txt": "take 9 mg\ndo not stop"})
    run("report", "en", "-m", "critical", "-o", "baseline.json")
    write({"en/a.txt": "take 5 mg\ndo stop"})
    done = run("report", "en", "-m", "critical", "--baseline", "baseline.json")
    assert (done.returncode, done.stderr) == (1, "polywer: en/a Negations is 100.00%, and was 0.00%\n")


def test_every_figure_can_be_limited_in_its_own_direction(capsys):
    result = polywer.score("a", "a")
    for name, figure in FIGURES.items():
        limit = [f"{name}={50 if figure.is_share else 0.5}"]
        gates = Gates.of(None, None, limit) if figure.higher_is_better else Gates.of(limit, None)
        gates.check([("en", result, {name: 0.5})])
        with pytest.raises(typer.Exit):
            gates.check([("en", result, {name: 0 if figure.higher_is_better else 0.51})])
        with pytest.raises(typer.BadParameter):
            Gates.of(limit, None) if figure.higher_is_better else Gates.of(None, None, limit)
    assert "en WIP is 0.00%, below the limit of 50%" in capsys.readouterr().err


def test_a_floor_trips_a_report(bench, run):
    assert [run("report", bench, "--fail-below", f"wip={limit}").returncode for limit in (50, 60)] == [0, 1]
