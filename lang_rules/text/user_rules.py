"""What a user adds to a language's rules, or takes from them."""

from collections.abc import Mapping
from dataclasses import dataclass

FORMAT_VERSION = 1
_SWITCHES = ("keep_fillers", "keep_case", "keep_punctuation", "keep_script", "forgive_compounds")
_KEYS = ("format_version", "equivalences", "ignore", *_SWITCHES)


class UserRulesError(ValueError):
    """The message starts with the key that is wrong."""


@dataclass(frozen=True)
class UserRules:
    equivalences: tuple[tuple[str, ...], ...] = ()
    """Groups of wordings that count as the same."""
    ignore: tuple[str, ...] = ()
    skip: frozenset[str] = frozenset()
    """Kinds of rule that are switched off, as `Phrase.kind` names them."""
    keep_case: bool = False
    keep_punctuation: bool = False
    keep_script: bool = False
    forgive_compounds: bool = False


NO_RULES = UserRules()


def user_rules_from(table: Mapping[str, object]) -> UserRules:
    """From the keys of a rules file."""
    for key, value in table.items():
        if key not in _KEYS:
            raise UserRulesError(f"{key}: no such key. The keys are {', '.join(_KEYS)}")
        if key in _SWITCHES and not isinstance(value, bool):
            raise UserRulesError(f"{key}: must be true or false, not {value!r}")
    if table.get("format_version", FORMAT_VERSION) != FORMAT_VERSION:
        raise UserRulesError(f"format_version: this polywer reads only version {FORMAT_VERSION}")
    fillers, case, punctuation, script, compounds = (bool(table.get(key)) for key in _SWITCHES)
    return UserRules(
        _equivalences(table.get("equivalences", [])),
        _wordings("ignore", table.get("ignore", [])),
        frozenset(["filler"] * fillers + ["hyphen"] * punctuation),
        case,
        punctuation,
        script,
        compounds,
    )


def _equivalences(value: object) -> tuple[tuple[str, ...], ...]:
    groups = {}
    if isinstance(value, dict):
        for first, others in value.items():
            key = f"equivalences.{first}"
            if first in _KEYS:
                raise UserRulesError(f"{key}: move {first} above [equivalences]")
            groups[key] = _wordings(key, [first, *others] if isinstance(others, list) else [first, others])
    elif isinstance(value, list):
        for at, group in enumerate(value):
            groups[f"equivalences[{at}]"] = _wordings(f"equivalences[{at}]", group)
    else:
        raise UserRulesError("equivalences: must be a table, or a list of lists")
    for key, group in groups.items():
        if len(group) < 2:
            raise UserRulesError(f"{key}: needs two wordings or more")
    return tuple(groups.values())


def _wordings(key: str, value: object) -> tuple[str, ...]:
    if not isinstance(value, list):
        raise UserRulesError(f"{key}: must be a list of texts, not {value!r}")
    for wording in value:
        if not (isinstance(wording, str) and any(map(str.isalnum, wording))):
            raise UserRulesError(f"{key}: {wording!r} must be a text in quotes, with a letter or a digit")
    return tuple(" ".join(wording.split()) for wording in value)
