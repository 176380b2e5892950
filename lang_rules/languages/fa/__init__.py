"""Persian."""

from lang_rules.language import Language

_HALF_SPACE = "\u034f"
"""What the folds make of a half-space, so that word rules see it inside its word. No token keeps it."""


class Plugin(Language):
    def lower(self, text: str) -> str:
        return super().lower(text).replace(_HALF_SPACE, "")
