"""What `score` prints for a person."""

from collections.abc import Sequence

from polywer.metrics.counts import Counts, ratio
from polywer.metrics.table import ERROR_RATE, METRICS, needs_speakers
from polywer.present.terminal import BOLD, DIM, percent, safe, styled, table
from polywer.present.terminal.metrics import figure, label, metric_lines
from polywer.results import GroupFigures, Result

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
        *([f"  {excluded_note(result)}"] if result.excluded else []),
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


def some_of(ids: Sequence[str]) -> str:
    """The first few."""
    return ", ".join(ids[:3]) + (f" and {len(ids) - 3:,} more" if len(ids) > 3 else "")


def excluded_note(result: Result) -> str:
    return f"--exclude left out {counted(len(result.excluded), 'utterance')}."


def _groups(result: Result, title: str) -> list[str]:
    """`title` heads the groups that nobody asked for."""
    if not result.groups:
        return []
    every = result.group_figures
    titles, _, _ = first = next(iter(every.values()), GroupFigures({title: ""}, {}, {}))
    names = [name for name in first.metrics if name != result.metric]
    has_intervals = any(ERROR_RATE in each.intervals for each in every.values())

    def row(name: str, counts: Counts) -> list[str]:
        labels, metrics, intervals = every.get(name, GroupFigures({title: name}, {}, {}))
        numbers = (counts.reference_length, counts.substitutions, counts.deletions, counts.insertions)
        return [
            *(safe(each) or "(none)" for each in labels.values()),
            percent(counts.error_rate),
            *[" to ".join(map(percent, intervals.get(ERROR_RATE, ())))] * has_intervals,
            *(f"{number:,}" for number in numbers),
            *(figure(each, metrics[each]) for each in names),
        ]

    header = [
        *map(safe, titles),
        label(result),
        *["95% interval"] * has_intervals,
        *(f"{UNIT_NAMES[result.unit]}s", "sub", "del", "ins"),
        *(label(result, name) for name in names),
    ]
    rows = [[styled(cell, DIM) for cell in header], *(row(*group) for group in result.listed_groups())]
    return [*table(rows, "<" * len(titles) + ">" * (len(header) - len(titles))), ""]
