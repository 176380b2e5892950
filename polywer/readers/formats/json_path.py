"""Dotted paths into JSON: `result.text`, `nbest.0.text`, `segments[].text`."""

import re
from collections.abc import Sequence
from typing import Any


def split_path(path: str) -> list[str]:
    return re.findall(r"[^.\[\]]+", path)


def follow(value: Any, steps: Sequence[str]) -> Any:
    """A number picks one item of a list; a name joins the texts of all items. Raises KeyError with the path."""
    for done, step in enumerate(steps):
        if isinstance(value, dict) and step in value:
            value = value[step]
        elif isinstance(value, list) and not step.isdecimal():
            parts = [follow(item, steps[done:]) for item in value]
            return _join(parts) if all(isinstance(part, str) for part in parts) else parts
        elif isinstance(value, list) and not value:
            return ""  # No first alternative: nothing was heard.
        elif isinstance(value, list) and int(step) < len(value):
            value = value[int(step)]
        else:
            raise KeyError(".".join(steps))
    return value


def _join(parts: list[str]) -> str:
    # Whisper's pieces bring their own spaces, and may end in the middle of a word.
    if 2 * sum(part.startswith(" ") for part in parts) > len(parts):
        return "".join(parts).strip()
    return " ".join(filter(None, map(str.strip, parts)))
