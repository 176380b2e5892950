"""`polywer.normalize_file`: a file with its text normalized and all else as it was."""

from collections.abc import Callable
from contextlib import nullcontext
from os import PathLike
from typing import TextIO, Unpack

from polywer.align.aligner import Aligner, aligner_for
from polywer.corpus import for_script, in_language
from polywer.options import FileOptions, files_in, path_from, settings_from, split_options
from polywer.outputs import write_whole
from polywer.writers.rewriting import rewrite


def normalize_file(
    file: str | PathLike[str],
    output: str | PathLike[str] | TextIO,
    *,
    on_text: Callable[[str, Aligner], object] | None = None,
    **given: Unpack[FileOptions],
) -> None:
    """Copy a file in any format that `score` reads, with each text normalized. IDs, times and other columns stay.

    `output` is a path or an open text file. `on_text` sees each original text, and the aligner of its language.
    """
    reading, options = split_options(given)
    path, settings = path_from(file), settings_from(**options)
    usual = aligner_for(settings) if settings.lang else None

    def normalized(text: str, language: str | None) -> str:
        if language:
            aligner = aligner_for(in_language(language, settings))
        else:
            aligner = usual or aligner_for(for_script(settings, [text]))
        if on_text:
            on_text(text, aligner)
        return aligner.normalize(text)

    name = None if hasattr(output, "write") else path_from(output)
    with write_whole(name, [path, *files_in(given)]) if name else nullcontext(output) as opened:
        rewrite(path, reading, normalized, opened, name)  # type: ignore[arg-type]
