"""An utterance on which systems differ: its reference, and the best and the worst of their texts."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import accumulate, groupby

from polywer.analysis.columns import columns_of
from polywer.analysis.review import ERRORS, Review, Stretch
from polywer.present.terminal import DIM, safe, styled, table, width
from polywer.present.terminal.diff import pieces_of, visible
from polywer.present.terminal.summary import counted
from polywer.reports.contrasts import Contrast

LONGEST_WHOLE = 300
"""Characters. Of a longer reference, only the passage is shown in which the two differ most."""
PASSAGE = 150
MARGIN = 20
MOST_LINES = 5
_GAP_AT_WORD = re.compile(r" \[\] ?|\[\] ")


def contrast_lines(contrast: Contrast, unit: str, columns: int) -> list[str]:
    best, *_, worst = contrast.errors
    reference = contrast.reviews[best].reference
    start, end = _passage(contrast.reviews[best], contrast.reviews[worst])
    texts = [reference[start:end], *(_marked(contrast.reviews[system], start, end) for system in (best, worst))]
    sizes = [
        counted(contrast.reference_length, unit),
        *(counted(contrast.errors[each], "error") for each in (best, worst)),
    ]
    labels = table([*zip(("reference", safe(best), safe(worst)), sizes, strict=True)], "<<")
    indent = max(map(width, labels)) + 2
    lines = [f"  {safe(contrast.id)}"]
    for label, text in zip(labels, texts, strict=True):
        text = "… " * (start > 0) + text.strip() + " …" * (end < len(reference))
        for line in _wrapped(text, max(columns - indent - 4, 30)):
            lines.append(f"    {styled(label, DIM)}{' ' * (indent - width(label))}{line}".rstrip())
            label = ""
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


def _wrapped(text: str, room: int) -> Iterator[str]:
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
