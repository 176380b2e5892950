"""Strings of digits, codes and addresses: any way to write one is forgiven, and any change to one costs."""

from random import Random
from string import ascii_lowercase, ascii_uppercase, digits

import pytest

import polywer
from lang_rules.registry import load_language, packages
from lang_rules.text.standard import StandardNormalizer
from lang_rules.text.user_rules import NO_RULES
from polywer.testing import errors_both_ways

DEEP = [code for code in packages() if load_language(code).rules.deep]
TRIES = 3


def grouped(number, random):
    """In at least three groups, of which none is taken for a date or a range."""
    cuts = sorted(random.sample(range(1, len(number)), random.randint(3, len(number) - 1)))
    return " ".join(number[start:end] for start, end in zip([0, *cuts], [*cuts, len(number)], strict=True))


def changes(text, random):
    """The text with one of its letters or digits replaced, dropped and doubled."""
    at = random.choice([at for at, sign in enumerate(text) if sign.isalnum()])
    alphabet = next(each for each in (digits, ascii_lowercase, ascii_uppercase) if text[at] in each)
    other = random.choice(alphabet.replace(text[at], ""))
    return [text[:at] + new + text[at + 1 :] for new in (other, "", text[at] * 2)]


def assert_only_the_same_is_forgiven(lang, written, others, random):
    for other in others:
        assert errors_both_ways(lang, written, other) == (0, 0), (written, other)
        for changed in changes(written, random):
            assert all(errors_both_ways(lang, changed, other)), (changed, other)


@pytest.mark.parametrize("lang", DEEP)
def test_digits_in_any_grouping(lang):
    random = Random(lang)
    for _ in range(TRIES):
        number = "".join(random.choices(digits, k=random.randint(7, 11)))
        one_by_one = " ".join(number)
        others = [grouped(number, random), one_by_one, polywer.normalize(one_by_one, lang=lang)]
        assert_only_the_same_is_forgiven(lang, number, others, random)


@pytest.mark.parametrize("lang", DEEP)
def test_spelled_codes(lang):
    random = Random(lang)
    for _ in range(TRIES):
        code = "".join([*random.sample("BDFGJKNPQZ", 2), *random.choices(digits, k=random.randint(3, 6))])
        spelled = " ".join(code)
        assert_only_the_same_is_forgiven(lang, code, [spelled, polywer.normalize(spelled, lang=lang)], random)


@pytest.mark.parametrize("lang", DEEP)
def test_addresses(lang):
    random = Random(lang)
    for _ in range(TRIES):
        first, last, host = ("".join(random.choices("bcdfgkprstvz", k=5)) for _ in range(3))
        address = f"{first}.{last}@{host}.org"
        others = [polywer.normalize(address, lang=lang), f"{first} dot {' '.join(last.upper())} at {host} dot org"]
        assert_only_the_same_is_forgiven(lang, address, others, random)


def test_spans_say_what_they_stand_for():
    language = load_language("en")
    spans = StandardNormalizer(language, "word", NO_RULES)("Send QF 472 to Info@Example.org or 555 0187").spans()
    assert [next(each[:2] for each in span.phrase.meanings if each.kind != "number") for span in spans] == [
        ("code", "qf"),
        ("digits", "472"),
        ("address", "info@example.org"),
        ("digits", "5550187"),
    ]


def test_a_wrong_digit_costs_one_in_any_grouping():
    assert errors_both_ways("en", "call 3 0 3 5 5 5 0 1 8 7", "call 303-555-0197") == (1, 1)


def test_a_long_row_of_digits_is_read_in_parts():
    row = " ".join("1234567" * 300)
    assert errors_both_ways("en", row, row.replace("5", "5,", 1)) == (0, 0)


@pytest.mark.parametrize("lang", ["sl", "fil"])
def test_readings_have_no_stress_marks(lang):
    said = polywer.normalize(", ".join(map(str, [*range(130), 200, 1000, 2024, 10**6, 2 * 10**9])), lang=lang)
    assert set(said) <= set(ascii_lowercase + "čšž '")
