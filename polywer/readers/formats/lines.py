"""Lines of text: only words, or words after an ID (Kaldi) or before one (trn), and how to tell which."""

import re
from collections.abc import Iterator, Sequence, Set
from itertools import chain, count, repeat

from polywer.readers.ids import looks_like_id, without_media_suffix
from polywer.readers.source import Source
from polywer.readers.transcript import LINE, TEXT, HalfPair, Shape, Transcript

MANY_LINES = 10
CHAPTER_SUFFIX = ".trans.txt"
"""LibriSpeech keeps the utterances of each chapter in such a file."""
_NEVER_A_WORD = re.compile(
    r".*_.*|.*[0-9]{3}.*-.*|0[0-9]{3,}|(?:utt|seg|spk|id|sample|audio|file|rec|clip).*|.*\.\w{3,4}", re.IGNORECASE
)
_OFTEN_A_WORD = re.compile("[A-Z]{1,2}[1-9][0-9]?")  # Q1, B12
_SEPARATORS = ("::", "|", " -> ", " = ", "\t", ":", ",", ";", "]", ")")
_MAY_BE_LABELLED = re.compile(r"[:：]|^[\[(<*【]|^[0-9.]+m?s?(?:\t|\s*(?:[-–>|]+\s*)?[0-9])|^(?i:speaker|spk|start=)")
_TAG = re.compile(r"\[[A-Z_]+\] |__[A-Za-z_]+__ ")  # [BLANK_AUDIO], __eng__
_LABEL = re.compile(r"[\[(]?([^\s|,;:\])]+)[|,;:\])]")


def read_plain_lines(source: Source) -> Transcript:
    nothing = repeat(None)
    halves = zip(count(1), map(str, count(1)), source.lines(), nothing, nothing, repeat(()), nothing)
    return Transcript(source.name, Shape.ORDER, halves)


def read_kaldi(source: Source) -> Transcript:
    return Transcript(source.name, Shape.IDS, _kaldi_halves(source))


def words_of_lines(source: Source) -> Iterator[tuple[int, str]]:
    return enumerate(source.lines(), 1)


def words_of_kaldi(source: Source) -> Iterator[tuple[int, str]]:
    return ((half[LINE], half[TEXT] or "") for half in _kaldi_halves(source))


def _kaldi_halves(source: Source) -> Iterator[HalfPair]:
    separator = _separator(source)
    for number, line in enumerate(source.lines(), 1):
        if separator and (line := line.strip()):
            id, found, text = line.partition(separator)
            if not found and " " in id:
                raise source.error(number, f"expected an ID, then {separator!r}, then the words, as on other lines.")
            yield number, id.rstrip().strip("[]()"), text.lstrip(), None, None, (), None
        elif fields := line.split(maxsplit=1):
            yield number, fields[0], fields[1].rstrip() if len(fields) > 1 else "", None, None, (), None


def _separator(source: Source) -> str | None:
    """What stands between each line's ID and its words, if that is more than white space."""
    lines = [line for line in source.head if not looks_like_id(line)]
    for separator in _SEPARATORS if lines else ():
        parts = [line.partition(separator) for line in lines]
        starts = [start.rstrip().strip("[(") for start, found, _ in parts if found]
        are_ids = all(
            looks_like_id(start)
            or without_media_suffix(start) != start
            or (source.is_format_named and " " not in start)
            for start in starts
        )
        if len(starts) == len(lines) and are_ids and not (separator == "\t" and " " not in "".join(starts)):
            # In `meeting:0001 words` the colon is a part of the ID.
            is_inside_id = separator in ",;:" and all(re.match(r"\S*[0-9]\S*(?:\s|$)", rest) for _, _, rest in parts)
            if not is_inside_id:
                return separator
    return None


def split_trn(line: str) -> tuple[str, str] | None:
    """The words and the ID. Sphinx writes a score after the ID, inside the brackets."""
    words, bracket, rest = line.rpartition("(")
    if not bracket or not rest.endswith(")") or not (id := rest[:-1].strip()):
        return None
    first, *more = id.split()
    is_scored = len(more) == 1 and more[0].startswith("-") and more[0][1:].isdecimal()
    return words.rstrip(), first if is_scored else id


def line_formats(sources: Sequence[Source], known_ids: Set[str], known_texts: Sequence[str] = ()) -> dict[Source, str]:
    """The IDs and texts are the first ones of the files whose format is known. Raises InputError in a doubt."""
    turns = [source for source in sources if _are_turns(source, sources, known_ids, known_texts)]
    return dict.fromkeys(turns, "turns") | _keyed_formats([each for each in sources if each not in turns], known_ids)


def _are_turns(source: Source, sources: Sequence[Source], known_ids: Set[str], known_texts: Sequence[str]) -> bool:
    if not may_be_labelled(source.head):
        return False
    starts = _starts(source)
    are_unique = len(set(starts)) == len(starts) and not re.match(
        r"(?i)speaker_?[0-9]{1,2}\s|\W?(?:speaker|spk|s)_?[0-9]{1,2}[]:]", source.head[0]
    )
    if _most([start in known_ids for start in starts]) or (are_unique and _are_ids(starts)):
        return False
    if _are_trn_ids(source, _bracketed_ends(source), known_ids):
        return False
    from polywer.readers.formats.turns import are_turns

    return are_turns(source.first_lines(), [*known_texts, *chain(*(x.head for x in sources if x is not source))])


def may_be_labelled(lines: Sequence[str]) -> bool:
    """A quick look, which spares plain speech the search for labels."""
    has_lone_names = any(len(line) < 40 and line[-1:].isalnum() and lines.count(line) > 1 for line in lines[:3])
    return has_lone_names or 12 * sum(bool(_MAY_BE_LABELLED.search(line[:70])) for line in lines) > len(lines)


def _starts(source: Source) -> list[str]:
    """What would be the ID of each of the first lines."""
    separator = _separator(source)
    return [line.split(separator, 1)[0].rstrip().strip("[(" if separator else "") for line in source.head]


def _keyed_formats(sources: Sequence[Source], known_ids: Set[str]) -> dict[Source, str]:
    starts = {source: _starts(source) for source in sources}
    elsewhere = {source: [*chain(*(starts[other] for other in sources if other is not source))] for source in sources}
    formats = {source: "kaldi" for source in sources if _starts_with_ids(source, starts[source], elsewhere[source])}
    ids = {id.lower() for id in chain(known_ids, *(starts[source] for source in formats))}
    for source in sources:
        if _are_trn_ids(source, ends := _bracketed_ends(source), ids):
            formats[source] = "trn"
            ids.update(map(str.lower, ends))
    for source in (source for source in sources if source not in formats):
        own = starts[source]
        if _most([start.lower() in ids for start in own]) or (ids and not own):
            formats[source] = "kaldi"
        elif _may_start_with_ids(source, own, elsewhere[source]):
            raise source.error(
                None,
                f"cannot tell whether its lines start with IDs or with words ({', '.join(own[:3]):.100}). Set "
                "--ref-format and --hyp-format to kaldi (an ID, a space, the words) or to lines (words only).",
            )
        else:
            formats[source] = "lines"
    return formats


def _bracketed_ends(source: Source) -> list[str]:
    """What each line has in brackets at its end, if most have that."""
    fields = [split_trn(line) for line in source.head if not line.startswith(";;")]
    return [each[1] for each in fields if each] if _most([each is not None for each in fields]) else []


def _are_trn_ids(source: Source, ends: list[str], known_ids: Set[str]) -> bool:
    if _most([end.lower() in known_ids for end in ends]):
        return True
    # `(laughs)`, `(2024)` and `(CO2)` may end a line of text, but hardly every line, and each in its own way.
    if source.suffix in (".ref", ".hyp") or len(set(ends)) > 2:
        return _most([looks_like_id(end) or end.isdecimal() for end in ends])
    return _are_ids(ends)


def _starts_with_ids(source: Source, starts: list[str], elsewhere: list[str]) -> bool:
    if source.path.name in ("text", "text.gz") and 1 < len(set(starts)) == len(starts):
        return True
    if source.path.name.endswith(CHAPTER_SUFFIX) or (starts and _separator(source) in ("::", "|", "\t")):
        return True
    if starts == source.head:
        return False
    if len(starts) == 1 and starts[0] == source.path.stem and looks_like_id(starts[0]):
        return True
    return _are_ids(starts) and (len(starts) > 1 or starts[0] in elsewhere)


def _are_ids(tokens: list[str]) -> bool:
    if not tokens or not all(map(looks_like_id, tokens)):
        return False
    # `H2O` and `covid-19` may open two sentences, but IDs are many or all of one pattern.
    is_series = len(set(tokens)) > 1 and _have_one_pattern(tokens) and not _OFTEN_A_WORD.fullmatch(tokens[0])
    return is_series or len(set(tokens)) >= MANY_LINES or all(map(_NEVER_A_WORD.fullmatch, tokens))


def _may_start_with_ids(source: Source, starts: list[str], elsewhere: list[str]) -> bool:
    lines = source.head
    labels = [found[1] for found in map(_LABEL.match, lines) if found and looks_like_id(found[1])]
    if len(set(labels)) > max(1, len(lines) / 2):  # `utt1|words`, `utt1: words`
        return True
    if not _most([start != line for start, line in zip(starts, lines, strict=True)]):
        return False
    is_shared = _most([start in elsewhere for start in starts])
    if len(lines) == 1:
        if _TAG.match(lines[0]) and not is_shared:
            return False
        return _are_ids(starts) or (is_shared and looks_like_id(starts[0]) and not starts[0][0].isupper())
    if _most([looks_like_id(start) for start in starts]) and len(set(starts)) > len(starts) / 2:
        return is_shared or len(lines) > 2
    if len(set(starts)) < len(starts):
        return False
    is_reordered = len(lines) > 2 and starts != elsewhere and sorted(starts) == sorted(elsewhere)
    is_tabbed = all(line[len(start) :][:1] in ("\t", "") for start, line in zip(starts, lines, strict=True))
    return is_reordered or is_tabbed or _may_be_numbering(starts, is_shared)


def _may_be_numbering(starts: list[str], is_shared: bool) -> bool:
    if not _have_one_pattern(starts):
        return False
    numbers = [int(re.sub("[^0-9]", "", start)[-18:]) for start in starts]
    is_run = max(numbers) - min(numbers) < len(numbers)
    return (is_shared and (is_run or len(starts) > 3 or min(numbers) > 10**12)) or (
        is_run and len(starts) >= MANY_LINES
    )


def _have_one_pattern(tokens: list[str]) -> bool:
    return len({re.sub("[0-9]+", "0", token) for token in tokens}) == 1


def _most(facts: list[bool]) -> bool:
    return 2 * sum(facts) > len(facts)
