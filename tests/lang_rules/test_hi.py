"""Hindi."""

import pytest

import polywer
from polywer.testing import assert_forgiven, errors_both_ways

FORGIVEN = [
    ("\u095bरूरत", "ज\u093cरूरत", "सूरत"),
    ("ज़रूरत", "जरूरत", "जरूर"),
    ("ल\u095cका", "लड\u093cका", "लडका"),
    ("क्\u200dष", "क्ष", "कष"),
    ("अ\u093eप क\u093e\u0947", "आप को", "आप का"),
    ("आँख", "आंख", "आख"),
    ("हिन्दी", "हिंदी", "हिदी"),
    ("वह आया।", "वह आया \u007c", "वह आई"),
    ("अत:", "अतः", "अत"),
    ("वे गये", "वे गए", "वे गई"),
    ("नयी किताब", "नई किताब", "नए किताब"),
    ("उसने कहा", "उस ने कहा", "उस से कहा"),
    ("उम्म ठीक है [संगीत]", "ठीक है", "हाँ ठीक है"),
    ("डॉ. राव", "डॉक्टर राव", "राव"),
    ("छः", "छह", "छत"),
    ("४७", "47", "७४"),
    ("79", "उन्यासी", "नवासी"),
    ("2,50,000", "ढाई लाख", "डेढ़ लाख"),
    ("4,000,000", "चार मिलियन", "चार लाख"),
    ("350", "साढ़े तीन सौ", "सवा तीन सौ"),
    ("1947", "उन्नीस सौ सैंतालीस", "उन्नीस सौ सैंतीस"),
    ("3 करोड़", "तीन करोड़", "तीन लाख"),
    ("5वीं", "पाँचवीं", "पाँचवाँ"),
    ("2रा", "दूसरा", "दूसरी"),
    ("0.05", "शून्य दशमलव शून्य पाँच", "शून्य दशमलव पाँच"),
    ("2/5", "दो बटा पाँच", "पाँच बटा दो"),
    ("12%", "बारह फ़ीसदी", "बारह"),
    ("-4 °C", "माइनस चार डिग्री", "चार डिग्री"),
    ("25 mg", "पच्चीस मिलीग्राम", "पच्चीस ग्राम"),
    ("₹20.50", "बीस रुपये पचास पैसे", "बीस रुपये"),
    ("4:45 बजे", "पौने पाँच बजे", "पौने चार बजे"),
    ("15/08/2021", "पंद्रह अगस्त दो हज़ार इक्कीस", "पंद्रह जुलाई दो हज़ार इक्कीस"),
    ("3-5 दिन", "तीन से पाँच दिन", "पैंतीस दिन"),
]

APART = [
    ("दिल", "दाल"),
    ("है", "हैं"),
    ("हँस", "हंस"),
    ("राज़", "राज"),
    ("सज़ा", "सजा"),
    ("की", "कि"),
    ("14:30", "ढाई घंटे"),
]

DEFAULTS = [
    ("1,00,000", "एक लाख"),
    ("₹1", "एक रुपया"),
    ("२१वीं", "इक्कीसवीं"),
]

VALUES = [
    ("पंद्रह मिलीग्राम", "15 mg", "पचास मिलीग्राम"),
    ("दो लाख रुपये", "₹2,00,000", "दो हज़ार रुपये"),
    ("ढाई सौ लोग", "250 लोग", "डेढ़ सौ लोग"),
]


@pytest.mark.parametrize(("text", "same", "near_miss"), FORGIVEN)
def test_forgives_the_spelling_and_charges_the_near_miss(text, same, near_miss):
    assert_forgiven("hi", text, same, near_miss)


@pytest.mark.parametrize(("first", "second"), APART)
def test_keeps_words_apart(first, second):
    assert all(errors_both_ways("hi", first, second))


@pytest.mark.parametrize(("text", "reading"), DEFAULTS)
def test_default_reading(text, reading):
    assert polywer.normalize(text, lang="hi") == reading


@pytest.mark.parametrize(("text", "same", "changed"), VALUES)
def test_only_a_changed_value_is_critical(text, same, changed):
    results = [polywer.score(text, other, lang="hi", metrics="critical") for other in (same, changed)]
    assert [result.metrics["critical_errors"] for result in results] == [0, 1]
