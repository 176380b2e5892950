"""A report turned on its side: systems by data sets, with the mean and the speed."""

from collections.abc import Mapping
from typing import NamedTuple

from polywer.reports.model import Report, Standing, standings_of


class Leaderboard(NamedTuple):
    """One figure, with a row for each system and a column for each line."""

    columns: list[tuple[str, Mapping[str, Standing]]]
    """Each with its heading. The mean comes first, where there is one."""
    systems: list[str]
    """Best first, by the first column."""
    speeds: list[float | None]
    """Each system's RTFx. The list is empty if none has one."""

    @staticmethod
    def of(report: Report, figure: str) -> "Leaderboard":
        means = report.overall_means(figure)
        lines = zip(_headings(report), (line.standings(figure) for line in report.lines), strict=True)
        columns = [*([("Mean", means)] if means else []), *lines]
        values = {system: standing.value for system, standing in columns[0][1].items()}
        systems = [*dict.fromkeys([*standings_of(figure, values), *report.systems])]
        speeds = [report.rtfx(system) for system in systems]
        return Leaderboard(columns, systems, speeds if any(speeds) else [])


def _headings(report: Report) -> list[str]:
    """Each line's data set and, where they differ, its language.

    The leaderboard's files name a data set as `owner-collection_set_split`. A collection that all share is left out.
    """
    [collection, *others] = {name[: name.find("_") + 1] for name in report.datasets}
    start = len(collection) if collection.count("-") > 1 and not others else 0
    has_several = len({line.language for line in report.lines}) > 1
    return [
        ", ".join(filter(None, (line.dataset[start:], line.language_name * (has_several or not line.dataset))))
        for line in report.lines
    ]
