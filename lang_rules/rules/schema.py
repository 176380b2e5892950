"""What a `rules.toml` may hold. docs/plugins.md explains each key, and shared/common/ has the defaults."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from lang_rules.rules.number_schema import NumberRules
from lang_rules.rules.records import Templates


class WordRule(NamedTuple):
    kind: str
    match: str
    said: str = r"\0"
    needs: Templates = ("",)
    when: str = ""
    drop: str = ""
    priority: int = 0
    free_spacing: bool = False
    anywhere: bool = False
    across: str = ""
    beside: tuple[str, ...] = ()


class MarkupRule(NamedTuple):
    needs: Templates
    match: str
    said: Templates = ("",)


class Rules(NamedTuple):
    """All the rules of a language, after its files have been laid over one another."""

    unit: Literal["word", "char"]
    spaced: bool
    latin_glosses: bool
    whisper_normalizer: Literal["basic", "english"]
    lower_case: Mapping[str, str]
    folds: tuple[tuple[str, str], ...]
    rival_marks: tuple[str, ...]
    stress_mark: str
    words_like_acronyms: tuple[str, ...]
    counters: tuple[str, ...]
    before_numbers: tuple[str, ...]
    tags: tuple[str, ...]
    fillers: tuple[str, ...]
    set_off_fillers: tuple[str, ...]
    possessives: tuple[str, ...]
    spellings: tuple[str, ...]
    stems: tuple[str, ...]
    contractions: Mapping[str, Templates]
    abbreviations: Mapping[str, Templates]
    symbols: Mapping[str, Templates]
    contexts: Mapping[str, str]
    markup: Mapping[str, MarkupRule]
    word_rules: Mapping[str, WordRule]
    numbers: NumberRules
    regions: tuple[str, ...]
    """The codes of the regions that change the rules."""
    own: Mapping[str, Any]
    """The keys that only the language's own code reads: see `Language.own_keys`."""
    locale: str = ""
    voice: str = ""
    deep: bool = False
    own_letters: str | None = None
    """The accented letters of the language. Where it is given, any other accent is optional."""
