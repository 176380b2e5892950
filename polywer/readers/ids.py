"""What IDs look like, and when two spellings are one ID."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable

_AUDIO = ".aac .aif .aiff .amr .au .caf .flac .m4a .m4b .mp3 .mpga .oga .ogg .opus .pcm .raw .sph .wav .wma"
_VIDEO = ".3gp .avi .mkv .mov .mp4 .mpeg .webm"
MEDIA_SUFFIXES = frozenset(_AUDIO.split() + _VIDEO.split())
_ID = re.compile(
    r"""(?=[\w./\\:@+#-]*\w$) (?:
        .*\w_\w.*                       # spk_a, 録音_1
        | [A-Za-z./][!-~]*[0-9][!-~]*   # utt1, sw02001-A
        | [0-9]+[A-Za-z]+[0-9][!-~]*    # 4T0C0201
        | (?!\d{4}-\d\d-\d\d$ | (?:\d-)?\d{3}-\d{3}-\d{4}$)
          [0-9]+(?:-[0-9]+){2,}         # 1089-134686-0000, but no date or telephone number
        | 0[0-9]{2,}                    # 0042
        | (?=.*[a-f])[0-9a-f-]{8,}      # a hash
    )""",
    re.VERBOSE,
)


def looks_like_id(token: str) -> bool:
    return len(token) < 300 and (_ID.fullmatch(token) is not None or without_media_suffix(token) != token)


def without_media_suffix(name: str) -> str:
    stem, dot, suffix = name.rpartition(".")
    return stem if stem and dot + suffix.lower() in MEDIA_SUFFIXES else name


def loose_form(id: str, ignore_case: bool) -> tuple[str, ...]:
    """The parts of its path, without what spreadsheets, macOS and audio converters change."""
    path = without_media_suffix(unicodedata.normalize("NFC", id.lower() if ignore_case else id))
    *folders, name = path.replace("\\", "/").removeprefix("./").split("/")
    if number := re.fullmatch(r"([0-9]+)(?:\.0+)?", name):
        name = number[1].lstrip("0") or "0"
    return (*folders, name)


def loose_matches(ids: Iterable[str], others: Iterable[str], ignore_case: bool) -> dict[str, list[str]]:
    """For each ID, the others that may be another spelling of it: one path ends in the other."""
    whole, endings = defaultdict(list), defaultdict(list)
    for other in others:
        parts = loose_form(other, ignore_case)
        whole[parts].append(other)
        for start in range(1, len(parts)):
            endings[parts[start:]].append(other)
    matches = {}
    for id in ids:
        parts = loose_form(id, ignore_case)
        shorter = (whole[parts[start:]] for start in range(1, len(parts)) if parts[start:] in whole)
        if found := whole.get(parts) or endings.get(parts) or next(shorter, None):
            matches[id] = found
    return matches
