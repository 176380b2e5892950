"""Chinese: Traditional characters are scored as Simplified."""

from __future__ import annotations

import re
from functools import cache, cached_property
from typing import TYPE_CHECKING

from lang_rules.language import Language

if TYPE_CHECKING:
    from opencc import OpenCC


@cache
def _converter() -> OpenCC:
    from opencc import OpenCC

    # Not tw2s, which corrupts Simplified text, nor tw2sp, which changes words.
    return OpenCC("t2s")


class Plugin(Language):
    data_packages = ("opencc",)
    own_keys = ("script_folds",)

    def fold_script(self, text: str) -> str:
        text = _converter().convert(text)
        for pattern, replacement in self._script_folds:
            text = pattern.sub(replacement, text)
        return text

    @cached_property
    def _script_folds(self) -> list[tuple[re.Pattern[str], str]]:
        return [(re.compile(pattern), replacement) for pattern, replacement in self.rules.own["script_folds"]]
