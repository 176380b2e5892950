"""The functions that `import polywer` offers."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from polywer.align.aligner import aligner_for
from polywer.corpus import for_script, score_pairs, warn_of_unpaired
from polywer.errors import InputError
from polywer.metrics.counts import count_errors, ratio
from polywer.options import FileOptions, Options, settings_from, split_options
from polywer.results import Explanation, Result, Row
from polywer.settings import UnitOption
from polywer.texts import Texts, batches_of, pairs_of

if TYPE_CHECKING:
    from polywer.readers import Pairing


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
    [result] = score_pairs(pairs, settings, top=top, on_row=on_row, reviews=reviews, jobs=jobs)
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
    return aligner_for(for_script(settings_from(**options), [text])).normalize(text)


def explain(reference: str, hypothesis: str, *, matrix: bool = False, **options: Unpack[Options]) -> Explanation:
    """What each rule did to one pair, its alignment and its counts; with `matrix`, the Levenshtein matrix too."""
    from polywer.analysis.explanation import changes_in, matrix_of, steps_of
    from polywer.analysis.review import review

    if not (isinstance(reference, str) and isinstance(hypothesis, str)):
        raise InputError("explain takes one reference and one hypothesis, both strings")
    alignment = aligner_for(for_script(settings_from(**options), [reference])).align(reference, hypothesis)
    table, reviewed = matrix_of(alignment) if matrix else None, review(alignment)
    changes, steps = tuple(changes_in(alignment, reviewed)), tuple(steps_of(alignment))
    return Explanation(reference, hypothesis, score(reference, hypothesis, **options), changes, reviewed, steps, table)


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
    results = score_pairs(
        chain([first], pairs), settings, top=top, group_by=group_by or system, on_row=on_row, reviews=reviews, jobs=jobs
    )
    if system:
        results = [result if len(result.groups) > 1 else replace(result, groups={}) for result in results]
    missing, extra = tuple(pairing.missing_hypotheses), tuple(pairing.extra_hypotheses)
    results = [replace(result, missing_hypotheses=missing, extra_hypotheses=extra) for result in results]
    warn_of_unpaired(results[0])
    return results


def _error_rate(references: Texts, hypotheses: Texts, unit: UnitOption, options: Options) -> float:
    if options.get("unit", unit) not in (unit, "auto"):
        raise InputError(f"this function always counts by {unit}: use score() for unit={options['unit']!r}")
    options["unit"] = unit
    if "jobs" in options:
        return _rate(score(references, hypotheses, **options).error_rate)
    aligner, errors, length = None, 0, 0
    for batch in batches_of(references, hypotheses):
        aligner = aligner or aligner_for(for_script(settings_from(**options), batch[0]))
        more_errors, more_length = count_errors(aligner.units(*batch))
        errors, length = errors + more_errors, length + more_length
    return _rate(ratio(errors, length))


def _rate(rate: float | None) -> float:
    if rate is None:
        raise InputError("the references are empty, so there is no rate; score() gives the counts")
    return rate
