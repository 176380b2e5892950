"""Checks for the tests of a language, built in or not. Each of `CONTRACTS` takes a code and asserts one promise."""

from lang_rules import Contracts
from polywer.api import score


def errors_both_ways(lang: str | None, first: str, second: str) -> tuple[int, int]:
    return score(first, second, lang=lang).errors, score(second, first, lang=lang).errors


def assert_forgiven(lang: str | None, text: str, same: str, near_miss: str) -> None:
    """`text` and `same` differ only in spelling, while `text` and `near_miss` differ in what was said."""
    found = errors_both_ways(lang, text, same)
    assert found == (0, 0), f"{text!r} and {same!r} cost {found} errors"
    assert all(errors_both_ways(lang, text, near_miss)), f"{text!r} and {near_miss!r} cost no error"


CONTRACTS = tuple(Contracts(errors_both_ways))
