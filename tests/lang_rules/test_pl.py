"""Polish."""

import pytest

import polywer
from polywer.testing import assert_forgiven, errors_both_ways


@pytest.mark.parametrize(
    ("text", "same", "near_miss"),
    [
        ("yyy no [śmiech]", "no", "to no"),
        ("niepalący", "nie palący", "palący"),
        ("u Harry'ego", "u Harryego", "u Harry"),
        ("mejl", "mail", "maj"),
        ("m.in. tu", "między innymi tu", "na przykład tu"),
        ("ul. Długa", "ulica Długa", "aleja Długa"),
        ("z 42 gośćmi", "z czterdziestoma dwoma gośćmi", "z czterdziestoma trzema gośćmi"),
        ("2 panowie", "dwaj panowie", "trzej panowie"),
        ("od 2 lat", "od dwu lat", "od stu lat"),
        ("5 dzieci", "pięcioro dzieci", "sześcioro dzieci"),
        ("1 mln", "milion", "miliard"),
        ("3,2 mln", "trzy miliony dwieście tysięcy", "trzy miliony dwadzieścia tysięcy"),
        ("na 7. piętrze", "na siódmym piętrze", "na ósmym piętrze"),
        ("23-cia", "dwudziesta trzecia", "dwudziesty trzeci"),
        ("lata 60.", "lata sześćdziesiąte", "lata szesnaste"),
        ("do 6-ciu", "do sześciu", "do szóstego"),
        ("4,07", "cztery i siedem setnych", "cztery i siedem dziesiątych"),
        ("2,5 l", "dwa i pół litra", "dwa litry"),
        ("3/4", "trzy czwarte", "trzy piąte"),
        ("-8 °C", "minus osiem stopni", "osiem stopni"),
        ("9 proc.", "9%", "9‰"),
        ("po 40 km", "po czterdziestu kilometrach", "po czterdziestu metrach"),
        ("12,01 zł", "dwanaście złotych i jeden grosz", "dwanaście złotych i dziesięć groszy"),
        ("o 7.30", "o wpół do ósmej", "o wpół do siódmej"),
        ("14:50", "za dziesięć trzecia", "za dziesięć druga"),
        ("9 IV 2017", "9 kwietnia 2017", "4 września 2017"),
        ("w 1863 r.", "w tysiąc osiemset sześćdziesiątym trzecim roku", "w tysiąc osiemset sześćdziesiątym roku"),
        ("w XIX w.", "w 19 wieku", "w 18 wieku"),
        ("Zygmunta III", "Zygmunta trzeciego", "Zygmunta drugiego"),
        ("XVII-wieczny", "siedemnastowieczny", "osiemnastowieczny"),
        ("25-letni", "dwudziestopięcioletni", "dwudziestoletni"),
        ("500 100 020", "pięćset sto zero dwadzieścia", "pięćset sto dwadzieścia"),
    ],
)
def test_forgives_the_spelling_and_charges_the_near_miss(text, same, near_miss):
    assert_forgiven("pl", text, same, near_miss)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("łaska", "laska"),
        ("sąd", "sad"),
        ("morze", "może"),
        ("dwa", "dwie"),
    ],
)
def test_keeps_apart(first, second):
    assert all(errors_both_ways("pl", first, second))


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("22 min", "dwadzieścia dwie minuty"),
        ("2 tys. zł", "dwa tysiące złotych"),
        ("50-ty", "pięćdziesiąty"),
        ("60-ty", "sześćdziesiąty"),
        ("90-ty", "dziewięćdziesiąty"),
        ("I tak", "i tak"),
    ],
)
def test_default_reading(text, reading):
    assert polywer.normalize(text, lang="pl") == reading


@pytest.mark.parametrize(
    ("reference", "hypothesis"),
    [
        ("dwukrotnie", "trzykrotnie"),
        ("pół litra", "półtora litra"),
        ("40 mg", "czterdzieści mikrogramów"),
        ("pięć złotych", "pięć groszy"),
    ],
)
def test_a_misheard_number_word_is_critical(reference, hypothesis):
    result = polywer.score(reference, hypothesis, lang="pl", metrics="critical")
    assert [error.kind for error in result.tallies.critical_errors] == ["number"]
