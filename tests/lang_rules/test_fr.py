"""French."""

import pytest

import polywer
from polywer.testing import assert_forgiven, errors_both_ways


@pytest.mark.parametrize(
    ("text", "same", "near_miss"),
    [
        ("l'arbre qu'elle plante", "l’ arbre qu' elle plante", "l'arbre qu'il plante"),
        ("jusqu'à demain", "jusqu' à demain", "jusqu'au demain"),
        ("aujourd'hui", "aujourd' hui", "aujourd"),
        ("en 2019 l'hiver", "en deux mille dix-neuf l' hiver", "en deux mille dix-neuf litres hiver"),
        ("les 3 s'en vont", "les trois s'en vont", "les trois secondes en vont"),
        ("j'pense", "je pense", "j'ai pensé"),
        ("une sœur", "une soeur", "une sueur"),
        ("l'Ecole", "l'école", "l'écale"),
        ("A demain", "à demain", "as demain"),
        ("il connaît le coût", "il connait le cout", "il connaît le cou"),
        ("un évènement", "un événement", "un avènement"),
        ("une clef", "une clé", "une claie"),
        ("heu oui [rires]", "oui", "hein oui"),
        ("Mme Roux et M. Petit", "madame Roux et monsieur Petit", "mademoiselle Roux et monsieur Petit"),
        ("93", "nonante-trois", "septante-trois"),
        ("76", "septante-six", "soixante-six"),
        ("80", "huitante", "quatre-vingt-dix"),
        ("31 pages", "trente et une pages", "trente pages"),
        ("1789", "dix-sept cent quatre-vingt-neuf", "dix-sept cent quatre-vingt-dix-neuf"),
        ("12 500", "douze mille cinq cents", "douze cinq cents"),
        ("40,000", "40 000", "40"),
        ("-7 °C", "moins sept degrés", "sept degrés"),
        ("0,05", "zéro virgule zéro cinq", "zéro virgule cinq"),
        ("0,202", "zéro virgule deux cent deux", "zéro virgule vingt-deux"),
        ("1,75 m", "un mètre soixante-quinze", "un mètre soixante-cinq"),
        ("90 km/h", "90 km par heure", "90 km"),
        ("3 M€", "trois millions d'euros", "trois milliards d'euros"),
        ("4,20 euros", "quatre euros vingt", "quatre euros douze"),
        ("2/3", "deux tiers", "deux quarts"),
        ("la 1re fois", "la première fois", "la premier fois"),
        ("le 91e", "le quatre-vingt-onzième", "le quatre-vingt-unième"),
        ("le 72e", "le septante-deuxième", "le soixante-deuxième"),
        ("XVIIIe siècle", "18e siècle", "XVIIe siècle"),
        ("Henri IV", "Henri quatre", "Henri six"),
        ("19h45", "huit heures moins le quart", "sept heures moins le quart"),
        ("9:15", "9 h 15", "9 h 50"),
        ("14 h", "deux heures de l'après-midi", "deux heures"),
        ("01/04/2021", "premier avril deux mille vingt et un", "quatre janvier deux mille vingt et un"),
        (
            "0145670809",
            "zéro un quarante-cinq soixante-sept zéro huit zéro neuf",
            "zéro un quarante-cinq soixante-sept huit neuf",
        ),
        ("n° 4", "numéro quatre", "quatre"),
        ("07.11.22.33.44", "07 11 22 33 44", "07 11 22 33 45"),
        ("2018/2019", "deux mille dix-huit deux mille dix-neuf", "deux mille dix-huit"),
        ("2 t-shirts", "deux t-shirts", "deux tonnes shirts"),
        ("le xxe siècle", "le vingtième siècle", "le vingt siècle"),
    ],
)
def test_forgives_the_spelling_and_charges_the_near_miss(text: str, same: str, near_miss: str) -> None:
    assert_forgiven("fr", text, same, near_miss)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("il a dû", "il a du"),
        ("sur", "sûr"),
        ("il croît", "il croit"),
        ("ou", "où"),
        ("qu'il fût", "qu'il fut"),
    ],
)
def test_keeps_words_apart(first: str, second: str) -> None:
    assert all(errors_both_ways("fr", first, second))


@pytest.mark.parametrize(
    ("lang", "text", "reading"),
    [
        ("fr", "81", "quatre vingt un"),
        ("fr", "41 min", "quarante et une minutes"),
        ("fr", "2000000 €", "deux millions d euros"),
        ("fr", "L’été d' Anne", "l été d anne"),
        ("fr-BE", "75 et 91", "septante cinq et nonante et un"),
        ("fr-CH", "2'090", "deux mille nonante"),
        ("fr-CA", "1.250 po", "un virgule deux cent cinquante pouce"),
    ],
)
def test_default_reading(lang: str, text: str, reading: str) -> None:
    assert polywer.normalize(text, lang=lang) == reading
