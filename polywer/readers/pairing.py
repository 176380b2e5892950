"""From paths to pairs: one table, two files, two folders, or a folder and a file."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, tee
from pathlib import Path

from polywer.errors import InputError
from polywer.pair import Pair
from polywer.readers.columns import GROUP_NAMES
from polywer.readers.folders import list_transcripts, transcript_stem
from polywer.readers.ids import loose_matches
from polywer.readers.matching import match_rows
from polywer.readers.options import ReadOptions, Side
from polywer.readers.sides import check_options_used, open_sides, open_table
from polywer.readers.source import Source
from polywer.readers.transcript import ID, TEXT, Row, Shape, Transcript, join_texts, shared_columns


def read_pairs(
    reference: str | Path,
    hypothesis: str | Path | None = None,
    options: ReadOptions = ReadOptions(),  # noqa: B008 (frozen)
    other_references: Iterable[str | Path] = (),
) -> "Pairing":
    """Pair files or folders; `-` is standard input, and one file alone holds both sides."""
    return Pairing(
        Path(reference), None if hypothesis is None else Path(hypothesis), options, [*map(Path, other_references)]
    )


class Pairing:
    """Yields pairs in reference order, once. Bad input raises InputError, perhaps only after the last pair."""

    def __init__(self, reference: Path, hypothesis: Path | None, options: ReadOptions, others: list[Path]) -> None:
        self.missing_hypotheses: list[str] = []
        """IDs that were scored against nothing. Complete after iteration, as is `extra_hypotheses`."""
        self.extra_hypotheses: list[str] = []
        self._options = options
        sides = [(reference, Side.REFERENCE), *((other, Side.REFERENCE) for other in others)]
        sides += [(hypothesis, Side.HYPOTHESIS)] if hypothesis else []
        paths = [path for path, _ in sides]
        _check_paths(paths)
        self._listings = {(path, side): self._list(path, side) for path, side in sides if path.is_dir()}
        self.inputs: list[Path] = [path for path in paths if not path.is_dir()]
        self.inputs += [file for listing in self._listings.values() for file in listing.values()]
        self.files: int | None = None
        """How many reference files there are, if folders are paired."""
        if hypothesis is None:
            pairs = self._from_table(reference, others)
        elif all(path.is_dir() for path in paths):
            self.files = len(self._listings[sides[0]])
            pairs = self._from_folders(sides)
        else:
            pairs = self._from_files(sides)
        self._pairs = chain(_until_reference_text(pairs, reference), pairs)

    def __iter__(self) -> Iterator[Pair]:
        return self._pairs

    def _list(self, folder: Path, side: Side) -> dict[str, Path]:
        if listing := list_transcripts(folder, format=self._options.format_of(side)):
            return listing
        raise InputError(f"{folder}: no transcripts in this folder (audio and hidden files are passed over).")

    def _from_table(self, path: Path, others: list[Path]) -> Iterator[Pair]:
        if path.is_dir():
            raise InputError(f"{path} is a folder. Give a folder of hypotheses too.")
        pairs = open_table(self._source(path), self._options).pairs(self._options, self.missing_hypotheses)
        if self._options.document:
            pairs = _documents(pairs, str(path))
        for other in others:
            [transcript] = open_sides([(self._source(other), Side.REFERENCE)], self._options)
            if self._options.document:
                transcript = transcript.joined("1")
            pairs = _with_reference(pairs, Transcript(str(path), transcript.shape, iter(())), transcript)
        yield from pairs

    def _from_files(self, sides: list[tuple[Path, Side]]) -> Iterator[Pair]:
        files = [each for each in sides if each not in self._listings]
        opened = iter(self._open(files))
        transcripts = [next(opened) if each in files else self._folder_as_rows(*each) for each in sides]
        if self._listings and not self._options.document:
            for transcript in transcripts:
                if transcript.shape is Shape.ORDER:
                    raise InputError(
                        f"{transcript.name} has no IDs to pair with the names of a folder's files. Give two files or "
                        "two folders, or use --document to join each side and align once."
                    )
        check_options_used(transcripts, self._options)
        names = [transcript_stem(path.name) for path, _ in sides]
        transcripts = _fitted(transcripts)
        if not self._options.document:
            transcripts = [_named_by_file(*each, transcripts) for each in zip(transcripts, names, strict=True)]
        is_whole = self._options.document or any(each.shape is Shape.DOCUMENT for each in transcripts)
        yield from self._pair(_joined(transcripts, names[0]) if is_whole else transcripts)

    def _from_folders(self, sides: list[tuple[Path, Side]]) -> Iterator[Pair]:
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
            files = [(path, Side.REFERENCE), *((other[stem], Side.REFERENCE) for other in others if stem in other)]
            if stem in hypotheses:
                transcripts = self._open([*files, (hypotheses[stem], Side.HYPOTHESIS)])
                check_options_used(transcripts, self._options)
                transcripts = _fitted(transcripts)
            else:
                transcripts = [*self._open(files), Transcript("", Shape.IDS, iter(()))]
            is_whole = self._options.document or any(each.shape is not Shape.IDS for each in transcripts)
            if is_whole and stem not in hypotheses:
                self.missing_hypotheses.append(stem)
            prefix = "" if is_whole else f"{stem}:"
            for pair in self._pair(_joined(transcripts, stem) if is_whole else transcripts, prefix):
                yield pair._replace(id=prefix + pair.id, columns={**(pair.columns or {}), "file": stem})
        self.extra_hypotheses += (stem for stem in hypotheses if stem not in references)

    def _folder_as_rows(self, folder: Path, side: Side) -> Transcript:
        def rows() -> Iterator[Row]:
            for stem, path in self._listings[folder, side].items():
                yield from self._open([(path, side)])[0].joined(stem).rows

        return Transcript(str(folder), Shape.IDS, rows())

    def _pair(self, transcripts: list[Transcript], prefix: str = "") -> Iterator[Pair]:
        reference, *others, hypothesis = transcripts
        pairs = self._two_sides(reference, hypothesis, prefix)
        for other in others:
            pairs = _with_reference(pairs, reference, other)
        return pairs

    def _two_sides(self, reference: Transcript, hypothesis: Transcript, prefix: str) -> Iterator[Pair]:
        extra: list[str] = []
        borrows_ids = reference.shape is Shape.ORDER and hypothesis.shape is Shape.IDS
        for (_, id, said, language, columns), partner in match_rows(reference, hypothesis, extra):
            _, its_id, heard, its_language, its_columns = partner or (0, id, None, None, None)
            if borrows_ids:
                id = its_id
            if heard is None:
                self.missing_hypotheses.append(prefix + id)
                heard = ""
            if its_columns:
                columns = {**its_columns, **(columns or {})}
            yield tuple.__new__(Pair, (id, said, heard, language or its_language, columns, (), (), (), None))
        self.extra_hypotheses += (prefix + id for id in extra)

    def _open(self, files: list[tuple[Path, Side]]) -> list[Transcript]:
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


def _fitted(transcripts: list[Transcript]) -> list[Transcript]:
    reference, *rest = transcripts
    return [reference.fitted_to(rest[-1]), *(each.fitted_to(reference) for each in rest)]


def _named_by_file(transcript: Transcript, stem: str, transcripts: list[Transcript]) -> Transcript:
    """A document whose file name is an ID of the other side is that one utterance, not all of them."""
    if transcript.shape is Shape.DOCUMENT:
        for other in transcripts:
            if other.shape is Shape.IDS and loose_matches([stem], (row[ID] for row in other.peek(None)), False):
                return replace(transcript.joined(stem), shape=Shape.IDS)
    return transcript


def _joined(transcripts: list[Transcript], id: str) -> list[Transcript]:
    """Each as one utterance; rows whose IDs are all the reference's are put in its order."""
    reference = transcripts[0]
    if reference.shape is Shape.IDS:
        places = {row[ID].lower(): place for place, row in enumerate(reference.peek(None))}
        for other in transcripts[1:]:
            if other.shape is Shape.IDS and all(row[ID].lower() in places for row in other.peek(None)):
                other.rows = iter(sorted(other.rows, key=lambda row: places[row[ID].lower()]))
    return [each.joined(id) for each in transcripts]


def _documents(pairs: Iterable[Pair], name: str) -> Iterator[Pair]:
    """One utterance for each language, system and data set of a table."""
    groups = defaultdict(list)
    for pair in pairs:
        groups[pair.language, *map((pair.columns or {}).get, GROUP_NAMES)].append(pair)
    for number, group in enumerate(groups.values(), 1):
        said = join_texts((pair.reference for pair in group), name)
        heard = join_texts((pair.hypothesis for pair in group), name)
        yield Pair(str(number), said, heard, group[0].language, shared_columns(pair.columns for pair in group))


def _with_reference(pairs: Iterator[Pair], first: Transcript, other: Transcript) -> Iterator[Pair]:
    if not any((row[TEXT] or "").strip() for row in other.peek(1000)):
        raise InputError(f"{other.name}: there is no reference text in it. Leave it out.")
    pairs, copies = tee(pairs)
    rows = ((number, pair.id, pair.reference, None, None) for number, pair in enumerate(copies, 1))
    for _, partner in match_rows(Transcript(first.name, first.shape, rows, first.ignores_id_case), other, []):
        pair = next(pairs)
        text = partner[TEXT] if partner else None
        yield pair if text is None else pair._replace(other_references=(*pair.other_references, text))
