"""JSON as polywer writes it."""

import json
import re
from collections.abc import Sequence

from polywer.results import FORMAT_VERSION, Result

_CONTROL = re.compile("[\x80-\x9f\u2028-\u202e\u2066-\u2069]")
"""Those that JSON allows as they are, and a terminal obeys."""


def json_text(value: object, indent: int | None = 2) -> str:
    text = json.dumps(value, ensure_ascii=False, indent=indent, default=str)  # A table may hold dates.
    return text if text.isascii() else _CONTROL.sub(lambda match: json.dumps(match[0])[1:-1], text)


def results_json(results: Sequence[Result]) -> str:
    """One object; for several languages, one that lists them."""
    objects = [result.to_dict() for result in results]
    return json_text(objects[0] if len(objects) == 1 else {"format_version": FORMAT_VERSION, "results": objects})
