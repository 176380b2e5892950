"""What can be settled only once both sides of a pair are known: ignored time, overlapping speech and fragments."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator

from lang_rules import InOrder, OneOf, Readings, TextWithChoices
from polywer.pair import Pair, Segment
from polywer.readers.transcript import join_segments

MOST_COMPLETIONS = 30
"""How many words of the hypothesis one fragment may stand for."""
_FRAGMENT = r"(?<!\S)(\w\S*(?<!-)-|-[^\W\d]\S*)(?!\S)"


def settled(pair: Pair, is_nist: bool) -> Pair:
    said, heard, ours, theirs = pair.reference, pair.hypothesis, pair.reference_segments, pair.hypothesis_segments
    if len(ours) > 1 and theirs:
        from polywer.readers.pairing.overlaps import settle_times

        heard, theirs = join_segments(settle_times(ours, theirs), pair.id)
    if is_nist and any("-" in text for text in _strings(said)):
        complete = _completer(heard)
        said, ours = complete(said), tuple(segment._replace(text=complete(segment.text)) for segment in ours)
    return Pair(pair.id, said, heard, *pair[3:6], _spoken(ours), _spoken(theirs), pair.recording)


def _spoken(segments: tuple[Segment, ...]) -> tuple[Segment, ...]:
    return tuple(segment for segment in segments if segment.text.strip() or isinstance(segment.text, TextWithChoices))


def _strings(text: Readings) -> Iterator[str]:
    if isinstance(text, TextWithChoices):
        text = text.parts
    if isinstance(text, str):
        yield text
    else:
        for part in text:
            yield from _strings(part)


def _completer(heard: str) -> Callable[[str], str]:
    """Lets `kett-` and `-tle` be read as any word of the hypothesis that begins or ends so, as `sclite -F` does."""
    words = {word.lower(): word for word in heard.split()}
    forwards, backwards = sorted(words), sorted(word[::-1] for word in words)

    def choices(fragment: str) -> Readings:
        step = 1 if fragment.endswith("-") else -1
        known, start = forwards if step == 1 else backwards, fragment.lower()[::step][:-1]
        found = known[bisect_left(known, start) : bisect_right(known, start + "\U0010ffff")][:MOST_COMPLETIONS]
        whole = [words[word[::step]] for word in found if words[word[::step]] != fragment]
        return OneOf([fragment, *whole]) if whole else fragment

    def completed(text: Readings) -> Readings:
        if not isinstance(text, str):
            return type(text)(map(completed, text))
        parts = [choices(part) if place % 2 else part for place, part in enumerate(re.split(_FRAGMENT, text))]
        return text if all(isinstance(part, str) for part in parts) else InOrder(filter(None, parts))

    def complete(text: str) -> str:
        parts = completed(text.parts if isinstance(text, TextWithChoices) else text)
        return parts if isinstance(parts, str) else TextWithChoices(InOrder(parts))

    return complete
