"""Structure that is left in the texts of rows: labels are read from them, and anything else stops the run."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice

from polywer.errors import InputError
from polywer.pair import Pair, Segment
from polywer.readers.formats import FORMATS
from polywer.readers.formats.lines import may_be_labelled
from polywer.readers.options import PairSide, ReadOptions
from polywer.readers.source import HEAD_LINES
from polywer.readers.transcript import SEGMENTS, TEXT, HalfPair, Shape, Transcript, join_segments

type _Spoken = tuple[str, tuple[Segment, ...]]
_SUSPECT_START = re.compile(
    r"\W{0,4}[0-9]|[\[({<]|[^:：=>(]{0,32}+[:：=>(]|.{1,32} [-–—] |b['\"]|\S{1,200}\.\w{3,4}\s|\w (?:[\w'] ){0,30}\|"
)
_SUSPECT_END = re.compile(r"[0-9]m?s?\W{0,3}$")
_SUSPECT_INSIDE = re.compile(r"[\t|\n]|[;,:][^\s0-9]|00:|->|(?i:speaker)")


def first_texts(transcript: Transcript) -> list[str]:
    """Those of its first utterances, or of the first segments of a document."""
    halves = transcript.peek(HEAD_LINES)
    if transcript.shape is Shape.DOCUMENT and halves and halves[0][SEGMENTS]:
        return [segment.text for segment in halves[0][SEGMENTS][: 10 * HEAD_LINES]]
    return [half[TEXT] for half in halves if half[TEXT]]


def read_labels_in_texts(transcript: Transcript, texts: Sequence[str], elsewhere: Sequence[str]) -> bool:
    """Whether its first `texts` are like `Speaker 1: words`. If so, such labels are from now on read as structure."""
    if transcript.shape not in (Shape.IDS, Shape.ORDER) or not (read := _label_reader(texts, elsewhere)):
        return False
    own_recording = _recording_of(texts, read, transcript.name)

    def relabelled(half: HalfPair) -> HalfPair:
        line, id, text, language, columns, segments, recording = half
        if text:
            text, segments = read(text, transcript.name)
        return line, id, text, language, columns, segments, recording or own_recording

    transcript.halves = map(relabelled, transcript.halves)
    return True


def checked_pairs(pairs: Iterator[Pair], name: str, options: ReadOptions) -> Iterator[Pair]:
    """The pairs of one table, after the same reading of labels and the same check as two files get."""
    head = list(islice(pairs, HEAD_LINES))
    said, heard = [pair.reference for pair in head], [pair.hypothesis for pair in head]
    read_said, read_heard = _label_reader(said, heard), _label_reader(heard, said)
    if read_said or read_heard:
        recording = _recording_of(said, read_said, name) if read_said else None

        def relabelled(pair: Pair) -> Pair:
            said, ours = read_said(pair.reference, name) if read_said else (pair.reference, pair.reference_segments)
            heard, theirs = read_heard(pair.hypothesis, name) if read_heard else (pair[2], pair.hypothesis_segments)
            return Pair(pair.id, said, heard, *pair[3:6], ours, theirs, pair.recording or recording)

        head, pairs = [*map(relabelled, head)], map(relabelled, pairs)
        said, heard = [pair.reference for pair in head], [pair.hypothesis for pair in head]
    for side, ours, theirs in zip(PairSide, (said, heard), (heard, said), strict=True):
        if not options.column_of(side):
            check_is_speech(name, ours, theirs, side, "csv")
    return chain(head, pairs)


def check_is_speech(name: str, ours: Sequence[str], theirs: Sequence[str], side: PairSide, format: str) -> None:
    some = ours[:24]  # A quick look at these spares plain speech the rest.
    suspects = (_SUSPECT_START.match(x) or _SUSPECT_END.search(x[-6:]) or _SUSPECT_INSIDE.search(x[:300]) for x in some)
    if 3 * sum(map(bool, suspects)) < max(len(some), 1):
        return
    from polywer.readers.pairing.net import stray_structure

    if not (found := stray_structure(ours, theirs)):
        return
    what, line = found
    ways = ["Take that out"]
    if format in ("lines", "kaldi") and re.search(r"\t|\|", line):
        ways.append(f"give the number of the column with the words with {side.value}-column")
    as_speech = (
        f"name its column with {side.value}-column"
        if FORMATS[format].has_columns
        else f"give {side.value}-format {format}"
    )
    raise InputError(
        f"{name}: most lines of the {side.name.lower()} {what}, as the other side's do not: {line!r:.150}. That "
        f"would be scored as words. {', or '.join(ways)}. If it is all speech, {as_speech}."
    )


def has_labels(texts: Sequence[str], elsewhere: Sequence[str]) -> bool:
    return _label_reader(texts, elsewhere) is not None


def _label_reader(texts: Sequence[str], elsewhere: Sequence[str]) -> Callable[[str, str], _Spoken] | None:
    if 2 * sum(may_be_labelled([text]) for text in texts[:24]) <= len(texts[:24]):
        return None
    firsts = [text[:200].partition("\n")[0] for text in texts if text]
    from polywer.readers.formats.labels import labelled_lines
    from polywer.readers.formats.turns import are_turns, segments_in

    lines = [line for text in texts for line in text.split("\n", 50)[:50]]
    starts = labelled_lines(firsts, is_sure=True) or []
    is_each_labelled = 2 * sum(each.speaker is not None or each.start is not None for each in starts) > len(firsts)
    if not (is_each_labelled and (are_turns(lines, elsewhere) or are_turns(texts[0].split("\n"), elsewhere))):
        return None
    return lambda text, place: join_segments(segments_in(place, text.split("\n"), is_sure=True), place)


def _recording_of(texts: Sequence[str], read: Callable[[str, str], _Spoken], name: str) -> str | None:
    """Rows of one turn each are the turns of one conversation. A row of several turns is one by itself."""
    return name if all(len(read(text, name)[1]) < 2 for text in texts) else None
