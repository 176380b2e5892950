"""Where the reference may be wrong: the places at which most systems agree with each other against it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from operator import itemgetter
from typing import Any, Literal, NamedTuple

from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import extractOne

from lang_rules import CLINGING
from polywer.align.alignment import Alignment
from polywer.align.levenshtein import Range, Units, distance, edits, hull
from polywer.align.sides import PlacedUnits
from polywer.pair import Pair

FEWEST_SYSTEMS = 3
WEIGHTY = 2
"""Systems often share one small slip, so fewer errors in a row than this take two thirds of them, and not just most."""
SHORTEST_MISMATCH = 4
"""In units. Shorter texts often have nothing in common after one plain error."""
MOST_SHARED = 0.4
"""Unrelated texts share up to this part of the shorter one by chance, when they are counted in letters."""
NEIGHBOURS = 500
"""How many mismatches on either side are searched for the reference that belongs to an utterance's audio."""


class Heard(NamedTuple):
    """One system's attempt at an utterance."""

    pair: Pair
    units: Units
    """Both sides as they were scored, so that a spelling is no disagreement."""


class Dispute(NamedTuple):
    """A place in a reference, and what most systems wrote there instead. Both texts are in their original spelling."""

    start: int
    end: int
    """It equals `start` where the reference lacks something."""
    reference: str
    agreed: str
    systems: tuple[str, ...]
    errors: int
    """How many errors each of those systems is charged for it."""


class Suspect(NamedTuple):
    """An utterance whose reference may be wrong."""

    id: str
    kind: Literal["wording", "mismatch"]
    """A mismatch is a reference that does not seem to belong to its audio at all."""
    reference: str
    places: tuple[Dispute, ...]
    belongs_to: str | None = None
    """For a mismatch, the ID of another reference that fits what the systems heard."""

    @property
    def errors(self) -> int:
        return sum(place.errors for place in self.places)

    def to_dict(self) -> dict[str, Any]:
        places = [{**place._asdict(), "systems": list(place.systems)} for place in self.places]
        return {**self._asdict(), "errors": self.errors, "places": places}


type Attempts = Mapping[str, Heard]
"""Those at one utterance, by system. A system that gave no hypothesis has no vote, and is not among them."""


class _Agreement(NamedTuple):
    """A `Dispute` in positions of units: those of the reference, and those of the system that it is quoted from."""

    quoted: str
    reference: Range
    hypothesis: Range
    systems: frozenset[str]
    errors: int


def suspects_of(utterances: Iterable[Attempts], align: Callable[[Pair], Alignment]) -> list[Suspect]:
    """Those with the most shared errors come first, and of those the ones on which more systems agree."""
    suspects: list[Suspect] = []
    mismatches: list[tuple[Suspect, Units]] = []
    for attempts in utterances:
        if len(attempts) < FEWEST_SYSTEMS:
            continue
        if whole := _mismatch(attempts):
            mismatches.append((_whole_suspect(whole, attempts), attempts[whole.quoted].units))
        elif agreements := list(_agreements(attempts)):
            suspects.append(_suspect(agreements, attempts, align))
    suspects += _with_owners(mismatches)
    return sorted(suspects, key=lambda each: (-each.errors, -sum(len(place.systems) for place in each.places), each.id))


def _majority(attempts: Attempts) -> int:
    return len(attempts) // 2 + 1


class _Edit(NamedTuple):
    """One error, in a form that is equal for the systems that make it too."""

    action: str
    position: int
    """In the reference."""
    written: str
    repeat: int
    """How often the same unit was added at this position before."""


class _Run(NamedTuple):
    """One system's errors between two hits, and the ranges of each in the reference and in the hypothesis."""

    system: str
    edits: list[_Edit]
    ranges: list[tuple[Range, Range]]


def _agreements(attempts: Attempts) -> Iterator[_Agreement]:
    """The runs of errors that most systems make alike.

    Each error is voted on by itself, so systems that differ in one word of a passage still agree on the passage.
    """
    majority = _majority(attempts)
    runs = [run for system, each in attempts.items() for run in _runs(system, *each.units)]
    votes = _votes(runs)
    shared = {edit for edit, voters in votes.items() if len(voters) >= majority}
    offers = []
    for number, (system, its_edits, _) in enumerate(runs):
        if places := [at for at, edit in enumerate(its_edits) if edit in shared]:
            part = slice(places[0], places[-1] + 1)
            support = sum(2 * len(votes[edit]) - len(attempts) for edit in its_edits[part])
            # Of those that agree, the one is quoted whose punctuation and spacing are most like the reference's.
            oddness = abs(len(attempts[system].pair.hypothesis) - len(attempts[system].pair.reference))
            offers.append(((-support, len(its_edits), oddness, system), number, part))
    settled: set[int] = set()
    for _, number, part in sorted(offers, key=itemgetter(0)):
        run = runs[number]
        agreed = [edit for edit in run.edits[part] if edit in shared]
        alike = Counter(system for edit in agreed for system in votes[edit])
        systems = frozenset(system for system, count in alike.items() if 2 * count >= len(agreed))
        if number not in settled and len(systems) >= (majority if len(agreed) >= WEIGHTY else 2 * len(attempts) / 3):
            settled.update(voter for edit in agreed for voter in votes[edit].values())
            here, there = map(hull, zip(*run.ranges[part], strict=True))
            yield _Agreement(run.system, here, there, systems, len(agreed))


def _runs(system: str, reference: Sequence[str], hypothesis: Sequence[str]) -> list[_Run]:
    runs: list[_Run] = []
    seen: Counter[tuple[str, int, str]] = Counter()
    end = None
    for action, i, j in edits(reference, hypothesis):
        if end != (i, j):
            runs.append(_Run(system, [], []))
        end = i + (action != "insert"), j + (action != "delete")
        edit = action, i, "" if action == "delete" else hypothesis[j]
        runs[-1].edits.append(_Edit(*edit, seen[edit]))
        runs[-1].ranges.append(((i, end[0]), (j, end[1])))
        seen[edit] += 1
    return runs


def _votes(runs: Sequence[_Run]) -> dict[_Edit, dict[str, int]]:
    """For each error, the systems that make it, each with the number of its run.

    Beside a misheard word, an alignment cannot tell which words were added and where. So a run that adds anything
    votes for each of its words at each of its positions.
    """
    votes: dict[_Edit, dict[str, int]] = defaultdict(dict)
    added: dict[int, set[_Edit]] = defaultdict(set)
    for number, run in enumerate(runs):
        for edit in run.edits:
            votes[edit][run.system] = number
            if edit.action == "insert":
                added[edit.position].add(edit)
    for number, run in enumerate(runs):
        if {"insert", "replace"} <= {edit.action for edit in run.edits}:
            written, (start, end) = Counter(edit.written for edit in run.edits), hull(here for here, _ in run.ranges)
            for edit in chain.from_iterable(added[at] for at in range(start, end + 1)):
                if written[edit.written] > edit.repeat:
                    votes[edit][run.system] = number
    return votes


def _suspect(agreements: Sequence[_Agreement], attempts: Attempts, align: Callable[[Pair], Alignment]) -> Suspect:
    sides = {system: align(attempts[system].pair).placed_units for system in {each.quoted for each in agreements}}
    places: dict[tuple[Range, str], Dispute] = {}
    for each in agreements:
        mine, theirs = sides[each.quoted]
        here, there = map(_place, (mine, theirs), _uncut((mine, theirs), each.reference, each.hypothesis), strict=True)
        said, heard = mine.text[slice(*here)], theirs.text[slice(*there)]
        # The words of one written number share a place, and so may several agreements.
        errors = each.errors + (places[here, heard].errors if (here, heard) in places else 0)
        places[here, heard] = Dispute(*here, said, heard, (*sorted(each.systems),), errors)
    return Suspect(attempts[each.quoted].pair.id, "wording", mine.text, tuple(sorted(places.values())))


def _uncut(sides: Sequence[PlacedUnits], *ranges: Range) -> Iterator[Range]:
    """Ranges of units, widened together until neither cuts a written number or parts a letter from its marks."""
    ends = []
    for end, step in enumerate((-1, 1)):
        positions = [each[end] for each in ranges]
        while any(map(_is_joined_at, sides, positions, strict=True)):
            positions = [min(max(at + step, 0), len(side.places)) for side, at in zip(sides, positions, strict=True)]
        ends.append(positions)
    return zip(*ends, strict=True)


def _is_joined_at(side: PlacedUnits, unit: int) -> bool:
    if not 0 < unit < len(side.places):
        return False
    start = side.places[unit][0]
    return side.places[unit - 1][1] > start or bool(CLINGING.match(side.text, start))


def _place(side: PlacedUnits, units: Range) -> Range:
    """Where a range of units stands in its text. An empty one stands after the unit before it."""
    start, end = units
    if start < end:
        return hull(side.places[start:end])
    at = side.places[start - 1][1] if start else 0
    return at, at


def _mismatch(attempts: Attempts) -> _Agreement | None:
    """Whether most systems wrote something unrelated to the reference, and are twice as near to each other."""
    far = {system: each.units for system, each in attempts.items() if _are_unrelated(*each.units)}
    if len(far) < _majority(attempts):
        return None
    gaps = {system: {other: distance(far[system][1], far[other][1]) for other in far} for system in far}
    central = min(far, key=lambda system: (sum(gaps[system].values()), system))
    errors = distance(*far[central])
    near = frozenset(system for system, gap in gaps[central].items() if 2 * gap <= errors)
    reference, hypothesis = far[central]
    found = _Agreement(central, (0, len(reference)), (0, len(hypothesis)), near, errors)
    return found if len(near) >= _majority(attempts) else None


def _are_unrelated(reference: Sequence[str], hypothesis: Sequence[str]) -> bool:
    shorter, longer = sorted((len(reference), len(hypothesis)))
    if shorter < SHORTEST_MISMATCH or reference == hypothesis:
        return False
    return longer - distance(reference, hypothesis) <= MOST_SHARED * shorter


def _whole_suspect(found: _Agreement, attempts: Attempts) -> Suspect:
    pair = attempts[found.quoted].pair
    said, heard = str(pair.reference), str(pair.hypothesis).strip()
    place = Dispute(0, len(said), said, heard, (*sorted(found.systems),), found.errors)
    return Suspect(pair.id, "mismatch", said, (place,))


def _with_owners(mismatches: Sequence[tuple[Suspect, Units]]) -> Iterator[Suspect]:
    """Where rows were swapped or shifted, the reference that fits one mismatch is that of another."""
    references = [reference for _, (reference, _) in mismatches]
    for at, (suspect, (_, heard)) in enumerate(mismatches):
        first = max(at - NEIGHBOURS, 0)
        near = references[first : at + NEIGHBOURS]
        fit = extractOne(heard, near, scorer=Levenshtein.normalized_distance, score_cutoff=MOST_SHARED)
        yield suspect._replace(belongs_to=mismatches[first + fit[2]][0].id) if fit else suspect
