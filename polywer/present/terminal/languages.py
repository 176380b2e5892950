"""The list of languages, for a terminal or for the docs."""

from collections.abc import Sequence
from dataclasses import asdict

from polywer.catalog import LanguageInfo
from polywer.outputs import json_text
from polywer.present.terminal import table

_HEADINGS = ("Code", "Language", "Unit", "Rules", "Numbers read as words", "Regions")
_KEY = (
    "Every language has its unit, separators and case folding, and keeps the marks that tell words apart.",
    "Deep rules add spoken variants, fractions, abbreviations, contractions and fillers.",
    "Where digits stay digits, a number in digits never matches the same number in words.",
    "No native speaker has checked the rules.",
)


def languages_text(languages: Sequence[LanguageInfo]) -> str:
    return "\n".join([*table([_HEADINGS, *map(_cells, languages)], "<" * len(_HEADINGS)), "", *_notes(languages)])


def languages_json(languages: Sequence[LanguageInfo]) -> str:
    return json_text([asdict(language) for language in languages])


def languages_markdown(languages: Sequence[LanguageInfo]) -> str:
    rows = [_HEADINGS, ["---"] * len(_HEADINGS), *map(_cells, languages)]
    source = "This page is the output of `polywer languages --format markdown`."
    return "\n".join(
        ["# Language table", "", *_notes(languages), "", source, "", *(f"| {' | '.join(row)} |" for row in rows)]
    )


def _cells(language: LanguageInfo) -> tuple[str, ...]:
    return (
        language.code,
        language.name,
        language.unit,
        "deep" if language.deep else "basic",
        ", ".join(language.numbers) or "none: digits stay digits",
        " ".join(language.regions),
    )


def _notes(languages: Sequence[LanguageInfo]) -> list[str]:
    deep, spelled = sum(each.deep for each in languages), sum(bool(each.numbers) for each in languages)
    return [f"{len(languages)} languages: {spelled} read numbers as words, and {deep} have deep rules.", *_KEY]
