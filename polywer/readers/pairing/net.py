"""The last check of a file in a layout that no reader knows: does one side look like structure, and not like speech?"""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise

from polywer.readers.formats.labels import are_said

LOOKED_AT = 200
"""Lines of each side."""
_NUMBER = r"[0-9]++(?:[.:,][0-9]++)*+"
_KEY = r"""[A-Za-z_]{1,12}(?:[0-9]=|["']? ?[=:] ?|(?=[(\[{]))"""
_FIELD = rf"(?:{_KEY})?[^\w\n]{{0,6}}{_NUMBER}(?:m?s\b|[hms_](?=[0-9]))?"
_NUMBERS_FIRST = rf"(?>[^\w\n]{{0,4}}{_FIELD}){{1,8}}[^\w\n]{{0,6}}"
_NUMBERS_LAST = rf"(?:\t| *[\[({{|#@]| (?=-?0\.[0-9]+$))(?>[^\w\n]{{0,4}}{_FIELD}){{1,8}}+[^\w\n]{{0,3}}$"
"""Runs of up to eight numbers, each perhaps with a key, that begin or end a line: `start=0.5 end=2` or `[0.5, 2]`."""
_LABEL_FIRST = r"([\[({<]?)([^\W\d][\w .'-]{0,30}?) ?([\])}>]|:|：| [-–—>=|]+ |>+ |\t)"
_TAGS = r"<[^<>\s]*>"
"""A decoder's tokens are for the profile to take out."""
_CODE = (
    r"""\[?\{ ?['"]\w+['"] ?:|\[\(?['"][^'"]*['"][,\]]|\w+\(\w+=|[A-Za-z_]{3,}=[^\s0-9]|\( \S+ ".*" \)$"""
    r"""|<\?xml|<\w+ [\w:-]+=["']|\{\\rtf|b'.*'$|b".*"$|\S+\.(?:wav|flac|mp3|sph|opus)\s"""
    r"""|(?:[\w'] ){1,30}\| (?:[\w'] ){1,30}\||0 [0-9]{5,6} [A-Z].*[.?!]$"""
)
"""Python's printed values, Festival's prompts, XML, RTF, paths of audio, fairseq's letters and TIMIT's samples."""
_MARK_INSIDE = r"[0-9] ?--?> ?[0-9]|(?<![0-9:])00:[0-9]{2}:[0-9]{2}|(?i:speaker_[0-9]|speaker [0-9]{1,2}:)"
_BARS_AS_STOPS = r"(?:[^|]*[^\0-\x7f] ?\|+(?: |$))+"
_SEPARATORS = (r"\t+", r"\|", "::", r";(?<=\S;)(?=\S)", r",(?<=[!-~],)(?=[A-Za-z\"])")


def stray_structure(ours: Sequence[str], theirs: Sequence[str]) -> tuple[str, str] | None:
    """What most of our lines have and the other side's do not, and one such line."""
    lines, others = _lines(ours), _lines(theirs)
    for what, find in _CHECKS.items():
        if (line := find(lines, others)) and not find(others, lines):
            return what, line
    return None


def _lines(texts: Sequence[str]) -> list[str]:
    lines = (line.strip() for text in texts for line in text.split("\n", LOOKED_AT)[:LOOKED_AT])
    return [line if len(line) < 400 else f"{line[:200]} {line[-200:]}" for line in lines if line][:LOOKED_AT]


def _code(lines: list[str], others: list[str]) -> str | None:
    found = [line for line in lines if re.match(_CODE, line)]
    opens_markup = bool(lines) and lines[0].startswith(("<?xml", "{\\rtf"))
    return found[0] if opens_markup or 2 * len(found) > len(lines) else None


def _numbers(lines: list[str], others: list[str]) -> str | None:
    spoken = [re.sub(_TAGS, "", line).strip() for line in lines]
    firsts = [re.match(_NUMBERS_FIRST, line) for line in spoken]
    lasts = [re.search(_NUMBERS_LAST, line) for line in spoken if not line[-1:].isalpha()]
    for matches in ([*filter(None, firsts)], [*filter(None, lasts)]):
        shapes = Counter(_shape(found[0]) for found in matches)
        for shape, _ in shapes.most_common(1):
            alike = [found for found in matches if _shape(found[0]).startswith(shape)]
            alone = sum(found[0] == found.string for found in alike)
            # Times on lines of their own stand between the lines of words.
            is_throughout = 4 * alone > len(lines) > 1.4 * alone > 3 if alone else 2 * len(alike) > len(lines)
            if is_throughout and _are_times(shape, [found[0] for found in alike]):
                return alike[0].string
    return None


def _shape(text: str) -> str:
    """With 0 for each number, so that `[1.5 - 3]` and `[3 - 12.25]` are alike."""
    return re.sub(r"""[\s"'“‘«¿¡]+$""", " ", re.sub(" +", " ", re.sub(_NUMBER, "0", text)))


def _are_times(shape: str, texts: list[str]) -> bool:
    """Dates, scores and sums of money also begin sentences. They stand in no brackets, and seldom rise line by line."""
    numbers = [[*map(int, re.findall("[0-9]{1,18}", text))] for text in texts]
    rises = sum(first < second for first, second in pairwise(numbers))
    is_rising = rises >= 0.9 * (len(texts) - 1)
    if re.search(r"[\[{|\t=>#@]", shape) or re.search(r"\([^()]*[0-9][.:][0-9]", texts[0]):
        return len(texts) > 1 or shape.count("0") > 1
    if all(re.fullmatch(r" -?0\.[0-9]+", text) for text in texts):  # A confidence.
        return len(texts) > 2
    if re.search(r"[^\w\s().,:;~/–—-]", shape):
        return False
    has_marks = shape.count("0") > 1 or shape.strip() != "0" or ":" in texts[0]
    return is_rising and len(texts) >= (3 if has_marks and (numbers[0][0] < 2 or len(numbers[0]) > 5) else 10)


def _marks_inside(lines: list[str], others: list[str]) -> str | None:
    found = [line for line in lines for _ in re.findall(_MARK_INSIDE, line)]
    is_throughout = len(found) > max(2, len(lines) / 5)
    return found[0] if is_throughout and not any(re.search(_MARK_INSIDE, line) for line in others) else None


def _unsaid_decimals(lines: list[str], others: list[str]) -> str | None:
    """A score or a duration. Had the other side said these numbers in words, it would be longer by those."""
    for pattern in (r"-?[0-9]+\.[0-9]+ \S", r".*\S -?[0-9]+\.[0-9]+$"):
        found = [line for line in lines if re.match(pattern, line)]
        if len(found) > max(2, 0.9 * len(lines)) and 2 * sum(bool(re.search(r"\d", x)) for x in others) < len(others):
            ours, theirs = (sum(map(str.isalpha, "".join(side))) for side in (lines, others))
            return found[0] if theirs < ours + 2 * len(found) else None
    return None


def _labels(lines: list[str], others: list[str]) -> str | None:
    matches = [found for line in lines if (found := re.match(_LABEL_FIRST, line)) and line[found.end() :].strip()]
    matches = [found for found in matches if not (found[1] and found[2].islower()) and found[2].count(" ") < 3]
    names = Counter(found[2] for found in matches)
    if len(names) == 1 and matches[0][1]:  # That is a tag, such as `[Music]`.
        return None
    is_throughout = len(matches) > max(2, 0.6 * len(lines)) and len(names) < 0.7 * len(matches)
    shared = sum(found[2] in names for line in others if (found := re.match(_LABEL_FIRST, line)))
    if 2 * shared >= len(others) > 0:
        return None
    named = [(found[2], found.string[found.end() :]) for found in matches]
    return matches[0].string if is_throughout and not are_said(named, others) else None


def _cells(lines: list[str], others: list[str]) -> str | None:
    # People who have no key for the danda end each sentence with a bar.
    lines = [line.replace("|", "।") if re.fullmatch(_BARS_AS_STOPS, line) else line for line in lines]
    untagged = [(re.sub(_TAGS, "", line) if "<" in line else line).strip("| ") for line in lines]
    for separator in _SEPARATORS:
        counts = [*map(len, map(re.compile(separator).findall, untagged))]
        for count, often in Counter(counts).most_common(1):
            is_on_both_sides = 4 * sum(bool(re.search(separator, line)) for line in others) > len(others)
            if count and often > max(0.7 * len(lines), 1 if count > 1 else 2) and not is_on_both_sides:
                return lines[counts.index(count)]
    return None


_CHECKS: dict[str, Callable[[list[str], list[str]], str | None]] = {
    "look like a program's data": _code,
    "hold the same pattern of times or numbers": _numbers,
    "have times or speakers among their words": _marks_inside,
    "begin or end with a number that was not said": _unsaid_decimals,
    "begin with a label": _labels,
    "hold the same number of separators": _cells,
}
