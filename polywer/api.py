"""The functions that `import polywer` offers."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain, count, islice
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias, Unpack

from polywer.align.levenshtein import count_errors
from polywer.analysis.scoring import analyze_pairs
from polywer.corpus import SAMPLE_ROWS, for_script
from polywer.counts import ratio
from polywer.errors import InputError, PolywerWarning
from polywer.pair import Pair
from polywer.results import Result, Row
from polywer.scorer import scorer_for
from polywer.settings import FileOptions, Options, UnitOption, settings_from, split_options

if TYPE_CHECKING:
    from polywer.readers import Pairing

Texts: TypeAlias = str | Iterable[str]


def score(
    references: Texts,
    hypotheses: Texts,
    *,
    top: int = 0,
    on_row: Callable[[Row], object] | None = None,
    reviews: bool = False,
    **options: Unpack[Options],
) -> Result:
    """Score one utterance or many, in the unit that suits the language. `on_row` sees each utterance's score.

    With `top`, the result has an `analysis` with lists of that length. With `reviews`, each row has its `review`.
    """
    pairs = pairs_of(references, hypotheses)
    settings, jobs = settings_from(**options), options.get("jobs", 1)
    [result] = analyze_pairs(pairs, settings, top, on_row=on_row, reviews=reviews, jobs=jobs)
    return result


def wer(references: Texts, hypotheses: Texts, **options: Unpack[Options]) -> float:
    """Word error rate: all errors over all reference words."""
    return _error_rate(references, hypotheses, "word", options)


def cer(references: Texts, hypotheses: Texts, **options: Unpack[Options]) -> float:
    """Character error rate."""
    return _error_rate(references, hypotheses, "char", options)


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
    also_reference: Iterable[str | Path] = (),
    group_by: str | None = None,
    top: int = 0,
    on_row: Callable[[Row], object] | None = None,
    reviews: bool = False,
    **given: Unpack[FileOptions],
) -> list[Result]:
    """Score two files, two folders, or one file that holds both sides. There is a result for each language."""
    from polywer.readers import read_pairs

    reading, options = split_options(given)
    others = [also_reference] if isinstance(also_reference, str | Path) else also_reference
    pairing = read_pairs(reference, hypothesis, reading, others)
    return score_pairing(pairing, group_by=group_by, top=top, on_row=on_row, reviews=reviews, **options)


def score_pairing(
    pairing: "Pairing",
    *,
    group_by: str | None = None,
    top: int = 0,
    on_row: Callable[[Row], object] | None = None,
    reviews: bool = False,
    **options: Unpack[Options],
) -> list[Result]:
    """Score what `polywer.readers.read_pairs` paired. Folders are grouped by file, and several systems by system."""
    from polywer.readers import SYSTEM_NAMES

    settings, jobs = settings_from(**options), options.get("jobs", 1)
    first = next(pairs := iter(pairing))
    group_by = group_by.strip().lower() if group_by else ("file" if pairing.files else None)
    system = None if group_by else next(filter((first.columns or {}).get, SYSTEM_NAMES), None)
    results = analyze_pairs(
        chain([first], pairs), settings, top, group_by=group_by or system, on_row=on_row, reviews=reviews, jobs=jobs
    )
    if system:
        results = [result if len(result.groups) > 1 else replace(result, groups={}) for result in results]
    missing, extra = tuple(pairing.missing_hypotheses), tuple(pairing.extra_hypotheses)
    results = [replace(result, missing_hypotheses=missing, extra_hypotheses=extra) for result in results]
    warn_of_unpaired(results[0])
    return results


def pairs_of(references: Texts, hypotheses: Texts) -> Iterator[Pair]:
    texts = chain.from_iterable(zip(*batch, strict=True) for batch in _batches(references, hypotheses))
    return (Pair(str(number), reference, hypothesis) for number, (reference, hypothesis) in enumerate(texts, 1))


def warn_of_unpaired(result: Result, prefix: str = "") -> None:
    kinds = {
        "no hypothesis, counted as all deleted": result.missing_hypotheses,
        "no reference, left out": result.extra_hypotheses,
    }
    for what, ids in kinds.items():
        if ids:
            more = f" and {len(ids) - 5:,} more" if len(ids) > 5 else ""
            warnings.warn(f"{prefix}{what}: {', '.join(ids[:5])}{more}", PolywerWarning, stacklevel=3)


def _error_rate(references: Texts, hypotheses: Texts, unit: UnitOption, options: Options) -> float:
    if options.get("unit", unit) not in (unit, "auto"):
        raise InputError(f"this function always counts by {unit}: use score() for unit={options['unit']!r}")
    options["unit"] = unit
    if "jobs" in options:
        return _rate(score(references, hypotheses, **options).error_rate)
    scorer, errors, length = None, 0, 0
    for batch in _batches(references, hypotheses):
        scorer = scorer or scorer_for(for_script(settings_from(**options), batch[0]))
        more_errors, more_length = count_errors(scorer.units(*batch))
        errors, length = errors + more_errors, length + more_length
    return _rate(ratio(errors, length))


def _rate(rate: float | None) -> float:
    if rate is None:
        raise InputError("the references are empty, so there is no rate; score() gives the counts")
    return rate


def _batches(references: Texts, hypotheses: Texts) -> Iterator[tuple[list[str], list[str]]]:
    """Checked, and never all in memory."""
    if isinstance(references, str) and isinstance(hypotheses, str):
        yield [references], [hypotheses]
        return
    sides = [iter([texts] if isinstance(texts, str) else texts) for texts in (references, hypotheses)]
    for done in count(0, SAMPLE_ROWS):
        mine, theirs = list(islice(sides[0], SAMPLE_ROWS)), list(islice(sides[1], SAMPLE_ROWS))
        if len(mine) != len(theirs):
            shorter, end = ("references", len(mine)) if len(mine) < len(theirs) else ("hypotheses", len(theirs))
            raise InputError(f"there must be as many references as hypotheses, but the {shorter} end at {done + end}")
        if not all(issubclass(kind, str) for kind in set(map(type, mine + theirs))):
            at, text = next((at, text) for at, text in enumerate(mine + theirs) if not isinstance(text, str))
            raise InputError(f"utterance {done + at % len(mine) + 1}: expected a string, not {text!r}")
        if mine:
            yield mine, theirs
        if len(mine) < SAMPLE_ROWS:
            return
