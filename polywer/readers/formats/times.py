"""Times as files write them, in seconds."""

import math
import re
from collections.abc import Sequence

from polywer.pair import Segment

CLOCK = r"(?:[0-9]{1,3}:)?[0-9]{1,3}:[0-9]{1,2}(?:[.,:][0-9]{1,7})?"
"""`1:05`, `0:01:05` or `00:01:05,250`."""
_SLOWEST_SPEECH = 5
"""Seconds for a character. Speech takes about 0.07, which is 70 if the times are milliseconds."""


def seconds(value: object) -> float | None:
    """Of a number, `1.5`, `1,5`, `1.5s` or a clock time. None for anything else."""
    if type(value) is float:
        return value if math.isfinite(value) else None
    if isinstance(value, bool) or not isinstance(value, int | float | str):
        return None
    try:
        found = float(value)
    except ValueError, OverflowError:
        return _written_seconds(str(value).strip())
    return found if math.isfinite(found) else None


def _written_seconds(text: str) -> float | None:
    if not re.fullmatch(rf"{CLOCK}|[0-9]{{1,9}}(?:[.,][0-9]+)? ?(?:m?s)?", text):
        return None
    if text.endswith("ms"):
        return float(text[:-2].replace(",", ".")) / 1000
    parts = text.rstrip(" s").replace(",", ".").split(":")
    if len(parts) == 4:  # Some programs put a colon before the fraction too.
        parts[2:] = [f"{parts[2]}.{parts[3]}"]
    return sum(float(part) * 60.0**power for power, part in enumerate(reversed(parts)))


def are_milliseconds(segments: Sequence[Segment]) -> bool:
    """Whether times that were taken for seconds would make the speech far too slow. Files seldom name their unit."""
    timed = [(len(text), start, end) for text, _, _, start, end in segments if start is not None and end is not None]
    if not all(float(start).is_integer() and float(end).is_integer() for _, start, end in timed):
        return False
    return 2 * sum(end - start > _SLOWEST_SPEECH * length > 0 for length, start, end in timed) > len(timed)


def in_seconds(segments: list[Segment]) -> list[Segment]:
    if not are_milliseconds(segments):
        return segments
    return [Segment(*each[:3], *(time and time / 1000 for time in (each.start, each.end))) for each in segments]
