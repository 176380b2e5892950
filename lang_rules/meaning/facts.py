"""What a language's `meaning.toml` says of its words and marks. docs/metrics.md explains each key."""

from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache, reduce
from typing import NamedTuple

import regex

from lang_rules.language import Language
from lang_rules.registry import folder
from lang_rules.rules.files import LANGUAGES, Layer, merged, naming_the_file, read
from lang_rules.rules.records import parse_record
from lang_rules.rules.templates import wordings

FILE = "meaning.toml"


class Facts(NamedTuple):
    numbers: Mapping[str, str] = {}
    """Words that no digits are read as, by their value: *a dozen*."""
    counter: str = ""
    """A regular expression for the counter that follows a number, where nearly any noun can be one."""
    same_counters: tuple[str, ...] = ()
    contrasts: Mapping[str, tuple[str, ...]] = {}
    """Sets of things of which one is never a harmless error for another. A template has the wordings of one."""
    contrasts_at_numbers: Mapping[str, tuple[str, ...]] = {}
    """The same for words that are so only beside a number: *ten to five*, *ten past five*."""
    asides: tuple[str, ...] = ()
    """Discourse markers and backchannels."""
    not_asides: tuple[str, ...] = ()
    """Phrases in which one of these is meant as it stands: *do you know*."""
    asides_if_set_off: tuple[str, ...] = ()
    """Those that are also common words, unless punctuation sets them off."""
    marks: Mapping[str, str] = {}
    """The characters of each punctuation mark, by its name."""


@lru_cache(maxsize=256)
def facts_of(language: Language) -> Facts:
    return load(Facts, FILE, language) or Facts()


def load[Record](kind: type[Record], file: str, language: Language) -> Record | None:
    """A language's file of that name, laid over the one that all languages share. None where there is neither."""
    homes = filter(None, (LANGUAGES / "shared" / "common", folder(language.code)))
    layers = [Layer(home / file, read(home / file)) for home in homes if (home / file).is_file()]
    with naming_the_file(layers):
        return parse_record(kind, reduce(merged, (layer.rules for layer in layers))) if layers else None


def folded_wordings(templates: Iterable[str], language: Language) -> set[str]:
    """As they would stand in a running text."""
    texts = (language.lower(language.prepare(text)) for template in templates for text in wordings(template))
    return {" ".join(text.replace("-", " ").split()) for text in texts} - {""}


def any_of(patterns: Iterable[str], language: Language) -> str:
    """One regular expression, with its letters folded as a text's are."""
    folded = (regex.sub(r"[^\x00-\x7f]+", lambda letters: language.prepare(letters[0]), each) for each in patterns)
    return "|".join(filter(None, folded)) or "(?!)"


def any_wording(texts: Collection[str], language: Language) -> regex.Pattern[str]:
    """Finds the longest. In an unspaced script only a segmenter knows the edges of words, so it finds them anywhere."""
    edge = r"\b" if language.spaced else ""
    return regex.compile(rf"{edge}\L<texts>{edge}" if texts else "(?!)", texts=texts, ignore_unused=True)
