"""What `score` prints for a person."""

from polywer.metrics.counts import Counts, ratio
from polywer.metrics.table import METRICS, needs_speakers
from polywer.present.terminal import BOLD, DIM, percent, safe, styled, table
from polywer.present.terminal.metrics import label, metric_lines
from polywer.results import Result

UNIT_NAMES = {"word": "word", "char": "character", "mixed": "mixed unit"}


def summary(result: Result, group_by: str = "file") -> str:
    size = f"{counted(result.errors, 'error')} in {counted(result.reference_length, UNIT_NAMES[result.unit])}"
    headline = styled(f"{label(result)} {percent(result.error_rate)}", BOLD)
    counts = [
        [name, f"{count:,}", percent(ratio(count, result.reference_length))]
        for name in ("hits", "substitutions", "deletions", "insertions")
        for count in [getattr(result, name)]
    ]
    wrong = f"{result.wrong_utterances:,} of {counted(result.utterances, 'utterance')}"
    lines = [
        *_groups(result, group_by),
        f"{headline}  {size}  ({result.language}, {result.profile})",
        "",
        *(f"  {line}" for line in table(counts, "<>>")),
        "",
        f"  {wrong} with errors (SER {percent(result.ser)})",
        f"  MER {percent(result.mer)}  WIL {percent(result.wil)}  WIP {percent(result.wip)}",
        *(metric_lines(result.tallies, result.unit) if result.tallies else ()),
        *_speakers_hint(result),
        "",
        styled(result.signature, DIM),
    ]
    return "\n".join(lines)


def _speakers_hint(result: Result) -> list[str]:
    if not result.has_speakers or needs_speakers(result.metrics.keys() & METRICS.keys()):
        return []
    return ["  Both sides name speakers, which this rate ignores: add --metrics cpwer,wder to score who said what."]


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _groups(result: Result, group_by: str) -> list[str]:
    if not result.groups:
        return []

    def row(name: str, counts: Counts) -> list[str]:
        numbers = (counts.reference_length, counts.substitutions, counts.deletions, counts.insertions)
        return [safe(name) or "(none)", percent(counts.error_rate), *(f"{number:,}" for number in numbers)]

    header = [safe(group_by), label(result), f"{UNIT_NAMES[result.unit]}s", "sub", "del", "ins"]
    rows = [[styled(cell, DIM) for cell in header], *(row(*group) for group in result.worst_groups())]
    return [*table(rows, "<>>>>>"), ""]
