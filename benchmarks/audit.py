"""How many damaged references `audit` finds, in a folder with <lang>/reference.jsonl beside <lang>/<system>.jsonl."""

import json
import random
import sys
from collections import Counter
from pathlib import Path

import polywer

SHORTEST = 6
"""References with fewer words or characters are not damaged."""


def cut(text: str, by_character: bool, is_scattered: bool, chance: random.Random) -> str:
    """Without three words or letters, in a row or each at a place of its own."""
    parts = list(text) if by_character else text.split()
    places = [at for at, part in enumerate(parts) if any(map(str.isalnum, part))]
    if len(places) < SHORTEST:
        return text
    start = chance.randrange(len(places) - 2)
    gone = chance.sample(places, 3) if is_scattered else places[start : start + 3]
    return ("" if by_character else " ").join(part for at, part in enumerate(parts) if at not in gone)


def measure(folder: Path, most_systems: int, chance: random.Random, found: Counter[str], tried: Counter[str]) -> None:
    systems = {}
    for path in sorted(folder.glob("*.jsonl")):
        systems[path.stem] = {row["id"]: row["text"] for row in map(json.loads, path.read_text("utf-8").splitlines())}
    said = systems.pop("reference")
    systems = dict(chance.sample(sorted(systems.items()), min(most_systems, len(systems))))
    untouched = polywer.audit(said, systems, lang=folder.name)
    before = {suspect.id: suspect.errors for suspect in untouched.suspects}
    found["untouched"], tried["untouched"] = found["untouched"] + len(before), tried["untouched"] + len(said)
    by_character, ids = untouched.lines[0].result.unit == "char", list(said)
    damaged = {
        "three cut in a row": {id: cut(text, by_character, False, chance) for id, text in said.items()},
        "three cut apart": {id: cut(text, by_character, True, chance) for id, text in said.items()},
        "of other audio": {id: said[ids[at - 1]] for at, id in enumerate(ids)},
    }
    for kind, references in damaged.items():
        now = {suspect.id: suspect.errors for suspect in polywer.audit(references, systems, lang=folder.name).suspects}
        changed = [id for id in ids if references[id] != said[id]]
        # A reference that was a suspect already counts as found only if the damage added to its errors.
        found[kind] += sum(now.get(id, 0) > before.get(id, 0) for id in changed)
        tried[kind] += len(changed)


if __name__ == "__main__":
    for name, most_systems in (("all systems", 99), ("three systems", 3)):
        found: Counter[str] = Counter()
        tried: Counter[str] = Counter()
        chance = random.Random(0)
        for folder in sorted(Path(sys.argv[1]).glob("*/")):
            measure(folder, most_systems, chance, found, tried)
        print(f"{name}:", "; ".join(f"{kind} {found[kind] / tried[kind]:.1%} of {tried[kind]:,}" for kind in tried))
