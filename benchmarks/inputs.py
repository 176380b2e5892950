"""Benchmark inputs: real transcripts as they are or, where more are needed, cut and joined at random."""

import json
import random
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from babel import Locale
from rapidfuzz.distance import Levenshtein

import polywer

CORPORA = Path(__file__).parent.parent / "corpora"
Texts = tuple[str, str]


def distinct(data: Path | None, lang: str) -> list[Texts]:
    """Every real pair of a language that there is, each once."""
    pairs = _systems(data / "engines" / lang if data else CORPORA / lang)
    if data:
        pairs += [pair for folder in sorted(data.glob(f"phone-calls/{lang}-*")) for pair in _systems(folder)]
        tables = [data / "common-voice" / f"{lang}.jsonl", *[data / "japanese.jsonl"] * (lang == "ja")]
        rows = (row for path in tables if path.exists() for row in _rows(path))
        pairs += [(row["reference"], row["hypothesis"]) for row in rows]
    on_one_line = ((" ".join(reference.split()), " ".join(hypothesis.split())) for reference, hypothesis in pairs)
    return [pair for pair in dict.fromkeys(on_one_line) if any(map(str.isalnum, pair[0]))]


def transcripts(data: Path | None, lang: str) -> list[Texts]:
    """Read speech, and for English the long calls too."""
    return _systems(data / "engines" / lang if data else CORPORA / lang) + (
        calls(data) if data and lang == "en" else []
    )


def made_up(lang: str, spaced: bool) -> list[Texts]:
    """For any language: its names of countries, one in ten misheard, with numbers of which half come back in words."""
    names, rng = sorted(Locale.parse(lang).territories.values()), random.Random(1)
    columns = []
    for _ in range(20_000):
        if rng.random() < 0.05:
            number = str(rng.randrange(2_000))
            columns.append((number, rng.choice([number, polywer.normalize(number, lang=lang)])))
        else:
            columns.append((name := rng.choice(names), name if rng.random() < 0.9 else rng.choice(names)))
    reference, hypothesis = map((" " * spaced).join, zip(*columns, strict=True))
    return [(reference, hypothesis)]


def calls(data: Path | None) -> list[Texts]:
    """Long English recordings; with no data, sentences joined to an hour's length."""
    if data is None:
        hours = (list(utterances(transcripts(None, "en"), 450, seed=seed)) for seed in range(6))
        return [(" ".join(pair[0] for pair in hour), " ".join(pair[1] for pair in hour)) for hour in hours]
    return [
        ((data / "earnings" / "reference" / path.name).read_text("utf-8").strip(), path.read_text("utf-8").strip())
        for path in sorted((data / "earnings").glob("*/*.txt"))
        if path.parent.name != "reference"
    ]


def conversation(data: Path | None) -> list[list[dict[str, str]]]:
    """Both sides of the longest call as SegLST, a segment for each turn. With no data, five speakers are made up."""
    if data is None:
        sides = [[(word, str(at // 50 % 5)) for at, word in enumerate(text.split())] for text in calls(None)[0]]
    else:
        name = max((data / "speakers" / "reference").iterdir(), key=lambda path: path.stat().st_size).name
        files = ((data / "speakers" / side / name).read_text("utf-8") for side in ("reference", "amazon"))
        sides = [[line.lower().split("|") for line in text.splitlines()[1:]] for text in files]
    return [
        [{"speaker": who, "words": " ".join(word[0] for word in turn)} for who, turn in groupby(side, itemgetter(1))]
        for side in sides
    ]


def utterances(sources: list[Texts], count: int, spaced: bool = True, seed: int = 1) -> Iterator[Texts]:
    """Each is two stretches from random places, about 20 words or 50 characters in all."""
    joiner, longest = (" ", 17) if spaced else ("", 42)
    columns = [column for pair in sources for column in _columns(*(text.split() if spaced else text for text in pair))]
    rng = random.Random(seed)
    for _ in range(count):
        starts = [rng.randrange(len(columns) - longest) for _ in range(2)]
        chosen = [column for start in starts for column in columns[start : start + rng.randint(longest // 5, longest)]]
        reference, hypothesis = (joiner.join(filter(None, side)).strip() for side in zip(*chosen, strict=True))
        yield reference or "-", hypothesis


def _columns(reference: list[str] | str, hypothesis: list[str] | str) -> Iterator[Texts]:
    for _, i, i_end, j, j_end in Levenshtein.opcodes(reference, hypothesis).as_list():
        for n in range(max(i_end - i, j_end - j)):
            yield reference[i + n] if i < i_end else "", hypothesis[j + n] if j < j_end else ""


def _systems(folder: Path) -> list[Texts]:
    """Each reference of a folder with each system's text."""
    texts = {
        path.stem: {row["id"]: " ".join((row["text"] or "").split()) for row in _rows(path)}
        for path in sorted(folder.glob("*.jsonl"))
    }
    references = texts.pop("reference", {})
    return [(references[key], text) for system in texts.values() for key, text in system.items()]


def _rows(path: Path) -> list[dict[str, str]]:
    return list(map(json.loads, path.read_text("utf-8").strip().split("\n")))


def write_lines(folder: Path, name: str, pairs: list[Texts]) -> tuple[Path, Path]:
    paths = folder / f"{name}-reference.txt", folder / f"{name}-hypothesis.txt"
    for path, side in zip(paths, zip(*pairs, strict=True), strict=True):
        path.write_text("\n".join(side) + "\n", "utf-8")
    return paths
