"""Which metrics there are, and reading a user's choice of them."""

from collections.abc import Iterable
from os import PathLike, fspath

from lang_rules import Unit
from polywer.errors import InputError

FROM_COUNTS = ("mer", "wil", "wip", "ser")
"""Every result has these, asked for or not."""
UNIT_OF_METRIC: dict[str, Unit] = {"wer": "word", "cer": "char", "mixed": "mixed"}
WITH_MODEL = ("ember", "semdist", "swer")
NAMES = (*UNIT_OF_METRIC, *FROM_COUNTS, "critical", "keyterms", "major", *WITH_MODEL)

DEFAULT_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
DEFAULT_EMBER_THRESHOLD = 0.9


def chosen_metrics(asked: str | Iterable[str], has_keyterms: bool) -> tuple[str, ...]:
    """In the order of `NAMES`, so that the same choice makes the same settings."""
    listed = asked if isinstance(asked, str) else ",".join(map(str, asked))
    names = listed.lower().replace(",", " ").split()
    for name in names:
        if name not in NAMES:
            from difflib import get_close_matches

            hint = "".join(f" Did you mean {close}?" for close in get_close_matches(name, NAMES, n=1))
            raise InputError(f"unknown metric {name!r}.{hint} The metrics are {', '.join(NAMES)}.")
    if "keyterms" in names and not has_keyterms:
        raise InputError("the metric keyterms needs the terms: give --keyterms FILE, with a term on each line.")
    return tuple(name for name in NAMES if name in names or (name == "keyterms" and has_keyterms))


def chosen_keyterms(given: str | PathLike[str] | Iterable[str]) -> frozenset[str]:
    """From a list, or from a file with a term on each line, where `# ` starts a line of comment."""
    if not isinstance(given, str | PathLike):
        terms = frozenset(" ".join(str(term).split()) for term in given) - {""}
        if not terms:
            raise InputError("the list of key terms is empty.")
        return terms
    from polywer.readers import read_lines

    lines = [line for line in map(str.strip, read_lines(fspath(given))) if line and line.split()[0] != "#"]
    if not lines:
        raise InputError(f"{fspath(given)}: there are no key terms in it. Write one on each line.")
    return chosen_keyterms(lines)
