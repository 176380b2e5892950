"""What `audit` prints for a person: the suspects, and the ranking with them and without them."""

from collections.abc import Iterator

from polywer.analysis.audit import FEWEST_SYSTEMS, Dispute, Suspect
from polywer.auditing import Audit
from polywer.comparison import evidence_of, verdict
from polywer.metrics.table import ERROR_RATE
from polywer.present.terminal import BOLD, DIM, GREEN, LACKING, RED, percent, safe, styled, width
from polywer.present.terminal.comparison import heading_lines, indented_table, note_lines, wrapped, wrapped_transcript
from polywer.present.terminal.diff import pieces_of, visible
from polywer.present.terminal.metrics import label
from polywer.present.terminal.summary import counted
from polywer.reports.model import Line

FEWEST_PLACES = 3
"""Each suspect shows so many of its best supported places, and more where suspects are few, as in long recordings."""
_ADVICE = (
    "Systems can share a mistake, so listen before you mend a reference. Leaving out every suspect favours the "
    "systems that err with the majority. --exclude FILE leaves out the IDs that you list, or all those in the file "
    "that --output suspects.json writes."
)


def audit_text(audit: Audit, top: int = 20, columns: int = 100) -> str:
    blocks = [block for line in audit.lines for block in _blocks(line, top, columns)]
    if audit.suspects:
        blocks.append([styled(text, DIM) for text in wrapped(_ADVICE, columns)])
    return "\n\n".join("\n".join(block) for block in blocks if block)


def _blocks(line: Line, top: int, columns: int) -> Iterator[list[str]]:
    yield heading_lines(line, columns)
    yield [styled(text, BOLD) for text in wrapped(_finding(line), columns)]
    shown = line.suspects[:top]
    for suspect in shown:
        yield list(_suspect_lines(suspect, len(line.cells), max(top // len(shown), FEWEST_PLACES), columns))
    if hidden := len(line.suspects) - len(shown):
        yield note_lines([f"and {hidden:,} more: --top N shows more, and --format json lists all"], columns)
    yield _rates(line)
    named = {"With all utterances": line, "Without the suspects": line.without_suspects}
    verdicts = (f"{name}: {verdict(evidence_of(each.rankings[ERROR_RATE]))}" for name, each in named.items() if each)
    yield note_lines(verdicts, columns)


def _finding(line: Line) -> str:
    if len(line.cells) < FEWEST_SYSTEMS:
        return "Nothing was audited here, as that takes three systems."
    if not line.suspects:
        return "No reference is suspect: nowhere do most systems agree against one."
    mismatches = sum(suspect.kind == "mismatch" for suspect in line.suspects)
    return f"{len(line.suspects):,} of {counted(line.result.utterances, 'reference')} may be wrong" + (
        f", and {mismatches:,} of those may belong to other audio." if mismatches else "."
    )


def _suspect_lines(suspect: Suspect, systems: int, most_places: int, columns: int) -> Iterator[str]:
    title = f"  {safe(suspect.id)}  {styled(counted(suspect.errors, 'shared error'), DIM)}"
    votes = {
        place: f"{len(place.systems)} of {systems}".rjust(len(f"{systems} of {systems}")) for place in suspect.places
    }
    if suspect.kind == "mismatch":
        [place] = suspect.places
        owner = f"; the audio fits the reference of {safe(suspect.belongs_to)}" if suspect.belongs_to else ""
        yield f"{title}  does not fit its audio{owner}"
        for name, text in (("reference", place.reference), (votes[place].strip(), place.agreed)):
            for part in wrapped_transcript(text, max(columns - 16, 30)):
                yield f"    {styled(name.ljust(10), DIM)}  {part}"
                name = ""
        return
    yield title
    shown = sorted(sorted(suspect.places, key=lambda place: (-len(place.systems), -place.errors))[:most_places])
    for place in shown:
        text = _in_context(suspect.reference, place, columns - len(votes[place]) - 6)
        yield f"    {styled(votes[place], DIM)}  {text}"
    if len(shown) < len(suspect.places):
        yield styled(f"    and {counted(len(suspect.places) - len(shown), 'more place')}", DIM)


def _in_context(reference: str, place: Dispute, room: int) -> str:
    """`… lag behind by 25 to 30 [year -> years].`"""
    room = max(room, 40)
    said, heard = (_start_of(text, room // 2 - 4) or "∅" for text in (place.reference, place.agreed))
    before, after = reference[max(place.start - room, 0) : place.start], reference[place.end : place.end + room]
    if place.start == place.end:  # Added words stand between spaces, where the text has any.
        before += " " * (bool(before) and after[:1] in (" ", "") and " " in before)
        after = " " * (not before and " " in after) + after
    around = max(room - width(said + heard) - 6, 8)
    after = _start_of(after, max(around // 2, around - width(visible(before))))
    before = _end_of(before, around - width(after))
    return f"{before}[{styled(said, GREEN)} -> {styled(heard, RED)}]{after}"


def _start_of(text: str, room: int) -> str:
    """As much as fits, cut at a space if one is near."""
    text = visible(text[: 8 * room + 1])
    if width(text) <= room:
        return text
    start = next(pieces_of(text, max(room - 1, 2)))
    return f"{start[: start.rindex(' ') + 1] if ' ' in start[len(start) // 2 :] else start}…"


def _end_of(text: str, room: int) -> str:
    """Like `_start_of`. No letter is parted from its marks."""
    if width(text := visible(text)) <= room:
        return text
    end = next(text[at:] for at in range(len(text) + 1) if width(text[at:]) < room and width(text[at : at + 1] or " "))
    return f"…{end[end.index(' ') :] if ' ' in end[: len(end) // 2] else end}"


def _rates(line: Line) -> list[str]:
    rest = line.without_suspects
    rows = [["", "system", label(line.result), *(["without the suspects", "rank then"] if rest else [])]]
    for system, standing in line.standings().items():
        rows.append(
            [str(line.rank_of(system)), safe(system) + f" {LACKING}" * bool(standing.missing), percent(standing.value)]
        )
        if rest:
            rows[-1] += [percent(rest.standings()[system].value), str(rest.rank_of(system))]
    return indented_table(rows, "><>>>"[: len(rows[0])])
