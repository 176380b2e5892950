"""Pairs in batches of about equal work, which is how they travel to other processes."""

import pickle
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain, islice, repeat
from typing import IO, NamedTuple

from polywer.pair import Pair, Segment

CHUNK_CHARACTERS = 100_000
MOST_IN_MEMORY = 200
"""How many chunks are kept in memory when all must be read ahead. The rest wait in a temporary file."""


class Chunk(NamedTuple):
    """The fields of some pairs, column by column, which pickles several times as fast."""

    ids: Sequence[str]
    references: Sequence[str]
    hypotheses: Sequence[str]
    languages: Sequence[str | None]
    columns: Sequence[Mapping[str, str] | None]
    other_references: Sequence[tuple[str, ...]]
    reference_segments: Sequence[tuple[Segment, ...]]
    hypothesis_segments: Sequence[tuple[Segment, ...]]
    recordings: Sequence[str | None]

    @staticmethod
    def of(pairs: Iterable[Pair]) -> Chunk:
        return Chunk(*zip(*pairs, strict=True))

    def pairs(self) -> list[Pair]:
        return list(map(Pair, *self, strict=True))


def chunks_of(pairs: Iterable[Pair], whole_recordings: bool = False) -> Iterator[Chunk]:
    """Of about equal work, be the utterances words or hours. Speakers are matched within `whole_recordings`."""
    chunk, size = [], 0
    for pair, may_end in _with_ends(iter(pairs)) if whole_recordings else zip(pairs, repeat(True)):
        chunk.append(pair)
        size += (len(pair[1]) + len(pair[2])) * (1 if pair[1].isascii() else 3) + 40  # Other scripts take longer.
        if size > CHUNK_CHARACTERS and may_end:
            yield Chunk.of(chunk)
            chunk, size = [], 0
    if chunk:
        yield Chunk.of(chunk)


def _with_ends(pairs: Iterator[Pair]) -> Iterator[tuple[Pair, bool]]:
    """Each pair, and whether every recording that has begun is over with it."""
    for pair in pairs:
        if pair.recording is None:
            yield pair, True
            continue
        rest = [pair, *pairs]  # Recordings may take turns, so only the whole input tells where each one ends.
        ends = {each.recording: at for at, each in enumerate(rest) if each.recording is not None}
        end = 0
        for at, each in enumerate(rest):
            end = max(end, at if each.recording is None else ends[each.recording])
            yield each, end == at


class Stored(NamedTuple):
    """Chunks that can be gone through several times."""

    held: list[Chunk]
    file: IO[bytes] | None = None

    def chunks(self) -> Iterator[Chunk]:
        yield from self.held
        if self.file:
            self.file.seek(0)
            yield from iter(lambda: pickle.load(self.file), None)  # type: ignore[arg-type]


@contextmanager
def stored(chunks: Iterator[Chunk]) -> Iterator[Stored]:
    held = list(islice(chunks, MOST_IN_MEMORY))
    if len(held) < MOST_IN_MEMORY:
        yield Stored(held)
        return
    from tempfile import TemporaryFile

    with TemporaryFile() as file:
        for chunk in chain(chunks, [None]):
            pickle.dump(chunk, file)
        yield Stored(held, file)
