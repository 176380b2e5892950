import csv
import json

import pytest

import polywer
from polywer import InputError, PolywerWarning


def row(number, wrong, duration, time):
    """Four words, of which the first are wrong."""
    said = [f"w{'x' * number}", "b", "c", "d"]
    heard = ["z"] * wrong + said[wrong:]
    return {
        "audio_filepath": f"sample_{number}",
        "duration": duration,
        "time": time,
        "text": " ".join(said),
        "pred_text": " ".join(heard),
    }


def name(model, dataset):
    return f"results/{model}/MODEL_{model}_DATASET_some-owner-sets_{dataset}.jsonl"


@pytest.fixture(autouse=True)
def results(write_rows):
    write_rows(
        {
            name("slow", "calls_test"): [row(0, 0, 9, 3), row(1, 2, 1, 2)],
            name("slow", "books_test.clean"): [row(0, 1, 30, 5)],
            name("fast", "calls_test"): [row(1, 0, 1, 0.5), row(0, 1, 9, 0.5)],
            name("fast", "books_test.clean"): [row(0, 1, 30, 1)],
            name("half", "books_test.clean"): [row(0, 0, 30, None)],
        }
    )


def board(report):
    return [[*row.values()] for row in csv.DictReader(polywer.render(report, "csv").splitlines())]


def test_models_by_data_sets_with_the_mean_and_the_speed():
    report = polywer.report("results", lang="en")
    assert polywer.render(report, "csv").splitlines() == [
        "System,Metric,Mean,books_test.clean,calls_test,RTFx",
        "fast,WER,0.1875,0.25,0.125,20.0",
        "slow,WER,0.25,0.25,0.25,4.0",
        "half,WER,,0.0,,",
    ]
    assert "| fast   | **18.75%** |           25.00% | **12.50%** | **20.00** |" in polywer.render(report)
    assert report.to_dict()["rtfx"] == {"fast": 20, "slow": 4}
    assert "**RTFx**" in polywer.render(report, view="rates")


def test_weighting_by_duration_can_turn_the_ranking():
    report = polywer.report("results", lang="en", metrics="weighted")
    means = {system: standing.value for system, standing in report.overall_means("weighted").items()}
    assert means == {"slow": (0.5 * 1 + 0.25 * 30) / 40, "fast": (0.25 * 9 + 0.25 * 30) / 40}
    assert [row[0] for row in board(report)] == ["fast", "slow", "half", "slow", "fast", "half"]


def test_a_saved_leaderboard_gives_the_same_table(write):
    report = polywer.report("results", lang="en", metrics="weighted")
    write({"saved.json": report.to_dict()})
    again = polywer.report("saved.json", metrics="weighted")
    assert polywer.render(again, "csv", "leaderboard") == polywer.render(report, "csv")
    assert again.to_dict() == json.loads(json.dumps(report.to_dict()))


def test_a_row_that_a_model_lacks_counts_and_takes_no_time(write_rows):
    write_rows({name("fast", "calls_test"): [row(0, 1, 9, 0.5)]})
    with pytest.warns(PolywerWarning, match="no hypothesis"):
        report = polywer.report("results", lang="en")
    assert report.overall_means()["fast"][::4] == ((5 / 8 + 1 / 4) / 2, 1)
    assert report.rtfx("fast") == 39 / 1.5


def test_a_data_set_may_name_its_language(write_rows):
    write_rows({name("fast", "fleurs_de_test"): [row(0, 0, 1, 1)]})
    assert [line.language for line in polywer.report("results", lang="en,de", systems="fast").lines] == [
        "en",
        "en",
        "de",
    ]


def test_weighting_needs_every_duration(write_rows):
    write_rows({"rows.jsonl": [row(0, 0, 1, 1), row(1, 0, None, 1)]})
    with pytest.raises(InputError, match="row sample_1: the weighted rate needs"):
        polywer.score_files("rows.jsonl", metrics="weighted")
