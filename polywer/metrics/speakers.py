"""Who said what: cpWER, which pairs whole speakers, and WDER, which asks only whose each word was."""

from collections.abc import Sequence
from typing import NamedTuple

from polywer.align.speakers import Attribution
from polywer.metrics.counts import count
from polywer.metrics.meter import Utterance
from polywer.metrics.recording import Recording, by_recording
from polywer.metrics.tallies import Ratio, Tallies


class SpeakerMatch(NamedTuple):
    """A speaker of the reference and the speaker of the hypothesis who stands for them in cpWER."""

    recording: str
    reference: str | None
    """None for an extra speaker of the hypothesis."""
    hypothesis: str | None
    """None for a speaker who was missed."""
    reference_length: int
    hits: int
    substitutions: int
    deletions: int
    insertions: int
    errors: int
    error_rate: float | None


def measure(utterances: Sequence[Utterance]) -> list[Tallies]:
    return by_recording(utterances, {"cpwer": _cpwer, "wder": _wder})


def _cpwer(recording: Recording) -> list[Tallies]:
    speakers = []
    for said, heard, alignment in recording.matches:
        counts = count([alignment.units])
        numbers = (getattr(counts, name) for name in SpeakerMatch._fields[3:])
        speakers.append(SpeakerMatch(recording.name, said.speaker, heard.speaker, *numbers))
    total = Ratio(sum(each.errors for each in speakers), sum(each.reference_length for each in speakers))
    return recording.tallies("cpwer", total, speakers=tuple(speakers))


def _wder(recording: Recording) -> list[Tallies]:
    attribution = Attribution(recording.pairs, recording.alignments)
    tallies = []
    for paired in attribution.paired:
        wrong = sum(units for speakers, units in paired.items() if speakers not in attribution.matched)
        tallies.append(Tallies({"wder": Ratio(wrong, paired.total())}))
    return tallies
