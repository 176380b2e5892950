"""Cut a review wherever the speaker changes on either side, and mark the words that went to the wrong one."""

from collections.abc import Sequence
from typing import NamedTuple

from polywer.align.alignment import Alignment
from polywer.align.sides import PlacedUnits
from polywer.align.speakers import Attribution, recordings
from polywer.analysis.review import Review, Stretch, Turn, review
from polywer.pair import Pair, has_speakers


class Start(NamedTuple):
    turn: Turn
    places: tuple[int, ...]
    """Where it starts in each of the two texts."""
    side: int
    """The side that has its first unit."""


def reviews_with_turns(pairs: Sequence[Pair], alignments: Sequence[Alignment]) -> list[Review]:
    """The pairs hold whole recordings, as a speaker is right or wrong only in the light of all that they said."""
    reviews = list(map(review, alignments))
    for positions in recordings(pairs):
        # Another reference than the first may have won, and the speakers are those of the first.
        spoken = [at for at in positions if alignments[at].normalized[0].source == pairs[at].reference]
        if any(has_speakers(pairs[at].reference_segments + pairs[at].hypothesis_segments) for at in spoken):
            attribution = Attribution([pairs[at] for at in spoken], [alignments[at] for at in spoken])
            for at, speakers in zip(spoken, attribution.speakers, strict=True):
                reviews[at] = _cut(reviews[at], _starts(alignments[at], speakers, attribution.matched))
    return reviews


def _starts(alignment: Alignment, speakers: tuple[list[str], list[str]], matched: set[tuple[str, str]]) -> list[Start]:
    """Words that only one side has belong to a turn beside them, if that has their speaker."""
    starts: list[Start] = []
    before: list[str | None] = []
    done = [0, 0]
    for _, *positions in alignment.unit_columns:
        names = [None if at is None else its[at] for its, at in zip(speakers, positions, strict=True)]
        if not before or not _fits(names, before):
            said, heard = (name or "" for name in names)
            turn = Turn(0, said, heard, bool(said and heard) and (said, heard) not in matched)
            if before and _fits(before, names) and not turn.wrong_speaker:
                starts[-1] = starts[-1]._replace(turn=turn)
            else:
                places = tuple(map(_start_of_word, alignment.placed_units, done, strict=True))
                starts.append(Start(turn, places, int(positions[0] is None)))
            before = names
        done = [count + (at is not None) for count, at in zip(done, positions, strict=True)]
    return starts


def _fits(names: list[str | None], others: list[str | None]) -> bool:
    return all(name in (None, other) for name, other in zip(names, others, strict=True))


def _start_of_word(side: PlacedUnits, unit: int) -> int:
    """With the quotation mark or the filler that stands before it."""
    if not 0 < unit < len(side.places):
        return unit and len(side.text)
    start = side.places[unit][0]
    return side.text.find(" ", side.places[unit - 1][1], start) + 1 or start


def _cut(whole: Review, starts: list[Start]) -> Review:
    """A marked stretch is never cut, so a turn that starts inside it starts with it."""
    stretches: list[Stretch] = []
    turns: dict[int, Turn] = {}
    done, at = [0, 0], 0
    for stretch in whole.stretches:
        while at < len(starts):
            turn, places, side = starts[at]
            cuts = [max(0, place - passed) for place, passed in zip(places, done, strict=True)]
            if cuts[side] >= len(stretch.hypothesis if side else stretch.reference):
                break
            if stretch.status == "equal" and any(cuts):
                head = Stretch("equal", stretch.reference[: cuts[0]], stretch.hypothesis[: cuts[1]])
                stretch = Stretch("equal", stretch.reference[cuts[0] :], stretch.hypothesis[cuts[1] :])
                stretches.append(head)
                done = [done[0] + len(head.reference), done[1] + len(head.hypothesis)]
            first = len(stretches) if turns else 0
            turns[first], at = turn._replace(start=first), at + 1
        stretches.append(stretch)
        done = [done[0] + len(stretch.reference), done[1] + len(stretch.hypothesis)]
    return whole._replace(stretches=tuple(stretches), turns=tuple(turns.values()))
