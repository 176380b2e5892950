import json
from pathlib import Path

import pytest

import polywer
from polywer import InputError, PolywerWarning

CORPORA = Path(__file__).parents[3] / "corpora"
RATES = {"en/a": 1 / 8, "en/b": 2 / 8, "ja/a": 1 / 4}


def rates(report):
    return {cell.name: cell.result.error_rate for cell in report.cells()}


def test_every_cell_is_what_score_gives():
    report = polywer.report(CORPORA)
    for cell in report.cells():
        folder = CORPORA / cell.result.language
        files = folder / "reference.jsonl", folder / f"{cell.system}.jsonl"
        assert [cell.result] == polywer.score_files(*files, lang=folder.name)
    assert len(rates(report)) == 21


def test_the_mean_is_only_for_systems_that_have_every_language(bench):
    report = polywer.report(bench)
    assert rates(report) == RATES
    assert {system: standing.value for system, standing in report.means("").items()} == {"a": 3 / 16}


def test_the_best_is_marked_unless_it_stands_alone(bench):
    english, japanese = (line.standings("error_rate") for line in polywer.report(bench).lines)
    assert (english["a"].is_best, english["b"].is_best, japanese["a"].is_best) == (True, False, False)


def test_higher_is_better_for_some_figures(bench):
    standings = polywer.report(bench, metrics="wip").lines[0].standings("wip")
    assert standings["a"].is_best and standings["a"].value > standings["b"].value


def test_only_a_close_system_is_tied_with_the_best(write):
    def wrong_in(rows):
        return "".join("a b x\n" if row in rows else "a b c\n" for row in range(60))

    systems = {"reference": (), "best": range(5), "close": range(3, 9), "far": range(40)}
    write({f"en/{name}.txt": wrong_in(rows) for name, rows in systems.items()})
    standings = polywer.report(".", intervals=True).lines[0].standings("error_rate")
    assert [name for name, standing in standings.items() if standing.is_tied] == ["close"]
    assert all(standing.interval.low < standing.value < standing.interval.high for standing in standings.values())


@pytest.mark.parametrize("layout", ["news/de", "de/news", "news/German", "news/de_DE"])
def test_a_data_set_stands_above_or_below_the_language(write, layout):
    write({f"root/{layout}/Reference.txt": "ein haus", f"root/{layout}/a.txt": "ein maus", "root/README.md": "notes"})
    assert rates(polywer.report("root")) == {"news/de/a": 0.5}


def test_each_side_may_be_a_folder_and_the_root_may_be_the_language(write):
    write({"calls/reference/x.txt": "2 cars", "calls/reference/y.txt": "go on", "calls/v1.5/x.txt": "two cars"})
    with pytest.warns(PolywerWarning, match="en/v1.5: no hypothesis, counted as all deleted: y"):
        assert rates(polywer.report("calls", lang="en")) == {"en/v1.5": 0.5}


def test_a_reference_and_its_systems_can_be_given_one_by_one(bench):
    assert rates(polywer.report("bench/en/b.txt", "bench/en/reference.txt")) == {"en/b": 2 / 8}


def test_the_error_rate_is_not_shown_twice(bench):
    assert polywer.report(bench, lang="en", metrics="wer,cer").figures == ("error_rate", "cer")
    assert polywer.report(bench, metrics="wer").figures == ("error_rate", "wer")


def test_folders_with_the_same_rules_stay_two_rows(write):
    write({f"{name}/{side}.txt": "hej" for name in ("sv", "sv_se") for side in ("reference", "a")})
    assert list(rates(polywer.report("."))) == ["sv/sv/a", "sv_se/sv/a"]


def test_a_system_is_one_in_any_letter_case(bench):
    Path("bench/ja/a.txt").rename("bench/ja/A.txt")
    assert rates(polywer.report(bench)) == RATES


def test_languages_and_systems_can_be_chosen(bench):
    assert list(rates(polywer.report(bench, lang="japanese"))) == ["ja/a"]
    assert list(rates(polywer.report(bench, lang="en,ja", systems=["A"]))) == ["en/a", "ja/a"]
    assert list(rates(polywer.report(bench, lang="en-IN", systems="b"))) == ["en-IN/b"]
    for options in ({"lang": "en,sv"}, {"systems": "a,c"}):
        with pytest.raises(InputError, match=r"no results for (sv|c)\."):
            polywer.report(bench, **options)


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"bench/sv/a.txt": "hej"}, "sv: there is no reference in it"),
        ({"bench/sv/reference.txt": "hej"}, "no system's output"),
        ({"bench/sweedish/reference.txt": "hej", "bench/sweedish/a.txt": "hej"}, "did you mean sv"),
        ({"bench/en/a.csv": "text\nx"}, "two transcripts of one name"),
        ({"bench/en/c.txt": "1\n2\n3\n"}, r"c\.txt"),
    ],
)
def test_a_broken_benchmark_names_its_cause(bench, write, files, message):
    write(files)
    with pytest.raises(InputError, match=message):
        polywer.report(bench)


def test_a_folder_that_is_left_out_is_named(bench, write):
    write({"bench/scripts/run.sh": "true", "bench/audio/x.wav": ""})
    with pytest.warns(PolywerWarning, match="scripts: no reference") as caught:
        assert rates(polywer.report(bench)) == RATES
    assert len(caught) == 1


TABLE = [
    "id;Language;System;reference;hypothesis",
    "1;en;a;the red car;the red cart",
    "1;English;b;the red car;a red cart",
    "1;ja;Ａ;橋を渡る;箸を渡る。",
    "2;EN;b ;it costs 5 dollars today;It costs $5 today.",
    "2;en;a;it costs 5 dollars today;it costs five dollars today",
]


@pytest.mark.parametrize("start", [0, 2], ids=["with IDs", "without"])
def test_one_table_gives_the_same_cells(write, start):
    write({"all.csv": "\n".join([TABLE[0][3:] if start else TABLE[0], *(row[start:] for row in TABLE[1:])])})
    report = polywer.report("all.csv")
    assert (rates(report), len(report.lines)) == (RATES, 2)


def test_a_row_that_a_system_lacks_counts_as_deleted(write):
    write({"all.csv": "\n".join(TABLE[:4] + TABLE[5:])})
    with pytest.warns(PolywerWarning, match="en/b: no hypothesis, counted as all deleted: 2"):
        assert rates(polywer.report("all.csv"))["en/b"] == 7 / 8


def test_systems_with_other_references_are_not_compared(write):
    write({"a.csv": "reference,hypothesis\nred car,red car", "b.csv": "reference,hypothesis\nblue bus,blue bug"})
    with pytest.warns(PolywerWarning, match="not compared"):
        report = polywer.report("a.csv", "b.csv", lang="en")
    assert [[*line.cells] for line in report.lines] == [["a"], ["b"]]
    assert not report.means("")


@pytest.mark.parametrize(("row", "column"), [("3;en;;x;x", "system"), ("3;;a;x;x", "language")])
def test_a_row_without_a_label_is_refused(write, row, column):
    write({"all.csv": "\n".join([*TABLE, row])})
    with pytest.raises(InputError, match=f"row 3: its {column} is empty"):
        polywer.report("all.csv")


def saved_score(language, system, **options):
    files = f"bench/{language}/reference.txt", f"bench/{language}/{system}.txt"
    return polywer.score_files(*files, lang=language, **options)[0].to_dict()


@pytest.mark.parametrize("name", ["{language}/{system}", "{system}/{language}", "{system}-{language}"])
def test_saved_scores_are_named_after_their_files(bench, write, name):
    for language, system in (cell.split("/") for cell in RATES):
        write({f"saved/{name.format(language=language, system=system)}.json": saved_score(language, system)})
    assert rates(polywer.report("saved")) == RATES
    assert rates(polywer.report(*Path("saved").rglob("*.json"))) == RATES


def test_different_signatures_are_not_compared(bench, write):
    write({"a.json": saved_score("en", "a"), "b.json": saved_score("en", "b", profile="basic")})
    with pytest.warns(PolywerWarning, match="en: results with different signatures"):
        report = polywer.report("a.json", "b.json")
    assert not any(result["best"] for result in report.to_dict()["results"])
    assert "cannot be compared" in polywer.render(report)


def test_a_saved_report_opens_whole(write):
    report = polywer.report(CORPORA, lang="en,sv", metrics="critical", intervals=True, spelling=True, seed=3)
    write({"saved.json": report.to_dict()})
    assert polywer.report("saved.json", metrics="critical").to_dict()["results"] == json.loads(
        json.dumps(report.to_dict()["results"])
    )


def test_a_result_of_format_version_1_opens():
    report = polywer.report(Path(__file__).with_name("version-1.json"), metrics="critical")
    assert rates(report) == RATES
    assert report.lines[0].cells["a"].value("critical") == 0


@pytest.mark.parametrize(
    ("change", "options", "message"),
    [
        ({"format_version": 2}, {}, "Upgrade polywer"),
        ({"hits": "7"}, {}, "'hits' is missing or damaged"),
        ({"metrics": None}, {}, "'metrics' is missing or damaged"),
        ({}, {"profile": "basic"}, "cannot be scored anew"),
        ({}, {"metrics": "major"}, "has no major"),
    ],
)
def test_a_saved_result_that_cannot_serve(bench, write, change, options, message):
    write({"a.json": saved_score("en", "a") | change})
    with pytest.raises(InputError, match=message):
        polywer.report("a.json", **options)


@pytest.mark.parametrize(
    ("rate", "band"), [(0, "Excellent"), (0.05, "Excellent"), (0.0501, "High accuracy"), (0.5, "Moderate"), (2, "Poor")]
)
def test_bands(bench, rate, band):
    assert polywer.report(bench).bands.name_of(rate) == band


def test_thresholds_can_be_set(bench):
    assert polywer.report(bench, thresholds="7%, 12.5,20,30").bands.name_of(7 / 100) == "Excellent"
    for wrong in ("5,10,25", "5,5,6,7", "a,b,c,d", "nan,1,2,3"):
        with pytest.raises(InputError, match="four rising percentages"):
            polywer.report(bench, thresholds=wrong)


def test_other_references_of_the_same_length_are_not_compared(write):
    write({f"x/en/{name}.txt": "the red car" for name in ("reference", "a")})
    write({f"y/en/{name}.txt": "a blue bus" for name in ("reference", "b")})
    write({f"{name}.json": polywer.report(f"{name}/en").to_dict() for name in "xy"})
    for paths in (("x/en", "y/en"), ("x.json", "y.json"), ("x.json", "y/en")):
        with pytest.warns(PolywerWarning, match="not compared"):
            assert [[*line.cells] for line in polywer.report(*paths).lines] == [["a"], ["b"]]


def test_a_saved_score_joins_the_systems_that_are_scored_anew(bench, write):
    write({"c.json": saved_score("en", "a")})
    assert [[*line.cells] for line in polywer.report("c.json", bench, lang="en").lines] == [["c", "a", "b"]]


def test_all_that_a_result_of_format_version_1_holds_is_kept():
    saved = json.loads(Path(__file__).with_name("version-1.json").read_text("utf-8"))
    again = polywer.report(Path(__file__).with_name("version-1.json"), metrics="critical").to_dict()
    assert (again["results"], again["means_over_languages"]) == (saved["results"], saved["means_over_languages"])
