"""An utterance's alignment in its original spelling."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import chain, groupby, repeat, zip_longest
from typing import Literal, NamedTuple

import regex

from lang_rules import COUNTED_BY_CHARACTER, BasicNormalizer, Cache, Normalizer
from polywer.align.alignment import Alignment
from polywer.align.levenshtein import Edit, Range, blocks
from polywer.align.sides import PlacedUnits
from polywer.analysis.hallucination import hallucination

type Status = Literal["equal", "replace", "delete", "insert", "forgiven"]
ERRORS = frozenset({"replace", "delete", "insert"})
LETTERS = "letters"
"""The kind of what no listed rule forgave, but the folding of a language's letters."""
SAME_SOUND = "sound"
"""The kind of an error that sounds like the reference. Only the metric `sound` looks for those."""
_SPACED_WORD = rf"[[\p{{L}}\p{{M}}\p{{N}}]--[[{COUNTED_BY_CHARACTER}]--\p{{Inherited}}]]+"
_WORDS = regex.compile(rf"{_SPACED_WORD}|\s+|\X", regex.V1)
_CHARACTERS = regex.compile(r"\s+|\X")
_CHUNKS = re.compile(r"\S+\s*|\s+")
"""Words with their punctuation and the space after them. They recur, so their columns are remembered."""
_LONGEST_CHUNK = 30
_LETTERS = re.compile(r"\w")


class Stretch(NamedTuple):
    """A piece of both texts. Spaces and punctuation are in the `equal` ones, whose sides may so differ."""

    status: Status
    reference: str
    hypothesis: str
    kind: str = ""
    """The kind of rule that forgave it or, for an error, `SAME_SOUND`."""

    def to_dict(self) -> dict[str, str]:
        return {name: text for name, text in self._asdict().items() if text or name != "kind"}


class Turn(NamedTuple):
    """Stretches in a row that have one speaker on each side. A name is empty where that side gives none."""

    start: int
    """The position of its first stretch. It lasts until the next turn starts."""
    reference: str
    hypothesis: str
    wrong_speaker: bool
    """Whether the hypothesis gives the words to another speaker than the one who stands for the reference's."""


class Review(NamedTuple):
    """The `reference` of all stretches, joined, is the original reference; likewise the `hypothesis`.

    Under the `whisper` profile they are the scored texts. A stretch never cuts a number or parts a letter from its
    marks, so it may hold several errors, and hits beside them.
    """

    stretches: tuple[Stretch, ...]
    hallucination: str = ""
    """Empty, or in a few words why the hypothesis looks made up."""
    turns: tuple[Turn, ...] = ()
    """Empty where neither side names its speakers."""

    @property
    def has_marks(self) -> bool:
        return any(each.status != "equal" for each in self.stretches) or any(turn.wrong_speaker for turn in self.turns)

    @property
    def reference(self) -> str:
        return "".join(stretch.reference for stretch in self.stretches)

    @property
    def hypothesis(self) -> str:
        return "".join(stretch.hypothesis for stretch in self.stretches)


def review(alignment: Alignment) -> Review:
    source = alignment.normalized[0].source
    if alignment.normalizer.has_readings and not alignment.edits and source == alignment.normalized[1].source:
        return Review((Stretch("equal", str(source), str(source)),) if source else ())
    sides, are_alike = alignment.placed_units, _likeness(alignment.normalizer)
    clusters = _clusters(_placed_columns(alignment.edits, *sides, are_alike), *sides)
    return Review(_joined(_stretches(clusters, *sides, are_alike)), hallucination(*alignment.units))


type Likeness = Callable[[str, str], bool]


@lru_cache(maxsize=256)
def _likeness(normalizer: Normalizer) -> Likeness:
    """Whether two texts differ at most in case, punctuation and spaces, which is not worth a mark."""
    plain = BasicNormalizer(normalizer.language, "word" if normalizer.split is str.split else "char").plain_units()
    return lambda said, heard: said == heard or plain(said) == plain(heard)


_ERROR, _HIT, _ALIKE = 2, 1, 0
"""What a cluster holds: an error, hits that may be written differently, or hits that are known to be alike."""
type Cluster = tuple[int, Range | None, Range | None]
"""What it holds, and its place on each side that has units in it."""


def _placed_columns(edits: list[Edit], mine: PlacedUnits, theirs: PlacedUnits, are_alike: Likeness) -> list[Cluster]:
    """The columns of the alignment. For speed, a run of hits with nothing to mark is one."""
    columns: list[Cluster] = []
    i = j = 0
    for action, i_end, j_end in [*edits, ("end", len(mine.places), len(theirs.places))]:
        if i < i_end:
            here, there = mine.apart(i, i_end), theirs.apart(j, j_end)
            if here and there and are_alike(mine.text[here[0] : here[1]], theirs.text[there[0] : there[1]]):
                columns.append((_ALIKE, here, there))
            else:
                columns += zip(repeat(_HIT), mine.places[i:i_end], theirs.places[j:j_end])
        if action != "end":
            i, j = i_end + (action != "insert"), j_end + (action != "delete")
            columns.append(
                (_ERROR, mine.places[i_end] if i > i_end else None, theirs.places[j_end] if j > j_end else None)
            )
    return columns


def _clusters(columns: list[Cluster], mine: PlacedUnits, theirs: PlacedUnits) -> list[Cluster]:
    """The columns, joined wherever either text cannot be cut between them."""
    ends = mine.clinging, theirs.clinging
    clusters: list[Cluster] = []
    i = j = 0
    for held, here, there in columns:
        joins_here, joins_there = here is not None and here[0] < i, there is not None and there[0] < j
        while clusters and (joins_here or joins_there):
            held_before, left, right = clusters.pop()
            held, here, there = max(held, held_before, _HIT), _hull(left, here), _hull(right, there)
            joins_here, joins_there = joins_here and not left, joins_there and not right
        if here:
            i = max(i, ends[0].get(here[1], here[1]))
            here = here[0], i
        if there:
            j = max(j, ends[1].get(there[1], there[1]))
            there = there[0], j
        clusters.append((held, here, there))
    return clusters


def _hull(first: Range | None, second: Range | None) -> Range | None:
    return (first[0], max(first[1], second[1])) if first and second else first or second


def _stretches(clusters: list[Cluster], mine: PlacedUnits, theirs: PlacedUnits, are_alike: Likeness) -> list[Stretch]:
    reference, hypothesis = mine.text, theirs.text
    marked: list[tuple[int, int, int, int, Status, str]] = []

    def mark_if_forgiven(a: int, b: int, c: int, d: int) -> None:
        if not are_alike(reference[a:b], hypothesis[c:d]):
            kinds = [kind for _, kind in (*theirs.marks_in(c, d), *mine.marks_in(a, b))] or [LETTERS]
            # A number takes in the rules of its words: `15 mg` against `fifteen milligrammes`.
            marked.append((a, b, c, d, "forgiven", "number" if "number" in kinds else kinds[0]))

    i = j = 0
    for held, here, there in [*clusters, (_ALIKE, (len(reference),) * 2, (len(hypothesis),) * 2)]:
        (a, b), (c, d) = here or (i, i), there or (j, j)
        if reference[i:a] != hypothesis[j:c]:
            silent = *mine.wording_in(i, a), *theirs.wording_in(j, c)
            if silent != (a, a, c, c):
                mark_if_forgiven(*silent)
        if held == _ERROR:
            marked.append((a, b, c, d, "replace" if here and there else "delete" if here else "insert", ""))
        elif held == _HIT and reference[a:b] != hypothesis[c:d]:
            mark_if_forgiven(a, b, c, d)
        i, j = b, d

    stretches = []
    i = j = 0
    for a, b, c, d, status, kind in marked:
        if i < a or j < c:
            stretches.append(Stretch("equal", reference[i:a], hypothesis[j:c]))
        stretches.append(Stretch(status, reference[a:b], hypothesis[c:d], kind))
        i, j = b, d
    if reference[i:] or hypothesis[j:]:
        stretches.append(Stretch("equal", reference[i:], hypothesis[j:]))
    return stretches


def _joined(stretches: list[Stretch]) -> tuple[Stretch, ...]:
    """Neighbours of one sort that not even a space parts become one."""
    groups: list[list[Stretch]] = []
    sort = None
    for stretch in stretches:
        sort_before, sort = sort, stretch.status in ERRORS or (stretch.status, stretch.kind)
        if sort == sort_before:
            groups[-1].append(stretch)
        else:
            groups.append([stretch])
    return tuple([_as_one(group) if len(group) > 1 else group[0] for group in groups])


def _as_one(stretches: list[Stretch]) -> Stretch:
    statuses, said, heard, kinds = zip(*stretches, strict=True)
    return Stretch(statuses[0] if len(set(statuses)) == 1 else "replace", "".join(said), "".join(heard), kinds[0])


def columns_of(stretches: Iterable[Stretch]) -> list[Stretch]:
    """The stretches cut so finely that both texts can be wrapped, or parted into words, at the same places.

    Each `equal` one becomes its words or characters, its spaces and its punctuation.
    """
    columns: list[Stretch] = []
    for stretch in stretches:
        if stretch.status != "equal":
            columns.append(stretch)
            continue
        mine, theirs = _CHUNKS.findall(stretch.reference), _CHUNKS.findall(stretch.hypothesis)
        if len(mine) == len(theirs) and all(
            found := list(map(_PAIRED_CHUNKS.__getitem__, zip(mine, theirs, strict=True)))
        ):
            columns += chain.from_iterable(found)
        else:
            columns += _paired(stretch.reference, stretch.hypothesis, _WORDS)
    return columns


def _paired_chunks(chunks: tuple[str, str]) -> list[Stretch]:
    """Nothing where the two hold different words, so that they are paired in their context."""
    mine, theirs = (_LETTERS.findall(chunk.lower()) for chunk in chunks)
    return list(_paired(*chunks, _WORDS)) if mine == theirs and max(map(len, chunks)) <= _LONGEST_CHUNK else []


_PAIRED_CHUNKS = Cache(_paired_chunks)


def _paired(reference: str, hypothesis: str, parts: regex.Pattern[str]) -> Iterator[Stretch]:
    """Where words do not pair up, as when spaces do not count, their characters do."""
    mine, theirs = parts.findall(reference), parts.findall(hypothesis)
    keys = list(map(_key, mine)), list(map(_key, theirs))
    found = blocks(*keys) if keys[0] != keys[1] else [("equal", 0, len(mine), 0, len(theirs))]
    for is_same, group in groupby(found, key=lambda block: block[0] == "equal"):
        run = list(group)
        said, heard = mine[run[0][1] : run[-1][2]], theirs[run[0][3] : run[-1][4]]
        if is_same or parts is _CHARACTERS or not (said and heard):
            yield from (Stretch("equal", *both) for both in zip_longest(said, heard, fillvalue=""))
        else:
            yield from _paired("".join(said), "".join(heard), _CHARACTERS)


def _key(part: str) -> str:
    return " " if part.isspace() else part.lower()
