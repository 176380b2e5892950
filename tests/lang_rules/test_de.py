"""German."""

import pytest

import polywer
from polywer.testing import assert_forgiven, errors_both_ways

FORGIVEN = [
    ("äh ich ähm komme [Lachen]", "ich komme", "ich komme um"),
    ("die Straße", "die Strasse", "die Trasse"),
    ("GROẞE MAẞE", "große Maße", "große Masse"),
    ("daß er muß", "dass er muss", "das er muss"),
    ("zu Hause", "zuhause", "zu Haus"),
    ("wie geht's", "wie geht es", "wie geht"),
    ("auf's Dach", "auf das Dach", "auf dem Dach"),
    ("so 'ne Sache", "so eine Sache", "so keine Sache"),
    ("Photographie", "Fotografie", "Fotograf"),
    ("Delphin", "Delfin", "Delfine"),
    ("Potential", "Potenzial", "potenziell"),
    ("Mikrophon", "Mikrofon", "Mikrofone"),
    ("die sogenannte Regel", "die so genannte Regel", "die genannte Regel"),
    ("Kaffee-Ersatz", "Kaffeeersatz", "Kaffeesatz"),
    ("z. B. Äpfel", "zum Beispiel Äpfel", "zum Teil Äpfel"),
    ("44 v. Chr.", "vierundvierzig vor Christus", "vierundvierzig nach Christus"),
    ("1 Katze", "eine Katze", "keine Katze"),
    ("mit 1 Hund", "mit einem Hund", "mit elf Hund"),
    ("67", "siebenundsechzig", "sechsundsiebzig"),
    ("2", "zwo", "drei"),
    ("1.200", "zwölfhundert", "zwölftausend"),
    ("101", "hundertundeins", "hundertelf"),
    ("1989", "neunzehnhundertneunundachtzig", "neunzehnhundertachtundneunzig"),
    ("3 Mio.", "drei Millionen", "drei Milliarden"),
    ("am 7. Tag", "am siebten Tag", "am sieben Tag"),
    ("ihr 30. Geburtstag", "ihr dreißigster Geburtstag", "ihr dreizehnter Geburtstag"),
    ("0,05", "null Komma null fünf", "null Komma fünf"),
    ("1,5 l", "anderthalb Liter", "ein halber Liter"),
    ("2½", "zweieinhalb", "zwei"),
    ("3/4", "drei Viertel", "vier Drittel"),
    ("-6 °C", "minus sechs Grad", "sechs Grad"),
    ("19 %", "neunzehn Prozent", "neunzehn Promille"),
    ("eine 5%ige Lösung", "eine fünfprozentige Lösung", "eine zehnprozentige Lösung"),
    ("80 km/h", "achtzig Stundenkilometer", "achtzig Kilometer"),
    ("25 mg", "fünfundzwanzig Milligramm", "fünfundzwanzig Mikrogramm"),
    ("der 100-m-Lauf", "der Hundertmeterlauf", "der Tausendmeterlauf"),
    ("4,99 €", "vier Euro neunundneunzig", "vier Euro neunzig"),
    ("20,- €", "zwanzig Euro", "zwanzig Dollar"),
    ("18:30 Uhr", "halb sieben", "halb sechs"),
    ("9:45", "Viertel vor zehn", "Viertel nach zehn"),
    ("8.05 Uhr", "acht Uhr fünf", "acht Uhr fünfzig"),
    ("am 3.10.1990", "am dritten Oktober neunzehnhundertneunzig", "am zehnten März neunzehnhundertneunzig"),
    ("die 70er-Jahre", "die Siebzigerjahre", "die Sechzigerjahre"),
    ("ein 12-jähriger", "ein zwölfjähriger", "ein elfjähriger"),
    ("3x täglich", "dreimal täglich", "zweimal täglich"),
    ("3-mal", "drei Mal", "vier Mal"),
    ("2:1", "zwei zu eins", "eins zu zwei"),
    ("5–8 kg", "fünf bis acht Kilo", "fünf bis acht Gramm"),
    ("Ludwig XIV.", "Ludwig der Vierzehnte", "Ludwig der Sechzehnte"),
    ("§ 12 Abs. 3", "Paragraf zwölf Absatz drei", "Paragraf zwölf Absatz zwei"),
    ("Brecht's Stücke", "Brechts Stücke", "Brecht Stücke"),
    ("im Innern", "im Inneren", "im Innen"),
    ("unsre Sache", "unsere Sache", "unser Sache"),
    ("1,85 m", "ein Meter fünfundachtzig", "ein Meter achtundfünfzig"),
    ("1/1000000", "ein Millionstel", "ein Tausendstel"),
    ("zweimal", "zwei Mal", "zweite Mal"),
    ("die Yacht", "die Jacht", "die Jagd"),
    ("in Hongkong", "in Hong Kong", "in King Kong"),
    ("die darüberliegende Schicht", "die darüber liegende Schicht", "die darunter liegende Schicht"),
    ("alleinerziehend", "allein erziehend", "allein stehend"),
    ("3 x 4", "drei mal vier", "drei plus vier"),
    ("S. 5", "Seite fünf", "Seite sechs"),
    ("2½", "2,5", "2,2"),
    ("Länge x Breite", "Länge mal Breite", "Länge plus Breite"),
]

APART = [
    ("in Maßen", "in Massen"),
    ("Buße", "Busse"),
    ("schon", "schön"),
    ("Mutter", "Mütter"),
    ("um acht", "acht"),
    ("ein", "eine"),
    ("zusammen schreiben", "zusammenschreiben"),
    ("Peter's Hut", "Peter es Hut"),
    ("mhm", "äh"),
    ("1:50", "150"),
    ("Andre kommt", "andere kommt"),
]

DEFAULTS = [
    ("1 h", "eine stunde"),
    ("1 kg", "ein kilogramm"),
    ("1984", "neunzehnhundertvierundachtzig"),
    ("am 1. Mai", "am ersten mai"),
]

VALUES = [
    ("fünfzehn Milligramm", "15 mg", "fünfzig Milligramm"),
    ("zweimal täglich", "zwei Mal täglich", "dreimal täglich"),
    ("einmal täglich", "1x täglich", "fünfmal täglich"),
    ("viermal", "4-mal", "zehnmal"),
    ("zwölfhundert Euro", "tausendzweihundert Euro", "zwölfhundert Dollar"),
]


@pytest.mark.parametrize(("text", "same", "near_miss"), FORGIVEN)
def test_forgives_the_spelling_and_charges_the_near_miss(text, same, near_miss):
    assert_forgiven("de", text, same, near_miss)


@pytest.mark.parametrize(("first", "second"), APART)
def test_keeps_words_apart(first, second):
    assert all(errors_both_ways("de", first, second))


@pytest.mark.parametrize(("text", "reading"), DEFAULTS)
def test_default_reading(text, reading):
    assert polywer.normalize(text, lang="de") == reading


@pytest.mark.parametrize(("text", "same", "changed"), VALUES)
def test_only_a_changed_value_is_critical(text, same, changed):
    results = [polywer.score(text, other, lang="de", metrics="critical") for other in (same, changed)]
    assert [result.metrics["critical_errors"] for result in results] == [0, 1]


def test_swiss_rules():
    assert_forgiven("de-CH", "in Maßen", "in Massen", "in Messen")
    assert_forgiven("de-CH", "CHF 1'250.50", "tausendzweihundertfünfzig Franken fünfzig", "tausend Franken fünfzig")
