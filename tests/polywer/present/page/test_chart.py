import json
import re
from xml.etree.ElementTree import fromstring

import pytest

import polywer

ANY = ".//{http://www.w3.org/2000/svg}"


def report_of(tmp_path, errors, languages=("en",), reference="a b c d e f g h i j", utterances=24, **options):
    """Every second utterance of a system ends in its number of extra words."""
    rows = [
        {"system": system, "language": code, "reference": reference, "hypothesis": reference + " x" * (at % 2 * count)}
        for system, count in errors.items()
        for code in languages
        for at in range(utterances)
    ]
    (tmp_path / "all.jsonl").write_text("\n".join(map(json.dumps, rows)))
    return polywer.report(tmp_path / "all.jsonl", resamples=1000, **{"intervals": True, **options})


def chart(report):
    return fromstring(polywer.render(report, "svg"))


def texts(element):
    return [text.text for text in element.iterfind(f"{ANY}text")]


def rows(root):
    return root.findall(f"{ANY}g[@data-row]")


def shape(row):
    mark = row[-1][-1]
    return {"paper": "○", "untested": "×"}.get(mark.get("class"), "●" if mark.tag.endswith("circle") else "◆")


def test_marks_stand_where_the_axis_says(tmp_path):
    report = report_of(tmp_path, {"worse": 5, "good": 1})
    root = chart(report)
    ticks = {tick.text: float(tick.get("x")) for tick in root.iterfind(f"{ANY}text[@text-anchor='middle']")}

    def place(rate):
        return pytest.approx(ticks["0%"] + rate / 0.2 * (ticks["20%"] - ticks["0%"]), abs=0.3)

    assert [texts(row) for row in rows(root)] == [["good", "5.00%"], ["worse", "25.00%"]]
    worse, interval = rows(root)[1], report.lines[0].standings("error_rate")["worse"].interval
    assert float(worse.find(f"{ANY}circle").get("cx")) == place(0.25)
    ends = [*map(float, re.findall(r"[MH]([\d.]+)", worse.find(f"{ANY}path[@class='interval']").get("d")))]
    assert ends == [place(interval.low), place(interval.high)]
    assert ends[1] <= max(ticks.values())


def test_the_best_has_a_shape_of_its_own_and_comes_first_where_higher_is_better(tmp_path):
    root = chart(report_of(tmp_path, {"a": 5, "b": 1}, metrics=["wip"]))
    assert {"Error rate", "WIP"} < set(texts(root))
    assert [(texts(row)[0], shape(row)) for row in rows(root)] == [("b", "◆"), ("a", "○")] * 2


def test_worse_than_the_best_is_told_from_not_tested(tmp_path):
    root = chart(report_of(tmp_path, {"a": 5, "b": 1}, ("en", "sv")))
    assert "◆ is the best. ○ is worse than the best. × was not tested." in texts(root)
    every_row = root.findall(f"{ANY}g/{{*}}g[{{*}}title]")
    assert "".join(map(shape, every_row)) == "◆○◆○◆×"  # Means are not tested.
    root = chart(report_of(tmp_path, {"a": 5, "b": 1}, utterances=4))
    assert [shape(row) for row in rows(root)] == ["◆", "×"]
    assert "◆ is the best. × was not tested." in texts(root)


def test_several_languages_get_a_panel_each_and_a_mean(tmp_path):
    found = texts(chart(report_of(tmp_path, {"a": 5, "b": 1}, ("en", "sv"))))
    assert {"English (en)", "Swedish (sv)", "Mean over languages"} < set(found)


def test_the_languages_of_one_system_share_a_panel_and_name_their_metrics(tmp_path):
    root = chart(report_of(tmp_path, {"a": 1}, ("en", "ja")))
    assert [texts(row)[0] for row in rows(root)] == ["English (en) WER", "Japanese (ja) CER"]


@pytest.mark.parametrize(("reference", "shown", "dots"), [("um", "n/a", 0), ("a", "0.00%", 1)])
def test_no_rate_is_not_drawn_as_zero(tmp_path, reference, shown, dots):
    root = chart(report_of(tmp_path, {"a": 0}, reference=reference, intervals=False))
    assert texts(rows(root)[0])[1] == shown
    assert len(root.findall(f"{ANY}circle")) == dots
    assert "intervals" not in "".join(texts(root))


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("<script>a()</script>", "<script>a()</script>"),
        ('a&b "c" ]]> <!--', 'a&b "c" ]]> <!--'),
        ("\x1b[31mred\x01", "\\x1b[31mred\\x01"),
        ("a\uffffb", "a\ufffdb"),
        ("start-" + "x" * 500 + "-v2", "start-" + "x" * 500 + "-v2"),
    ],
    ids=range(5),
)
def test_any_name_gives_valid_xml(tmp_path, name, shown):
    assert "".join(texts(rows(chart(report_of(tmp_path, {name: 1, "other": 2})))[0])[:-1]) == shown
