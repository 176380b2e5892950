"""Times and names of speakers that stand before the words of a line, as in `[00:00:04] Speaker 2: words`.

One line cannot show whether `Warning:` or `10:30` was said. So each line is taken apart as far as it can be, and only
what the whole text does throughout is believed.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence, Set
from itertools import groupby, pairwise

from polywer.pair import Segment
from polywer.readers.formats.openings import NUMBERED, Opening, is_name, opening_of
from polywer.readers.formats.times import seconds

TITLE_LINES = 8
"""How many lines may stand above the first time or label."""
MOST_SINGLE_TURNS = 6
"""More names than this, of which hardly any recurs, are headwords and not speakers."""

_TIME_STAMP = r"[0-9]{1,2}:[0-9]{2}:[0-9]{2}|[\[(][0-9:]{4,8}[\])]"
_CHANGE_OF_TURN = "[SPEAKER_TURN]"


def labelled_lines(lines: Sequence[str], firsts: Set[int] = frozenset(), is_sure: bool = False) -> list[Segment] | None:
    """A segment for each line, with only the speaker and times that it states. None if the text is plain speech.

    `firsts` are the numbers of the lines that begin a cue, if the text has cues. With `is_sure` the user has said
    that the lines are labelled.
    """
    lines = [line.replace(_CHANGE_OF_TURN, " ").strip() for line in lines]
    lines = lines if firsts else _with_mended_times(lines)
    openings = [opening_of(line, with_times=not firsts) for line in lines]
    if _most([each.is_sure_time or not each.words for each in openings if each.start is not None]):
        # Where the file sets its times apart, a line of words that begins with `10:30` is speech.
        is_bare = [x.start is not None and bool(x.words) and not (x.is_sure_time or x.name) for x in openings]
        openings = [opening_of(lines[at], False) if is_bare[at] else each for at, each in enumerate(openings)]
    has_times = _are_times(openings, lines, is_sure)
    if not has_times:
        openings = [each if each.start is None else opening_of(lines[at], False) for at, each in enumerate(openings)]
    if not (has_times or firsts):
        # Among labelled turns, a time on a line of its own is not speech, however seldom one stands there.
        lines = ["" if re.fullmatch(_TIME_STAMP, line) else line for line in lines]
        openings = [each if line else Opening("", "") for each, line in zip(openings, lines, strict=True)]
    openings = _with_lone_names(openings, firsts)
    if not firsts:
        firsts = {at + (not each.unnamed) for at, each in enumerate(openings) if each.start is not None}
    named = _named_lines(openings, lines, firsts, is_sure)
    if not (has_times or named):
        return None
    return [
        Segment(each.words, each.name, None, each.start, each.end)
        if at in named
        else Segment(each.unnamed, None, None, each.start, each.end)
        for at, each in enumerate(openings)
    ]


def continued(lines: Sequence[Segment]) -> Iterator[tuple[int, Segment]]:
    """The number and words of each line that has any, with the speaker and the times that still hold for it."""
    speaker = start = end = None
    for at, line in enumerate(lines):
        if line.start is not None:
            start, end = line.start, line.end
        speaker = line.speaker or speaker
        if line.text:
            yield at, Segment(line.text, speaker, None, start, end)


def are_said(named: Sequence[tuple[str, str]], elsewhere: Sequence[str]) -> bool:
    """Whether the other side has most of these labels as speech: before the same words, and with no colon."""
    other = re.sub(r"[^\w\s:：\])>】]", "", " ".join(elsewhere)[:100_000].casefold())

    def is_said(name: str, words: str) -> bool:
        name, words = (re.sub(r"\W", "", text.casefold()) for text in (name, words[:30]))
        parts = [r"\w{1,12}" if part.isdigit() else part for part in re.findall(r"[0-9]+|.", name)]
        return bool(words and re.search("(?<![a-z])" + r"\s*".join([*parts, *words[:6]]), other))

    return 2 * sum(is_said(*each) for each in named[:20]) >= len(named[:20])


def are_misheard(lines: Sequence[str], elsewhere: Sequence[str]) -> bool:
    """Whether both sides have the same labels but for a lone near miss, which shows that a recognizer heard them."""
    from rapidfuzz.fuzz import ratio

    found = ([re.match(r"([^:：]{1,40})[:：]", x.strip()) for x in side if x.strip()] for side in (lines, elsewhere))
    pairs = [(a[1].casefold(), b[1].casefold()) for a, b in zip(*found, strict=False) if a and b]
    counts = Counter(name for pair in pairs for name in {*pair})
    unlike = [(a, b) for a, b in pairs if a != b]
    is_numbered = any(re.search(NUMBERED, name) or (count > 1 and name[-1].isdigit()) for name, count in counts.items())
    if is_numbered or not 0 < 2 * len(unlike) <= len(pairs):
        return False
    return all(min(counts[a], counts[b]) == 1 and ratio(a, b) > 65 for a, b in unlike)


def _with_mended_times(lines: list[str]) -> list[str]:
    """Where most lines have two cells of times, a damaged one is not speech. The time beside it takes its place."""
    rows = [line.split("\t", 2) for line in lines]
    times = [[cell for cell in row[:2] if seconds(cell) is not None] if len(row) == 3 else [] for row in rows]
    if not _most([len(found) == 2 for found, line in zip(times, lines, strict=True) if line]):
        return lines
    return [
        "\t".join([*found, *found, row[2]]) if len(found) == 1 and " " not in row[0] + row[1] else line
        for found, row, line in zip(times, rows, lines, strict=True)
    ]


def _are_times(openings: list[Opening], lines: Sequence[str], is_sure: bool) -> bool:
    filled = [each for each, line in zip(openings, lines, strict=True) if line]
    places = [at for at, each in enumerate(filled) if each.start is not None]
    timed = [filled[at] for at in places]
    turns = [" ".join(each.words for each in filled[at:end]).strip() for at, end in pairwise([*places, len(filled)])]
    if not any(turns):
        return False
    are_marked = _most([each.is_sure_time for each in timed])
    are_headings = len(timed) > 1 and _most([bool(turn) and not x.words for x, turn in zip(timed, turns, strict=True)])
    is_spread = len(timed) > 1 + (places[0] > 0) and 12 * len(timed) > len(filled) and places[0] < TITLE_LINES
    is_throughout = 2 * len(timed) >= max(len(filled), 3 * (len(filled) > 1))
    if is_sure and (is_throughout or are_marked or are_headings or any(each.name for each in timed)):
        return True
    if not (is_throughout or (is_spread and (are_marked or are_headings))):
        return False
    if are_marked or not _most([*map(bool, turns)]):
        return are_marked
    has_hours, has_names = timed[0].written_start.count(":") > 1, _most([bool(each.name) for each in timed])
    # A bare `9:30` may be said. The times of a recording rise about as fast as its words take to say.
    steps = [(later.start or 0) - (each.start or 0) for each, later in pairwise(timed)]
    are_paced = [0 < step < 15 + len(turn) for step, turn in zip(steps, turns, strict=False)]
    if min(steps, default=0) < 0 or not (_most(are_paced) or (steps and has_hours and has_names)):
        return not steps and timed[0].written_start.startswith("00:00:") and " " in turns[0]
    is_near_zero = (timed[0].start or 0) < (60 if ":" in timed[0].written_start else 1)
    are_sentences = len(set(turns)) > 1 and sum(map(len, turns)) > 7 * len(turns)
    return are_headings or has_names or (are_sentences and (is_near_zero or has_hours))


def _with_lone_names(openings: list[Opening], firsts: Set[int]) -> list[Opening]:
    """A name needs no colon if it has a line to itself in the same place of every turn, and comes back."""
    filled = [at for at, each in enumerate(openings) if each.unnamed or each.start is not None]
    after, before = dict(pairwise(filled)), {later: at for at, later in pairwise(filled)}
    timed = [at for at in filled if openings[at].start is not None]
    if firsts:
        layouts = [sorted(firsts)]
    elif timed:
        beside_or_below = [at if openings[at].unnamed else after.get(at, at) for at in timed]
        above = [before[at] for at in timed if at in before and openings[before[at]].start is None]
        layouts = [beside_or_below, above * (len(above) == len(timed))]
    else:
        tops_of_paragraphs = [at for at in filled if before.get(at) != at - 1]
        layouts = [tops_of_paragraphs, filled[::2] * (len(filled) > 7)]
    for places in layouts:
        names = {at: re.sub(r"^\(([^()]+)\)$", r"\1", openings[at].unnamed) for at in places}
        speakers = set(names.values())
        has_words = all(at in after and after[at] not in names and not openings[at].name for at in names)
        are_names = all(is_name(name) and (name[-1].isalnum() or name[-1] == ")") for name in speakers)
        if not (has_words and are_names and len(speakers) < len(names)):
            continue
        # Without times, short answers on every other line look much the same.
        is_dialogue = 1 < len(speakers) <= (2 * len(names) + 1) / 3 and not any(map(str.islower, speakers))
        words = sum(len(openings[at].words) for at in filled if at not in names)
        if timed or (is_dialogue and words > sum(map(len, names.values()))):
            return [
                each._replace(words="", name=names[at], is_sure_name=True) if at in names else each
                for at, each in enumerate(openings)
            ]
    return openings


def _named_lines(openings: list[Opening], lines: Sequence[str], firsts: Set[int], is_sure: bool) -> set[int]:
    """The numbers of the lines whose names are speakers."""
    sure = {at for at, each in enumerate(openings) if each.is_sure_name}
    counts = Counter(each.name for each in openings if each.name)
    names = {
        at: each.name
        for at, each in enumerate(openings)
        if each.name
        and (is_name(each.name) or (counts[each.name] > 1 and each.name.count(" ") < 6 and not each.name.isdigit()))
    }
    filled = [at for at, line in enumerate(lines) if line]
    # `[Music]` is a tag. It takes several names in brackets, one of which comes back, to show that they are speakers.
    tags = {at for at, name in names.items() if f"[{name}]:" not in lines[at] and f"[{name}]" in lines[at]} - sure
    are_numbered = any(re.search("[0-9]", names[at]) for at in tags)
    if not (is_sure or are_numbered or 1 < len({names[at] for at in tags}) < len(tags)):
        names = {at: name for at, name in names.items() if at not in tags}
    if is_sure or not names:
        return sure | names.keys()
    recurring = {at for at, name in names.items() if counts[name] > 1}
    paragraphs = [at for at in filled if at == 0 or not lines[at - 1]]
    if len(set(names.values())) <= max(MOST_SINGLE_TURNS, 0.7 * len(names)):
        for turns in [sorted(firsts)] if firsts else [filled, paragraphs]:
            first = min(names) if len(names) > 2 and min(names) in turns[:TITLE_LINES] else 0
            labelled = names.keys() & set(turns)
            if len(labelled) > 1 and len(labelled) >= 0.8 * sum(at >= first for at in turns):
                return sure | labelled | recurring
    # Where a label stands only at a change of speaker, the speakers must take turns from the start.
    changes = [name for name, _ in groupby(names.values())]
    starts = sorted(firsts) or paragraphs
    is_at_top = min(names) in starts[:2] and 10 * len(recurring) >= len(firsts or filled)
    if is_at_top and len(changes) > len(set(changes)):
        styles = {_style(names[at]) for at in recurring} - {"Aa"}
        is_dialogue = len(set(changes)) == 2
        alike = {at for at, name in names.items() if is_dialogue or name == changes[0] or _style(name) in styles}
        return sure | recurring | alike
    return sure if firsts or 10 * len(sure) >= len(filled) or sure & {*filled[:1]} else set()


def _style(name: str) -> str:
    return " ".join("0" if word.isdigit() else "A" if word.isupper() else "Aa" for word in name.split())


def _most(facts: list[bool]) -> bool:
    return 2 * sum(facts) > len(facts)
