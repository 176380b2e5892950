"""The sentence-transformers model, which runs locally, and the passages in which it reads a long utterance."""

import sys
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache
from hashlib import sha256
from importlib import import_module
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple

from polywer.align.alignment import Alignment
from polywer.align.levenshtein import Range
from polywer.errors import InputError
from polywer.metrics.table import DEFAULT_MODEL
from polywer.settings import Settings

BATCH = 64
REMEMBERED = 100_000
"""Embeddings that are kept for later chunks and other systems: 150 MB with the default model."""
PROGRESS_FROM = 500
WIDEST = 1_000
"""In columns. A wider passage is cut without asking the model."""


class Embedder:
    def __init__(self, name: str) -> None:
        self.name = name
        self.model = _load(name)
        self.vectors: dict[str, Any] = {}
        self.lock = Lock()  # A tokenizer cannot serve two threads at once.

    @cached_property
    def identity(self) -> str:
        """Its name, and a hash of some of each layer's weights: a name or a folder may hold another model tomorrow."""
        digest = sha256()
        for weights in self.model.parameters():
            digest.update(weights.detach().flatten()[:256].float().cpu().numpy().tobytes())
        name = Path(self.name).resolve().name if Path(self.name).is_dir() else self.name
        return f"{name}@{digest.hexdigest()[:8]}"

    def fits(self, text: str) -> bool:
        """Whether the model reads all of a text."""
        limit: int | None = self.model.max_seq_length
        if not limit or len(text.encode()) + 4 < limit:
            return True
        with self.lock:
            return len(self.model.tokenizer(text, truncation=True, max_length=limit + 1)["input_ids"]) <= limit

    def similarities(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        """The cosine of each pair. A text is like itself without being embedded."""
        needed = dict.fromkeys(text for pair in pairs if pair[0] != pair[1] for text in pair)
        with self.lock:
            if len(self.vectors) > REMEMBERED:
                self.vectors.clear()
            if new := [text for text in needed if text not in self.vectors]:
                shows_progress = len(new) >= PROGRESS_FROM and sys.stderr.isatty()
                found = self.model.encode(
                    new, batch_size=BATCH, normalize_embeddings=True, show_progress_bar=shows_progress
                )
                self.vectors.update(zip(new, found, strict=True))
            return [1.0 if a == b else min(1.0, float(self.vectors[a] @ self.vectors[b])) for a, b in pairs]


class Passage(NamedTuple):
    columns: Range
    reference: str
    hypothesis: str


def passages(alignment: Alignment, fits: Callable[[str], bool]) -> Iterator[Passage]:
    """What does not fit is halved, at a pause of the reference if there is one near its middle."""
    waiting = [(0, alignment.columns.width)]
    pauses: list[int] | None = None
    while waiting:
        start, end = columns = waiting.pop()
        if end - start <= WIDEST:
            mine, theirs = alignment.texts_in(columns)
            if end - start < 2 or (fits(mine) and fits(theirs)):
                yield Passage(columns, mine, theirs)
                continue
        if pauses is None:
            firsts = alignment.columns.of_positions[0]
            pauses = [firsts[at] for at in alignment.reference.normalized.pauses() if at < len(firsts)]
        middle, reach = (start + end) // 2, (end - start) // 4
        near = pauses[bisect_left(pauses, middle - reach + 1) : bisect_left(pauses, middle + reach)]
        cut = min(near, key=lambda pause: abs(pause - middle), default=middle)
        waiting += [(cut, end), (start, cut)]


def embedder_of(settings: Settings) -> Embedder:
    return embedder_for(settings.model or DEFAULT_MODEL)


def signature_parts(settings: Settings) -> dict[str, str]:
    return {"model": embedder_of(settings).identity}


@lru_cache(maxsize=2)
def embedder_for(name: str) -> Embedder:
    return Embedder(name)


def _load(name: str) -> Any:
    try:
        library, logging = import_module("sentence_transformers"), import_module("transformers.utils.logging")
    except ImportError as error:
        raise InputError(
            f"ember, semdist, preference and swer need a model ({error}). "
            "Install it with: pip install 'polywer[semantic]'"
        ) from None
    hides_bar = logging.is_progress_bar_enabled() and not sys.stderr.isatty()
    if hides_bar:
        logging.disable_progress_bar()
    try:
        return library.SentenceTransformer(name)
    except Exception as error:  # The hub, the file formats and each architecture raise their own kinds.
        cause = next(iter(str(error).splitlines()), type(error).__name__).rstrip(".")
        raise InputError(
            f"the model {name!r} cannot be loaded: {cause}. --model takes a sentence-transformers name or a folder."
        ) from error
    finally:
        if hides_bar:
            logging.enable_progress_bar()
