import random

import pytest

from lang_rules.meaning.quantities import QuantityFinder
from lang_rules.numbers.expressions import Figure
from lang_rules.registry import load_language, packages
from lang_rules.text.running_text import RunningText
from lang_rules.text.standard import StandardNormalizer
from lang_rules.text.user_rules import UserRules

# Above this, these put a scale before or inside its factor, or change its form, so a number is read as several.
EXACT_BELOW = {"cy": 10**8, "ga": 10**4, "ml": 10**5, "mt": 10**4, "si": 10**4, "sw": 10**3, "ta": 10**5}


def reader(code):
    language = load_language(code)
    normalizer = StandardNormalizer(language, language.unit, UserRules())
    finder = QuantityFinder(normalizer)
    return normalizer, lambda text: list(finder.find(RunningText.of(normalizer(text), normalizer)))


@pytest.mark.parametrize("code", packages())
def test_a_language_reads_back_what_its_grammar_says(code):
    normalizer, read = reader(code)
    draw = random.Random(code).randrange
    numbers = [*range(120), *(draw(10**digits) for digits in (3, 4, 5, 6, 9) for _ in range(10))]
    said = {number: normalizer.numbers.grammar.default(["{n}"], {"n": Figure.of(number)}) for number in numbers}
    found = {
        number: [quantity.digits for quantity in read(words or str(number))]
        for number, words in said.items()
        if number < EXACT_BELOW.get(code, 10**9)
    }
    assert found == {number: [str(number)] for number in found}


@pytest.mark.parametrize(
    ("code", "text", "digits"),
    [
        ("en", "twenty twenty-four", ["2024"]),
        ("en", "two thousand and twenty-four", ["2024"]),
        ("en", "fifteen hundred", ["1500"]),
        ("en", "a hundred and one dogs and two cats", ["101", "2"]),
        ("en", "four oh five", ["405"]),
        ("en", "minus one point five million", ["-1500000"]),
        ("en", "point five", ["0.5"]),
        ("en", "two and a half", ["2.5"]),
        ("en", "the twenty-first", ["21"]),
        ("en", "the third quarter", ["3"]),
        ("en", "at five a man came", ["5"]),
        ("en", "two two months", ["2"]),
        ("en", "oh a tent, OK, often", []),
        ("fr", "quatre-vingt-dix-neuf", ["99"]),
        ("fr", "deux milles onze", ["2011"]),
        ("fr", "deux centres", ["2"]),
        ("es", "la vigésima segunda", ["22"]),
        ("zh", "一万零五百", ["10500"]),
        ("ja", "三億五千万", ["350000000"]),
    ],
)
def test_values(code, text, digits):
    assert [quantity.digits for quantity in reader(code)[1](text)] == digits


@pytest.mark.parametrize(
    ("code", "text", "unit"),
    [
        ("en", "fifteen milligrams", "mass-milligram"),
        ("en", "fifteen mg", "mass-milligram"),
        ("en", "five pounds", "GBP"),
        ("sv", "femton milligram", "mass-milligram"),
        ("ja", "十五ミリグラム", "mass-milligram"),
        ("zh", "百分之五", "concentr-percent"),
    ],
)
def test_units(code, text, unit):
    [quantity] = reader(code)[1](text)
    assert unit in quantity.units[0]
    assert not quantity.is_doubtful


@pytest.mark.parametrize(
    ("code", "text"),
    [("en", "the one"), ("en", "second"), ("fr", "une femme"), ("ja", "一緒"), ("zh", "一个人"), ("ko", "공원")],
)
def test_words_with_another_use_are_doubtful(code, text):
    assert [quantity.is_doubtful for quantity in reader(code)[1](text)] == [True]


def test_scales_without_end():
    assert reader("en")[1]("nine hundred thousand million billion trillion five " * 30)
