"""What follows from the length of each utterance's audio: speed, and the error rate that is weighted by duration."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import fsum
from typing import NamedTuple

from polywer.errors import InputError
from polywer.metrics.counts import count_errors, ratio
from polywer.metrics.meter import Utterance
from polywer.metrics.tallies import Ratio, Tallies
from polywer.readers import plain_name, seconds

WEIGHTED = "weighted"
_DURATION_COLUMNS = {"duration": 1, "duration_s": 1, "duration_sec": 1, "audio_length_s": 1, "duration_ms": 1000}
"""The usual names of a column of durations, and how many of its units make a second."""
_TIME_COLUMNS = {"time": 1, "transcription_time_s": 1}
"""Likewise for how long the system took."""


class Timing(NamedTuple):
    """Sums over some utterances, in seconds."""

    duration: float = 0
    timed_duration: float = 0
    """That of the utterances which also have a time."""
    time: float = 0

    @staticmethod
    def total(parts: Iterable[Timing]) -> Timing:
        return Timing(*map(fsum, zip(*parts, strict=True)))

    @property
    def rtfx(self) -> float | None:
        """The seconds of audio that were transcribed in one second."""
        return ratio(self.timed_duration, self.time)

    def with_row(self, columns: Mapping[str, str]) -> Timing:
        if (duration := duration_in(columns)) is None:
            return self
        time = _seconds(columns, _TIME_COLUMNS)
        return Timing(self.duration + duration, self.timed_duration + duration * bool(time), self.time + (time or 0))

    def to_dict(self) -> dict[str, float]:
        """Rounded, so that the order in which the rows were added up changes no digit."""
        return {name: round(total, 6) for name, total in self._asdict().items()}


def measure(utterances: Sequence[Utterance]) -> Iterator[Tallies]:
    """Each utterance's own rate, times its seconds. An empty reference counts as one unit, so insertions show."""
    for utterance in utterances:
        pair = utterance.pair
        duration = duration_in(pair.columns)
        if duration is None and pair.id:
            raise InputError(f"row {pair.id}: the weighted rate needs a number of seconds in a column `duration`.")
        errors, length = count_errors([utterance.aligned().units])
        yield Tallies({WEIGHTED: Ratio((duration or 0) * errors / (length or 1), duration or 0)})


def duration_in(columns: Mapping[str, str] | None) -> float | None:
    """The length of a row's audio in seconds, if the row gives it."""
    return _seconds(columns or {}, _DURATION_COLUMNS)


def _seconds(columns: Mapping[str, str], per_second: Mapping[str, int]) -> float | None:
    for name, value in columns.items():
        if units := per_second.get(plain_name(name)):
            found = seconds(value)
            return None if found is None or found < 0 else found / units
    return None
