"""What a user adds to a language's rules, or takes from them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import regex

from lang_rules.registry import load_language
from lang_rules.rules.files import LanguageError

FORMAT_VERSION = 1
PATIENCE = 10
"""How many seconds a pattern may take on one text."""

_SWITCHES = ("keep_fillers", "keep_case", "keep_punctuation", "keep_script", "forgive_compounds")
_SECTION_KEYS = ("equivalences", "ignore", "drop", "rewrite", *_SWITCHES)
_KEYS = ("format_version", *_SECTION_KEYS, "languages")


class UserRulesError(ValueError):
    """The message starts with the key that is wrong."""


@dataclass(frozen=True)
class UserRules:
    equivalences: tuple[tuple[str, ...], ...] = ()
    """Groups of wordings that count as the same."""
    ignore: tuple[str, ...] = ()
    rewrites: tuple[tuple[str, str], ...] = ()
    """Regexes with their replacements, which run on the raw text in this order."""
    switches: tuple[tuple[str, bool], ...] = ()
    """Those that were given. Of two with one name, the later holds."""
    sections: tuple[tuple[str, UserRules], ...] = ()
    """Rules for one language, after its code."""

    def __add__(self, later: UserRules) -> UserRules:
        return UserRules(*(getattr(self, name) + getattr(later, name) for name in self.__dataclass_fields__))

    def is_on(self, switch: str) -> bool:
        return dict(self.switches).get(switch, False)

    @property
    def skip(self) -> frozenset[str]:
        """Kinds of rule that are switched off, as `Phrase.kind` names them."""
        return frozenset(["filler"] * self.is_on("keep_fillers") + ["hyphen"] * self.is_on("keep_punctuation"))

    def for_language(self, code: str) -> UserRules:
        """With the sections that apply. One for `pt` holds for `pt-BR` too, and one for `en` for `zh,en`."""
        codes = {name for each in code.split(",") for name in (each, each.partition("-")[0])}
        return sum((rules for name, rules in self.sections if name in codes), replace(self, sections=()))

    def rewritten(self, text: str) -> str:
        for pattern, replacement in self.rewrites:
            try:
                text = regex.sub(pattern, replacement, text, timeout=PATIENCE)
            except TimeoutError:
                raise UserRulesError(
                    f"rules: the pattern '{pattern}' takes over {PATIENCE} s on one text: simplify it"
                ) from None
        return text


NO_RULES = UserRules()


def user_rules_from(table: Mapping[str, object]) -> UserRules:
    """From the keys of a rules file."""
    if table.get("format_version", FORMAT_VERSION) != FORMAT_VERSION:
        raise UserRulesError(f"format_version: this polywer reads only version {FORMAT_VERSION}")
    sections = _table("languages", table.get("languages", {}))
    return replace(_rules(table, _KEYS), sections=tuple(_section(*named) for named in sections.items()))


def _section(name: str, value: object) -> tuple[str, UserRules]:
    table = _table(f"languages.{name}", value)
    try:
        return load_language(name).code, _rules(table, _SECTION_KEYS)
    except LanguageError as error:
        raise UserRulesError(f"languages.{name}: {error}") from None
    except UserRulesError as error:
        raise UserRulesError(f"languages.{name}.{error}") from None


def _rules(table: Mapping[str, object], keys: tuple[str, ...]) -> UserRules:
    for key, value in table.items():
        if key not in keys:
            raise UserRulesError(f"{key}: no such key. The keys are {', '.join(keys)}")
        if key in _SWITCHES and not isinstance(value, bool):
            raise UserRulesError(f"{key}: must be true or false, not {value!r}")
    dropped = [_rewrite("drop", pattern, "") for pattern in _list("drop", table.get("drop", []))]
    rewritten = [_rewrite("rewrite", *pair) for pair in _table("rewrite", table.get("rewrite", {})).items()]
    return UserRules(
        _equivalences(table.get("equivalences", [])),
        _wordings("ignore", table.get("ignore", [])),
        (*dropped, *rewritten),
        tuple((name, bool(table[name])) for name in _SWITCHES if name in table),
    )


def _rewrite(key: str, pattern: object, replacement: object) -> tuple[str, str]:
    if key == "rewrite" and pattern in _KEYS:
        raise UserRulesError(f"rewrite.{pattern}: move {pattern} above [rewrite]")
    if not (isinstance(pattern, str) and isinstance(replacement, str)):
        raise UserRulesError(f"{key}: a pattern and its replacement must be texts in quotes, unlike at {pattern!r}")
    if "\b" in pattern:
        raise UserRulesError(f"{key}: {pattern!r} holds a backspace. Put a pattern in single quotes, or double the \\")
    try:
        matches_nothing = regex.fullmatch(pattern, "")
        regex.sub(f"{pattern}\n|", replacement, "")  # The empty choice matches, so a wrong group shows.
    except (regex.error, IndexError) as error:
        raise UserRulesError(f"{key}: '{pattern}' cannot be used: {error}") from None
    if matches_nothing and replacement:
        raise UserRulesError(f"{key}: '{pattern}' matches an empty text, so it would add words everywhere")
    return pattern, replacement


def _equivalences(value: object) -> tuple[tuple[str, ...], ...]:
    groups = {}
    if isinstance(value, Mapping):
        for first, others in value.items():
            key = f"equivalences.{first}"
            if first in _KEYS and (first not in ("drop", "rewrite", "languages") or _holds_pattern(others)):
                raise UserRulesError(f"{key}: move {first} above [equivalences]")
            groups[key] = _wordings(key, [first, *others] if isinstance(others, list | tuple) else [first, others])
    elif isinstance(value, list | tuple):
        for at, group in enumerate(value):
            groups[f"equivalences[{at}]"] = _wordings(f"equivalences[{at}]", group)
    else:
        raise UserRulesError("equivalences: must be a table, or a list of lists")
    for key, group in groups.items():
        if len(group) < 2:
            raise UserRulesError(f"{key}: needs two wordings or more")
    return tuple(groups.values())


def _holds_pattern(value: object) -> bool:
    """Some keys are also ordinary words, which may have equivalents."""
    texts = value if isinstance(value, list | tuple) else [value]
    return any(regex.search(r"[\\^$*+?\[\](){}<>|]", str(text)) for text in texts)


def _wordings(key: str, value: object) -> tuple[str, ...]:
    wordings = []
    for wording in _list(key, value):
        if not (isinstance(wording, str) and any(map(str.isalnum, wording))):
            raise UserRulesError(f"{key}: {wording!r} must be a text in quotes, with a letter or a digit")
        wordings.append(" ".join(wording.split()))
    return tuple(wordings)


def _list(key: str, value: object) -> list[object]:
    if not isinstance(value, list | tuple):
        raise UserRulesError(f"{key}: must be a list of texts, not {value!r}")
    return list(value)


def _table(key: str, value: object) -> Mapping[str, object]:
    if not isinstance(value, Mapping):
        raise UserRulesError(f"{key}: must be a table, not {value!r}")
    return value
