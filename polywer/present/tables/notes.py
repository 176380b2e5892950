"""The footnotes of a report: how to read it, and how to repeat it."""

from collections import defaultdict
from collections.abc import Iterator

from polywer.metrics.table import FIGURES
from polywer.metrics.timing import WEIGHTED
from polywer.present.tables.markup import LACKING, MISSING, TIED
from polywer.present.terminal.summary import some_of
from polywer.reports.model import Cell, Line
from polywer.reports.report import Report
from polywer.reports.statistics import FEWEST_CLUSTERS, LEVEL, SIGNIFICANCE

PROVENANCE = "Made with polywer"
"""How the last note begins."""


def rate_notes(report: Report, is_by_system: bool = False) -> Iterator[str]:
    """`is_by_system` is for the view in which each system has a row."""
    lines = [*report.lines, *(group.line for line in report.lines for group in line.groups)]
    standings = [standing for line in lines for name in report.figures for standing in line.standings(name).values()]
    higher = [FIGURES[name].label for name in report.figures if FIGURES[name].higher_is_better]
    has_speed = any(cell.timing.rtfx for cell in report.cells())
    higher += ["RTFx"] * has_speed
    has_means = report.overall_means() if is_by_system else any(map(report.means, report.datasets))
    part, across = ("column", "column") if is_by_system else ("language", "row")
    key = {
        f"Lower is better{', but for ' + ', '.join(higher) if higher else ''}.": True,
        f"Bold is the best of its {across}.": any(standing.is_best for standing in standings),
        f"{TIED} cannot be told from the best.": any(standing.is_tied for standing in standings),
        f"Brackets hold {LEVEL:.0%} intervals.": any(standing.interval for standing in standings),
        f"{MISSING} is missing.": any(len(line.cells) < len(report.systems) for line in report.lines),
        f"The mean gives each {part} the same weight, and is only for systems that have all of them.": has_means,
        "In the mean of the duration-weighted rate, each second weighs the same.": has_means
        and WEIGHTED in report.figures,
        "RTFx is the seconds of audio that were transcribed in one second.": has_speed,
        "Each group is tested alone, if it is large enough.": any(line.groups for line in report.lines),
    }
    yield " ".join(sentence for sentence, is_needed in key.items() if is_needed)
    evidence = [(line, each.evidence) for line in report.lines for each in line.rankings.values() if each.evidence]
    if units := sorted({found.resampled_by for _, found in evidence if not found.is_too_few}):
        yield (
            f"Tests and intervals: a paired bootstrap by {' or '.join(units)}, {report.resampling.resamples:,} "
            f"resamples, seed {report.resampling.seed}, {SIGNIFICANCE:.0%} level, with Holm's correction in each "
            f"{across}."
        )
    if few := dict.fromkeys(_line_title(line) for line, found in evidence if found.is_too_few):
        yield f"Too little data for a test or an interval (under {FEWEST_CLUSTERS} to resample): {', '.join(few)}."
    if len(report.systems) > 1 and any(cell.saved for cell in report.cells()):
        yield "Saved results hold no utterances, so no difference is tested anew."
    if len({(line.dataset, line.result.language) for line in report.lines}) < len(report.lines):
        yield "Rows of one language differ in their signatures or their references, and cannot be compared."
    yield from input_notes(report)


def input_notes(report: Report) -> Iterator[str]:
    """What was not scored as it should have been. These notes stand under every view."""
    if shortened := [line for line in report.lines if line.result.excluded]:
        listed = (
            f"{_line_title(line)}, {count:,} of {count + line.result.utterances:,}"
            for line in shortened
            for count in [len(line.result.excluded)]
        )
        yield f"--exclude left out utterances: {'; '.join(listed)}."
    if lacking := [cell for cell in report.cells() if cell.result.missing_hypotheses]:
        listed = (
            f"{_title(cell)}, {len(ids):,} of {cell.result.utterances:,} ({some_of(sorted(ids))})"
            for cell in lacking
            for ids in [cell.result.missing_hypotheses]
        )
        yield f"{LACKING} lacks hypotheses, which count as all deleted: {'; '.join(listed)}."
    if extra := [cell for cell in report.cells() if cell.result.extra_hypotheses]:
        listed = (f"{_title(cell)}, {len(cell.result.extra_hypotheses):,}" for cell in extra)
        yield f"Hypotheses that have no reference are left out: {'; '.join(listed)}."


def _line_title(line: Line) -> str:
    return f"{line.language_name} ({line.dataset})" if line.dataset else line.language_name


def _title(cell: Cell) -> str:
    return f"{cell.system} in {'/'.join(filter(None, (cell.dataset, cell.result.language)))}"


def bands_note(report: Report) -> str:
    return f"Bands: {', '.join(f'{name} {limits}' for name, limits in report.bands.ranges().items())}."


def method_notes(report: Report) -> Iterator[str]:
    """The options, then the rest of the signatures: each value once, with its languages where not all share it."""
    parts: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for line in report.lines:
        for name, _, value in (part.partition(":") for part in line.result.signature.split("|")):
            parts[name][value].append(line.result.language)

    def values(name: str) -> str:
        found = parts.pop(name, {})
        if len(found) == 1:
            return next(iter(found))
        return ", ".join(f"{value} ({' '.join(dict.fromkeys(codes))})" for value, codes in found.items())

    given = (
        f"--{name.replace('_', '-')}{'' if value is True else f' {value}'}" for name, value in report.options.items()
    )
    yield f"Profile: {values('profile')}." + (f" Options: {' '.join(given)}." if report.options else "")
    versions = [values("polywer"), *(f"{name} {values(name)}" for name in [*parts] if name not in ("lang", "unit"))]
    yield f"{PROVENANCE} {'; '.join(versions)}."
