"""From paths to pairs: one table, two files, two folders, or a folder and a file."""

from collections.abc import Iterable, Iterator, Set
from dataclasses import replace
from itertools import chain
from pathlib import Path

from polywer.errors import InputError
from polywer.pair import Pair
from polywer.readers.ids import loose_matches
from polywer.readers.options import PairSide, ReadOptions
from polywer.readers.pairing.folders import has_chapters, list_transcripts, transcript_stem
from polywer.readers.pairing.opening import check_options_used, open_sides, open_table
from polywer.readers.pairing.pairs import Pairing, fitted, joined, with_reference
from polywer.readers.source import Source
from polywer.readers.transcript import (
    ID,
    HalfPair,
    Shape,
    Transcript,
)


def read_pairs(
    reference: str | Path,
    hypothesis: str | Path | None = None,
    options: ReadOptions = ReadOptions(),  # noqa: B008 (frozen)
    other_references: Iterable[str | Path] = (),
) -> Pairing:
    """Pair files or folders; `-` is standard input, and one file alone holds both sides."""
    return _FilePairing(
        Path(reference), None if hypothesis is None else Path(hypothesis), options, [*map(Path, other_references)]
    )


class _FilePairing(Pairing):
    def __init__(self, reference: Path, hypothesis: Path | None, options: ReadOptions, others: list[Path]) -> None:
        super().__init__(options)
        sides = [(reference, PairSide.REFERENCE), *((other, PairSide.REFERENCE) for other in others)]
        sides += [(hypothesis, PairSide.HYPOTHESIS)] if hypothesis else []
        paths = [path for path, _ in sides]
        _check_paths(paths)
        self._listings = {(path, side): self._list(path, side) for path, side in sides if path.is_dir()}
        self.inputs = [path for path in paths if not path.is_dir()]
        self.inputs += [file for listing in self._listings.values() for file in listing.values()]
        if hypothesis is None:
            pairs = self._from_table(reference, others)
        elif all(path.is_dir() for path in paths) and not self._has_chapters_on_one_side():
            self.files = len(self._listings[sides[0]])
            pairs = self._from_folders(sides)
        else:
            pairs = chain.from_iterable(map(self._from_files, [sides]))  # This opens the files only on first use.
        self._pairs = chain(_until_reference_text(pairs, reference), pairs)

    def _list(self, folder: Path, side: PairSide) -> dict[str, Path]:
        if listing := list_transcripts(folder, format=self._options.format_of(side)):
            return listing
        raise InputError(f"{folder}: no transcripts in this folder (audio and hidden files are passed over).")

    def _has_chapters_on_one_side(self) -> bool:
        return len({has_chapters(listing) for listing in self._listings.values()}) > 1

    def _from_table(self, path: Path, others: list[Path]) -> Iterator[Pair]:
        if path.is_dir():
            raise InputError(f"{path} is a folder. Give a folder of hypotheses too.")
        pairs = self._of_table(open_table(self._source(path), self._options), is_file=True)
        for other in others:
            [transcript] = open_sides([(self._source(other), PairSide.REFERENCE)], self._options)
            transcript = fitted([transcript, Transcript("", Shape.IDS, iter(()))])[0]
            if self._options.document:
                transcript = transcript.joined("1")
            pairs = with_reference(pairs, Transcript(str(path), transcript.shape, iter(())), transcript)
        yield from pairs

    def _from_files(self, sides: list[tuple[Path, PairSide]]) -> Iterator[Pair]:
        files = [each for each in sides if each not in self._listings]
        opened = self._open(files)
        keyed = [each for each in opened if each.shape is Shape.IDS] if self._listings else []
        ids = {half[ID] for each in keyed for half in each.peek(None)}
        transcripts = [opened.pop(0) if each in files else self._folder_as_rows(*each, ids) for each in sides]
        if self._listings and not self._options.document:
            for transcript in transcripts:
                if transcript.shape is Shape.ORDER:
                    raise InputError(
                        f"{transcript.name} has no IDs to pair with the names of a folder's files. Give two files or "
                        "two folders, or use --document to join each side and align once."
                    )
        check_options_used(transcripts, self._options)
        names = [transcript_stem(path.name) for path, _ in sides]
        if not self._options.document:
            transcripts = [_named_by_file(*each, transcripts) for each in zip(transcripts, names, strict=True)]
        return self._of_sides(transcripts, names[0])

    def _from_folders(self, sides: list[tuple[Path, PairSide]]) -> Iterator[Pair]:
        references, *others, hypotheses = (self._listings[each] for each in sides)
        if references.keys().isdisjoint(hypotheses):
            raise InputError(
                f"{sides[0][0]} and {sides[-1][0]} have no file name in common (the first are "
                f"{next(iter(references))!r} and {next(iter(hypotheses))!r}). Files pair by their path inside the "
                "folder, without extension."
            )
        for (folder, _), other in zip(sides[1:], others, strict=False):
            if references.keys().isdisjoint(other):
                raise InputError(f"{sides[0][0]} and {folder} have no file name in common. Name the files alike.")
        for stem, path in references.items():
            files = [
                (path, PairSide.REFERENCE),
                *((other[stem], PairSide.REFERENCE) for other in others if stem in other),
            ]
            if stem in hypotheses:
                transcripts = self._open([*files, (hypotheses[stem], PairSide.HYPOTHESIS)])
                check_options_used(transcripts, self._options)
            else:
                transcripts = [*self._open(files), Transcript("", Shape.IDS, iter(()))]
            transcripts = fitted(transcripts)
            is_whole = self._options.document or any(each.shape is not Shape.IDS for each in transcripts)
            if is_whole and stem not in hypotheses:
                self._note_missing(stem, None)
            prefix = "" if is_whole else f"{stem}:"
            for pair in self._pair(joined(transcripts, stem) if is_whole else transcripts, prefix):
                columns, recording = {**(pair.columns or {}), "file": stem}, pair.recording and prefix + pair.recording
                yield pair._replace(id=prefix + pair.id, columns=columns, recording=recording)
        for stem in hypotheses:
            if stem not in references:
                self._note_extra(stem, None)

    def _folder_as_rows(self, folder: Path, side: PairSide, ids: Set[str]) -> Transcript:
        """A file is one utterance, unless the other side's `ids` name the rows in the files and not the files."""
        listing = self._listings[folder, side]
        are_files_named = not has_chapters(listing) and bool(not ids or loose_matches(listing, ids, True))

        def rows() -> Iterator[HalfPair]:
            for stem, path in listing.items():
                [transcript] = open_sides([(self._source(path), side)], self._options)
                if transcript.shape is Shape.IDS and not are_files_named:
                    yield from transcript.halves
                else:
                    yield from fitted([transcript, Transcript("", Shape.DOCUMENT, iter(()))])[0].joined(stem).halves

        return Transcript(str(folder), Shape.IDS, rows())

    def _open(self, files: list[tuple[Path, PairSide]]) -> list[Transcript]:
        return open_sides([(self._source(path), side) for path, side in files], self._options)

    def _source(self, path: Path) -> Source:
        return Source(path, self._options.encoding)


def _check_paths(paths: list[Path]) -> None:
    if paths.count(Path("-")) > 1:
        raise InputError("Standard input (-) can stand for only one file. Give a path for the other.")
    for path in paths:
        try:
            if path != Path("-"):
                path.stat()
        except OSError as error:
            raise InputError(f"{path}: cannot be read ({error.strerror}). Check the path.") from error


def _until_reference_text(pairs: Iterator[Pair], reference: Path) -> Iterator[Pair]:
    for pair in pairs:
        yield pair
        if pair.reference.strip():
            return
    raise InputError(f"{reference}: there is no reference text at all, so no rate. Check the path and the column.")


def _named_by_file(transcript: Transcript, stem: str, transcripts: list[Transcript]) -> Transcript:
    """A document whose file name is an ID of the other side is that one utterance, not all of them."""
    if transcript.shape is Shape.DOCUMENT:
        for other in transcripts:
            has_ids = other.shape in (Shape.IDS, Shape.TIMED_SEGMENTS, Shape.TIMED_WORDS)
            if has_ids and loose_matches([stem], (half[ID] for half in other.peek(None)), False):
                return replace(transcript.joined(stem), shape=Shape.IDS)
    return transcript
