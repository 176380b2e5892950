"""What `compare` prints for a person: the rankings, and the utterances on which the systems differ most."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, groupby
from math import comb
from textwrap import wrap

from polywer.analysis.review import ERRORS, Review, Stretch, columns_of
from polywer.comparison import Comparison, caveat, cluster_noun, evidence_of, verdict
from polywer.metrics.table import FIGURES
from polywer.present.terminal import BOLD, DIM, LACKING, safe, styled, table, width
from polywer.present.terminal.diff import pieces_of, visible
from polywer.present.terminal.metrics import figure, label
from polywer.present.terminal.summary import UNIT_NAMES, counted, excluded_note, some_of
from polywer.reports.contrasts import Contrast
from polywer.reports.model import Line, Ranking, Standing
from polywer.reports.statistics import FEWEST_CLUSTERS, LEVEL, SIGNIFICANCE, Difference, Evidence
from polywer.reports.statistics.sample import UTTERANCE

LONGEST_WHOLE = 300
"""Characters. Of a longer reference, only the passage is shown in which the two differ most."""
PASSAGE = 150
MARGIN = 20
MOST_LINES = 5
_GAP_AT_WORD = re.compile(r" \[\] ?|\[\] ")
MOST_PAIRS = 6
"""Of more, only those with the best system are listed."""
_INTERVAL = f"{LEVEL:.0%} interval"


def comparison_text(comparison: Comparison, all_pairs: bool = False, columns: int = 100) -> str:
    result = comparison.result
    blocks = [heading_lines(comparison, columns)]
    for name, ranking in comparison.rankings.items():
        blocks += _ranking_blocks(name, label(result, name), ranking, all_pairs, columns)
        blocks += _group_blocks(comparison, name, columns) if comparison.groups else ()
    blocks.append(
        note_lines(
            (note for each in comparison.rankings.values() for note in _remarks(evidence_of(each), all_pairs)), columns
        )
    )
    if comparison.contrasts:
        blocks.append([styled("Utterances that differ most", BOLD) + styled("  [wrong or added]  [] left out", DIM)])
        blocks += [contrast_lines(each, UNIT_NAMES[result.unit], columns) for each in comparison.contrasts]
    blocks.append([styled(line, DIM) for line in (*wrapped(_method(comparison), columns), result.signature)])
    return "\n\n".join("\n".join(block) for block in blocks if block)


def heading_lines(line: Line, columns: int) -> list[str]:
    """What the systems were scored on, and whatever was not scored as it should have been."""
    result = line.result
    size = f"{counted(result.utterances, 'utterance')}, {counted(result.reference_length, UNIT_NAMES[result.unit])}"
    where = ", ".join(filter(None, (safe(line.dataset), result.language, result.profile)))
    notes = [excluded_note(result)] if result.excluded else []
    for system in line.standings():
        own = line.cells[system].result
        if missing := own.missing_hypotheses:
            notes.append(
                f"{LACKING} {system} lacks {len(missing):,} of {own.utterances:,} hypotheses, which count as all "
                f"deleted: {some_of(sorted(missing))}."
            )
        if extra := own.extra_hypotheses:
            notes.append(f"{system} has hypotheses without a reference, which are left out: {len(extra):,}.")
    heading = f"{len(line.cells):,} systems on {size}  ({where})"
    return [heading, *(f"  {text}" for note in notes for text in wrapped(note, columns - 2))]


def worse_lines(comparison: Comparison) -> Iterator[str]:
    """Why the gate on significance trips."""
    for name, each in comparison.worse_than_first():
        values = (figure(name, comparison.cells[system].value(name)) for system in (each.second, each.first))
        yield (
            f"{comparison.cells[each.second].name} is worse than {each.first}: {label(comparison.result, name)} "
            f"{' against '.join(values)}, corrected p {_p(each.corrected_p_value or 0)}"
        )


def _group_blocks(comparison: Comparison, name: str, columns: int) -> Iterator[list[str]]:
    """A row for each group and system, as a column for each system would not fit."""
    titles = [*map(safe, comparison.groups[0].labels)]
    rows = [[*titles, "utterances", "system", label(comparison.result, name), _INTERVAL, ""]]
    for labels, line in comparison.groups:
        start = [*(safe(each) or "(none)" for each in labels.values()), f"{line.result.utterances:,}"]
        is_tested = not evidence_of(line.rankings[name]).is_too_few
        for system, standing in line.standings(name).items():
            word = "best" if standing.is_best else "may be chance" if standing.is_tied else "really worse"
            rows.append([*start, *_standing_cells(name, system, standing), word if is_tested else "not tested"])
            start = [""] * len(start)
    yield indented_table(rows, "<" * len(titles) + "><>><")
    yield note_lines(
        ["Each group is tested alone against its best system, with no correction for the others."], columns
    )


def _standing_cells(name: str, system: str, standing: Standing) -> list[str]:
    interval = " to ".join(figure(name, end) for end in standing.interval or ())
    return [safe(system) + f" {LACKING}" * bool(standing.missing), figure(name, standing.value), interval]


def _ranking_blocks(name: str, heading: str, ranking: Ranking, all_pairs: bool, columns: int) -> Iterator[list[str]]:
    evidence = evidence_of(ranking)
    title = f"{heading}{' (higher is better)' if FIGURES[name].higher_is_better else ''}"
    yield [styled(line, BOLD) for line in wrapped(f"{title}: {verdict(evidence)}", columns)]
    shown = _shown(evidence, all_pairs)
    yield _systems(name, heading, ranking)
    # The verdict on two systems has its caveat in it.
    caveats = [*dict.fromkeys(filter(None, (caveat(evidence, each) for each in shown)))] if len(shown) > 1 else []
    yield _differences(name, evidence, shown, caveats) if shown else []
    yield note_lines((f"{'*' * number} {text}" for number, text in enumerate(caveats, 1)), columns)


def _shown(evidence: Evidence, all_pairs: bool) -> list[Difference]:
    every = evidence.differences
    return [each for each in every if all_pairs or len(every) <= MOST_PAIRS or each.first == every[0].first]


def _remarks(evidence: Evidence, all_pairs: bool) -> Iterator[str]:
    """On whatever could look like a contradiction, or like all there is."""
    shown, every = _shown(evidence, all_pairs), evidence.differences
    if len(shown) < len(every):
        yield f"These are the pairs with the best system. --all-pairs lists all {len(every):,}."
    for each in () if evidence.is_too_few else shown:
        first, second = (evidence.intervals[system] for system in (each.first, each.second))
        overlaps = first.low <= second.high and second.low <= first.high
        if overlaps and each.is_significant:
            yield "A difference can be real where the systems' own intervals overlap: both met the same speech."
        if not (overlaps or each.is_significant or caveat(evidence, each)):
            yield "The systems' own intervals do not decide a pair. The interval of its difference does."


def note_lines(notes: Iterable[str], columns: int) -> list[str]:
    return [styled(f"  {line}", DIM) for note in dict.fromkeys(notes) for line in wrapped(note, columns - 2)]


def _systems(name: str, heading: str, ranking: Ranking) -> list[str]:
    evidence = evidence_of(ranking)
    places = {system: place for place, system in enumerate(ranking.standings, 1)}
    is_many = len(evidence.differences) > 1 and not evidence.is_too_few
    rows = [["", "system", heading, _INTERVAL if evidence.intervals else "", "better than" if is_many else ""]]
    for system, standing in ranking.standings.items():
        beaten = [places[each.second] for each in evidence.differences if each.first == system and each.is_significant]
        rows.append([str(places[system]), *_standing_cells(name, system, standing), _runs(beaten) * is_many])
    return indented_table(rows, "><>><")


def _differences(name: str, evidence: Evidence, shown: Sequence[Difference], caveats: list[str]) -> list[str]:
    scale, digits, unit = (100, 2, "points") if FIGURES[name].is_share else (1, 4, "difference")
    header = ["pair", unit, _INTERVAL, "p", "corrected p", "verdict"]
    rows = []
    for each in shown:
        row = [f"{safe(each.first)} - {safe(each.second)}", _signed(each.difference * scale, digits)]
        if each.interval and each.p_value is not None and each.corrected_p_value is not None:
            reason = caveat(evidence, each)
            word = "real" if each.is_significant else "may be chance" if each.unlike else "same"
            row += [
                " to ".join(_signed(end * scale, digits) for end in each.interval),
                _p(each.p_value),
                _p(each.corrected_p_value),
                f"{word} {'*' * (caveats.index(reason) + 1)}" if reason in caveats else word,
            ]
        rows.append(row)
    return indented_table([header[: len(rows[0])], *rows], "<>>>><"[: len(rows[0])])


def _method(comparison: Comparison) -> str:
    every, resampling = [*map(evidence_of, comparison.rankings.values())], comparison.resampling
    if tested := [each for each in every if not each.is_too_few]:
        drawn = " or ".join(
            {each.resampled_by: f"{each.clusters:,} {cluster_noun(each)}" for each in tested[::-1]}.values()
        )
        pairs = comb(len(comparison.results), 2)
        return (
            f"Paired bootstrap of {drawn}, {resampling.resamples:,} resamples, "
            f"seed {resampling.seed}. Real means a corrected p below {SIGNIFICANCE}"
            + (f", by Holm's method over the {pairs:,} pairs of each figure." if pairs > 1 else ".")
        )
    first = every[0]
    if first.resampled_by != UTTERANCE and comparison.result.utterances >= FEWEST_CLUSTERS:
        return (
            f"--resample-by utterance tests a narrower claim: that one system is better on these {cluster_noun(first)}."
        )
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


def indented_table(rows: list[list[str]], alignments: str) -> list[str]:
    header, *lines = table(rows, alignments)
    return [f"  {line}" for line in (styled(header, DIM), *lines)]


def wrapped(text: str, columns: int) -> list[str]:
    return wrap(safe(text), max(columns, 20), break_long_words=False, break_on_hyphens=False)


def contrast_lines(contrast: Contrast, unit: str, columns: int) -> list[str]:
    best, *_, worst = contrast.errors
    reference = contrast.reviews[best].reference
    start, end = _passage(contrast.reviews[best], contrast.reviews[worst])

    def heard(system: str) -> str:
        return (
            f"{LACKING} no hypothesis" if system in contrast.missing else _marked(contrast.reviews[system], start, end)
        )

    texts = [reference[start:end], *(heard(system) for system in (best, worst))]
    sizes = [
        counted(contrast.reference_length, unit),
        *(counted(contrast.errors[each], "error") for each in (best, worst)),
    ]
    labels = table([*zip(("reference", safe(best), safe(worst)), sizes, strict=True)], "<<")
    indent = max(map(width, labels)) + 2
    lines = [f"  {safe(contrast.id)}"]
    for name, text in zip(labels, texts, strict=True):
        text = "… " * (start > 0) + text.strip() + " …" * (end < len(reference))
        for line in wrapped_transcript(text, max(columns - indent - 4, 30)):
            lines.append(f"    {styled(name, DIM)}{' ' * (indent - width(name))}{line}".rstrip())
            name = ""
    return lines


def _passage(best: Review, worst: Review) -> tuple[int, int]:
    """Where it starts and ends in the reference: at spaces, if there are any near."""
    reference = best.reference
    if len(reference) <= LONGEST_WHOLE:
        return 0, len(reference)
    gaps: Counter[int] = Counter()
    for sign, review in ((1, worst), (-1, best)):
        for at, stretch in _placed(review.stretches):
            if stretch.status in ERRORS:
                gaps[at // PASSAGE * PASSAGE] += sign * max(len(stretch.reference), len(stretch.hypothesis))
    place = max(gaps, key=gaps.__getitem__, default=0)
    start, end = max(place - MARGIN, 0), min(place + PASSAGE + MARGIN, len(reference))
    if start:
        start = max(reference.find(" ", start, place), start)
    if end < len(reference) and (space := reference.rfind(" ", place + PASSAGE, end)) > 0:
        end = space
    return start, end


def _marked(review: Review, start: int, end: int) -> str:
    """What a system wrote for that part of the reference, with each run of errors in brackets."""
    is_last = end == len(review.reference)
    near = [(at, each) for at, each in _placed(review.stretches) if start <= at + len(each.reference) and at <= end]
    shown = [
        each
        for at, each in _placed(columns_of(each for _, each in near), near[0][0] if near else 0)
        if (at >= start or at + len(each.reference) > start) and (at < end or is_last)
    ]
    is_wrong = [each.status in ERRORS for each in shown]
    for at in range(1, len(shown) - 1):
        if is_wrong[at - 1] and is_wrong[at + 1] and not shown[at].hypothesis.strip():
            is_wrong[at] = True
    text = ""
    for is_error, run in groupby(zip(is_wrong, shown, strict=True), key=lambda each: each[0]):
        heard = "".join(each.hypothesis for _, each in run)
        before, after = " " * heard[:1].isspace(), " " * heard[-1:].isspace()
        text += f"{before}[{heard.strip()}]{after}" if is_error else heard
    return _GAP_AT_WORD.sub(" [] ", text)


def _placed(stretches: Iterable[Stretch], start: int = 0) -> Iterator[tuple[int, Stretch]]:
    """Each with its place in the reference."""
    every = list(stretches)
    return zip(accumulate((len(each.reference) for each in every), initial=start), every, strict=False)


def wrapped_transcript(text: str, room: int) -> Iterator[str]:
    """By terminal cells, and cut short where a system runs on."""
    text = visible(text)
    for _ in range(MOST_LINES - 1):
        if width(head := text[: 8 * room]) <= room and head == text:
            break
        line = next(pieces_of(head, room))
        line = line[: line.rindex(" ")] if " " in line[len(line) // 2 :] else line
        yield line
        text = text[len(line) :].lstrip()
    yield text if width(text[: 8 * room]) <= room else f"{next(pieces_of(text[: 8 * room], room - 2))} …"
