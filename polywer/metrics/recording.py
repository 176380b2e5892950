"""A conversation as the metrics of speakers see it: each speaker's words, and who stands for whom."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from polywer.align.aligner import Aligner
from polywer.align.alignment import Alignment
from polywer.align.levenshtein import distance, distances
from polywer.align.speakers import cheapest_assignment, recordings
from polywer.errors import InputError
from polywer.metrics.meter import Utterance
from polywer.metrics.table import METRICS
from polywer.metrics.tallies import Ratio, Tallies
from polywer.pair import Segment, has_speakers
from polywer.readers import join_texts

MOST_SPEAKERS = 1_000
"""On either side of one recording."""
MOST_TRIED = 100
"""After so many pairs of speakers have been aligned with their readings, the others count by their default ones."""
SIDES = ("reference", "hypothesis")


class Stream(NamedTuple):
    """All that one speaker said in a recording. A speaker who is not there has no name."""

    speaker: str | None = None
    segments: Sequence[Segment] = ()
    text: str = ""


class Recording:
    """The utterances of one conversation, which both sides give with speakers."""

    def __init__(self, first: Utterance, rest: Sequence[Utterance]) -> None:
        utterances = [first, *rest]
        self.pairs = [utterance.pair for utterance in utterances]
        self.settings, self.aligner = first.settings, first.aligner
        self.name = self.pairs[0].recording or self.pairs[0].id
        self._utterances = utterances
        self.segments = (
            [segment for pair in self.pairs for segment in pair.reference_segments or _unlabelled(pair.reference)],
            [segment for pair in self.pairs for segment in pair.hypothesis_segments or _unlabelled(pair.hypothesis)],
        )
        lacking = [side for side, each in zip(SIDES, self.segments, strict=True) if each and not has_speakers(each)]
        if lacking:
            metric = next(name for name in first.settings.metrics if METRICS[name].needs_speakers)
            raise InputError(
                f"{metric} needs speakers, but the {' and the '.join(lacking)} of {self.name!r} "
                f"{'has' if len(lacking) == 1 else 'have'} none. Give files that name them, such as stm, SegLST, "
                "a reply with diarization, or lines that start with `Name:`."
            )

    def tallies(self, figure: str, terms: Ratio, **lists: tuple[object, ...]) -> list[Tallies]:
        """A figure of the whole recording stands in its first utterance, and the others have nothing to measure."""
        return [Tallies({figure: terms}, lists), *[Tallies({figure: Ratio(0, 0)})] * (len(self.pairs) - 1)]

    @cached_property
    def alignments(self) -> list[Alignment]:
        """The plain ones, against the first reference, as the speakers are that reference's."""
        return [
            self.aligner.align(pair.reference, pair.hypothesis) if pair.other_references else utterance.aligned()
            for pair, utterance in zip(self.pairs, self._utterances, strict=True)
        ]

    @cached_property
    def streams(self) -> list[list[Stream]]:
        """For each side, its speakers in the order of their first words, so that their names decide no tie."""
        return [self._streams(side, segments) for side, segments in zip(SIDES, self.segments, strict=True)]

    def _streams(self, side: str, segments: list[Segment]) -> list[Stream]:
        if all(segment.start is not None for segment in segments):
            segments = sorted(segments, key=lambda segment: segment.start or 0)
        spoken: dict[str, list[Segment]] = {}
        for segment in segments:
            spoken.setdefault(segment.speaker or "", []).append(segment)
        if len(spoken) > MOST_SPEAKERS:
            raise InputError(
                f"the {side} of {self.name!r} has {len(spoken):,} speakers, over the limit of {MOST_SPEAKERS:,} in a "
                "recording. Check that its labels are speakers, and that it is one recording."
            )
        return [Stream(name, own, join_texts((each.text for each in own), self.name)) for name, own in spoken.items()]

    @cached_property
    def matches(self) -> list[tuple[Stream, Stream, Alignment]]:
        """The speakers, paired for the fewest errors. One who is left over stands against silence."""
        mine, theirs = self.streams
        chosen = _assign(self.aligner, [each.text for each in mine], [each.text for each in theirs])
        matched = {row: (mine[row], theirs[column], alignment) for (row, column), alignment in chosen.items()}
        taken = {column for _, column in chosen}
        extra = [stream for column, stream in enumerate(theirs) if column not in taken]
        return [
            *(matched.get(row) or (each, Stream(), self.aligner.align(each.text, "")) for row, each in enumerate(mine)),
            *((Stream(), each, self.aligner.align("", each.text)) for each in extra),
        ]


def _unlabelled(text: str) -> list[Segment]:
    return [Segment(text)] if text.strip() else []


def _assign(aligner: Aligner, references: list[str], hypotheses: list[str]) -> dict[tuple[int, int], Alignment]:
    """The pairs of texts that leave the fewest errors, with their alignments.

    Readings are slow to apply to the words of two different people, so each pair starts with a hopeful guess: its
    distance in the default readings, less what readings could well save. Only pairs that then win are aligned.
    """
    normalizer = aligner.normalizer
    mine = [normalizer.units(normalizer(text).compact) for text in references]
    theirs = [normalizer.units(normalizer(text, False).compact) for text in hypotheses]
    # A cost is counted from what the two texts would cost if each were left over.
    plain = [
        [errors - len(said) - len(heard) for errors, heard in zip(row, theirs, strict=True)]
        for row, said in zip(distances(mine, theirs), mine, strict=True)
    ]
    has_readings = any(map(aligner.has_readings, (references, hypotheses)))
    costs = [
        [cost - 20 - min(len(said), len(heard)) // 3 for cost, heard in zip(row, theirs, strict=True)]
        for row, said in zip(plain, mine, strict=True)
    ]
    aligned: dict[tuple[int, int], Alignment] = {}
    while True:
        is_last = len(aligned) >= MOST_TRIED or not has_readings
        chosen = cheapest_assignment(plain if is_last else costs)
        new = [cell for cell in chosen if cell not in aligned]
        aligned |= {(row, column): aligner.align(references[row], hypotheses[column]) for row, column in new}
        if is_last or not new:
            return {cell: aligned[cell] for cell in chosen}
        for row, column in new:
            errors = distance(*aligned[row, column].units)
            costs[row][column] = plain[row][column] = errors - len(mine[row]) - len(theirs[column])


def by_recording(
    utterances: Sequence[Utterance], metrics: Mapping[str, Callable[[Recording], Sequence[Tallies]]]
) -> list[Tallies]:
    """Each utterance's tallies for the chosen ones of some metrics, each of which measures a whole recording."""
    chosen = [metrics[name] for name in utterances[0].settings.metrics if name in metrics]
    tallies: dict[int, Tallies] = {}
    for positions in recordings([utterance.pair for utterance in utterances]):
        first, *rest = (utterances[at] for at in positions)
        measured = [measure(first.once(Recording, rest)) for measure in chosen]
        tallies.update(zip(positions, map(Tallies.total, zip(*measured, strict=True)), strict=True))
    return [tallies[at] for at in range(len(utterances))]
