"""The promises that the rules of every language keep."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from random import Random

import regex
from unicodedata2 import normalize as unicode_form

from lang_rules.checks import samples
from lang_rules.language import Language
from lang_rules.numbers.libraries import SLOT, Cldr, is_speller, spell
from lang_rules.registry import check_language, load_language
from lang_rules.spans import Phrase
from lang_rules.text.standard import StandardNormalizer
from lang_rules.text.user_rules import NO_RULES
from lang_rules.validation import fields_of, said_templates

_TOLD_APART_BY_MARKS = [("दिल", "दाल"), ("ข้าว", "ข่าว"), ("கல்", "கால்"), ("কল", "কাল"), ("かき", "かぎ"), ("mã", "mạ")]
_PROBES = (*range(24), 100, 101, 200, 1000, 1100, 1984, 2024, 21_000, 2_000_000)
_PLAIN_CARDINALS = ("%spellout-numbering", "%spellout-cardinal")
_SPELL_ELSEWHERE = (
    "import sys; from lang_rules.numbers.libraries import spell;"
    "print(ascii(spell(21, '%spellout-numbering', sys.argv[1])))"
)


@dataclass(frozen=True)
class Contracts:
    """Each method takes a language's code and asserts one promise. Scoring is not known here, so it is passed in."""

    errors_both_ways: Callable[[str, str, str], tuple[int, int]]

    def __iter__(self) -> Iterator[Callable[[str], None]]:
        return (getattr(self, name) for name in vars(Contracts) if not name.startswith("_"))

    def rules_are_well_formed(self, lang: str) -> None:
        check_language(lang)

    def a_text_matches_itself(self, lang: str) -> None:
        for text in samples.texts(load_language(lang)):
            assert self.errors_both_ways(lang, text, text) == (0, 0), f"{text!r} costs errors against itself"

    def normalizing_twice_changes_nothing(self, lang: str) -> None:
        for text in samples.texts(load_language(lang)):
            once = _normalize(lang, text)
            assert _normalize(lang, once) == once, f"{text!r} gives {once!r}, and then {_normalize(lang, once)!r}"

    def marks_are_kept(self, lang: str) -> None:
        """Only the language's own folds may drop a mark, and none those that tell common words apart."""
        language = load_language(lang)
        for first, second in _TOLD_APART_BY_MARKS:
            assert all(self.errors_both_ways(lang, first, second)), f"{first!r} and {second!r} cost no error"
        for word in samples.words(language):
            marks = _marks(language.lower(language.prepare(word)))
            assert marks <= _marks(_normalize(lang, word)), f"{word!r} loses a mark"

    def numbers_match_their_readings(self, lang: str) -> None:
        random = Random(lang)
        for text in [*map(str, random.sample(samples.integers(), 12)), *samples.NUMBERS]:
            phrase = _whole_phrase(lang, text)
            for said in (
                {phrase.default, samples.any_reading(phrase.readings(), random)} if phrase and phrase.readings else ()
            ):
                assert self.errors_both_ways(lang, text, said) == (0, 0), f"{text!r} does not match {said!r}"

    def integers_differ_in_their_default_reading(self, lang: str) -> None:
        seen: dict[str, int] = {}
        for number in samples.integers():
            said = _normalize(lang, str(number))
            first = seen.setdefault(said.replace(" ", ""), number)
            assert said and first == number, f"{first} and {number} are both read {said!r}"

    def every_pattern_can_be_said(self, lang: str) -> None:
        normalizer = _normalizer(lang)
        for text in samples.written_numbers(load_language(lang)):
            try:
                for span in normalizer(text).open_spans:
                    assert span.phrase.readings
                    span.phrase.readings()
            except Exception as error:
                raise AssertionError(f"the readings of {text!r} raise {error!r}") from error

    def the_libraries_have_the_spellers(self, lang: str) -> None:
        """For a rule set that it lacks, ICU silently spells the plain cardinal. Only one gender is that by right."""
        language = load_language(lang)
        locale = _speller_locale(language)
        spelled = {name: [spell(number, name, locale) for number in _PROBES] for name in _spellers(language)}
        for name, words in spelled.items():
            assert any(words), f"{name} spells nothing in {locale}"
        fallback = [spell(number, "%no-such-rule-set", locale) for number in _PROBES]
        plain = [name for name, words in spelled.items() if words == fallback and name[0] == "%"]
        plain = [name for name in plain if name not in _PLAIN_CARDINALS]
        genders = [name for name in plain if "-cardinal-" in name][:1]
        assert plain == genders, f"ICU spells {', '.join(plain)} in {locale} as it does a rule set that it lacks"

    def the_machines_locale_does_not_matter(self, lang: str) -> None:
        """For a language that it lacks, ICU silently uses the machine's."""
        language = load_language(lang)
        if any(name[0] == "%" for name in _spellers(language)):
            locale = _speller_locale(language)
            environment = {**os.environ, "LC_ALL": "chr_US.UTF-8", "PYTHONPATH": os.pathsep.join(sys.path)}
            command = [sys.executable, "-c", _SPELL_ELSEWHERE, locale]
            elsewhere = subprocess.run(command, env=environment, capture_output=True, text=True, check=True).stdout
            assert elsewhere.strip() == ascii(spell(21, "%spellout-numbering", locale)), f"ICU cannot spell {locale}"

    def nothing_falls_back_to_english(self, lang: str) -> None:
        """Nor to a currency's code. Languages share words such as `euros`, so in the Latin script only phrases tell."""
        language, english = load_language(lang), Cldr("en")
        if language.rules.whisper_normalizer == "english":
            return
        assert "twenty" not in _normalize(lang, "21"), "21 is read in English"
        for table, key, text in samples.amounts(language):
            names = english.unit_names(key) if table == "units" else english.currency_names(key)
            name = names.get("other", "").replace(SLOT, "").strip().lower()
            wrong = [name] if name and (" " in name or language.rules.latin_glosses) else []
            if table == "currencies" and key.isupper() and key != "EUR":  # "Eur" is a plural in Czech and Slovak.
                wrong.append(key.lower())
            said = _normalize(lang, text)
            for words in wrong:
                pattern = " ?".join(map(regex.escape, words.split()))
                is_said = regex.search(rf"(?<!\p{{Latin}}){pattern}(?!\p{{Latin}})", said)
                assert words in text.lower() or not is_said, f"{text!r} is read {said!r}"


@cache
def _normalizer(lang: str) -> StandardNormalizer:
    language = load_language(lang)
    return StandardNormalizer(language, language.unit, NO_RULES)


def _normalize(lang: str, text: str) -> str:
    normalizer = _normalizer(lang)
    return ("" if normalizer.by_character else " ").join(normalizer(text).tokens)


def _marks(text: str) -> set[str]:
    return set(regex.findall(r"\p{M}", unicode_form("NFD", text)))


def _whole_phrase(lang: str, text: str) -> Phrase | None:
    spans = _normalizer(lang)(text).spans()
    return spans[0].phrase if len(spans) == 1 and spans[0].phrase.written == text else None


def _spellers(language: Language) -> Iterator[str]:
    forms = {field.form for _, template in said_templates(language.rules.numbers) for field in fields_of(template)}
    return filter(is_speller, sorted(forms))


def _speller_locale(language: Language) -> str:
    return language.rules.numbers.locale or language.locale
