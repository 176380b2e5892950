"""Whether lines of text are only words, start with IDs (Kaldi) or end with them (trn)."""

import re
from collections.abc import Mapping, Set
from itertools import chain

from polywer.readers.ids import looks_like_id
from polywer.readers.options import Side
from polywer.readers.source import Source
from polywer.readers.trn import split_trn

_SURELY_ID = re.compile(r".*_.*|.*[0-9]{3}.*[-.].*|(?:utt|seg|spk|id|sample|audio|file|rec|clip).*|.*\.\w{3,4}", re.I)
_LABEL = re.compile(r"[\[(]?([^\s|,;:\])]+)[|,;:\])]")
MANY_LINES = 10


def line_formats(sources: Mapping[Source, Side], known_ids: Set[str]) -> dict[Source, str]:
    """`known_ids` are some IDs of the files whose format is known. Raises InputError where it cannot tell."""
    starts = {source: [line.split(maxsplit=1)[0] for line in source.head] for source in sources}
    keyed = [source for source in sources if _has_ids(source, starts[source])]
    ends = {source: _trn_ids(source) for source in sources}
    ids = {id.lower() for id in chain(known_ids, *(starts[source] for source in keyed))}
    trn = [source for source in sources if _are_trn_ids(source, ends[source], ids)]
    ids |= {id.lower() for source in trn for id in ends[source]}
    formats = {}
    for source, side in sources.items():
        own = starts[source]
        if source in trn:
            formats[source] = "trn"
            continue
        if source in keyed or _most([start.lower() in ids for start in own]) or (ids and not own):
            formats[source] = "kaldi"
            continue
        elsewhere = [start for other in sources if other is not source for start in starts[other]]
        if _may_have_ids(source, own, elsewhere):
            raise source.error(
                None,
                f"cannot tell whether its lines start with IDs or with words ({', '.join(own[:3]):.100}). Set "
                f"{side.value}-format to kaldi (an ID, a space, the words) or to lines (words only).",
            )
        formats[source] = "lines"
    return formats


def _trn_ids(source: Source) -> list[str]:
    """What each line has in brackets at its end, if most have that."""
    fields = [split_trn(line) for line in source.head if not line.startswith(";;")]
    return [each[1] for each in fields if each] if _most([each is not None for each in fields]) else []


def _are_trn_ids(source: Source, ends: list[str], known_ids: Set[str]) -> bool:
    if _most([looks_like_id(end) or end.lower() in known_ids for end in ends]):
        return True
    # `(laughs)` and `(2024)` may end a line of text, but hardly every line, and each in its own way.
    is_enough = len(ends) >= (1 if source.suffix in (".ref", ".hyp") else 3)
    return is_enough and len(set(ends)) == len(source.head) and all(re.fullmatch(r"\S*[0-9]\S*", end) for end in ends)


def _has_ids(source: Source, starts: list[str]) -> bool:
    distinct = len(set(starts))
    if source.path.name in ("text", "text.gz") and 1 < distinct == len(starts):
        return True
    if not starts or not all(map(looks_like_id, starts)):
        return False
    # `B12` and `covid-19` may open two sentences, but IDs are all of one pattern. `Q1` and `Q2` may be either.
    is_series = distinct > 1 and len({re.sub("[0-9]+", "0", start) for start in starts}) == 1
    is_series = is_series and not re.fullmatch("[A-Z]{1,2}[1-9][0-9]?", starts[0])
    has_words = any(start != line for start, line in zip(starts, source.head, strict=True))
    return has_words and (is_series or distinct >= MANY_LINES or all(map(_SURELY_ID.fullmatch, starts)))


def _may_have_ids(source: Source, starts: list[str], elsewhere: list[str]) -> bool:
    lines = source.head
    labels = [found[1] for found in map(_LABEL.match, lines) if found and looks_like_id(found[1])]
    if len(set(labels)) == len(lines) > 1:  # utt1|words, utt1: words
        return True
    if not _most([start != line for start, line in zip(starts, lines, strict=True)]):
        return False
    is_shared = _most([start in elsewhere for start in starts])
    if len(lines) == 1:
        return is_shared and looks_like_id(starts[0]) and starts[0].islower()
    if _most([looks_like_id(start) for start in starts]) and len(set(starts)) > len(starts) / 2:
        return is_shared or len(lines) > 2
    if len(set(starts)) < len(starts):
        return False
    if len(lines) > 2 and starts != elsewhere and sorted(starts) == sorted(elsewhere):
        return True
    if all(line[len(start) :][:1] in ("\t", "") for start, line in zip(starts, lines, strict=True)):
        return True
    if all(re.fullmatch("[0-9]{1,30}[.:)]?", start) for start in starts):
        numbers = [int(start.rstrip(".:)")) for start in starts]
        is_run = max(numbers) - min(numbers) < len(numbers)
        return (is_shared and (is_run or len(lines) > 3)) or (is_run and len(lines) >= MANY_LINES)
    return False


def _most(facts: list[bool]) -> bool:
    return 2 * sum(facts) > len(facts)
