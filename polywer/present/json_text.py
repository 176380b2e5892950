"""JSON as polywer writes it."""

from collections.abc import Sequence

from polywer.outputs import json_text as json_text
from polywer.results import FORMAT_VERSION, Result


def results_json(results: Sequence[Result]) -> str:
    """One object; for several languages, one that lists them."""
    objects = [result.to_dict() for result in results]
    return json_text(objects[0] if len(objects) == 1 else {"format_version": FORMAT_VERSION, "results": objects})
