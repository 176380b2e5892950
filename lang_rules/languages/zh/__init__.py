"""Chinese: Traditional characters are scored as Simplified."""

import re
from collections.abc import Iterable
from functools import cache, cached_property
from typing import TYPE_CHECKING

from lang_rules.language import Language

if TYPE_CHECKING:
    from opencc import OpenCC


@cache
def _converter(name: str = "t2s") -> OpenCC:
    from opencc import OpenCC

    # Not tw2s, which corrupts Simplified text, nor tw2sp, which changes words.
    return OpenCC(name)


@cache
def _is_only_simplified(character: str) -> bool:
    return not character.encode("big5hkscs", "ignore") and _converter("s2t").convert(character) != character


class Plugin(Language):
    data_packages = ("opencc",)
    own_keys = ("script_folds", "traditional_variants", "words_like_numbers", "other_pinyin")
    has_marks = True

    def fold_script(self, text: str) -> str:
        text = _converter().convert(text)
        for pattern, replacement in self._script_folds:
            text = pattern.sub(replacement, text)
        return text

    def marked_words(self, text: str) -> Iterable[tuple[int, str]]:
        """Every character of a text in Traditional characters, as even 后 there says that it is not 後."""
        is_traditional = _converter().convert(text) != text and not any(map(_is_only_simplified, set(text)))
        return enumerate(text) if is_traditional else ()

    def tells_apart(self, first: str, second: str) -> bool:
        if any(first in group and second in group for group in self.rules.own["traditional_variants"]):
            return False
        # Taiwan and Hong Kong write some characters in shapes of their own.
        mine, theirs = ({_converter(name).convert(each) for name in ("tw2t", "hk2t")} for each in (first, second))
        return mine.isdisjoint(theirs) and _converter().convert(first) == _converter().convert(second)

    def is_inside_word(self, before: str, number: str, after: str) -> bool:
        if re.match(self.rules.own["words_like_numbers"], number + after) and not before.endswith(("点", "时")):
            return True
        return super().is_inside_word(before, number, after)

    @cached_property
    def _script_folds(self) -> list[tuple[re.Pattern[str], str]]:
        return [(re.compile(pattern), replacement) for pattern, replacement in self.rules.own["script_folds"]]
