"""Tables without a header, such as `path|speaker|text`: what each column holds, going by its values."""

import re
from collections.abc import Sequence
from statistics import median

from polywer.readers.formats.times import seconds
from polywer.readers.ids import looks_like_id, without_media_suffix

_KNOWN_LAYOUTS = (
    # FLEURS
    (r"[^\t]*\t[^\t]+\.wav(?:\t[^\t]*){4}\t(?i:male|female|other)\t?", ("1", "id", "text", "4", "5", "6", "gender")),
    # LJ Speech
    (r"LJ[0-9]{3}-[0-9]{4}\t[^\t]*\t[^\t]*", ("id", "text", "3")),
)
"""A row with tabs between its cells, and the names of its columns. These have several columns of text."""
_SPEAKER = r"[A-Z]{1,2}|(?i:speaker|spk|s)[ _]?[0-9]{1,2}"
_PART_OF_A_NAME = re.compile(
    r"_|^(?:ref|hyp|gold|gt$|asr|stt|truth|text|trans|pred|label|out|target|model|system|human|manual|auto|result)",
    re.IGNORECASE,
)


def column_names(rows: Sequence[Sequence[str]]) -> list[str]:
    """`id`, `start`, `end`, `speaker` and `text` where the values leave no doubt. Other columns have their numbers."""
    for pattern, known in _KNOWN_LAYOUTS:
        if any(re.fullmatch(pattern, "\t".join(row)) for row in rows):
            return [*known, *[""] * (len(rows[0]) - len(known))]
    width = max(map(len, rows))
    columns = {at: [row[at] if at < len(row) else "" for row in rows] for at in range(width)}
    roles: dict[int, str] = {}
    numeric = [at for at, cells in columns.items() if all(seconds(cell) is not None for cell in cells)]
    for at in numeric:
        if at + 1 in numeric and "start" not in roles.values() and _are_spans(columns[at], columns[at + 1]):
            roles |= {at: "start", at + 1: "end"}
        elif ":" in columns[at][0] and "start" not in roles.values():
            roles[at] = "start"
    ids = [at for at, cells in columns.items() if at not in roles and all(map(looks_like_id, cells))]
    ids = [at for at in ids if not all(re.fullmatch(_SPEAKER, cell) for cell in columns[at])]
    unique = [at for at in ids if len(set(columns[at])) == len(rows)]
    files = [at for at in ids if without_media_suffix(columns[at][0]) != columns[at][0]]
    if id := next(([at] for at in [*unique[:1], *files, *ids[:1]] if at in files or at == 0), []):
        roles[id[0]] = "id" if id[0] in unique or not roles else "recording"
    worded = [at for at, cells in columns.items() if at not in roles and any(map(_has_words, cells))]
    labels = [at for at in worded if _are_labels(columns[at])] if len(worded) > 1 else []
    texts = [at for at in worded if at not in labels]
    if len(texts) == 1:
        roles[texts[0]] = "text"
        before = [at for at in range(texts[0]) if at not in roles and (at in labels or _are_counted(columns[at]))]
        roles |= dict.fromkeys(before[:1], "speaker")
    return [roles.get(at, str(at + 1)) for at in columns]


def starts_with_data(rows: Sequence[Sequence[str]]) -> bool | None:
    """Whether the first row is data rather than a header with unusual names. None if that cannot be told."""
    first, *rest = rows
    if list(first) in ([str(at + offset) for at in range(len(first))] for offset in (0, 1)):
        return False
    for at, name in enumerate(first):
        cells = [row[at] for row in rest if at < len(row)]
        for is_of_kind in (looks_like_id, lambda cell: seconds(cell) is not None):
            if cells and all(map(is_of_kind, cells)):
                return is_of_kind(name) and any(each.isdigit() or each in "./" for each in name)
    if len(set(first)) < len(first) or any(name.count(" ") > 1 or name[-1:] in tuple(".?!。") for name in first):
        return True
    if any(without_media_suffix(name) != name for name in first):
        return True
    if any(map(_PART_OF_A_NAME.search, first)):
        return False
    is_usual = rest and 2 * len("".join(first)) > median(len("".join(row)) for row in rest)
    return True if is_usual and not all(name.isascii() and name.isidentifier() for name in first) else None


def _has_words(cell: str) -> bool:
    """FunASR's `[[100,300],[300,500]]` has none."""
    return any(map(str.isalpha, cell)) and seconds(cell) is None


def _are_spans(starts: list[str], ends: list[str]) -> bool:
    spans = [(seconds(start) or 0, seconds(end) or 0) for start, end in zip(starts, ends, strict=True)]
    return all(start <= end for start, end in spans) and len({*starts}) > len(starts) // 2


def _are_labels(cells: list[str]) -> bool:
    """Short values without spaces, which recur or are plainly codes."""
    is_short = all(len(cell) < 40 and cell.count(" ") <= 1 for cell in cells)
    are_codes = all(looks_like_id(cell) or re.fullmatch(_SPEAKER, cell) for cell in cells)
    return are_codes or (is_short and 3 * len(set(cells)) <= 2 * len(cells))


def _are_counted(cells: list[str]) -> bool:
    return all(map(str.isdecimal, cells)) and len(set(cells)) < len(cells)
