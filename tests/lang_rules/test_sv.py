"""Swedish."""

import pytest

import polywer
from polywer.testing import assert_forgiven, errors_both_ways

FORGIVEN = [
    ("eh jag öhm vet [skratt]", "jag vet", "ja jag vet"),
    ("vi ses i morgon", "vi ses imorgon", "vi ses i morse"),
    ("skicka ett mejl", "skicka ett mail", "skicka ett mål"),
    ("dom såg mej", "de såg mig", "de såg dig"),
    ("jag såg dom", "jag såg dem", "jag såg den"),
    ("nåt sånt", "något sådant", "någon sådan"),
    ("hon sa nej", "hon sade nej", "hon såg nej"),
    ("t.ex. äpplen", "till exempel äpplen", "till och med äpplen"),
    ("bl a Åsa", "bland andra Åsa", "bland Åsa"),
    ("400 f.Kr.", "fyrahundra före Kristus", "fyrahundra efter Kristus"),
    ("EU:s regler", "EUs regler", "EU regler"),
    ("1 bil", "en bil", "elva bil"),
    ("1 hus", "ett hus", "sju hus"),
    ("47", "fyrtiosju", "fyrtiosex"),
    ("47", "förtisju", "sjuttiofyra"),
    ("1 200", "tolvhundra", "tolvtusen"),
    ("21 000", "tjugoettusen", "tjugotusen"),
    ("1 000 001", "en miljon ett", "en miljon"),
    ("2031", "tjugohundratrettioett", "tjugohundratretton"),
    ("2031", "två tusen trettio ett", "två tusen trettio"),
    ("50", "femtio", "fem, tio"),
    ("den 20:e", "den tjugonde", "den tjugo"),
    ("3:e", "tredje", "trettonde"),
    ("2:an", "tvåan", "trean"),
    ("1700-talet", "sjuttonhundratalet", "artonhundratalet"),
    ("60-talet", "sextiotalet", "sjuttiotalet"),
    ("en 7-åring", "en sjuåring", "en sexåring"),
    ("3,14", "tre komma fjorton", "tre komma fyrtio"),
    ("0,05", "noll komma noll fem", "noll komma fem"),
    ("2,5 miljoner", "två och en halv miljon", "två miljoner"),
    ("-8 °C", "minus åtta grader", "åtta grader"),
    ("12 %", "tolv procent", "tolv promille"),
    ("3/8", "tre åttondelar", "tre niondelar"),
    ("1½ dl", "en och en halv deciliter", "en deciliter"),
    ("1,5 l", "halvannan liter", "en halv liter"),
    ("90 km/h", "nittio kilometer i timmen", "nittio kilometer"),
    ("25 mg", "tjugofem milligram", "tjugofem mikrogram"),
    ("2 msk", "två matskedar", "två teskedar"),
    ("49:-", "fyrtionio kronor", "fyrtio kronor"),
    ("19,90 kr", "nitton och nittio", "nitton och nitton"),
    ("19:90 kr", "nitton kronor och nittio öre", "nitton kronor"),
    ("4 mkr", "fyra miljoner kronor", "fyra miljarder kronor"),
    ("kl. 18.30", "klockan halv sju", "klockan halv sex"),
    ("7:25", "fem i halv åtta", "fem över halv åtta"),
    ("9:45", "kvart i tio", "kvart över tio"),
    ("2019-06-04", "den fjärde juni tjugohundranitton", "den sjätte april tjugohundranitton"),
    ("5 maj", "femte maj", "femte mars"),
    ("10–12 kg", "tio till tolv kilo", "tio till tolv gram"),
    ("Karl XII", "Karl den tolfte", "Karl den elfte"),
    (
        "070-123 45 67",
        "noll sjuttio etthundratjugotre fyrtiofem sextiosju",
        "noll sjuttio etthundratjugotre fyrtiofem sextiosex",
    ),
    ("§ 4", "paragraf fyra", "paragraf fem"),
    ("4 §", "fjärde paragrafen", "femte paragrafen"),
    ("900 kr/mån", "niohundra kronor i månaden", "niohundra kronor i timmen"),
    ("en silhuett", "en siluett", "en siluetten"),
    ("i Hongkong", "i Hong Kong", "i Hongkongs"),
    ("3 x 4", "tre gånger fyra", "tre plus fyra"),
    ("s. 5", "sidan fem", "sidan sex"),
    ("2½", "2,5", "2,2"),
    ("längd x bredd", "längd gånger bredd", "längd plus bredd"),
]

APART = [
    ("får", "far"),
    ("här", "har"),
    ("kör", "kor"),
    ("en", "ett"),
    ("de", "dem"),
    ("sjuk sköterska", "sjuksköterska"),
    ("mhm", "eh"),
    ("6 mm", "6"),
    ("1:50", "150"),
    ("1,5", "15"),
    ("idé", "ide"),
]

DEFAULTS = [
    ("1 kr", "en krona"),
    ("1 kg", "ett kilo"),
    ("1984", "nittonhundraåttiofyra"),
    ("47", "fyrtiosju"),
    ("20:e", "tjugonde"),
]

VALUES = [
    ("ta femton milligram", "ta 15 mg", "ta femtio milligram"),
    ("tolvhundra kronor", "ettusen tvåhundra kronor", "tolvhundra euro"),
    ("den tredje gången", "den 3:e gången", "den fjärde gången"),
]


@pytest.mark.parametrize(("text", "same", "near_miss"), FORGIVEN)
def test_forgives_the_spelling_and_charges_the_near_miss(text, same, near_miss):
    assert_forgiven("sv", text, same, near_miss)


@pytest.mark.parametrize(("first", "second"), APART)
def test_keeps_words_apart(first, second):
    assert all(errors_both_ways("sv", first, second))


@pytest.mark.parametrize(("text", "reading"), DEFAULTS)
def test_default_reading(text, reading):
    assert polywer.normalize(text, lang="sv") == reading


@pytest.mark.parametrize(("text", "same", "changed"), VALUES)
def test_only_a_changed_value_is_critical(text, same, changed):
    results = [polywer.score(text, other, lang="sv", metrics="critical") for other in (same, changed)]
    assert [result.metrics["critical_errors"] for result in results] == [0, 1]
