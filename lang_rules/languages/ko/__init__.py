"""Korean: a particle may follow a loan directly, so its spellings are not found as whole words."""

from lang_rules.loans import LanguageWithLoans


class Plugin(LanguageWithLoans):
    pass
