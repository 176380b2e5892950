"""What a user adds to a language's rules, or takes from them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class UserRules:
    equivalences: tuple[tuple[str, ...], ...] = ()
    """Groups of wordings that count as the same."""
    ignore: tuple[str, ...] = ()
    skip: frozenset[str] = frozenset()
    """Kinds of rule that are switched off, as `Phrase.kind` names them."""
