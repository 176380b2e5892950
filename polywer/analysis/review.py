"""An utterance's alignment in its original spelling."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby, zip_longest
from typing import Literal, NamedTuple, TypeAlias

import regex

from lang_rules import CLINGING, COUNTED_BY_CHARACTER, BasicNormalizer, Normalizer
from polywer.align.alignment import Alignment
from polywer.align.levenshtein import Range, blocks
from polywer.align.sides import PlacedUnits
from polywer.analysis.hallucination import hallucination

Status: TypeAlias = Literal["equal", "replace", "delete", "insert", "forgiven"]
ERRORS = frozenset({"replace", "delete", "insert"})
LETTERS = "letters"
"""The kind of what no listed rule forgave, but the folding of a language's letters."""
_SPACED_WORD = rf"[[\p{{L}}\p{{M}}\p{{N}}]--[[{COUNTED_BY_CHARACTER}]--\p{{Inherited}}]]+"
_WORDS = regex.compile(rf"{_SPACED_WORD}|\s+|\X", regex.V1)
_CHARACTERS = regex.compile(r"\s+|\X")


class Stretch(NamedTuple):
    """A piece of both texts. Spaces and punctuation are in the `equal` ones, whose sides may so differ."""

    status: Status
    reference: str
    hypothesis: str
    kind: str = ""
    """The kind of rule that forgave it."""

    def to_dict(self) -> dict[str, str]:
        return {name: text for name, text in self._asdict().items() if text or name != "kind"}


class Review(NamedTuple):
    """The `reference` of all stretches, joined, is the original reference; likewise the `hypothesis`.

    Under the `whisper` profile they are the scored texts. A stretch never cuts a number or parts a letter from its
    marks, so it may hold several errors, and hits beside them.
    """

    stretches: tuple[Stretch, ...]
    hallucination: str = ""
    """Empty, or in a few words why the hypothesis looks made up."""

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
    sides = alignment.placed_units
    stretches = _stretches(_clusters(alignment, *sides), *sides, alignment.normalizer)
    return Review(_joined(stretches), hallucination(*alignment.units))


@lru_cache(maxsize=256)
def _basic(normalizer: Normalizer) -> Normalizer:
    return BasicNormalizer(normalizer.language, "word" if normalizer.split is str.split else "char")


Cluster: TypeAlias = tuple[bool, Range | None, Range | None]
"""Whether it has an error, and its place on each side that has units in it."""


def _clusters(alignment: Alignment, mine: PlacedUnits, theirs: PlacedUnits) -> list[Cluster]:
    """The columns of the alignment, joined wherever either text cannot be cut between them."""
    ends = [{found.start(): found.end() for found in CLINGING.finditer(side.text)} for side in (mine, theirs)]
    clusters: list[Cluster] = []
    i = j = 0
    for action, said, heard in alignment.unit_columns:
        is_error = action != "equal"
        here, there = None if said is None else mine.places[said], None if heard is None else theirs.places[heard]
        joins_here, joins_there = here is not None and here[0] < i, there is not None and there[0] < j
        while clusters and (joins_here or joins_there):
            was_error, left, right = clusters.pop()
            is_error, here, there = is_error or was_error, _hull(left, here), _hull(right, there)
            joins_here, joins_there = joins_here and not left, joins_there and not right
        if here:
            i = max(i, ends[0].get(here[1], here[1]))
            here = here[0], i
        if there:
            j = max(j, ends[1].get(there[1], there[1]))
            there = there[0], j
        clusters.append((is_error, here, there))
    return clusters


def _hull(first: Range | None, second: Range | None) -> Range | None:
    return (first[0], max(first[1], second[1])) if first and second else first or second


def _stretches(
    clusters: list[Cluster], mine: PlacedUnits, theirs: PlacedUnits, normalizer: Normalizer
) -> Iterator[Stretch]:
    reference, hypothesis = mine.text, theirs.text
    plain = _basic(normalizer).plain_units()

    def forgiven(here: Range, there: Range) -> Stretch | None:
        said, heard = reference[slice(*here)], hypothesis[slice(*there)]
        if plain(said) == plain(heard):
            return None
        kinds = [kind for _, kind in (*theirs.marks_in(*there), *mine.marks_in(*here))] or [LETTERS]
        # A number takes in the rules of its words: `15 mg` against `fifteen milligrammes`.
        return Stretch("forgiven", said, heard, "number" if "number" in kinds else kinds[0])

    def marked() -> Iterator[tuple[Range, Range, Stretch | None]]:
        i = j = 0
        for is_error, here, there in [*clusters, (False, (len(reference),) * 2, (len(hypothesis),) * 2)]:
            (a, b), (c, d) = here or (i, i), there or (j, j)
            if reference[i:a] != hypothesis[j:c]:
                silent = mine.wording_in(i, a), theirs.wording_in(j, c)
                if silent != ((a, a), (c, c)):
                    yield *silent, forgiven(*silent)
            if is_error:
                status: Status = "replace" if here and there else "delete" if here else "insert"
                yield (a, b), (c, d), Stretch(status, reference[a:b], hypothesis[c:d])
            elif reference[a:b] != hypothesis[c:d]:
                yield (a, b), (c, d), forgiven((a, b), (c, d))
            i, j = b, d

    i = j = 0
    for (a, b), (c, d), stretch in marked():
        if stretch:
            yield Stretch("equal", reference[i:a], hypothesis[j:c])
            yield stretch
            i, j = b, d
    yield Stretch("equal", reference[i:], hypothesis[j:])


def _joined(stretches: Iterator[Stretch]) -> tuple[Stretch, ...]:
    """Neighbours of one sort that not even a space parts become one."""
    result = []
    kept = (stretch for stretch in stretches if stretch != ("equal", "", "", ""))
    for _, group in groupby(kept, key=lambda stretch: stretch.status in ERRORS or (stretch.status, stretch.kind)):
        statuses, said, heard, kinds = zip(*group, strict=True)
        status: Status = statuses[0] if len(set(statuses)) == 1 else "replace"
        result.append(Stretch(status, "".join(said), "".join(heard), kinds[0]))
    return tuple(result)


def columns_of(stretches: Iterable[Stretch]) -> Iterator[Stretch]:
    """The stretches cut so finely that both texts can be wrapped, or parted into words, at the same places.

    Each `equal` one becomes its words or characters, its spaces and its punctuation.
    """
    for stretch in stretches:
        if stretch.status == "equal":
            yield from _paired(stretch.reference, stretch.hypothesis, _WORDS)
        else:
            yield stretch


def _paired(reference: str, hypothesis: str, parts: regex.Pattern[str]) -> Iterator[Stretch]:
    """Where words do not pair up, as when spaces do not count, their characters do."""
    mine, theirs = parts.findall(reference), parts.findall(hypothesis)
    found = blocks(list(map(_key, mine)), list(map(_key, theirs)))
    for is_same, group in groupby(found, key=lambda block: block[0] == "equal"):
        run = list(group)
        said, heard = mine[run[0][1] : run[-1][2]], theirs[run[0][3] : run[-1][4]]
        if is_same or parts is _CHARACTERS or not (said and heard):
            yield from (Stretch("equal", *both) for both in zip_longest(said, heard, fillvalue=""))
        else:
            yield from _paired("".join(said), "".join(heard), _CHARACTERS)


def _key(part: str) -> str:
    return " " if part.isspace() else part.lower()
