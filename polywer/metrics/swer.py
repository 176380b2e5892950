"""Semantic WER."""

from polywer.metrics.semdist import measure

__all__ = ["measure"]
