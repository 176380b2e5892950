"""The functions that `import polywer` offers."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias, Unpack

from polywer.corpus import for_script, score_pairs
from polywer.errors import InputError, PolywerWarning
from polywer.pair import Pair
from polywer.results import Result, Row
from polywer.scorer import scorer_for
from polywer.settings import Options, UnitOption, settings_from

if TYPE_CHECKING:
    from polywer.readers import Pairing

Texts: TypeAlias = str | Iterable[str]


def score(
    references: Texts, hypotheses: Texts, *, on_row: Callable[[Row], object] | None = None, **options: Unpack[Options]
) -> Result:
    """Score one utterance or many, in the unit that suits the language. `on_row` sees each utterance's score."""
    [result] = score_pairs(_pairs(references, hypotheses), settings_from(**options), on_row=on_row)
    return result


def wer(references: Texts, hypotheses: Texts, **options: Unpack[Options]) -> float:
    """Word error rate: all errors over all reference words."""
    return _rate(score(references, hypotheses, **_in_unit("word", options)).error_rate)


def cer(references: Texts, hypotheses: Texts, **options: Unpack[Options]) -> float:
    """Character error rate."""
    return _rate(score(references, hypotheses, **_in_unit("char", options)).error_rate)


def mer(references: Texts, hypotheses: Texts, **options: Unpack[Options]) -> float:
    """Match error rate, (S+D+I)/(H+S+D+I), in the unit that `score` chooses."""
    return _rate(score(references, hypotheses, **options).mer)


def wil(references: Texts, hypotheses: Texts, **options: Unpack[Options]) -> float:
    """Word information lost, 1 - WIP."""
    return _rate(score(references, hypotheses, **options).wil)


def wip(references: Texts, hypotheses: Texts, **options: Unpack[Options]) -> float:
    """Word information preserved, (H/N)(H/(H+S+I))."""
    return _rate(score(references, hypotheses, **options).wip)


def normalize(text: str, **options: Unpack[Options]) -> str:
    """The text in its default reading, as it is scored when it is a reference."""
    return scorer_for(for_script(settings_from(**options), [text])).normalize(text)


def score_files(
    reference: str | Path,
    hypothesis: str | Path | None = None,
    *,
    group_by: str | None = None,
    on_row: Callable[[Row], object] | None = None,
    **options: Unpack[Options],
) -> list[Result]:
    """Score two files, two folders, or one file that holds both sides. There is a result for each language."""
    from polywer.readers import read_pairs

    return score_pairing(read_pairs(reference, hypothesis), group_by=group_by, on_row=on_row, **options)


def score_pairing(
    pairing: "Pairing",
    *,
    group_by: str | None = None,
    on_row: Callable[[Row], object] | None = None,
    **options: Unpack[Options],
) -> list[Result]:
    """Score what `polywer.readers.read_pairs` paired. Folders are grouped by file."""
    group_by = group_by or ("file" if pairing.files else None)
    results = score_pairs(pairing, settings_from(**options), group_by=group_by, on_row=on_row)
    missing, extra = tuple(pairing.missing_hypotheses), tuple(pairing.extra_hypotheses)
    for ids, what in ((missing, "no hypothesis, counted as all deleted"), (extra, "no reference, left out")):
        if ids:
            more = f" and {len(ids) - 5:,} more" if len(ids) > 5 else ""
            warnings.warn(f"{what}: {', '.join(ids[:5])}{more}", PolywerWarning, stacklevel=2)
    return [replace(result, missing_hypotheses=missing, extra_hypotheses=extra) for result in results]


def _in_unit(unit: UnitOption, options: Options) -> Options:
    if options.get("unit", unit) not in (unit, "auto"):
        raise InputError(f"this function always counts by {unit}: use score() for unit={options['unit']!r}")
    return {**options, "unit": unit}


def _rate(rate: float | None) -> float:
    if rate is None:
        raise InputError("the references are empty, so there is no rate; score() gives the counts")
    return rate


def _pairs(references: Texts, hypotheses: Texts) -> Iterator[Pair]:
    ended = object()
    sides = ([texts] if isinstance(texts, str) else texts for texts in (references, hypotheses))
    for number, (reference, hypothesis) in enumerate(zip_longest(*sides, fillvalue=ended), 1):
        if reference is ended or hypothesis is ended:
            shorter = "references" if reference is ended else "hypotheses"
            raise InputError(f"there must be as many references as hypotheses, but the {shorter} end at {number - 1}")
        if not (isinstance(reference, str) and isinstance(hypothesis, str)):
            raise InputError(f"utterance {number}: expected two strings, not {reference!r} and {hypothesis!r}")
        yield Pair(str(number), reference, hypothesis)
