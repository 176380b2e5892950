"""Russian: most writers leave out the dots of ё, but a text that has them somewhere means its е."""

from collections.abc import Iterable

from lang_rules.characters import placed_words
from lang_rules.language import Language


class Plugin(Language):
    own_keys = ("dots_matter",)

    def marked_words(self, text: str) -> Iterable[tuple[int, str]]:
        return placed_words(text) if "ё" in text.lower() else super().marked_words(text)

    def tells_apart(self, first: str, second: str) -> bool:
        words = {first.lower(), second.lower()}
        is_pair = any(words == {word, word.replace("ё", "е")} for word in words & set(self.rules.own["dots_matter"]))
        return is_pair or super().tells_apart(first, second)
