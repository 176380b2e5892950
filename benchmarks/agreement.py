"""How well each metric agrees with people. docs/metrics.md quotes what this prints.

    python benchmarks/agreement.py --preferences preferences-fr.jsonl --clinical clinical-en.jsonl --words corpora

`--preferences` has JSON lines with `reference`, `a`, `votes_a`, `b` and `votes_b`, in French. `--clinical` has
`reference`, `hypothesis` and `impact` (0 to 2), in English. `--words` is a folder of `<lang>/reference.jsonl`.
"""

import json
import random
from collections.abc import Sequence
from itertools import product
from pathlib import Path
from statistics import mean, stdev
from typing import Any

import typer

import polywer
from polywer.metrics.embeddings import embedder_for
from polywer.metrics.table import DEFAULT_MODEL

METRICS = ("wer", "cer", "major", "ember", "semdist", "preference", "swer")
THRESHOLDS = (0.4, 0.8, 0.9)
RESAMPLES = 200
WORD_PAIRS = 1_000


def main(
    preferences: Path | None = None, clinical: Path | None = None, words: Path | None = None, model: str = DEFAULT_MODEL
) -> None:
    if preferences:
        print_preferences(read(preferences), model)
    if clinical:
        print_clinical(read(clinical), model)
    if words:
        print_chance_similarities(words, model)


def print_preferences(rows: list[Any], model: str) -> None:
    rows = [row for row in rows if min(row["votes_a"], row["votes_b"]) == 0 and row["votes_a"] + row["votes_b"] >= 5]
    references = [row["reference"] for row in rows]
    chosen = figures(references, [row["a" if row["votes_a"] else "b"] for row in rows], "fr", model)
    other = figures(references, [row["b" if row["votes_a"] else "a"] for row in rows], "fr", model)
    print(f"Agreement with {len(rows)} unanimous choices of five or more people; a tie is a miss")
    for name in METRICS:
        agrees = [float(mine < theirs) for mine, theirs in zip(chosen[name], other[name], strict=True)]
        print(f"  {name:10} {mean(agrees):.1%} ± {stdev(agrees) / len(agrees) ** 0.5:.1%}")


def print_clinical(rows: list[Any], model: str) -> None:
    scores = figures([row["reference"] for row in rows], [row["hypothesis"] for row in rows], "en", model)
    is_serious = [row["impact"] == 2 for row in rows]
    print(f"AUC for the {sum(is_serious)} of {len(rows)} utterances with a significant clinical impact")
    for name in METRICS:
        serious, rest = ([s for s, found in zip(scores[name], is_serious, strict=True) if found == v] for v in (1, 0))
        draw = random.Random(0).choices
        resampled = [auc(draw(serious, k=len(serious)), draw(rest, k=len(rest))) for _ in range(RESAMPLES)]
        print(f"  {name:10} {auc(serious, rest):.3f} ± {stdev(resampled):.3f}")


def print_chance_similarities(root: Path, model: str) -> None:
    print("Random pairs of different words that reach a cosine of", *THRESHOLDS)
    for path in sorted(root.glob("*/reference.jsonl")):
        texts = (polywer.normalize(row["text"], lang=path.parent.name, unit="word") for row in read(path))
        vocabulary, draw = sorted({word for text in texts for word in text.split()}), random.Random(0).sample
        cosines = embedder_for(model).similarities([tuple(draw(vocabulary, 2)) for _ in range(WORD_PAIRS)])
        print(f"  {path.parent.name:8}", *(f"{mean(cosine >= at for cosine in cosines):6.1%}" for at in THRESHOLDS))


def figures(references: list[str], hypotheses: list[str], lang: str, model: str) -> dict[str, list[float]]:
    """Each metric for each utterance, rounded so that the noise of batched arithmetic breaks no tie."""
    rows: list[polywer.Row] = []
    polywer.score(references, hypotheses, lang=lang, metrics=METRICS, model=model, on_row=rows.append)
    return {name: [round(row.metrics[name] or 0, 7) for row in rows] for name in METRICS}


def auc(positives: Sequence[float], negatives: Sequence[float]) -> float:
    return mean((mine > theirs) + (mine == theirs) / 2 for mine, theirs in product(positives, negatives))


def read(path: Path) -> list[Any]:
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


if __name__ == "__main__":
    typer.run(main)
