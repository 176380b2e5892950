"""Dutch."""

import pytest

import polywer
from polywer.testing import assert_forgiven, errors_both_ways

FORGIVEN = [
    ("eh ik uhm kom [gelach]", "ik kom", "ik kom er"),
    ("'t is z'n fiets", "het is zijn fiets", "het is mijn fiets"),
    ("'s avonds", "’s avonds", "avonds"),
    ("\u0133s", "ijs", "eis"),
    ("één keer", "een keer", "geen keer"),
    ("een kado", "een cadeau", "een kade"),
    ("financiën", "financien", "financier"),
    ("geïnd", "geind", "geëind"),
    ("bijv. appels", "bijvoorbeeld appels", "bij appels"),
    ("ma t/m vr", "ma tot en met vr", "ma tot vr"),
    ("22", "tweeëntwintig", "tweeëndertig"),
    ("83", "drie en tachtig", "achtendertig"),
    ("101", "honderdeneen", "honderdelf"),
    ("1.200", "duizend tweehonderd", "twaalfduizend"),
    ("1975", "negentien vijfenzeventig", "negentien zevenenvijftig"),
    ("2031", "tweeduizend eenendertig", "tweeduizend dertien"),
    ("21.000", "eenentwintigduizend", "twintigduizend"),
    ("3 mln", "drie miljoen", "drie miljard"),
    ("8ste", "achtste", "acht"),
    ("3e", "derde", "dertiende"),
    ("0,05", "nul komma nul vijf", "nul komma vijf"),
    ("1,5 l", "anderhalve liter", "een halve liter"),
    ("2,5", "tweeënhalf", "twee"),
    ("3/4", "driekwart", "een kwart"),
    ("12%", "twaalf procent", "twaalf promille"),
    ("-5 °C", "min vijf graden", "vijf graden"),
    ("80 km/u", "tachtig kilometer per uur", "tachtig kilometer"),
    ("25 mg", "vijfentwintig milligram", "vijfentwintig microgram"),
    ("€ 4,95", "vier euro vijfennegentig", "vier euro negenenvijftig"),
    ("€ 20,-", "twintig euro", "twintig dollar"),
    ("18.30 uur", "half zeven", "half zes"),
    ("7:20", "tien voor half acht", "tien over half acht"),
    ("04-06-2019", "vier juni tweeduizend negentien", "zes april tweeduizend negentien"),
    ("de jaren '80", "de jaren tachtig", "de jaren achttien"),
    ("een 12-jarige", "een twaalfjarige", "een elfjarige"),
    ("de 19e-eeuwse stad", "de negentiende-eeuwse stad", "de achttiende-eeuwse stad"),
    ("3x daags", "driemaal daags", "tweemaal daags"),
    ("5-8 kg", "vijf tot acht kilo", "vijf tot acht gram"),
    ("Willem III", "Willem de Derde", "Willem de Tweede"),
    (
        "06-12345678",
        "nul zes twaalf vierendertig zesenvijftig achtenzeventig",
        "nul zes twaalf vierendertig zesenvijftig achtentachtig",
    ),
    ("1,85 m", "een meter vijfentachtig", "een meter achtenvijftig"),
    ("14:00 uur", "twee uur", "vier uur"),
]

APART = [
    ("hij wordt", "hij word"),
    ("leiden", "lijden"),
    ("ten slotte", "tenslotte"),
    ("er", "eh"),
    ("hé", "hè"),
    ("1:50", "150"),
    ("24 uur per dag", "twaalf uur per dag"),
    ("14 uur slaap", "twee uur slaap"),
]

DEFAULTS = [
    ("1984", "negentienhonderdvierentachtig"),
    ("2 kg", "twee kilo"),
    ("€ 1,50", "een euro vijftig"),
]

VALUES = [
    ("vijftien milligram", "15 mg", "vijftig milligram"),
    ("tweemaal daags", "twee keer daags", "driemaal daags"),
    ("twaalfhonderd euro", "duizend tweehonderd euro", "twaalfhonderd dollar"),
]


@pytest.mark.parametrize(("text", "same", "near_miss"), FORGIVEN)
def test_forgives_the_spelling_and_charges_the_near_miss(text, same, near_miss):
    assert_forgiven("nl", text, same, near_miss)


@pytest.mark.parametrize(("first", "second"), APART)
def test_keeps_words_apart(first, second):
    assert all(errors_both_ways("nl", first, second))


@pytest.mark.parametrize(("text", "reading"), DEFAULTS)
def test_default_reading(text, reading):
    assert polywer.normalize(text, lang="nl") == reading


@pytest.mark.parametrize(("text", "same", "changed"), VALUES)
def test_only_a_changed_value_is_critical(text, same, changed):
    results = [polywer.score(text, other, lang="nl", metrics="critical") for other in (same, changed)]
    assert [result.metrics["critical_errors"] for result in results] == [0, 1]
