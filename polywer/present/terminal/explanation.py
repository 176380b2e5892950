"""What `explain` prints."""

from collections.abc import Iterator, Sequence

from polywer.analysis.explanation import Change, Matrix
from polywer.analysis.review import Stretch, columns_of
from polywer.present.terminal import BOLD, DIM, YELLOW, percent, styled, table, width
from polywer.present.terminal.diff import LEGEND, aligned_lines, flag_lines, visible
from polywer.present.terminal.metrics import label
from polywer.present.terminal.summary import UNIT_NAMES, counted
from polywer.results import Explanation, Result

PROFILE_NOTES = {
    "standard": "",
    "basic": "The basic profile drops case and punctuation, and does nothing else.",
    "none": "The none profile changes nothing.",
    "whisper": "The whisper profile does not say what it changed.",
}
_SPACE = Stretch("equal", " ", " ")


def explanation_text(found: Explanation, columns: int = 100) -> str:
    result = found.result
    sections = {
        "As written": [*_as_written(found, columns), *flag_lines(found.review.hallucination)],
        "Rules": _changes(found.changes) or [f"  {PROFILE_NOTES[result.profile] or 'None changed a word.'}"],
        f"As counted, by {UNIT_NAMES[result.unit]}": aligned_lines(_spaced(found), columns, whole=True),
        "Matrix": _matrix(found.matrix, found.alignment, columns) if found.matrix else [],
    }
    lines = [line for title, body in sections.items() if body for line in (styled(title, BOLD), *body, "")]
    return "\n".join([*lines, _formula(result), "", styled(LEGEND, DIM), styled(result.signature, DIM)])


def _as_written(found: Explanation, columns: int) -> list[str]:
    """Unmarked, if the review has only the scored texts."""
    if (found.review.reference, found.review.hypothesis) != (found.reference, found.hypothesis):
        return aligned_lines([Stretch("equal", found.reference, found.hypothesis)], columns, whole=True)
    return aligned_lines(columns_of(found.review.stretches), columns, whole=True)


def _changes(changes: Sequence[Change]) -> list[str]:
    def row(change: Change) -> list[str]:
        before, after = (visible(text) or "(nothing)" for text in (change.before, change.after))
        verb = "reads as" if change.errors is None else "counts as"
        left = styled(f"  with {counted(change.errors, 'error')}", YELLOW) if change.errors else ""
        return [styled(f"  {change.side[:3]}", DIM), change.kind, before, f"{styled(verb, DIM)}  {after}{left}"]

    return table(list(map(row, changes)), "<<<<") if changes else []


def _spaced(found: Explanation) -> Iterator[Stretch]:
    """Each unit on its own, so that the marks can be counted."""
    for step in found.alignment:
        yield step._replace(reference=visible(step.reference), hypothesis=visible(step.hypothesis))
        yield _SPACE


def _formula(result: Result) -> str:
    numbers = f"({result.substitutions} + {result.deletions} + {result.insertions}) / {result.reference_length}"
    rate = styled(percent(result.error_rate), BOLD)
    end = f"= {rate}" if result.reference_length else "has no value: the reference is empty"
    return f"{styled(label(result), BOLD)} = (S + D + I) / N = {numbers} {end}"


def _matrix(matrix: Matrix, steps: Sequence[Stretch], columns: int) -> list[str]:
    """In as many parts as it takes to fit."""
    path = set(matrix.path)
    names = ["", "", *(visible(step.reference) for step in steps if step.reference)]
    cells = [
        [f"{heard} ", *(styled(f"[{n}]", BOLD) if (i, j) in path else f"{n} " for i, n in enumerate(distances))]
        for j, (heard, distances) in enumerate(
            zip(
                ["", *(visible(s.hypothesis) for s in steps if s.hypothesis)],
                zip(*matrix.distances, strict=True),
                strict=True,
            )
        )
    ]
    parts: list[list[list[str]]] = []
    used = columns
    for column in cells:
        size = max(map(width, column)) + 2
        if used + size > columns:
            parts.append([])
            used = max(map(width, names)) + 2
        parts[-1].append(column)
        used += size
    tables = (table(list(zip(names, *part, strict=True)), "<" + ">" * len(part)) for part in parts)
    note = f"The reference goes down, the hypothesis across. The path is in [ ]. Distance: {matrix.distances[-1][-1]}"
    return [*(f"  {line}".rstrip() for lines in tables for line in (*lines, "")), f"  {note}"]
