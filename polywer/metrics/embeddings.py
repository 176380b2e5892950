"""A sentence-transformers model. It runs on this machine, and this is the only module that loads it."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from functools import cached_property, lru_cache
from hashlib import sha256
from importlib import import_module
from pathlib import Path
from threading import Lock
from typing import Any

from polywer.errors import InputError

BATCH = 64
REMEMBERED = 100_000
"""Embeddings that are kept for later chunks and other systems: 150 MB with the default model."""
PROGRESS_FROM = 500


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


@lru_cache(maxsize=2)
def embedder_for(name: str) -> Embedder:
    return Embedder(name)


def _load(name: str) -> Any:
    try:
        library, logging = import_module("sentence_transformers"), import_module("transformers.utils.logging")
    except ImportError as error:
        raise InputError(
            f"ember, semdist and swer need a model ({error}). Install it with: pip install 'polywer[semantic]'"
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
