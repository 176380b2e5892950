"""`polywer.filter`: keep the rows of a table whose two texts agree well enough."""

import warnings
from array import array
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from numbers import Real
from os import PathLike
from typing import Any, Unpack

from polywer.api import score_pairing
from polywer.errors import InputError, PolywerWarning
from polywer.exclusion import Excluded, Exclusion
from polywer.metrics.timing import duration_in
from polywer.options import FileOptions, files_in, path_from, split_options
from polywer.outputs import refuse_same_file, write_whole_bytes
from polywer.readers import Records, find_format, open_table, pair_objects
from polywer.results import FORMAT_VERSION, Result, Row
from polywer.writers.subsets import write_subsets
from polywer.writers.verbatim import refuse_other_format, rereadable

KEPT, REJECTED = 0, 1


@dataclass(frozen=True)
class Filtered:
    """What `filter` kept and what it rejected. The hours are None unless some rows give their duration."""

    max_error_rate: float
    """In percent."""
    kept_rows: int
    rejected_rows: int
    kept_hours: float | None
    rejected_hours: float | None
    rows_without_duration: int
    results: tuple[Result, ...]
    """The score of all rows, for each language."""
    excluded: tuple[str, ...] = ()
    """The IDs of the rows that were rejected because `exclude` lists them."""

    def to_dict(self) -> dict[str, Any]:
        """What `filter --format json` prints."""
        return {"format_version": FORMAT_VERSION, **vars(self), "results": [each.to_dict() for each in self.results]}


def filter(
    table: str | PathLike[str],
    *,
    max_error_rate: float,
    output: str | PathLike[str],
    rejected: str | PathLike[str] | None = None,
    exclude: Excluded = None,
    **given: Unpack[FileOptions],
) -> Filtered:
    """Copy the rows with at most `max_error_rate` percent of errors to `output`, and any others to `rejected`.

    The table holds both sides. The copies have its format, and their rows are unchanged. The rows that
    `exclude` lists are rejected, whatever their rate.
    """
    _check_limit(max_error_rate)
    reading, options = split_options(given)
    if reading.document:
        raise InputError("filter judges each row alone, so it cannot join them into a document")
    path, outputs = path_from(table), [path_from(each) for each in (output, rejected) if each is not None]
    refuse_same_file(*outputs)
    if [*map(str, outputs)] == ["-", "-"]:
        raise InputError("the kept and the rejected rows cannot both go to standard output. Give one a path.")
    exclusion = Exclusion.of(exclude)
    inputs = [path, *files_in(given), *exclusion.files]
    with ExitStack() as stack:
        files = [stack.enter_context(write_whole_bytes(each, inputs)) for each in outputs]
        reopen = stack.enter_context(rereadable(path, reading.encoding))
        records = open_table(source := reopen(), reading)
        format = find_format(source, reading, reading.ref_format or reading.hyp_format) or ""
        if records.header.has("parent_id", "chunk_index") or format == "docx":
            raise source.error(None, "its rows cannot be copied one by one. Save it as a table of whole utterances.")
        for each in outputs:
            refuse_other_format(each, format, source)
        sieve = _Sieve(records, max_error_rate, exclusion)
        results = score_pairing(pair_objects(records, ..., reading), on_row=sieve.judge, **options)
        write_subsets(records, format, reopen(), sieve.numbers, sieve.places, files)
    rows = [sieve.places.count(place) for place in (KEPT, REJECTED)]
    hours = [total / 3600 if sieve.timed else None for total in sieve.seconds]
    exclusion.warn_of_unknown(sieve.excluded)
    untimed = sum(rows) - sieve.timed
    return Filtered(max_error_rate, rows[0], rows[1], hours[0], hours[1], untimed, (*results,), (*sieve.excluded,))


def _check_limit(limit: Any) -> None:
    if not isinstance(limit, Real) or not float(limit) >= 0:
        raise InputError(f"the highest error rate is a percentage, 0 or more, not {limit!r}")
    if 0 < float(limit) < 1:
        message = f"the limit is in percent, so {limit:g} allows one error in {100 / float(limit):,.0f} words"
        warnings.warn(f"{message}. For {100 * limit:g}%, give {100 * limit:g}.", PolywerWarning, stacklevel=3)


class _Sieve:
    """Notes where each row stands in its file and where it is to go, in a few bytes, so the rows need not be held."""

    def __init__(self, records: Records, limit: float, exclusion: Exclusion) -> None:
        self.limit = limit
        self.numbers, self.places = array("q"), bytearray()
        self.seconds, self.timed = [0.0, 0.0], 0
        self.exclusion = exclusion
        self.excluded: list[str] = []
        records.rows = self._numbered(records.rows)
        records.needs_unique_ids = False

    def _numbered(self, rows: Iterator[tuple[int, Any]]) -> Iterator[tuple[int, Any]]:
        for row in rows:
            self.numbers.append(row[0])
            yield row

    def judge(self, row: Row) -> None:
        # Rounding keeps 7/100 from being above 7%.
        place = KEPT if round(100 * row.counts.errors_per_unit, 9) <= self.limit else REJECTED
        if self.exclusion.has(row.pair, row.language):
            place = REJECTED
            self.excluded.append(row.id)
        self.places.append(place)
        if (length := duration_in(row.columns)) is not None:
            self.seconds[place] += length
            self.timed += 1
