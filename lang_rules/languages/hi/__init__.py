"""Hindi."""

from lang_rules.language import Language
from lang_rules.rules.schema import Rules


class Plugin(Language):
    def __init__(self, code: str, rules: Rules, has_plugin: bool = True) -> None:
        # The spellings of a number's word match each other as well as its digits.
        words = [word for word in map(str, rules.numbers.tables["below_hundred"].values()) if {"|", "["} & set(word)]
        super().__init__(code, rules._replace(spellings=(*rules.spellings, *words)), has_plugin)
