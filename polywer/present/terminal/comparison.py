"""What `compare` prints for a person."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from math import comb
from textwrap import wrap

from polywer.present.terminal import BOLD, DIM, safe, styled, table
from polywer.present.terminal.contrasts import contrast_lines
from polywer.present.terminal.metrics import figure, label
from polywer.present.terminal.summary import UNIT_NAMES, counted
from polywer.reports.comparison import Comparison
from polywer.reports.ranking import Ranking
from polywer.statistics.figures import HIGHER_IS_BETTER
from polywer.statistics.findings import FEWEST_CLUSTERS, LEVEL, SIGNIFICANCE, Difference
from polywer.statistics.sample import UTTERANCE

MOST_PAIRS = 6
"""Of more, only those with the best system are listed."""
_INTERVAL = f"{LEVEL:.0%} interval"


def comparison_text(comparison: Comparison, all_pairs: bool = False, columns: int = 100) -> str:
    result = comparison.result
    size = f"{counted(result.utterances, 'utterance')}, {counted(result.reference_length, UNIT_NAMES[result.unit])}"
    blocks = [[f"{len(comparison.results):,} systems on {size}  ({result.language}, {result.profile})"]]
    for name, ranking in comparison.rankings.items():
        blocks += _ranking_blocks(name, label(result, name), ranking, all_pairs, columns)
    blocks.append(
        _notes((note for each in comparison.rankings.values() for note in _remarks(each, all_pairs)), columns)
    )
    if comparison.contrasts:
        blocks.append([styled("Utterances that differ most", BOLD) + styled("  [wrong or added]  [] left out", DIM)])
        blocks += [contrast_lines(each, UNIT_NAMES[result.unit], columns) for each in comparison.contrasts]
    blocks.append([styled(line, DIM) for line in (*_wrapped(_method(comparison), columns), result.signature)])
    return "\n\n".join("\n".join(block) for block in blocks if block)


def _ranking_blocks(name: str, heading: str, ranking: Ranking, all_pairs: bool, columns: int) -> Iterator[list[str]]:
    title = f"{heading}{' (higher is better)' if name in HIGHER_IS_BETTER else ''}"
    yield [styled(line, BOLD) for line in _wrapped(f"{title}: {ranking.verdict}", columns)]
    shown = _shown(ranking, all_pairs)
    yield _systems(name, heading, ranking)
    # The verdict on two systems has its caveat in it.
    caveats = [*dict.fromkeys(filter(None, map(ranking.caveat, shown)))] if len(shown) > 1 else []
    yield _differences(name, ranking, shown, caveats) if shown else []
    yield _notes((f"{'*' * number} {caveat}" for number, caveat in enumerate(caveats, 1)), columns)


def _shown(ranking: Ranking, all_pairs: bool) -> list[Difference]:
    every = ranking.findings.differences
    return [each for each in every if all_pairs or len(every) <= MOST_PAIRS or each.first == every[0].first]


def _remarks(ranking: Ranking, all_pairs: bool) -> Iterator[str]:
    """On whatever could look like a contradiction, or like all there is."""
    shown, every = _shown(ranking, all_pairs), ranking.findings.differences
    if len(shown) < len(every):
        yield f"These are the pairs with the best system. --all-pairs lists all {len(every):,}."
    for each in () if ranking.findings.is_too_few else shown:
        first, second = (ranking.findings.intervals[system] for system in (each.first, each.second))
        overlaps = first.low <= second.high and second.low <= first.high
        if overlaps and each.is_significant:
            yield "A difference can be real where the systems' own intervals overlap: both met the same speech."
        if not (overlaps or each.is_significant or ranking.caveat(each)):
            yield "The systems' own intervals do not decide a pair. The interval of its difference does."


def _notes(notes: Iterable[str], columns: int) -> list[str]:
    return [styled(f"  {line}", DIM) for note in dict.fromkeys(notes) for line in _wrapped(note, columns - 2)]


def _systems(name: str, heading: str, ranking: Ranking) -> list[str]:
    findings = ranking.findings
    places = {system: place for place, system in enumerate(ranking.values, 1)}
    is_many = len(findings.differences) > 1 and not findings.is_too_few
    rows = [["", "system", heading, _INTERVAL if findings.intervals else "", "better than" if is_many else ""]]
    for system, value in ranking.values.items():
        interval = " to ".join(figure(name, end) for end in findings.intervals.get(system, ()))
        beaten = [places[each.second] for each in findings.differences if each.first == system and each.is_significant]
        rows.append([str(places[system]), safe(system), figure(name, value), interval, _runs(beaten) * is_many])
    return _table(rows, "><>><")


def _differences(name: str, ranking: Ranking, shown: Sequence[Difference], caveats: list[str]) -> list[str]:
    scale, digits, unit = (1, 4, "difference") if name == "semdist" else (100, 2, "points")
    header = ["pair", unit, _INTERVAL, "p", "corrected p", "verdict"]
    rows = []
    for each in shown:
        row = [f"{safe(each.first)} - {safe(each.second)}", _signed(each.difference * scale, digits)]
        if each.interval and each.p_value is not None and each.corrected_p_value is not None:
            caveat = ranking.caveat(each)
            verdict = "real" if each.is_significant else "may be chance" if each.unlike else "same"
            row += [
                " to ".join(_signed(end * scale, digits) for end in each.interval),
                _p(each.p_value),
                _p(each.corrected_p_value),
                f"{verdict} {'*' * (caveats.index(caveat) + 1)}" if caveat in caveats else verdict,
            ]
        rows.append(row)
    return _table([header[: len(rows[0])], *rows], "<>>>><"[: len(rows[0])])


def _method(comparison: Comparison) -> str:
    rankings, resampling = comparison.rankings.values(), comparison.resampling
    if tested := next((each for each in rankings if not each.findings.is_too_few), None):
        pairs = comb(len(comparison.results), 2)
        return (
            f"Paired bootstrap of {tested.findings.clusters:,} {tested.noun()}, {resampling.resamples:,} resamples, "
            f"seed {resampling.seed}. Real means a corrected p below {SIGNIFICANCE}"
            + (f", by Holm's method over the {pairs:,} pairs of each figure." if pairs > 1 else ".")
        )
    first = next(iter(rankings))
    if first.findings.resampled_by != UTTERANCE and comparison.result.utterances >= FEWEST_CLUSTERS:
        return f"--resample-by utterance tests a narrower claim: that one system is better on these {first.noun()}."
    return ""


def _signed(value: float, digits: int) -> str:
    """What is not zero never looks it."""
    if abs(value) < 1e-9:
        return f"{0:.{digits}f}"
    while not round(value, digits):
        digits += 1
    return f"{value:+.{digits}f}"


def _p(value: float) -> str:
    """Rounding never carries it up to the level."""
    return "<0.001" if value < 0.001 else f"{min(value, SIGNIFICANCE - 0.001) if value < SIGNIFICANCE else value:.3f}"


def _runs(numbers: Sequence[int]) -> str:
    """`3, 5-8`."""
    runs = ([number for _, number in run] for _, run in groupby(enumerate(numbers), key=lambda each: each[1] - each[0]))
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def _table(rows: list[list[str]], alignments: str) -> list[str]:
    header, *lines = table(rows, alignments)
    return [f"  {line}" for line in (styled(header, DIM), *lines)]


def _wrapped(text: str, columns: int) -> list[str]:
    return wrap(safe(text), max(columns, 20), break_long_words=False, break_on_hyphens=False)
