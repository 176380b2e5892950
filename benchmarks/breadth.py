"""Time every command, reader, deep language and metric, small and large, and measure growth and memory."""

import csv
import json
import sys
import tempfile
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from pathlib import Path

from inputs import CORPORA, Texts, calls, conversation, distinct, made_up, transcripts, utterances, write_lines
from timing import POLYWER, arguments, print_header, print_row, run

from lang_rules import load_language
from polywer import catalog

OPTIONS = arguments(__doc__)
LARGE = int(20_000 * OPTIONS.scale)
ENGLISH = transcripts(OPTIONS.data, "en")
API = """
import sys, time, polywer
sides = [open(path, encoding="utf-8").read().split("\\n")[:-1] for path in sys.argv[3:]]
options = {"lang": sys.argv[1], "metrics": sys.argv[2] or None}
polywer.score("1 a", "b", **options)
start = time.perf_counter()
polywer.score(*sides, **options)
print(time.perf_counter() - start)
"""


def english(count: int) -> list[Texts]:
    return list(utterances(ENGLISH, count))


def timed(*arguments: object) -> str:
    return f"{run(*POLYWER, *arguments, repeat=OPTIONS.repeat).seconds:.2f} s"


def api_seconds(lang: str, metrics: str, files: tuple[Path, Path]) -> float:
    """In a new process each time, so that the caches start cold."""
    return min(float(run(sys.executable, "-c", API, lang, metrics, *files).output) for _ in range(OPTIONS.repeat))


def clock(seconds: int) -> str:
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}"


def write_rows(path: Path, rows: Iterator[tuple[str, str]]) -> Path:
    line: Callable[[int, str, str], str] | None = {
        ".jsonl": lambda _, key, text: json.dumps({"id": key, "text": text}),
        ".kaldi": lambda _, key, text: f"{key} {text}",
        ".trn": lambda _, key, text: f"{text.replace('(', '').replace(')', '')} ({key})",
        ".stm": lambda at, key, text: (
            f"call{at // 200} A speaker {at} {at + 1} {text.replace('(', '').replace(')', '')}"
        ),
        ".ctm": lambda at, key, text: "\n".join(f"call{at // 200} A {at}.4 0.1 {word}" for word in text.split()),
        ".srt": lambda at, key, text: f"{at + 1}\n{clock(at)},000 --> {clock(at + 1)},000\n{text}\n",
        ".txt": lambda at, key, text: f"[{clock(at)}] Speaker {at % 3}: {text}",
        ".nlp": lambda at, key, text: "\n".join(
            ["token|speaker|ts|endTs|punctuation|case|tags"] * (not at)
            + [f"{word}|{at % 3}|||||" for word in text.split()]
        ),
    }.get(path.suffix)
    if path.suffix == ".xlsx":
        from openpyxl import Workbook

        book = Workbook(write_only=True)
        sheet = book.create_sheet()
        for row in (("id", "text"), *rows):
            sheet.append(row)
        book.save(path)
        return path
    with path.open("w", encoding="utf-8", newline="") as file:
        if line:
            file.writelines(line(at, *row) + "\n" for at, row in enumerate(rows))
        else:
            csv.writer(file).writerows([("id", "text"), *rows])
    return path


def write_sides(folder: Path, pairs: list[Texts], suffixes: tuple[str, str]) -> list[Path]:
    return [
        write_rows(folder / f"{name}{suffix}", ((f"utt_{at:07}", pair[side]) for at, pair in enumerate(pairs)))
        for side, (name, suffix) in enumerate(zip(("reference", "system"), suffixes, strict=True))
    ]


def commands(folder: Path) -> None:
    print_header("Command", "10 utterances", f"{LARGE:,} utterances")
    rows: dict[str, list[str]] = {}
    for count in (10, LARGE):
        root = folder / f"benchmark-{count}"
        (root / "en").mkdir(parents=True)
        pairs = english(count)
        files, lines = write_sides(root / "en", pairs, (".jsonl", ".jsonl")), write_lines(folder, "lines", pairs)
        other = write_rows(folder / "other.jsonl", ((f"utt_{at:07}", pair[1][1:]) for at, pair in enumerate(pairs)))
        third = write_rows(folder / "third.jsonl", ((f"utt_{at:07}", pair[1][:-1]) for at, pair in enumerate(pairs)))
        table = folder / "manifest.jsonl"
        records = ({"text": said, "pred_text": heard, "duration": len(said) / 15} for said, heard in pairs)
        table.write_text("".join(json.dumps(record) + "\n" for record in records), "utf-8")
        for name, command in {
            "score": ("score", *files, "-l", "en"),
            "score --utterances": ("score", *files, "-l", "en", "--utterances", folder / "rows.jsonl"),
            "score --diff": ("score", *files, "-l", "en", "--diff"),
            "normalize": ("normalize", lines[0], "-l", "en"),
            "score --group-by": ("score", table, "-l", "en", "--group-by", "duration"),
            "filter": ("filter", table, "-l", "en", "--max-error-rate", 10, "--output", folder / "kept.jsonl"),
            "report": ("report", root),
            "report --format html": ("report", root, "--format", "html"),
            "compare": ("compare", *files, other, "-l", "en"),
            "audit": ("audit", *files, other, third, "-l", "en"),
        }.items():
            rows.setdefault(name, []).append(timed(*command))
    rows["explain"] = [timed("explain", *english(1)[0], "-l", "en"), ""]
    rows["languages"] = [timed("languages"), ""]
    for name, times in rows.items():
        print_row(f"`{name}`", *times)


def readers(folder: Path) -> None:
    print_header("Reader, under `none`", "10 utterances", f"{LARGE:,} utterances")
    for suffixes in (*((each, each) for each in (".jsonl", ".csv", ".xlsx", ".kaldi", ".trn")), (".stm", ".ctm")):
        times = [timed("score", *write_sides(folder, english(n), suffixes), "--profile", "none") for n in (10, LARGE)]
        print_row(" and ".join(dict.fromkeys(suffix[1:] for suffix in suffixes)), *times)
    cues = [english(n) for n in (10, LARGE // 10)]
    for name, suffix in {"srt": ".srt", "labelled text": ".txt", "nlp": ".nlp"}.items():
        times = [timed("score", *write_sides(folder, pairs, (suffix, suffix)), "--profile", "none") for pairs in cues]
        print_row(f"{name} (a tenth as many, as one document)", *times)


def languages(folder: Path) -> None:
    print_header("Language", "10 utterances", "Real text", "Made-up text")
    real = {path.name for path in (OPTIONS.data / "engines" if OPTIONS.data else CORPORA).glob("*/")}
    for lang in sorted((each.code for each in catalog.languages() if each.deep), key=lambda code: code != "en"):
        spaced, times = load_language(lang).spaced, []
        for sources in (transcripts(OPTIONS.data, lang) if lang in real else [], made_up(lang, spaced)):
            pairs = list(utterances(sources, LARGE, spaced)) if sources else []
            seconds = pairs and api_seconds(lang, "", write_lines(folder, "large", pairs))
            times.append(f"{1e9 * seconds / sum(len(pair[0]) for pair in pairs):,.0f} ns" if pairs else "")
        print_row(lang, timed("score", *write_lines(folder, "small", pairs[:10]), "-l", lang), *times)


def metrics(folder: Path) -> None:
    print_header("Metric", "10 utterances", "2,000 utterances, API")
    small, large = write_lines(folder, "small", english(10)), write_lines(folder, "large", english(2_000))
    with_model = ["ember", "semdist", "swer", "preference"] * bool(find_spec("torch"))
    for name in ("wer", "cer", "critical", "major", "punctuation", "case", "sound", *with_model):
        print_row(
            f"`{name}`", timed("score", *small, "-l", "en", "-m", name), f"{api_seconds('en', name, large):.2f} s"
        )


def speakers(folder: Path) -> None:
    print_header("An hour-long call with speakers", "Time")
    files = folder / "reference.json", folder / "hypothesis.json"
    for path, side in zip(files, conversation(OPTIONS.data), strict=True):
        path.write_text(json.dumps([{"session_id": "call", **segment} for segment in side]), "utf-8")
    for name in ("wer", "cpwer", "wder"):
        print_row(f"`{name}`", timed("score", *files, "-l", "en", "-m", name))


def long_texts(folder: Path) -> None:
    print_header("Long texts", "Time")
    said, heard = calls(OPTIONS.data)[0]
    words = heard.split()
    half = len(words) // 2
    texts = {
        "An hour-long English call": ("en", said, heard),
        "The same call, whose second half is `2020,` in a loop": (
            "en",
            said,
            " ".join(words[:half] + ["2020,"] * half),
        ),
    }
    if thai := distinct(OPTIONS.data, "th"):
        for hours in (1, 10):
            pairs = utterances(thai, 900 * hours, spaced=False)  # Thai has about 45,000 characters an hour.
            texts[f"One Thai line of {hours} h"] = ("th", *map("".join, zip(*pairs, strict=True)))
    for name, (lang, *pair) in texts.items():
        print_row(name, timed("score", *write_lines(folder, "long", [(pair[0], pair[1])]), "-l", lang))


def growth(folder: Path) -> None:
    print_header("Growth, one process", "1x", "10x", "100x")
    many = [write_lines(folder, f"many-{n}", english(n)) for n in (LARGE // 10, LARGE, LARGE * 10)]
    print_row(f"{LARGE // 10:,} utterances", *(f"{api_seconds('en', '', files):.2f} s" for files in many))
    documents = [[tuple(map(" ".join, zip(*english(n), strict=True)))] for n in (150, 1_500, 15_000)]
    times = [api_seconds("en", "", write_lines(folder, "document", pairs)) for pairs in documents]  # type: ignore[arg-type]
    print_row("One document of 3,000 words", *(f"{seconds:.2f} s" for seconds in times))


def memory(folder: Path) -> None:
    pairs = english(LARGE * 50)
    print_header(f"{len(pairs):,} utterances", "Time", "Largest process")
    lines, by_id = write_lines(folder, "million", pairs), write_sides(folder, pairs, (".jsonl", ".jsonl"))
    rows = ((f"utt_{at:07}", pairs[at][1]) for at in reversed(range(len(pairs))))
    for name, arguments_ in {
        "Paired by line": lines,
        "Paired by line, `--utterances`": (*lines, "--utterances", folder / "rows.jsonl"),
        "Paired by ID, in the same order": by_id,
        "Paired by ID, in reverse order": (by_id[0], write_rows(folder / "reversed.jsonl", rows)),
    }.items():
        found = run(*POLYWER, "score", *arguments_, "-l", "en")
        print_row(name, f"{found.seconds:.1f} s", f"{found.megabytes:.0f} MB")


if __name__ == "__main__":
    for section in (commands, readers, languages, metrics, speakers, long_texts, growth, memory):
        if section.__name__ in (OPTIONS.only or section.__name__):
            with tempfile.TemporaryDirectory() as scratch:
                section(Path(scratch))
