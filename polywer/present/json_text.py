"""JSON as polywer writes it."""

import json
from collections.abc import Sequence

from polywer.results import FORMAT_VERSION, Result


def json_text(value: object, indent: int | None = 2) -> str:
    return json.dumps(value, ensure_ascii=False, indent=indent)


def results_json(results: Sequence[Result]) -> str:
    """One object; for several languages, one that lists them."""
    objects = [result.to_dict() for result in results]
    return json_text(objects[0] if len(objects) == 1 else {"format_version": FORMAT_VERSION, "results": objects})
