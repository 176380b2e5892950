"""Finding each reference row's partner, by ID or by order."""

import re
from collections.abc import Iterator
from itertools import chain, zip_longest

from polywer.errors import InputError
from polywer.readers.ids import loose_form, loose_matches
from polywer.readers.transcript import COLUMNS, ID, LINE, TEXT, HalfPair, Shape, Transcript

type _Match = tuple[HalfPair, HalfPair | None]
PEEKED_ROWS = 1000
_ROUNDED_NUMBER = re.compile(r"[0-9](?:[.,][0-9]+)?[Ee]\+[0-9]+")


def match_rows(reference: Transcript, other: Transcript, extra: list[HalfPair]) -> Iterator[_Match]:
    """Every reference row in order, with its partner if it has one. The halves left over are added to `extra`."""
    if reference.shape is Shape.IDS and other.shape is Shape.IDS:
        return _by_id(reference, other, extra)
    _refuse_unnamed_ids(reference, other)
    return _by_order(reference, other)


def _by_order(reference: Transcript, other: Transcript) -> Iterator[_Match]:
    count, has_text = 0, False
    for match in zip_longest(reference.halves, other.halves):
        if match[0] is None or match[1] is None:
            break
        has_text = has_text or not _is_blank(match[1])
        count += 1
        yield match
    else:
        return
    is_other_shorter = match[1] is None
    longer, rest = (reference, [match[0]]) if is_other_shorter else (other, [match[1]])
    if is_other_shorter and not has_text and count <= 1:  # An empty file, or only a line end: it heard nothing.
        yield from ((row, (row[LINE], row[ID], "", None, None, (), None)) for row in chain(rest, longer.halves))
        return
    beyond = max((number for number, row in enumerate(chain(rest, longer.halves), 1) if not _is_blank(row)), default=0)
    if beyond:
        counts = (count + beyond, count) if is_other_shorter else (count, count + beyond)
        raise InputError(
            f"{reference.name} has {_lines(counts[0])} but {other.name} has {_lines(counts[1])}, so they cannot be "
            "paired in order. Keep a blank line for an empty utterance, give both sides IDs, or use --document to "
            "join each side and align once."
        )


def _by_id(reference: Transcript, other: Transcript, extra: list[HalfPair]) -> Iterator[_Match]:
    """The other side is read only as far as needed, so two files in the same order take little memory."""
    waiting: dict[str, HalfPair] = {}
    seen: set[int] = set()  # Hashes take a third of the memory of the IDs themselves.

    def read_up_to(id: str | None) -> HalfPair | None:
        for row in other.halves:
            if row[ID] == id:
                return row
            if waiting.setdefault(row[ID], row) is not row or hash(row[ID]) in seen:
                raise _duplicate(other, row)
        return None

    ignore_case = reference.is_nist or other.is_nist
    first, has_match = reference.peek(1), False
    rows, loose_names, respelled = reference.halves, None, None
    while row := next(rows, None):
        id = row[ID]
        if hash(id) in seen:
            raise _duplicate(reference, row)
        partner = waiting.pop(id, None) or read_up_to(id)
        seen.add(hash(id))
        if partner is None:
            _refuse_rounded(reference, row)
            if loose_names is None:
                loose_names = {loose_form(each, ignore_case)[-1] for each in waiting}
            if respelled is None and loose_form(id, ignore_case)[-1] in loose_names:
                # An exact match further down has the first claim, so only now must the rest be held.
                rest = list(rows)
                rows = iter(rest)
                respelled = _respelled(reference, other, [row, *rest], waiting, ignore_case)
            if respelled and id in respelled:
                partner = waiting.pop(respelled[id])
        has_match = has_match or partner is not None
        yield row, partner
    read_up_to(None)
    for row in waiting.values():
        _refuse_rounded(other, row)
    if first and waiting and not has_match:
        raise InputError(
            f"{reference.name} and {other.name} have no ID in common (the first are {first[0][ID]!r} and "
            f"{next(iter(waiting))!r}). Name the IDs with --id-column, set --ref-format or --hyp-format if they are "
            "not IDs, or use --document to join each side and align once."
        )
    extra += waiting.values()


def _refuse_unnamed_ids(reference: Transcript, other: Transcript) -> None:
    """A column whose values both sides have, but in another order, shows that the order is not to be trusted."""
    ours, theirs = ([row[COLUMNS] or {} for row in each.peek(PEEKED_ROWS)] for each in (reference, other))
    for name in ours[0].keys() & theirs[0].keys() if ours and theirs else ():
        here, there = ([columns.get(name) for columns in side] for side in (ours, theirs))
        is_unique = len(set(here)) == len(here) and len(set(there)) == len(there)
        if is_unique and here[: len(there)] != there[: len(here)] and 2 * len({*here} & {*there}) > len(here):
            raise InputError(
                f"{reference.name} and {other.name} have the values of {name!r} in different orders, so their rows "
                f"cannot be paired in order. If those are IDs, give --id-column {name}."
            )


def _respelled(
    reference: Transcript, other: Transcript, rows: list[HalfPair], waiting: dict[str, HalfPair], ignore_case: bool
) -> dict[str, str]:
    """The other side's spelling of each ID that has no exact match."""
    ids = dict.fromkeys(row[ID] for row in rows)
    unclaimed = [id for id in waiting if id not in ids]
    claims: dict[str, str] = {}
    for id, found in loose_matches((id for id in ids if id not in waiting), unclaimed, ignore_case).items():
        if len(found) > 1:
            raise _ambiguous(id, reference, found, other)
        if claims.setdefault(found[0], id) != id:
            raise _ambiguous(found[0], other, [claims[found[0]], id], reference)
    return {id: spelling for spelling, id in claims.items()}


def _is_blank(row: HalfPair) -> bool:
    return not (row[TEXT] or "").strip()


def _lines(count: int) -> str:
    return f"{count:,} line{'' if count == 1 else 's'}"


def _refuse_rounded(transcript: Transcript, row: HalfPair) -> None:
    if _ROUNDED_NUMBER.fullmatch(row[ID]):
        raise InputError(
            f"{transcript.name}, line {row[LINE]}: the ID {row[ID]!r} is a number that a spreadsheet has rounded. "
            "Export the IDs again as text."
        )


def _duplicate(transcript: Transcript, row: HalfPair) -> InputError:
    return InputError(
        f"{transcript.name}, line {row[LINE]}: duplicate ID {row[ID]!r}. Remove a row, "
        "name a column of unique IDs with --id-column, or use --document to join each side and align once."
    )


def _ambiguous(id: str, its: Transcript, candidates: list[str], theirs: Transcript) -> InputError:
    return InputError(
        f"{its.name}: the ID {id!r} could be {candidates[0]!r} or {candidates[1]!r} of {theirs.name}. "
        "Spell the IDs alike on both sides."
    )
