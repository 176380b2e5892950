"""The peers as a user would run them on a benchmark folder. Prints a line for each cell."""

import json
import sys
from pathlib import Path

import jiwer
from whisper_normalizer.basic import BasicTextNormalizer
from whisper_normalizer.english import EnglishTextNormalizer

for folder in sorted(Path(sys.argv[1]).glob("*/")):
    normalize = EnglishTextNormalizer() if folder.name == "en" else BasicTextNormalizer()
    by_character = folder.name in ("ja", "ko", "th", "zh")
    texts = {}
    for path in sorted(folder.glob("*.jsonl")):
        with path.open(encoding="utf-8") as file:
            texts[path.stem] = {row["id"]: normalize(row["text"]) for row in map(json.loads, file)}
    references = texts.pop("reference", {})
    for system, hypotheses in texts.items():
        sides = [
            [side[key].replace(" ", "") if by_character else side[key] for key in references]
            for side in (references, hypotheses)
        ]
        print(folder.name, system, (jiwer.cer if by_character else jiwer.wer)(*sides))
