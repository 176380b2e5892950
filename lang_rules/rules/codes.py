"""Languages as people type them: `jpn`, `ja_jp`, `cmn_hans_cn`, `japanese`. Slow to import, as it asks CLDR."""

import re
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from functools import cache
from typing import NamedTuple
from unicodedata import normalize

from babel import Locale, UnknownLocaleError
from babel.core import get_global

from lang_rules.rules.files import LANGUAGES, LanguageError, read

_ENGLISH = Locale("en")
# A language, a member of it (zh-yue), a script, a region, and what a POSIX locale or a variant adds.
_TAG = re.compile(
    r"(?P<code>[a-z]{2,3})(?:-(?P<member>cmn|yue|wuu|nan|hak))?(?:-(?P<script>[a-z]{4}))?"
    r"(?:-(?P<region>[a-z]{2}|\d{3}))?(?:-valencia|-[ux](?:-[a-z\d]{1,8})+|\.[\w-]+)?"
)


class Tag(NamedTuple):
    code: str
    script: str
    """The one that was given, or else the language's usual one."""
    region: str


def parse(typed: str, known: Collection[str]) -> Tag:
    """`known` are the codes that have rules. Any other valid code is a language too."""
    name = " ".join(normalize("NFKC", typed).lower().split())
    tag = _tag(name.replace("_", "-"), known)
    if tag and tag.code in known:
        return tag
    # Lao and Luo are names, and also codes. Names in the language itself take longest to collect.
    code = _english_names().get(name.replace("_", " ")) or (None if tag else _own_names(known).get(name))
    tag = _tag(code, known) if code else tag
    if tag is None:
        raise LanguageError(f"unknown language {typed!r}: {_advice(name, known)}")
    return tag


def english_name(code: str) -> str:
    """`Portuguese (Brazil)` for pt-BR. The code itself where CLDR has no name."""
    language, _, region = code.partition("-")
    name = _ENGLISH.languages.get(language, language)
    return f"{name} ({_ENGLISH.territories.get(region, region)})" if region else str(name)


def is_in_cldr(locale: str) -> bool:
    try:
        Locale.parse(locale)
    except UnknownLocaleError, ValueError:
        return False
    return True


def _tag(text: str, known: Collection[str]) -> Tag | None:
    match = _TAG.fullmatch(text)
    if not match:
        return None
    code, script, region = match["member"] or match["code"], match["script"] or "", match["region"] or ""
    if code not in known:
        code = str(get_global("language_aliases").get(code, code)).partition("_")[0]
        code = _further_names()["codes"].get(code, code)
    script, region = script.title(), region.upper()
    if region and region not in _ENGLISH.territories:
        region = get_global("territory_aliases").get(region, [region])[0]  # UK is GB.
    usual = get_global("likely_subtags").get(code, "")
    is_valid = (
        (code in known or usual or code in _ENGLISH.languages)
        and (not script or script in _ENGLISH.scripts)
        and (not region or region in _ENGLISH.territories)
    )
    return Tag(code, script or usual.partition("_")[2][:4], region) if is_valid else None


@cache
def _further_names() -> dict[str, dict[str, str]]:
    return read(LANGUAGES / "names.toml")


@cache
def _english_names() -> dict[str, str]:
    from_cldr = {name.lower(): code.lower().replace("_", "-") for code, name in _ENGLISH.languages.items()}
    return from_cldr | _further_names()["names"]


def _own_names(known: Collection[str]) -> dict[str, str]:
    return {
        normalize("NFKC", name).lower(): code
        for code in known
        if is_in_cldr(code) and (name := Locale.parse(code).languages.get(code))
    }


def _advice(name: str, known: Collection[str]) -> str:
    guesses = [f"{code} ({english_name(code)})" for code in dict.fromkeys(_guesses(name, known))]
    if guesses:
        return f"did you mean {' or '.join(guesses[:2])}?"
    return "give a code such as ja or pt-BR, or a name; `polywer languages` lists them"


def _guesses(name: str, known: Collection[str]) -> Iterator[str]:
    head = re.split(r"[-_ ]", name)[0]
    names = {each: tag.code for each, code in _english_names().items() if (tag := _tag(code, known))}
    names = {each: code for each, code in names.items() if code in known}
    of_country = get_global("likely_subtags").get(f"und_{head.upper()}", "").partition("_")[0]  # jp for ja.
    if tag := _tag(head, known) or _tag(of_country, known):
        yield tag.code
    else:
        yield from (code for each, code in names.items() if len(head) > 2 and each.startswith(head))
        yield from (names[each] for each in get_close_matches(name, names, n=2, cutoff=0.75))
