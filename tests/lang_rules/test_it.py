"""Italian."""

import pytest

import polywer
from polywer.testing import assert_forgiven, errors_both_ways


@pytest.mark.parametrize(
    ("text", "same", "near_miss"),
    [
        ("ehm certo [risate]", "certo", "eh certo"),
        ("dell'acqua", "dell’ acqua", "nell'acqua"),
        ("nel 2018 l'inverno", "nel duemiladiciotto l' inverno", "nel duemiladiciotto litri inverno"),
        ("l'11 aprile", "l'undici aprile", "l'otto aprile"),
        ("perchè", "perché", "perciò"),
        ("e' vero", "è vero", "e vero"),
        ("la citta'", "la città", "la cita"),
        ("un pò", "un po'", "un poi"),
        ("la dott.ssa Neri", "la dottoressa Neri", "la dottore Neri"),
        ("33", "trentatre", "ventitré"),
        ("108", "centootto", "centottanta"),
        ("30 anni", "trent'anni", "vent'anni"),
        ("2015", "duemila e quindici", "duemila e cinquanta"),
        ("45 mila", "45.000", "4.500"),
        ("2,5 mln", "due milioni e mezzo", "due miliardi e mezzo"),
        ("0,04", "zero virgola zero quattro", "zero virgola quattro"),
        ("12%", "dodici percento", "dodici per mille"),
        ("70 mq", "settanta metri quadri", "settanta metri cubi"),
        ("6,80 €", "sei euro e ottanta", "sei euro e otto"),
        ("2/5", "due quinti", "due quarti"),
        ("la 2ª volta", "la seconda volta", "la secondo volta"),
        ("25°", "venticinque gradi", "ventisei gradi"),
        ("XV secolo", "quindicesimo secolo", "sedicesimo secolo"),
        ("18.45", "sette meno un quarto", "sei meno un quarto"),
        ("8:30", "otto e mezza", "nove e mezza"),
        ("01/06/2010", "primo giugno duemiladieci", "sei gennaio duemiladieci"),
        ("79 d.C.", "settantanove dopo Cristo", "settantanove avanti Cristo"),
    ],
)
def test_forgives_the_spelling_and_charges_the_near_miss(text: str, same: str, near_miss: str) -> None:
    assert_forgiven("it", text, same, near_miss)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("e", "è"),
        ("papa", "papà"),
        ("da", "dà"),
        ("pero", "però"),
    ],
)
def test_keeps_words_apart(first: str, second: str) -> None:
    assert all(errors_both_ways("it", first, second))


@pytest.mark.parametrize(
    ("lang", "text", "reading"),
    [
        ("it", "180", "centottanta"),
        ("it", "1 t", "una tonnellata"),
        ("it", "1 km", "un chilometro"),
        ("it", "I 3 amici", "i tre amici"),
        ("it-CH", "2'500", "duemilacinquecento"),
    ],
)
def test_default_reading(lang: str, text: str, reading: str) -> None:
    assert polywer.normalize(text, lang=lang) == reading
