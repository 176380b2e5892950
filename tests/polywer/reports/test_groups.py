import csv
import json

import pytest

import polywer
from polywer import InputError
from polywer.present.terminal import unstyled
from polywer.present.terminal.summary import summary


def rows(count=60, is_wrong=lambda at: at % 3 == 0, **columns):
    return [
        {"id": f"u{at}", "text": "the red car", "pred_text": "the red cart" if is_wrong(at) else "the red car"}
        | {name: of(at) for name, of in columns.items()}
        for at in range(count)
    ]


@pytest.fixture
def scored(write_rows):
    def scored(group_by, table, **options):
        write_rows({"rows.jsonl": table})
        return polywer.score_files("rows.jsonl", lang="en", group_by=group_by, **options)[0]

    return scored


def sizes(result):
    return {name: counts.utterances for name, counts in result.listed_groups()}


def test_several_columns_and_dotted_paths_are_crossed(scored):
    table = rows(meta=lambda at: {"Accent": "ab"[at % 2]}, room=lambda at: "near" if at % 3 else "far")
    result = scored(["meta.accent", "Room"], table)
    assert sizes(result) == {"a / far": 10, "b / far": 10, "a / near": 20, "b / near": 20}
    assert result.groups["a / far"].errors == 10 and result.groups["a / near"].errors == 0
    assert result.to_dict()["groups"][0]["columns"] == {"meta.accent": "a", "Room": "far"}
    assert scored("meta.accent, Room", table) == result


def test_labels_that_only_look_alike_when_joined_stay_apart(scored):
    assert len(scored("x,y", rows(2, x=["a / b", "a"].__getitem__, y=["c", "b / c"].__getitem__)).groups) == 2


def test_composition_and_outer_spaces_make_no_group_but_case_does(scored):
    assert sizes(scored("who", rows(4, who=["José", "Jose\u0301", " José ", "josé"].__getitem__))) == {
        "José": 3,
        "josé": 1,
    }


@pytest.mark.parametrize(
    ("group_by", "column", "expected"),
    [
        (
            "duration",
            lambda at: at / 2.4,
            {"under 5": 12, "5 to 10": 12, "10 to 15": 12, "15 to 20": 12, "20 and over": 12},
        ),
        (
            "duration:1.5:10",
            lambda at: at if at < 50 else None,
            {"under 1.5": 2, "1.5 to 10": 8, "10 and over": 40, "": 10},
        ),
        ("duration:30", lambda at: f"{at},5", {"under 30": 30, "30 and over": 30}),
        ("snr", lambda at: max(at - 45, 0), {"under 1": 46, "1 and over": 14}),
    ],
)
def test_numbers_go_into_bins(scored, group_by, column, expected):
    found = sizes(scored(group_by, rows(**{group_by.partition(":")[0]: column})))
    assert list(found.items()) == list(expected.items())


@pytest.mark.parametrize(
    ("group_by", "column"),
    [
        ("speaker", int),
        ("agent_id", int),
        ("age:each", int),
        ("room", "{:03}".format),
        ("room", lambda at: at or "hall"),
    ],
)
def test_numbers_that_are_names_do_not(scored, group_by, column):
    assert len(scored(group_by, rows(**{group_by.partition(":")[0]: column})).groups) == 60


@pytest.mark.parametrize(
    ("group_by", "message"),
    [
        ("accent", "The columns are: room"),
        ("room,accent", "'accent'"),
        ("room:5", "no number"),
        ("room:5:1", "must rise"),
    ],
)
def test_a_bad_grouping_names_its_cause(scored, group_by, message):
    with pytest.raises(InputError, match=message):
        scored(group_by, rows(room=lambda at: "hall"))


def test_a_group_has_the_figures_and_the_interval_of_its_rows_alone(scored, write_rows):
    table = rows(room=lambda at: "small" if at < 5 else "large", speaker=lambda at: at % 15)
    result = scored("room", table, metrics="cer")
    write_rows({"large.jsonl": table[5:]})
    [line] = polywer.report("large.jsonl", lang="en", metrics="cer", intervals=True).lines
    figures = result.group_figures["large"]
    assert figures.metrics == {"cer": line.cells["large"].value("cer")}
    assert figures.intervals == {name: line.standings(name)["large"].interval for name in ("error_rate", "cer")}
    assert not result.group_figures["small"].intervals
    assert "95% interval" in unstyled(summary(result))


def test_the_speaker_of_a_trn_id_is_a_group_with_an_interval(write):
    def trn(text):
        return "".join(f"{text(at)} ({'anna' if at < 12 else 'bo'}-{at:03})\n" for at in range(24))

    write({"ref.trn": trn(lambda at: "a b"), "hyp.trn": trn(lambda at: "a b" if at % 4 else "a")})
    [result] = polywer.score_files("ref.trn", "hyp.trn", group_by="speaker")
    assert sizes(result) == {"anna": 12, "bo": 12}
    low, high = result.group_figures["anna"].intervals["error_rate"]
    assert low < 3 / 24 < high


@pytest.fixture
def two_systems(write_rows):
    """Each is perfect in one room, and errs in every utterance of the other."""
    room = {"room": lambda at: "near" if at < 30 else "far|*"}
    write_rows(
        {"a.jsonl": rows(is_wrong=lambda at: at >= 30, **room), "b.jsonl": rows(is_wrong=lambda at: at < 30, **room)}
    )
    return "a.jsonl", "b.jsonl"


def test_report_and_compare_rank_each_group(two_systems, run):
    report, [comparison] = polywer.report(*two_systems, group_by="room"), polywer.compare(*two_systems, group_by="room")
    for line in (report.lines[0], comparison):
        assert {group.name: [*group.line.standings()] for group in line.groups} == {
            "near": ["a", "b"],
            "far|*": ["b", "a"],
        }
    assert comparison.to_dict()["groups"][0]["figures"]["error_rate"]["verdict"].startswith("b is better than a")
    assert [(each["group"], each["best"]) for each in report.to_dict()["results"][0]["groups"]] == [
        ("far|*", False),
        ("near", True),
    ]
    assert r"| far\|\* | WER    |         30 | 90 words |    33.33% | **0.00%** |" in polywer.render(report)
    table = csv.DictReader(polywer.render(report, "csv").splitlines())
    assert [(row["room"], row["Best"]) for row in table] == [("", "a, b"), ("far|*", "b"), ("near", "a")]
    assert run("compare", *two_systems, "--group-by", "room").stdout.count("really worse") == 2


def test_an_option_given_twice_keeps_both_columns(write_rows, run):
    write_rows({"rows.jsonl": rows(x=lambda at: at % 2, y=lambda at: at % 3)})
    printed = run("score", "rows.jsonl", "--group-by", "x", "--group-by", "y", "--format", "json").stdout
    assert len(json.loads(printed)["groups"]) == 6


def test_a_saved_report_keeps_its_groups(two_systems, write):
    saved = polywer.report(*two_systems, group_by="room", intervals=True).to_dict()
    write({"saved.json": saved})
    assert polywer.report("saved.json").to_dict()["results"] == json.loads(json.dumps(saved["results"]))


def test_the_language_can_be_one_of_the_columns(scored):
    assert sizes(scored("language,x", rows(2, language=lambda at: "English", x=str))) == {"en / 0": 1, "en / 1": 1}
