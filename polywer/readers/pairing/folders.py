"""The transcripts in a folder, by name without extension."""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from polywer.errors import InputError
from polywer.readers.formats import FORMAT_OF_SUFFIX
from polywer.readers.formats.lines import CHAPTER_SUFFIX
from polywer.readers.ids import MEDIA_SUFFIXES, without_media_suffix

NOT_A_TRANSCRIPT = re.compile(
    r"\..*|~\$.*|(?:readme|licen[cs]e)(?:\.(?:md|txt|rst))?|thumbs\.db|desktop\.ini|__macosx|__pycache__", re.IGNORECASE
)
WHISPER_SUFFIXES = (".json", ".txt", ".srt", ".vtt", ".tsv")
"""Whisper writes all of these for each recording."""


def list_transcripts(folder: str | Path, *, format: str | None = None) -> dict[str, Path]:
    """The files at any depth, by relative path without extension. Where files share that, `format` chooses."""
    entries = list_entries(Path(folder), recursive=True)
    # LibriSpeech keeps lists of its books and speakers beside its transcripts.
    chapters = {stem: paths for stem, paths in entries.items() if paths[0].name.endswith(CHAPTER_SUFFIX)}
    return {stem: one_of(paths, format) for stem, paths in (chapters or entries).items()}


def has_chapters(listing: dict[str, Path]) -> bool:
    return next(iter(listing.values())).name.endswith(CHAPTER_SUFFIX)


def list_entries(folder: Path, recursive: bool = False) -> dict[str, list[Path]]:
    """Files and subfolders by stem, sorted. Audio, hidden files and a README are passed over."""
    found = defaultdict(list)
    for stem, path in _entries(folder, recursive, frozenset()):
        found[stem].append(path)
    return dict(sorted(found.items()))


def transcript_stem(name: str) -> str:
    """`x` for `x.txt`, `x.wav.json` and `x.jsonl.gz`."""
    name = name[:-3] if name.lower().endswith(".gz") else name
    return _composed(without_media_suffix(Path(name).stem))


def stem_of(path: Path) -> str:
    return _composed(path.name) if path.is_dir() else transcript_stem(path.name)


def _entries(folder: Path, recursive: bool, above: frozenset[Path]) -> Iterator[tuple[str, Path]]:
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        raise InputError(f"{folder}: cannot be listed ({error.strerror}).") from error
    above |= {folder.resolve()}
    for path in filter(_may_be_transcript, paths):
        if not (recursive and path.is_dir()):
            yield stem_of(path), path
        elif path.resolve() not in above:  # A link may lead back up.
            for stem, file in _entries(path, recursive, above):
                yield f"{_composed(path.name)}/{stem}", file


def _may_be_transcript(path: Path) -> bool:
    is_media = path.suffix.lower() in MEDIA_SUFFIXES and not path.is_dir()
    return not (is_media or NOT_A_TRANSCRIPT.fullmatch(path.name))


def _composed(name: str) -> str:
    # Under LC_ALL=C a name may arrive as escaped bytes.
    return unicodedata.normalize("NFC", os.fsencode(name).decode("utf-8", "backslashreplace"))


def one_of(paths: list[Path], format: str | None) -> Path:
    if len(paths) == 1:
        return paths[0]
    suffixes = [path.suffix.lower() for path in paths]
    wanted = {format, None} if format in ("lines", "document", "turns", "console", "kaldi") else {format}
    chosen = [path for path in paths if format and FORMAT_OF_SUFFIX.get(path.suffix.lower()) in wanted]
    if len(chosen) == 1:
        return chosen[0]
    if sorted(suffixes) == sorted(WHISPER_SUFFIXES):
        return paths[suffixes.index(".json")]
    raise InputError(
        f"{paths[0]} and {paths[1]} are two transcripts of one name. Keep one, or choose a kind of file with "
        "--ref-format or --hyp-format."
    )
