"""The cues of subtitles in spoken order, with what is shown several times kept once.

A line that was said twice, or that a recognizer wrote twice, looks much like one that is shown twice. So a repeat is
dropped only on evidence of how it is displayed.
"""

from collections.abc import Callable, Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

A_MOMENT = 0.1
"""Seconds. No cue that is to be read is shorter, and cues that are closer follow each other directly."""


class Cue(NamedTuple):
    start: float | None
    end: float | None
    lines: list[tuple[int, str]]
    """Each with its number in the file, and with its markup."""
    speaker: str | None = None


def said_once(cues: list[Cue], plain: Callable[[str], str], marks: Callable[[str], tuple[int, ...]]) -> list[Cue]:
    """`plain` takes the markup out of a line, and `marks` tells where in a text it stands."""
    cues = _in_time_order(cues)
    shown = [[text for _, line in cue.lines if (text := " ".join(plain(line).split()))] for cue in cues]
    if _are_rolling(cues, shown):
        return list(_unrolled(cues, shown, plain))
    texts = [" ".join(lines) for lines in shown]
    grows = [
        bool(text) and later.startswith(text + " ") and _follows(*cues[at : at + 2])
        for at, (text, later) in enumerate(pairwise(texts))
    ]
    if sum(grows) > max(2, len(cues) / 2):  # Live captions show a line again with each word that is added.
        return [cue for cue, is_partial in zip(cues, [*grows, False], strict=True) if not is_partial]
    runs = groupby(zip(cues, texts, strict=True), key=lambda each: each[1])
    return [cue for _, run in runs for cue in _without_highlights([cue for cue, _ in run], marks)]


def _in_time_order(cues: list[Cue]) -> list[Cue]:
    ordered = sorted(cues, key=lambda cue: cue.start or 0)
    restarts = [at for at, (cue, later) in enumerate(pairwise(cues), 1) if (later.start or 0) < (cue.start or 0)]
    if not restarts or any(cue.speaker or "<v" in line for cue in cues for _, line in cue.lines):
        return ordered
    # Files that were joined each count from zero, so that sorting would shuffle them into each other.
    new_overlaps = _overlaps(ordered) - _overlaps(cues) + len(restarts)
    is_joined = 2 * len(restarts) < len(cues) and new_overlaps >= max(2, min(restarts[0], len(cues) - restarts[0]) / 2)
    return [cue._replace(start=None, end=None) for cue in cues] if is_joined else ordered


def _overlaps(cues: list[Cue]) -> int:
    return sum((later.start or 0) < (cue.end or 0) - A_MOMENT for cue, later in pairwise(cues))


def _are_rolling(cues: list[Cue], shown: list[list[str]]) -> bool:
    """Whether most cues of several lines begin with the last line of the cue before, and add another."""
    rolls = [0 < _carried(before, lines) < len(lines) for before, lines in pairwise(shown) if len(set(lines)) > 1]
    # YouTube shows each finished line alone for a hundredth of a second.
    flashes = sum(
        bool(lines) and lines == before[-1:] and _is_flash(cue) and not _is_flash(earlier)
        for (earlier, before), (cue, lines) in pairwise(zip(cues, shown, strict=True))
    )
    if _have_timed_words(cues[:9]) and (flashes or (any(rolls) and any(map(_is_flash, cues)))):
        return True
    return 2 * sum(rolls) > len(rolls) and sum(rolls) + flashes > 1


def _have_timed_words(cues: list[Cue]) -> bool:
    return any("><c>" in line for cue in cues for _, line in cue.lines)


def _unrolled(cues: list[Cue], shown: list[list[str]], plain: Callable[[str], str]) -> Iterator[Cue]:
    for at, (cue, lines) in enumerate(zip(cues, shown, strict=True)):
        written = [line for line in cue.lines if plain(line[1])]
        # The last of several lines is new even if it equals the one above it. So is a line with times for its words.
        has_new = not _is_flash(cue) and (len(lines) > 1 or any("><c>" in line for _, line in written))
        is_carried = at > 0 and (len(lines) > 1 or _follows(cues[at - 1], cue))
        carried = _carried(shown[at - 1], lines[: len(lines) - has_new]) if is_carried else 0
        # Where the layout shows that a line is carried over, it is so even if one of its copies was edited.
        is_old = _is_flash(cue) or (len(lines) > 1 and "><c>" in written[-1][1])
        if at > 0 and not carried and is_old and lines and shown[at - 1] and "><c>" not in written[0][1]:
            carried = int(_are_alike(shown[at - 1][-1], lines[0]))
        yield cue._replace(lines=written[carried:])


def _are_alike(line: str, other: str) -> bool:
    from rapidfuzz.fuzz import ratio

    return ratio(line, other) > 60


def _carried(before: list[str], lines: list[str]) -> int:
    """How many of the first lines were the last ones before. No caption shows more than four."""
    return next((count for count in range(min(len(lines), 4), 0, -1) if before[-count:] == lines[:count]), 0)


def _without_highlights(run: list[Cue], marks: Callable[[str], tuple[int, ...]]) -> Iterator[Cue]:
    """Cues of one text are one line for as long as a highlight moves forward through them."""
    places = [marks(" ".join(line for _, line in cue.lines)) for cue in run] if len(run) > 1 else []
    marked = [at for at, place in enumerate(places) if place]
    # A cue without a highlight fills a pause between two words.
    repeats = {
        at for first, second in pairwise(marked) if places[second] > places[first] for at in range(first, second)
    }
    if marked and marked[0] == 1 and 1 in repeats:
        repeats.add(0)
    first = 0
    for at, cue in enumerate(run):
        if at not in repeats:
            yield run[first]._replace(end=cue.end)
            first = at + 1


def _follows(cue: Cue, later: Cue) -> bool:
    return (later.start or 0) - (cue.end or 0) < A_MOMENT


def _is_flash(cue: Cue) -> bool:
    return cue.start is not None and (cue.end or 0) - cue.start < A_MOMENT
