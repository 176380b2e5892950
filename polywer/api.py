"""The functions that `import polywer` offers."""

# So that `inspect.signature` works on public names whose annotations are imported only for type checkers.
from __future__ import annotations

import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack, overload

from polywer.align.aligner import aligner_for
from polywer.corpus import for_script, score_pairs, warn_of_unpaired
from polywer.errors import InputError, PolywerWarning
from polywer.metrics.counts import Counts, count_errors
from polywer.options import FileOptions, Options, ScoreOptions, files_in, path_from, settings_from, split_options
from polywer.pair import Pair
from polywer.results import Explanation, OnRow, Result, Row
from polywer.settings import UnitOption
from polywer.texts import NOT_GIVEN, Texts, plain_pairs, plain_texts, sides_of

if TYPE_CHECKING:
    from polywer.exclusion import Excluded
    from polywer.readers import Pairing
    from polywer.reports.groups import GroupBy


_ONLY_NORMALIZING = {"lang", "unit", "profile", "rules"}


def score(
    references: Texts = NOT_GIVEN,
    hypotheses: Texts = NOT_GIVEN,
    *,
    group_by: GroupBy = None,
    exclude: Excluded = None,
    top: int = 0,
    rows: bool = False,
    on_row: OnRow = None,
    reviews: bool = False,
    **given: Unpack[ScoreOptions],
) -> Result:
    """Score one utterance or many, in the unit that suits the language.

    Each side is a string, a list or array, a mapping, a table, or a list of segments. One table may hold both.
    With `rows`, the result has the score of each utterance. `on_row` sees the same rows without keeping them.
    With `top`, the result has an `analysis` with lists of that length. With `reviews`, each row has its `review`.
    """
    references, hypotheses, options = sides_of(references, hypotheses, given)
    if not (on_row is None or callable(on_row)):
        raise InputError(f"on_row must be a function, not {on_row!r:.60}. To keep the rows, give rows=True.")
    needs_no_reading = not (group_by or rows) and exclude is None and options.keys() <= Options.__optional_keys__
    if needs_no_reading and (plain := plain_texts(references, hypotheses)):
        settings, jobs = settings_from(**options), options.get("jobs", 1)
        return score_pairs(plain_pairs(*plain), settings, top=top, on_row=on_row, reviews=reviews, jobs=jobs)[0]
    from polywer.readers import pair_objects

    reading, options = split_options(options, keeps_records=bool(rows or on_row))
    pairing = pair_objects(references, hypotheses, reading)
    result, *others = score_pairing(
        pairing, group_by=group_by, exclude=exclude, top=top, rows=rows, on_row=on_row, reviews=reviews, **options
    )
    if others:
        raise InputError(
            f"the rows are in several languages ({result.language}, {others[0].language}), which have no common rate. "
            "Score the rows of each language apart."
        )
    return result


def wer(references: Texts = NOT_GIVEN, hypotheses: Texts = NOT_GIVEN, **options: Unpack[ScoreOptions]) -> float:
    """Word error rate: all errors over all reference words. Where there are no such words, each error counts 1."""
    return _error_rate("word", references, hypotheses, options)


def cer(references: Texts = NOT_GIVEN, hypotheses: Texts = NOT_GIVEN, **options: Unpack[ScoreOptions]) -> float:
    """Character error rate."""
    return _error_rate("char", references, hypotheses, options)


def mer(references: Texts = NOT_GIVEN, hypotheses: Texts = NOT_GIVEN, **options: Unpack[ScoreOptions]) -> float:
    """Match error rate, (S+D+I)/(H+S+D+I), in the unit that `score` chooses."""
    return _checked(score(references, hypotheses, **options)).mer or 0.0


def wil(references: Texts = NOT_GIVEN, hypotheses: Texts = NOT_GIVEN, **options: Unpack[ScoreOptions]) -> float:
    """Word information lost, 1 - WIP."""
    return 1 - wip(references, hypotheses, **options)


def wip(references: Texts = NOT_GIVEN, hypotheses: Texts = NOT_GIVEN, **options: Unpack[ScoreOptions]) -> float:
    """Word information preserved, (H/N)(H/(H+S+I))."""
    result = _checked(score(references, hypotheses, **options))
    return float(not result.errors) if result.wip is None else result.wip


@overload
def normalize(text: str, **options: Unpack[Options]) -> str: ...  # type: ignore[overload-overlap]
@overload
def normalize[Key](text: Mapping[Key, str], **options: Unpack[Options]) -> dict[Key, str]: ...  # type: ignore[overload-overlap]
@overload
def normalize(text: Iterable[str], **options: Unpack[Options]) -> list[str]: ...
def normalize(text: Any, **options: Unpack[Options]) -> Any:
    """The text in its default reading. A list or array gives a list, a mapping gives a dict, and None stays None."""
    if isinstance(text, str):
        return aligner_for(for_script(settings_from(**options), [text])).normalize(text)
    if isinstance(text, Mapping):
        return dict(zip(text, normalize(list(text.values()), **options), strict=True))
    from polywer.readers import utterance_texts

    texts = list(utterance_texts(text))
    for number, each in enumerate(texts, 1):
        if not isinstance(each, str | None):
            raise InputError(f"text {number}: expected a string, not {each!r:.60}. Of a table, give one column.")
    if not isinstance(text, Iterable):
        return texts[0] and normalize(texts[0], **options)
    aligner = aligner_for(for_script(settings_from(**options), [*filter(None, texts)]))
    return [each and aligner.normalize(each) for each in texts]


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
    utterances: str | Path | None = None,
    group_by: GroupBy = None,
    exclude: Excluded = None,
    top: int = 0,
    rows: bool = False,
    on_row: OnRow = None,
    reviews: bool = False,
    **given: Unpack[FileOptions],
) -> list[Result]:
    """Score two files, two folders, or one file that holds both sides. There is a result for each language.

    `utterances` is the path of a file that is to have a row for each utterance.
    """
    from polywer.readers import read_pairs

    reading, options = split_options(given, keeps_records=bool(rows or on_row or utterances))
    others = [also_reference] if isinstance(also_reference, str | Path) else also_reference
    hypothesis = None if hypothesis is None else path_from(hypothesis)
    pairing = read_pairs(path_from(reference), hypothesis, reading, map(path_from, others))
    with written_to(utterances, [*pairing.inputs, *files_in({**given, "exclude": exclude})], on_row) as on_row:
        return score_pairing(
            pairing, group_by=group_by, exclude=exclude, top=top, rows=rows, on_row=on_row, reviews=reviews, **options
        )


@contextmanager
def written_to(path: str | Path | None, inputs: list[Path], on_row: OnRow) -> Iterator[OnRow]:
    """Give an `on_row` that also writes each row to the file of utterances, if there is a path for one."""
    if path is None:
        yield on_row
        return
    from polywer.utterances import utterances_to

    with utterances_to(path_from(path), inputs) as write:
        yield (lambda row: (write(row), on_row(row))) if on_row else write


def score_pairing(
    pairing: Pairing,
    *,
    group_by: GroupBy = None,
    exclude: Excluded = None,
    top: int = 0,
    rows: bool = False,
    on_row: OnRow = None,
    reviews: bool = False,
    **options: Unpack[Options],
) -> list[Result]:
    """Score what `polywer.readers.read_pairs` paired. Folders are grouped by file, and several systems by system."""
    from polywer.exclusion import Exclusion

    settings, jobs, exclusion = settings_from(**options), options.get("jobs", 1), Exclusion.of(exclude)
    left_out: list[Pair] = []
    first = next(pairs := iter(exclusion.kept(pairing, settings.lang, left_out)), None)
    breakdown = None
    if group_by or (first and first.columns):
        from polywer.reports.breakdown import breakdown_of

        breakdown = breakdown_of(group_by, settings, first, has_files=bool(pairing.files))
    kept: list[Row] = []
    takers = [*filter(None, (kept.append if rows else None, breakdown.add if breakdown else None, on_row))]

    def take(row: Row) -> None:
        for each in takers:
            each(row)

    every = chain([first], pairs) if first else ()
    results = score_pairs(every, settings, top=top, on_row=take if takers else None, reviews=reviews, jobs=jobs)
    if rows:
        results = [
            replace(each, kept_rows=(*(row for row in kept if row.language == each.language),)) for each in results
        ]
    if breakdown:
        results = breakdown.added_to(results)
    missing, extra = tuple(pairing.missing_hypotheses), tuple(pairing.extra_hypotheses)
    results = [replace(result, missing_hypotheses=missing, extra_hypotheses=extra) for result in results]
    results = exclusion.noted(results, left_out, settings.lang)
    exclusion.warn_of_unknown(pair.id for pair in left_out)
    warn_of_unpaired(results[0])
    return results


def _error_rate(unit: UnitOption, references: Texts, hypotheses: Texts, options: Any) -> float:
    """Plain texts need only their number of errors, which is quicker to find than a whole result."""
    if references is NOT_GIVEN or hypotheses is NOT_GIVEN:
        references, hypotheses, options = sides_of(references, hypotheses, options)
    if "unit" in options and options["unit"] not in (unit, "auto", None):
        raise InputError(f"this function always counts by {unit}: use score() for unit={options['unit']!r}")
    options["unit"] = unit
    if _ONLY_NORMALIZING.issuperset(options) and (plain := plain_texts(references, hypotheses)):
        errors, length = count_errors(aligner_for(for_script(settings_from(**options), plain[0])).units(*plain))
        if length:
            return errors / length
    return _checked(score(references, hypotheses, **options)).errors_per_unit


def _checked(counts: Counts) -> Counts:
    """One empty reference is common in a data set, but a whole set of them is probably a mistake."""
    if not counts.utterances:
        raise InputError("there are no utterances, so there is no rate")
    if counts.utterances > 1 and not counts.reference_length:
        warnings.warn("all references are empty, so the rate only counts insertions", PolywerWarning, stacklevel=3)
    return counts
