"""Hindi."""

from collections.abc import Mapping
from typing import Any

from lang_rules.language import Language


class Plugin(Language):
    def __init__(self, code: str, rules: Mapping[str, Any], has_plugin: bool = True) -> None:
        # The spellings of a number's word match each other as well as its digits.
        number_words = [word for word in rules["numbers"]["tables"]["below_hundred"].values() if {"|", "["} & set(word)]
        super().__init__(code, {**rules, "spellings": [*rules["spellings"], *number_words]}, has_plugin)
