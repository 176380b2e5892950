"""The references that the audit doubts: a row for each line in the overview, and the details of each suspect."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import regex

from polywer.analysis.audit import Dispute, Suspect
from polywer.present.page.names import line_keys, line_title
from polywer.present.page.texts import Offsets, in_sentence, shown
from polywer.present.terminal import percent, safe
from polywer.reports.model import Line
from polywer.reports.report import Report

CONTEXT = 40
"""How many letters of the reference are shown on each side of a disputed place."""
WORST = 3
"""How many suspects of each line the overview links to."""
_LETTERS = regex.compile(r"\X")


class Audited(NamedTuple):
    key: str
    title: str
    share: str
    worst: list[str]
    """Their IDs."""
    best: str
    best_without: str
    """The best systems on the other utterances, with their rate."""


def audited(report: Report) -> Iterator[Audited]:
    """The lines that have suspects."""
    for key, line in zip(line_keys(report), report.lines, strict=True):
        if line.suspects:
            share = f"{len(line.suspects):,} of {line.result.utterances:,}"
            worst = [suspect.id for suspect in line.suspects[:WORST]]
            yield Audited(key, line_title(report, line), share, worst, _best(line), _best(line.without_suspects))


def suspects_by_id(line: Line) -> dict[str, dict[str, Any]]:
    """In the form that the scripts read."""
    return {
        suspect.id: {
            "rank": rank,
            "reason": _reason(suspect),
            "reference": shown(suspect.reference),
            "disputes": [*_disputes(suspect, len(line.cells))],
        }
        for rank, suspect in enumerate(line.suspects, 1)
    }


def _best(line: Line | None) -> str:
    best = {system: each.value for system, each in line.standings().items() if each.is_best} if line else {}
    return f"{', '.join(best)}: {percent(next(iter(best.values())))}" if best else ""


def _reason(suspect: Suspect) -> str:
    if suspect.kind == "wording":
        return "Most systems agree with each other against it."
    owner = f" The audio fits the reference of {safe(suspect.belongs_to)}." if suspect.belongs_to else ""
    return f"It does not seem to belong to its audio.{owner}"


def _disputes(suspect: Suspect, systems: int) -> Iterator[dict[str, Any]]:
    offsets = Offsets(suspect.reference)
    for place in suspect.places:
        before, after = _context(suspect.reference, place)
        said = "…" if suspect.kind == "mismatch" else place.reference  # The whole reference stands right below.
        yield {
            **in_sentence(before, said, place.agreed, after),
            "range": offsets.range_of(place.reference, place.start),
            "agreement": f"{len(place.systems)} of {systems} systems",
            "systems": safe(", ".join(place.systems)),
        }


def _context(reference: str, place: Dispute) -> tuple[str, str]:
    """It ends at a space where the text has one, and never parts a letter from its marks."""
    before = _LETTERS.findall(reference[max(place.start - 4 * CONTEXT, 0) : place.start])
    after = _LETTERS.findall(reference[place.end : place.end + 4 * CONTEXT])
    start, end = "".join(before[-CONTEXT:]), "".join(after[:CONTEXT])
    return (
        f"…{start.split(' ', 1)[-1] or start}" if len(start) < place.start else start,
        f"{end.rsplit(' ', 1)[0] or end}…" if place.end + len(end) < len(reference) else end,
    )
