"""The part of a page that stands between two marker comments."""

import re
from pathlib import Path

from polywer.errors import InputError
from polywer.present.tables.notes import PROVENANCE

_MARKER = re.compile(
    r"^\ufeff?[ \t]*(?:<!--|\{/\*|\.\.|%+)[ \t]*polywer:(start|end)\b[ \t]*([\w.-]*?)[ \t]*(?:-->|\*/\})?[ \t]*\r?$",
    re.I | re.M,
)
_FENCED = re.compile(r"^(```|~~~).*\n(?s:.*?)^\1[`~]*[ \t]*\r?$", re.MULTILINE)
_COMMENTS = {".rst": ".. {}", ".tex": "% {}"}


class Section:
    def __init__(self, path: Path, name: str = "") -> None:
        self.path = path
        try:
            self.page = path.read_bytes().decode()
        except (OSError, UnicodeDecodeError) as error:
            raise InputError(f"{path}: cannot be read ({getattr(error, 'strerror', 'it is not UTF-8')}).") from None
        examples = [] if path.suffix.lower() in _COMMENTS else [each.span() for each in _FENCED.finditer(self.page)]
        markers = [each for each in _MARKER.finditer(self.page) if not any(a <= each.start() < b for a, b in examples)]
        starts = [at for at, each in enumerate(markers) if (each[1].lower(), each[2]) == ("start", name)]
        pair = markers[starts[0] :][:2] if len(starts) == 1 else []
        if len(pair) < 2 or pair[1][1].lower() != "end" or pair[1][2] not in ("", name):
            comment = _COMMENTS.get(path.suffix.lower(), "<!-- {} -->")
            start, end = (comment.format(f"polywer:{word} {name}".strip()) for word in ("start", "end"))
            raise InputError(f"{path}: it needs exactly one line {start} and, below that, a line {end}")
        self.start, self.end = pair[0].end() + 1, pair[1].start()
        self.newline = "\r\n" if pair[0][0].endswith("\r") else "\n"

    def filled(self, text: str) -> str:
        """The whole page, with this text between the markers."""
        return self.page[: self.start] + f"\n{text}\n\n".replace("\n", self.newline) + self.page[self.end :]

    def is_current(self, text: str) -> bool:
        """Figures that newer versions confirm are not stale."""
        old, new = (re.sub(f"{PROVENANCE} .*", "", page) for page in (self.page, self.filled(text)))
        return old == new
