"""What follows from the length of each utterance's audio: speed, and the error rate that is weighted by duration."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import fsum, inf
from typing import NamedTuple

from polywer.errors import InputError
from polywer.metrics.counts import count_errors, ratio
from polywer.metrics.meter import Utterance
from polywer.metrics.tallies import Ratio, Tallies

WEIGHTED = "weighted"
DURATION_COLUMNS = ("duration", "audio_length_s")
TIME_COLUMNS = ("time", "transcription_time_s")
"""How long the system took. Each second name is that of the Open ASR Leaderboard's data sets."""


class Timing(NamedTuple):
    """Sums over some utterances, in seconds."""

    duration: float = 0
    timed_duration: float = 0
    """That of the utterances which also have a time."""
    time: float = 0

    @staticmethod
    def total(parts: Iterable["Timing"]) -> "Timing":
        return Timing(*map(fsum, zip(*parts, strict=True)))

    @property
    def rtfx(self) -> float | None:
        """The seconds of audio that were transcribed in one second."""
        return ratio(self.timed_duration, self.time)

    def with_row(self, columns: Mapping[str, str]) -> "Timing":
        if (duration := _seconds(columns, DURATION_COLUMNS)) is None:
            return self
        time = _seconds(columns, TIME_COLUMNS)
        return Timing(self.duration + duration, self.timed_duration + duration * bool(time), self.time + (time or 0))

    def to_dict(self) -> dict[str, float]:
        """Rounded, so that the order in which the rows were added up changes no digit."""
        return {name: round(seconds, 6) for name, seconds in self._asdict().items()}


def measure(utterances: Sequence[Utterance]) -> Iterator[Tallies]:
    """Each utterance's own rate, times its seconds. An empty reference counts as one unit, so insertions show."""
    for utterance in utterances:
        pair = utterance.pair
        seconds = _seconds(pair.columns or {}, DURATION_COLUMNS)
        if seconds is None and pair.id:
            raise InputError(f"row {pair.id}: the weighted rate needs a number of seconds in a column `duration`.")
        errors, length = count_errors([utterance.aligned().units])
        yield Tallies({WEIGHTED: Ratio((seconds or 0) * errors / (length or 1), seconds or 0)})


def _seconds(columns: Mapping[str, str], names: Iterable[str]) -> float | None:
    for name in names:
        if name in columns:
            try:
                seconds = float(columns[name].replace(",", "."))
            except ValueError:
                return None
            return seconds if 0 <= seconds < inf else None
    return None
