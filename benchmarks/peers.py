"""The peers as a user would run them on two files of lines. Prints the errors and the reference's length.

Usage: peers.py english|basic|sudachi|none word|char REFERENCE HYPOTHESIS
"""

import sys
from pathlib import Path

import jiwer

normalizer, unit, *paths = sys.argv[1:]
sides = [Path(path).read_text("utf-8").removesuffix("\n").split("\n") for path in paths]
if normalizer != "none":
    if normalizer == "english":
        from whisper_normalizer.english import EnglishTextNormalizer as Normalizer
    else:
        from whisper_normalizer.basic import BasicTextNormalizer as Normalizer
    normalize = Normalizer()
    sides = [[normalize(line) for line in lines] for lines in sides]
    if normalizer == "sudachi":
        from sudachipy import Dictionary

        tokenize = Dictionary().tokenizer().tokenize
        sides = [["".join(word.normalized_form() for word in tokenize(line)) for line in lines] for lines in sides]
    if unit == "char":
        sides = [[line.replace(" ", "") for line in lines] for lines in sides]
found = (jiwer.process_words if unit == "word" else jiwer.process_characters)(*sides)
print(found.substitutions + found.deletions + found.insertions, found.hits + found.substitutions + found.deletions)
