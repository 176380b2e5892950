"""Changing the words in formats that are made of lines, such as Kaldi's, NIST's and subtitles."""

import html
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from operator import itemgetter

from lang_rules import OneOf, Readings
from polywer.pair import Segment
from polywer.readers import FORMATS, ReadOptions, Records, Source, seconds
from polywer.readers.formats import corpora, nist, subtitles, toolkits
from polywer.readers.options import PairSide
from polywer.readers.transcript import ID, SEGMENTS, TEXT, Shape
from polywer.writers.rewriting.places import Change, within_spaces

_SUBTITLES = ("srt", "vtt", "ass")
LONGEST_PHRASE = 4
"""How many lines of one word may be read together."""


def in_lines(source: Source, format: str, change: Change, lines: Iterator[str]) -> Iterator[str]:
    """The reader tells which words stand in each line, and they are replaced where they stand."""
    spoken: Iterable[tuple[int, str]] = FORMATS[format].spoken_in(source) or ()
    rewrite, numbered = _rewriter(source, format, change), enumerate(lines, 1)
    if format in ("ctm", "nlp"):
        spoken = list(spoken)
        in_context = dict(_in_context(spoken, rewrite))
        rewrite = lambda _, number: in_context[number]  # noqa: E731
    for number, places in groupby(spoken, key=itemgetter(0)):
        for at, line in numbered:
            if at == number:
                break
            yield line
        found = [words.strip() for _, words in places if words.strip()]
        if format == "ctm":
            yield from _ctm_lines(line, rewrite(found[0], number))
            continue
        end = len(line)
        for words in reversed(found):
            end = line.find(words) if format in ("trn", "nlp") else _last_place(words, line[:end])
            if end < 0:
                raise source.error(number, "its words cannot be told from the marks among them. Remove the marks.")
            line = line[:end] + rewrite(words, number) + line[end + len(words) :]
        if line.strip() or format not in _SUBTITLES:  # A blank line would end its cue.
            yield line
    yield from (line for _, line in numbered)


def _in_context(tokens: Iterable[tuple[int, str]], rewrite: Callable[[str, int], str]) -> Iterator[tuple[int, str]]:
    """The new text of each line of one word. Words that are read together, such as `$5 million`, share theirs."""

    def shared() -> Iterator[tuple[int, str]]:
        words, size = text.split(), len(numbers)
        for at, number in enumerate(numbers):
            yield number, " ".join(words[at * len(words) // size : (at + 1) * len(words) // size])

    numbers: list[int] = []
    written = text = ""
    for number, word in tokens:
        alone = rewrite(word, number)
        is_next = 0 < len(numbers) < LONGEST_PHRASE and number == numbers[-1] + 1
        both = rewrite(f"{written} {word}", number) if is_next else text + alone
        if both.replace(" ", "") != (text + alone).replace(" ", ""):
            numbers, written, text = [*numbers, number], f"{written} {word}", both
        else:
            yield from shared()
            numbers, written, text = [number], word, alone
    yield from shared()


def _last_place(words: str, line: str) -> int:
    """The words `1` must not be found in a later label, such as `Speaker 1:` or `[00:01]`."""
    start = line.rfind(words)
    while start > 0 and re.match(r"[\w:\]]", line[start + len(words) : start + len(words) + 1]):
        if (earlier := line.rfind(words, 0, start)) < 0:
            break
        start = earlier
    return start


def _rewriter(source: Source, format: str, change: Change) -> Callable[[str, int], str]:
    """From words as the format writes them, and their line's number, to the new words written in the same way."""
    if format in ("trn", "stm", "ctm"):
        return lambda words, number: _in_nist_notation(nist.as_readings(nist.parse_text(words, source, number)), change)
    if format in _SUBTITLES:
        return lambda words, _: _between_tags(words, change, is_escaped=format == "vtt")
    if format == "chat":
        return lambda words, _: change(corpora.without_chat_codes(words), None) or "0"  # CHAT's mark for no words.
    if format == "recogs":
        return lambda words, _: (
            repr(change(toolkits.listed_words(words), None).split()) if words[0] == "[" else change(words, None)
        )
    return lambda words, _: change(words, None)


def _in_nist_notation(readings: Readings, change: Change) -> str:
    if isinstance(readings, str):
        return change(readings, None)
    parts = [_in_nist_notation(part, change) for part in readings]
    if not isinstance(readings, OneOf):
        return " ".join(filter(None, parts))
    if len(parts) == 2 and readings[0] == "" and isinstance(readings[1], str):
        return parts[1] and f"({parts[1]})"
    return f"{{ {' / '.join(part or '@' for part in parts)} }}" if any(parts) else ""


def _ctm_lines(line: str, text: str) -> Iterator[str]:
    """A line holds one word. Where a word has become several, they share its time equally."""
    fields = re.split(r"([ \t]+)", line.strip())
    before, _, after = line.partition(line.strip())
    words = [f"({word})" for word in text[1:-1].split()] if text.startswith("(") else text.split()
    start, length = (seconds(fields[at]) or 0 for at in (4, 6))
    for number, word in enumerate(words):
        fields[8] = word
        if len(words) > 1:
            fields[4], fields[6] = f"{start + number * length / len(words):.3f}", f"{length / len(words):.3f}"
        yield before + "".join(fields) + (after or "\n")


def _between_tags(words: str, change: Change, is_escaped: bool) -> str:
    """Tags stay, as they may hold a speaker or the time of a word."""
    parts = re.split(f"({subtitles.MARKUP.pattern}|{subtitles.BREAK.pattern})", words, flags=re.IGNORECASE)

    def changed(text: str, language: str | None) -> str:
        new = change(subtitles.without_markup(text), language)
        return html.escape(new, quote=False) if is_escaped else new

    return "".join(part if at % 2 else within_spaces(part, changed) for at, part in enumerate(parts))


def in_textgrid(source: Source, options: ReadOptions, change: Change, text: str) -> Iterator[str]:
    """In both of Praat's layouts, a tier's class is followed by its name and then by its labels, each in quotes."""
    tiers = {*corpora.speech_tiers(source, options, PairSide.REFERENCE)[1].values()}
    before = tier = None

    def replaced(found: re.Match[str]) -> str:
        nonlocal before, tier
        label, follows = found[1].replace('""', '"'), before
        before = label
        if follows in ("IntervalTier", "TextTier"):
            tier = label if follows == "IntervalTier" else None
        elif tier in tiers and label not in ("IntervalTier", "TextTier", *corpora.SILENCES):
            return '"{}"'.format(change(label, None).replace('"', '""'))
        return found[0]

    yield re.sub(r'"((?:[^"]|"")*+)"', replaced, text)


def of_word_document(source: Source, options: ReadOptions, change: Change) -> Iterator[str]:
    """It becomes plain text, with a line for each turn."""
    content = FORMATS["docx"].read(source, options, PairSide.REFERENCE)
    transcript = content.side(PairSide.REFERENCE, options) if isinstance(content, Records) else content
    for half in transcript.halves:
        for text, speaker, _, start, _ in half[SEGMENTS] or [Segment(half[TEXT] or "")]:
            id = half[ID] if transcript.shape is Shape.IDS else None
            labels = filter(None, [id, None if start is None else f"[{start:.2f}]", speaker and f"{speaker}:"])
            yield " ".join([*labels, change(text, None)]) + "\n"
