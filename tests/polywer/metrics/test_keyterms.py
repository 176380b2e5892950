import pytest

import polywer
from polywer.metrics.tallies import TermCounts


def test_figures_overall_and_for_each_term():
    result = polywer.score(
        ["Take metformin for the heart attack.", "Metformin, not Xanax.", "Sleep well."],
        ["take metformin for the heart attic", "met forming not Zantac", "sleep Xanax"],
        lang="en",
        keyterms=["Metformin", "heart attack", "Xanax", "Zantac", "aspirin"],
    )
    assert result.tallies.terms == {
        "Metformin": (1, 1, 0),
        "heart attack": (0, 1, 0),
        "Xanax": (0, 1, 1),
        "Zantac": (0, 0, 1),
    }
    assert [result.metrics[f"keyterm_{name}"] for name in ("recall", "precision", "f1")] == [1 / 4, 1 / 3, 2 / 7]
    assert result.to_dict()["keyterms"][0] == {
        **{"term": "Xanax", "hits": 0, "missed": 1, "invented": 1},
        **{"recall": 0, "precision": 0, "f1": 0},
    }


@pytest.mark.parametrize("unit", ["word", "char", "mixed"])
@pytest.mark.parametrize(
    ("lang", "term", "reference", "hypothesis", "counts"),
    [
        ("en", "COVID-19", "covid nineteen spread", "Covid 19 spread", TermCounts(hits=1)),
        ("en", "COVID-19", "COVID-19 spread", "COVID-18 spread", TermCounts(missed=1)),
        ("en", "tumour", "the tumor grew", "a tumour grew", TermCounts(hits=1)),
        ("en", "Wi-Fi", "the wifi is down", "the Wi-Fi is town", TermCounts(hits=1)),
        ("en", "Pfizer", "Pfizer's drug", "visors drug", TermCounts(missed=1)),
        ("en", "art", "the heart", "the part", None),
        ("en", "insulin", "insulin now, and later rest", "rest now and later insulin", TermCounts(0, 1, 1)),
        ("fr", "aspirine", "de l'aspirine", "de l'aspirine", TermCounts(hits=1)),
        ("ja", "アスピリン", "アスピリンを飲む", "アスペリンを飲む", TermCounts(missed=1)),
        ("ja", "京都", "京都に行く", "京都へ行く", TermCounts(hits=1)),
        ("ja", "京都", "東京都に行く", "東京都へ行く", None),
        ("ja", "子供", "子どもが来る", "子供は来る", TermCounts(hits=1)),
        ("ja", "引っ越し", "引越しをする", "引き出しをする", TermCounts(missed=1)),
        ("ja", "橋", "箸を使う", "箸で使う", None),
        ("zh", "阿司匹林", "他吃了药", "他吃了阿司匹林", TermCounts(invented=1)),
        ("ko", "아스피린", "아스피린을 먹어요", "아스피린을 먹었어요", TermCounts(hits=1)),
    ],
)
def test_where_a_term_is_found(lang, term, reference, hypothesis, counts, unit):
    result = polywer.score(reference, hypothesis, lang=lang, unit=unit, keyterms=[term])
    assert result.tallies.terms.get(term) == counts


def test_a_term_inside_another_counts_by_itself():
    result = polywer.score("a heart attack", "a heart", lang="en", keyterms=["heart", "heart attack"])
    assert result.tallies.terms == {"heart": (1, 0, 0), "heart attack": (0, 1, 0)}


def test_a_missed_term_is_critical():
    result = polywer.score("Take Xanax.", "take Zantac", lang="en", metrics="critical", keyterms=["xanax"])
    [error] = result.tallies.critical_errors
    assert (error.kind, error.reference, error.hypothesis) == ("keyterm", "Xanax", "Zantac")


def test_a_file_is_the_same_as_a_list(tmp_path):
    path = tmp_path / "terms.txt"
    path.write_text("# Drugs\n\n Xanax \r\nC#\n", "utf-8-sig")
    results = [polywer.score("a", "b", lang="en", keyterms=terms) for terms in (path, str(path), ["C#", "Xanax"])]
    assert results[0] == results[1] == results[2]
    assert results[0].signature != polywer.score("a", "b", lang="en", keyterms=["Xanax"]).signature


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"keyterms": []}, "empty"),
        ({"keyterms": ["..."]}, "nothing is left"),
        ({"keyterms": "no-such-file.txt"}, "cannot be read"),
        ({"metrics": "keyterms"}, "--keyterms FILE"),
    ],
)
def test_bad_terms(options, message):
    with pytest.raises(polywer.InputError, match=message):
        polywer.score("a", "b", lang="en", **options)
