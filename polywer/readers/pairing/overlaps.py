"""Which segment of the reference each timed word of a hypothesis belongs to, also where people speak at once."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, NamedTuple

from lang_rules import UNSPACED, Readings, TextWithChoices
from polywer.pair import Segment
from polywer.readers.transcript import IgnoredTime

if TYPE_CHECKING:
    import regex

MOST_AT_ONCE = 12
"""Of more segments that overlap, only those that began last are considered."""
BEAM_WIDTH = 24
"""How many ways to share out the words so far are kept."""

type _Span = tuple[float, float]
type _Positions = tuple[tuple[int, int], ...]
"""For each segment that is under way, its number and how many of its words are used up."""


class _Claim(NamedTuple):
    """A piece of the hypothesis says the words from `first` to `after` of a segment."""

    piece: int
    segment: int
    first: int
    after: int
    earlier: _Claim | None


def in_time_order(segments: list[Segment]) -> list[Segment]:
    """Segments stay as they are if any has no time."""
    return segments if any(each.start is None for each in segments) else sorted(segments, key=_start)


def settle_times(reference: Sequence[Segment], hypothesis: Sequence[Segment]) -> list[Segment]:
    """The hypothesis without what falls in ignored time, and with overlapping speech in the reference's order."""
    if not _is_timed(reference) or any(each.start is None for each in hypothesis):
        return list(hypothesis)
    ignored = [_span(each) for each in reference if type(each) is IgnoredTime]
    overlaps = any(_span(first)[1] > _start(second) for first, second in pairwise(reference))
    if not (ignored or overlaps):
        return list(hypothesis)
    starts, ends = [start for start, _ in ignored], list(accumulate((end for _, end in ignored), max))
    pieces: list[Segment] = []
    reaches: list[_Span] = []
    for segment in sorted(hypothesis, key=_start):
        start, end = _span(segment)
        before = bisect_left(starts, end)
        # A cue that runs into ignored time is judged word by word, and any word may lie anywhere in the cue.
        words = _timed_words(segment) if before and ends[before - 1] > start else [segment]
        pieces += words
        reaches += [(start, end) if len(words) > 1 else _middle(segment)] * len(words)
    owned = zip(owners(reference, pieces, reaches), pieces, strict=True)
    return [piece for at, piece in sorted(owned, key=lambda each: each[0]) if type(reference[at]) is not IgnoredTime]


def owners(segments: Sequence[Segment], pieces: Sequence[Segment], reaches: Sequence[_Span] = ()) -> list[int]:
    """For each piece, the number of its segment. Both are in the order of their starts.

    A piece goes to the first segment that ends after its midpoint, or else to the last. Where several segments hold
    its midpoint, or touch its `reach`, it goes to the one that has its words.
    """
    ends = list(accumulate((_span(segment)[1] for segment in segments[:-1]), max))
    found = [bisect_right(ends, _middle(piece)[0]) for piece in pieces]
    choices = [*_choices(segments, pieces, reaches or [*map(_middle, pieces)])]
    contested = {segment for each in choices if len(each) > 1 for segment in each}
    if not contested:
        return found
    said = {segment: _words(segments[segment].text) for segment in contested}
    heard = {number: _words(pieces[number].text) for number, each in enumerate(choices) if contested.intersection(each)}
    claims = _best_claims(said, heard, choices)
    upcoming: dict[int, list[int]] = {segment: [len(words)] for segment, words in said.items()}
    for claim in claims.values():  # The last claim comes first.
        upcoming[claim.segment].append(claim.first)
    used: dict[int, int] = defaultdict(int)
    for number, words in heard.items():
        if number in claims:
            found[number] = segment = claims[number].segment
            used[segment] = claims[number].after
            upcoming[segment].pop()
        # A misheard word goes where a word of the reference is left over at that point.
        elif open_ := [each for each in choices[number] if used[each] < upcoming[each][-1]]:
            found[number] = found[number] if found[number] in open_ else open_[0]
            used[found[number]] += len(words)
    return found


def _choices(segments: Sequence[Segment], pieces: Sequence[Segment], reaches: Sequence[_Span]) -> Iterator[list[int]]:
    spans = [*map(_span, segments)]
    active: list[int] = []
    begun = 0
    for piece, (low, high) in zip(pieces, reaches, strict=True):
        while begun < len(spans) and spans[begun][0] <= high:
            active.append(begun)
            begun += 1
        active = [each for each in active if spans[each][1] > min(low, _start(piece))][-4 * MOST_AT_ONCE :]
        yield [each for each in active if spans[each][0] <= high and spans[each][1] > low][-MOST_AT_ONCE:]


def _best_claims(
    said: dict[int, list[str]], heard: dict[int, list[str]], choices: list[list[int]]
) -> dict[int, _Claim]:
    """A beam search for the sharing that matches most words, with each segment's words in their order."""
    last_piece = {segment: number for number in heard for segment in choices[number]}
    beam: dict[_Positions, tuple[int, _Claim | None]] = {(): (0, None)}
    for number, words in heard.items():
        grown: dict[_Positions, tuple[int, _Claim | None]] = {}
        for positions, (score, earlier) in beam.items():
            used = dict(positions)
            ways, is_next = [], False
            for segment in choices[number]:
                count, first, after = _shared_words(said[segment], used.get(segment, 0), words)
                if count:
                    claim = _Claim(number, segment, first, after, earlier)
                    ways.append(({**used, segment: after}, score + count, claim))
                    is_next = is_next or after - used.get(segment, 0) == count == len(words)
            # Nothing is gained by passing over the very next words of a segment.
            for way, total, trail in ways if is_next else [*ways, (used, score, earlier)]:
                key = tuple(sorted(each for each in way.items() if last_piece[each[0]] > number))
                if key not in grown or grown[key][0] < total:
                    grown[key] = total, trail
        ranked = sorted(grown.items(), key=lambda each: (-each[1][0], sum(used for _, used in each[0])))
        beam = dict(ranked[:BEAM_WIDTH])
    claims, last = {}, next(iter(beam.values()))[1]
    while last:
        claims[last.piece], last = last, last.earlier
    return claims


def _shared_words(said: list[str], used: int, words: list[str]) -> tuple[int, int, int]:
    """How many of the words are in the next stretch of `said`, in order, and where they begin and end there."""
    ahead = said[used : used + 2 * len(words) + 50]
    if len(words) == 1:
        return (1, at := used + ahead.index(words[0]), at + 1) if words[0] in ahead else (0, 0, 0)
    from rapidfuzz.distance import LCSseq

    if not (count := LCSseq.similarity(words, ahead)):
        return 0, 0, 0
    length = bisect_left(range(len(ahead)), count, key=lambda length: LCSseq.similarity(words, ahead[:length]))
    return count, used + max(0, length - len(words)), used + length


def _words(text: Readings) -> list[str]:
    """Roughly normalized, since the language is not known here. Every alternative's words are among them."""
    if isinstance(text, TextWithChoices):
        text = text.parts
    if isinstance(text, str):
        return _word_pattern().findall(text.casefold())
    return [word for part in text for word in _words(part)]


@cache
def _word_pattern() -> regex.Pattern[str]:
    import regex

    return regex.compile(rf"[{UNSPACED}]|[^\s\p{{P}}{UNSPACED}]+")


def _timed_words(segment: Segment) -> list[Segment]:
    """Its words, with its time shared out evenly."""
    words = [segment.text] if isinstance(segment.text, TextWithChoices) else segment.text.split()
    start, end = _span(segment)
    step = (end - start) / max(len(words), 1)
    return [Segment(word, *segment[1:3], start + n * step, start + (n + 1) * step) for n, word in enumerate(words)]


def _is_timed(segments: Sequence[Segment]) -> bool:
    has_times = bool(segments) and all(each.start is not None for each in segments)
    return has_times and all(_start(first) <= _start(second) for first, second in pairwise(segments))


def _start(segment: Segment) -> float:
    return segment.start or 0.0


def _span(segment: Segment) -> _Span:
    return _start(segment), _start(segment) if segment.end is None else segment.end


def _middle(segment: Segment) -> _Span:
    middle = round(sum(_span(segment)) / 2, 6)
    return middle, middle
