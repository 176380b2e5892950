"""tcpWER and ORC-WER, which meeteval computes on text in which the readings are already applied."""

import logging
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from functools import partial
from importlib.metadata import version
from math import prod
from typing import Any

from polywer.align.alignment import Alignment
from polywer.align.speakers import segments_of_units
from polywer.errors import InputError
from polywer.metrics.meter import Utterance
from polywer.metrics.recording import SIDES, Recording, by_recording
from polywer.metrics.table import DEFAULT_COLLAR
from polywer.metrics.tallies import Ratio, Tallies
from polywer.pair import Segment
from polywer.settings import Settings

MOST_TIMED_SPEAKERS = 20
MOST_STREAMS = 10
"""These two are meeteval's own limits, for tcpWER and ORC-WER."""
MOST_STATES = 10**8
"""ORC-WER keeps a state of 16 bytes for each reference segment and each combination of places in the streams."""
MOST_STEPS = 10**10
"""It also takes each reference unit through each such combination, in each stream. This is about a minute's work."""

type SegLST = list[dict[str, Any]]
type Aligned = tuple[Sequence[Segment], Sequence[Segment], Alignment]
"""An alignment, and the segments of its two sides."""


def measure(utterances: Sequence[Utterance]) -> list[Tallies]:
    return by_recording(utterances, {"tcpwer": _tcpwer, "orcwer": _orcwer})


def signature_parts(settings: Settings) -> dict[str, str]:
    _meeteval()
    collar = {"collar": f"{_collar(settings):g}"} if "tcpwer" in settings.metrics else {}
    return {"meeteval": version("meeteval"), **collar}


def _tcpwer(recording: Recording) -> list[Tallies]:
    _check_times(recording, "tcpwer", are_needed=True)
    _check_speakers(recording, "tcpwer", (0, 1), MOST_TIMED_SPEAKERS)
    score = partial(
        _meeteval().time_constrained_minimum_permutation_word_error_rate,
        collar=Decimal(str(_collar(recording.settings))),
    )
    return recording.tallies("tcpwer", _fewest_errors(recording, score))


def _orcwer(recording: Recording) -> list[Tallies]:
    _check_times(recording, "orcwer", are_needed=False)
    _check_speakers(recording, "orcwer", (1,), MOST_STREAMS)
    library = _meeteval()

    def score(reference: SegLST, hypothesis: SegLST) -> Any:
        lengths: Counter[str] = Counter()
        for segment in hypothesis:
            lengths[segment["speaker"]] += len(segment["words"])
        places = prod(length + 1 for length in lengths.values())
        steps = places * len(lengths) * sum(len(segment["words"]) for segment in reference)
        if places * len(reference) > MOST_STATES or steps > MOST_STEPS:
            raise InputError(
                f"{recording.name!r} is too long for orcwer, whose work multiplies by the length of each of its "
                f"{len(lengths)} hypothesis speakers. Use cpwer or tcpwer, or cut it into shorter recordings."
            )
        return library.orc_word_error_rate(reference, hypothesis)

    return recording.tallies("orcwer", _fewest_errors(recording, score))


def _fewest_errors(recording: Recording, score: Callable[[SegLST, SegLST], Any]) -> Ratio:
    """Readings are chosen by an alignment, and two may serve: that of the matched speakers, and the plain one.

    The first is right where people talk over each other, and the second where the hypothesis confuses its speakers.
    """
    reference, hypothesis = _as_seglst((said.segments, heard.segments, each) for said, heard, each in recording.matches)
    hypotheses = [hypothesis]
    if recording.aligner.has_readings([text for pair in recording.pairs for text in (pair.reference, pair.hypothesis)]):
        pairs = zip(recording.pairs, recording.alignments, strict=True)
        plain = _as_seglst((pair.reference_segments, pair.hypothesis_segments, each) for pair, each in pairs)[1]
        hypotheses += [plain] if plain != hypothesis else []
    length = sum(len(segment["words"]) for segment in reference)
    if not (reference and hypothesis):
        return Ratio(length + sum(len(segment["words"]) for segment in hypothesis), length)
    return Ratio(min(score(reference, each).errors for each in hypotheses if each), length)


def _as_seglst(parts: Iterable[Aligned]) -> tuple[SegLST, SegLST]:
    """Both sides in meeteval's form: each segment with the units that were scored in it."""
    sides: tuple[SegLST, SegLST] = [], []
    for *both, alignment in parts:
        for side, segments in enumerate(both):
            words: list[list[str]] = [[] for _ in segments]
            if segments:
                for at, unit in zip(segments_of_units(alignment, side, segments), alignment.units[side], strict=True):
                    words[at].append(unit)
            sides[side].extend(map(_as_entry, segments, words, strict=True))
    return sides


def _as_entry(segment: Segment, words: list[str]) -> dict[str, Any]:
    entry: dict[str, Any] = {"speaker": segment.speaker or "", "words": words}
    if segment.start is not None and segment.end is not None:
        # meeteval reads the times of files as decimals, and floats could round a word to the collar's other side.
        entry["start_time"], entry["end_time"] = Decimal(str(segment.start)), Decimal(str(segment.end))
    return entry


def _check_times(recording: Recording, metric: str, are_needed: bool) -> None:
    for side, segments in zip(SIDES, recording.segments, strict=True):
        for segment in segments:
            if segment.start is None or segment.end is None:
                if are_needed:
                    raise InputError(
                        f"{metric} needs the start and end of every segment, but the {side} of {recording.name!r} "
                        "lacks them. Use cpwer, which needs no times."
                    )
            elif segment.end < segment.start:
                raise InputError(
                    f"a segment in the {side} of {recording.name!r} starts at {segment.start:g} s and ends before "
                    f"that, at {segment.end:g} s."
                )


def _check_speakers(recording: Recording, metric: str, sides: Iterable[int], most: int) -> None:
    for side in sides:
        if (speakers := len(recording.streams[side])) > most:
            raise InputError(
                f"the {SIDES[side]} of {recording.name!r} has {speakers:,} speakers, and meeteval computes {metric} "
                f"for at most {most}. Use cpwer."
            )


def _collar(settings: Settings) -> float:
    return DEFAULT_COLLAR if settings.collar is None else settings.collar


def _meeteval() -> Any:
    try:
        import meeteval.wer
    except ImportError:
        raise InputError("tcpwer and orcwer need meeteval: pip install 'polywer[meetings]'") from None
    logging.getLogger("preprocess").setLevel(logging.ERROR)  # Its advice is about options that polywer does not have.
    return meeteval.wer
