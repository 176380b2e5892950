"""The transcripts of corpora, each of which is one conversation: Rev's `.nlp`, CHAT and Praat's TextGrid."""

import re
from collections.abc import Iterator
from itertools import combinations, groupby

from polywer.pair import Segment
from polywer.readers.formats.pieces import in_spoken_order
from polywer.readers.formats.times import seconds
from polywer.readers.options import PairSide, ReadOptions
from polywer.readers.source import Source
from polywer.readers.transcript import Transcript, document

_CHAT_TIMES = "\x15[^\x15]*?([0-9]{1,9})_([0-9]{1,9})\x15|•([0-9]{1,9})_([0-9]{1,9})•"
_CHAT_CODES = (
    (rf"{_CHAT_TIMES}|\[[^\[\]]*\]|\([0-9:.]*\)|↫[^↫]*↫|[<>‹›⌈⌉⌊⌋„‡↑↓⇗↗→↘⇘≈≋∆∇°☺∬ˈˌ^]", ""),
    # Events, another speaker's word, omitted words, what was not understood, and marks of how an utterance ends.
    (r"(?<!\S)(?:&[=*{}]\S*|0\S*|xxx|yyy|www|xx|yy|\+\S*)(?!\S)", ""),
    (r"(?<!\S)&\+(\S+)", r"\1-"),
    (r"(?<!\S)&[-~]?|[@$]\S*|[():]", ""),
    (r"[+_]", " "),
    (r"\s+", " "),
    (r" (?=[.?!,;](?: |$))", ""),
    (r"^[ .?!,;]+$", ""),
)
"""Patterns and what they become, in order."""
_NOT_A_SPEAKER = re.compile(
    r"\b(?:phon\w*|syll\w*|seg(?:ment)?s?|tones?|breaks?|notes?|comments?|events?|noises?|misc|transl\w*|gloss\w*|pos"
    r"|morph\w*|ipa|sampa|kan|mau|silences?|vad)$",
    re.IGNORECASE,
)
_LAYER = re.compile(r"\W*\b(?:words?|ort\w*(?:\W\w+)?|utterances?|sentences?|phrases?|text|transcript\w*)$", re.I)
SILENCES = ("sil", "sp", "spn", "<eps>", "<p:>", "#", "_")


def read_nlp(source: Source) -> Transcript:
    runs = groupby((token for _, _, token in _nlp_tokens(source)), key=lambda token: token[1:])
    return document(source.name, (Segment(" ".join(token.text for token in run), *key) for key, run in runs))


def words_of_nlp(source: Source) -> Iterator[tuple[int, str]]:
    return ((number, word) for number, word, _ in _nlp_tokens(source))


def _nlp_tokens(source: Source) -> Iterator[tuple[int, str, Segment]]:
    """Each line's number, its token, and the token with its punctuation, speaker and times."""
    names: list[str] = []
    for number, line in enumerate(map(str.strip, source.all_lines()), 1):
        cells = [cell.strip() for cell in line.split("|", 20)]
        if cells[0].lower() == "token" and "speaker" in map(str.lower, cells):
            names = [*map(str.lower, cells)]
        elif line and not names:
            raise source.error(number, "expected the header `token|speaker|ts|endTs|punctuation|...` of an nlp file.")
        elif line:
            if len(cells) < 2:
                raise source.error(number, "expected a token and its speaker, with | between them.")
            row = dict(zip(names, cells, strict=False))
            text = row.get("prepunctuation", "") + row["token"] + row.get("punctuation", "")
            start, end = (seconds(time) if time else None for time in (row.get("ts"), row.get("endts")))
            yield number, row["token"], Segment(text, row.get("speaker") or None, None, start, end)


def read_chat(source: Source) -> Transcript:
    return document(source.name, (_chat_utterance(" ".join(lines.values())) for lines in _main_tiers(source)))


def words_of_chat(source: Source) -> Iterator[tuple[int, str]]:
    """With their codes, but without the speaker, the times and the mark that ends the utterance."""
    for lines in _main_tiers(source):
        for at, (number, line) in enumerate(lines.items()):
            for words in re.split("\x15[^\x15]*\x15|•[0-9_]*•", line if at else line.partition(":")[2]):
                yield number, re.sub(r"(?<!\S)(?:\+\S*|[.?!])(?:\s*\[\+[^\]]*\])*\s*$", "", words)


def without_chat_codes(text: str) -> str:
    for pattern, replacement in _CHAT_CODES:
        text = re.sub(pattern, replacement, text)
    return text


def _main_tiers(source: Source) -> list[dict[int, str]]:
    """Only the main tiers, `*MOT: words`, are speech. Each is given as its lines, by their numbers."""
    tiers: list[dict[int, str]] = []
    is_main = False
    for number, line in enumerate(source.all_lines(), 1):
        if line.lstrip()[:1] in ("*", "%", "@") and line[0] != "\t":
            if is_main := line.lstrip()[0] == "*":
                tiers.append({number: line.lstrip()[1:]})
        elif line.strip() and not line[0].isspace():
            raise source.error(number, "a line of CHAT starts with @, *, % or a tab. If this is none, name its format.")
        elif is_main:
            tiers[-1][number] = line
    return tiers


def _chat_utterance(tier: str) -> Segment:
    speaker, _, text = tier.partition(":")
    times = [int(time) / 1000 for found in re.findall(_CHAT_TIMES, text) for time in found if time]
    return Segment(without_chat_codes(text), speaker.strip(), None, min(times, default=None), max(times, default=None))


def read_textgrid(source: Source, options: ReadOptions, side: PairSide | None) -> Transcript:
    tiers, chosen = speech_tiers(source, options, side or PairSide.REFERENCE)
    segments = [
        segment._replace(speaker=speaker or None)
        for speaker, name in chosen.items()
        for segment in tiers[name]
        if segment.text.strip() not in SILENCES
    ]
    return document(source.name, in_spoken_order(segments, lambda segment: segment.speaker))


def speech_tiers(
    source: Source, options: ReadOptions, side: PairSide
) -> tuple[dict[str, list[Segment]], dict[str, str]]:
    """All tiers by name, and the name of each speaker's tier. The side's column option may list those."""
    tiers, option = _tiers(source), f"{side.value}-column"
    advice = f"The tiers are: {', '.join(tiers):.500}. Name those with speech with {option}, with commas between them."
    if wanted := options.column_of(side):
        names = {name.lower(): name for name in tiers} | {str(at): name for at, name in enumerate(tiers, 1)}
        parts = [part.strip().lower() for part in ([wanted] if wanted.lower() in names else wanted.split(","))]
        if not names.keys() >= set(parts):
            raise source.error(None, f"no tier {wanted!r}. {advice}")
        chosen = {names[part]: names[part] for part in parts}
    else:
        chosen = _speakers_tiers(tiers)
        if not chosen and any(tiers.values()):
            raise source.error(None, f"no tier seems to hold words. {advice}")
        for first, second in combinations(list(chosen.values())[:50], 2):
            if _cover_the_same_time(tiers[first], tiers[second]):
                raise source.error(None, f"{first!r} and {second!r} seem to describe the same speech. {advice}")
    return tiers, chosen


def _tiers(source: Source) -> dict[str, list[Segment]]:
    from praatio.utilities.textgrid_io import parseTextgridStr

    text = "\n".join(source.all_lines())
    tiers: dict[str, list[Segment]] = {}
    try:
        if "TextGrid" not in text[:200]:
            raise ValueError("it does not begin as one")
        for tier in parseTextgridStr(text + "\n")["tiers"]:
            if tier["class"] == "IntervalTier":
                name = tier["name"] + f" {len(tiers) + 1}" * (tier["name"] in tiers)
                tiers[name] = [Segment(words, None, None, float(a), float(b)) for a, b, words in tier["entries"]]
    except Exception as error:  # praatio passes on whatever its searches in the text raise.
        raise source.error(None, f"not a readable TextGrid ({error!s:.200}). Save it from Praat as text.") from error
    return tiers


def _speakers_tiers(tiers: dict[str, list[Segment]]) -> dict[str, str]:
    """For each speaker, their first tier of words. An aligner writes `Ann - words` and `Ann - phones`."""
    chosen: dict[str, str] = {}
    for name, segments in tiers.items():
        spaced = name.replace("_", " ")
        if segments and not _NOT_A_SPEAKER.search(spaced):
            chosen.setdefault(name[: len(_LAYER.sub("", spaced))], name)
    return chosen


def _cover_the_same_time(first: list[Segment], second: list[Segment]) -> bool:
    """Two people seldom speak at once for more than a small part of the time that either speaks."""
    spans = sorted((each.start or 0, each.end or 0) for each in first + second if each.text not in SILENCES)
    covered = reached = 0.0
    for start, end in spans:
        covered, reached = covered + max(0, end - max(start, reached)), max(reached, end)
    return sum(end - start for start, end in spans) > 1.85 * covered > 0
