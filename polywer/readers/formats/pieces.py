"""Giving a reply's text the speakers and times of its words, and putting its channels in spoken order.

The text is what a vendor means to be read. Its list of words may lack punctuation, spell numbers otherwise or hold
parts of words, so that list only says where the text is cut.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import accumulate
from operator import attrgetter
from typing import TYPE_CHECKING

from lang_rules import UNSPACED
from polywer.pair import Segment
from polywer.readers.formats.times import in_seconds

if TYPE_CHECKING:
    import regex

PAUSE = 0.5
"""Seconds of silence that end a phrase."""
MOST_DIFFERENCES = 10_000
"""In characters. Pieces that differ more from the text, or in over half of it, are not of that text."""
_CHANNEL = attrgetter("channel")


class AudioEvent(Segment):
    """A piece that is not speech, such as `(laughter)`."""

    __slots__ = ()


def spoken_segments(texts: list[Segment], pieces: list[Segment], brings_spaces: bool) -> list[Segment]:
    """`texts` are the parts of the transcript, if the reply has it whole, and `pieces` its words or phrases."""
    texts = _with_starts(texts)
    parts, words = _by_channel(texts), _by_channel(pieces)
    if not texts:
        channels = [_cut(_joined(each, brings_spaces), each) for each in words.values()]
    elif len(parts) > 1 and words.keys() <= parts.keys():
        channels = [_cut_parts(each, words.get(channel, [])) for channel, each in parts.items()]
    else:
        channels = [_cut_parts(texts, pieces)]
    segments = in_seconds([segment for channel in channels for segment in channel if segment.text.strip()])
    return in_spoken_order(_with_channels_as_speakers(segments))


def _by_channel(
    segments: list[Segment], key: Callable[[Segment], str | None] = _CHANNEL
) -> dict[str | None, list[Segment]]:
    channels = defaultdict(list)
    for segment in segments:
        channels[key(segment)].append(segment)
    return channels


def _cut_parts(texts: list[Segment], pieces: list[Segment]) -> list[Segment]:
    return (pieces and _cut(" ".join(each.text.strip() for each in texts), pieces)) or texts


def _with_starts(texts: list[Segment]) -> list[Segment]:
    """Google says only where each part ends, so each is taken to start where the one before it has ended."""
    if not all(each.start is None and each.end for each in texts):
        return texts
    ends = sorted({0.0, *(each.end or 0 for each in texts)})
    return [each._replace(start=ends[bisect_left(ends, each.end or 0) - 1]) for each in texts]


def _joined(pieces: list[Segment], brings_spaces: bool) -> str:
    if brings_spaces:
        return "".join(piece.text for piece in pieces)
    parts: list[str] = []
    for text in filter(None, (piece.text.strip() for piece in pieces)):
        is_attached = not parts or parts[-1] in "¿¡(“" or text in ",.?!:;…)”%、。，？！،؟।"
        parts += [text] if is_attached or (_is_unspaced(parts[-1][-1]) and _is_unspaced(text[0])) else [" ", text]
    return "".join(parts)


def _cut(text: str, pieces: list[Segment]) -> list[Segment]:
    """The text in segments that join up to it again, but for its audio events. Empty if the pieces do not fit."""
    pieces = [piece for piece in pieces if piece.text.strip()]
    cuts: list[tuple[int, Segment]] = []
    for (place, is_found), piece in zip(_places(text, pieces), pieces, strict=False):
        if type(piece) is AudioEvent and not is_found:
            continue
        if not cuts:
            is_event = type(piece) is AudioEvent
            cuts += [(0, Segment(*piece)), (place, piece)] if is_event else [(0, piece)]
        elif (start := _cut_before(text, place, piece, *cuts[-1])) is not None:
            cuts.append((start, piece))
        elif piece.end is not None:
            cuts[-1] = cuts[-1][0], cuts[-1][1]._replace(end=piece.end)
    segments: list[Segment] = []
    for (start, piece), end in zip(cuts, [*(start for start, _ in cuts[1:]), len(text)], strict=False):
        words = text[start:end].strip()
        if type(piece) is AudioEvent:
            words = words[len(piece.text.strip()) :].strip()
        if piece.start is None and segments:  # WhisperX cannot time digits, and punctuation has no time.
            piece = piece._replace(start=segments[-1].end, end=piece.end or segments[-1].end)
        elif piece.start is None:
            piece = piece._replace(start=next((each.start for each in pieces if each.start is not None), None))
        segments.append(Segment(words, *piece[1:]))
    return segments


def _cut_before(text: str, place: int, piece: Segment, last_cut: int, last: Segment) -> int | None:
    """Where the piece's own segment starts. None if it goes on with the word before it."""
    if place <= last_cut or place >= len(text):
        return None
    if AudioEvent in (type(piece), type(last)) or text[place - 1].isspace():
        return place
    if _is_unspaced(text[place]):
        has_paused = piece.start is not None and last.end is not None and piece.start - last.end >= PAUSE
        is_new_phrase = has_paused and (text[place - 1] in "。、，？！" or piece.channel is not None)
        return place if is_new_phrase or piece[1:3] != last[1:3] else None
    space = text.rfind(" ", max(last_cut, place - 50), place)
    return space + 1 if space >= 0 else None


def _places(text: str, pieces: list[Segment]) -> Iterator[tuple[int, bool]]:
    """Where each piece starts in the text, and whether it stands there as it is."""
    from rapidfuzz.distance import Levenshtein

    letters = [at for at, letter in enumerate(text) if not letter.isspace()]
    squeezed = [_squeezed(piece.text) for piece in pieces]
    ours, theirs = "".join(squeezed), _squeezed(text)
    most = min(MOST_DIFFERENCES, max(len(ours), len(theirs)) // 2)
    if not ours or Levenshtein.distance(ours, theirs, score_cutoff=most, score_hint=31) > most:
        return
    blocks = Levenshtein.opcodes(ours, theirs, score_hint=31).as_list()
    ends = [block[2] for block in blocks]
    for piece, offset in zip(pieces, accumulate(map(len, squeezed), initial=0), strict=False):
        _, start, _, its_start, its_end = blocks[bisect_right(ends, offset)]
        found = min(its_start + offset - start, its_end)
        place = letters[found] if found < len(letters) else len(text)
        yield place, text.startswith(piece.text.strip(), place)


def _squeezed(text: str) -> str:
    """Without spaces and in lower case, with one character for each of the others."""
    return "".join(text.replace("İ", "i").lower().split())


def _with_channels_as_speakers(segments: list[Segment]) -> list[Segment]:
    """Each channel of a call has its own speaker, or numbers its speakers by itself."""
    voices = {segment[1:3] for segment in segments}
    if len({channel for _, channel in voices}) < 2 or len({speaker for speaker, _ in voices} - {None}) == len(voices):
        return segments
    return [x._replace(speaker=" ".join(filter(None, [f"channel {x.channel}", x.speaker]))) for x in segments]


def in_spoken_order(segments: list[Segment], stream: Callable[[Segment], str | None] = _CHANNEL) -> list[Segment]:
    """Whole phrases by their starts, since a reference does not interleave two people word by word."""
    channels = _by_channel(segments, stream)
    if len(channels) < 2 or any(segment.start is None for segment in segments):
        return segments
    spans = sorted((segment.start or 0, segment.end or segment.start or 0) for segment in segments)
    phrases: list[list[Segment]] = []
    for channel in channels.values():
        for at, segment in enumerate(channel):
            if at == 0 or _ends_phrase(channel[at - 1], segment.start or 0, spans):
                phrases.append([])
            phrases[-1].append(segment)
    return [segment for phrase in sorted(phrases, key=lambda phrase: phrase[0].start or 0) for segment in phrase]


def _ends_phrase(segment: Segment, next_start: float, spans: Sequence[tuple[float, float]]) -> bool:
    end = segment.end or segment.start or 0
    at = bisect_left(spans, (end, end))
    is_answered = at < len(spans) and spans[at][0] < next_start and sum(spans[at]) / 2 < next_start - PAUSE / 10
    return is_answered or next_start - end >= PAUSE or segment.text[-1] in ".?!。？！" or " " in segment.text


def _is_unspaced(character: str) -> bool:
    return not character.isascii() and (character in "。、，？！" or bool(_unspaced().match(character)))


@cache
def _unspaced() -> regex.Pattern[str]:
    import regex

    return regex.compile(f"[{UNSPACED}]")
