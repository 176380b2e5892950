"""The normalizer of each profile."""

from typing import Literal

from lang_rules.language import Language
from lang_rules.text.normalizer import BasicNormalizer, Normalizer, Unit, WhisperNormalizer
from lang_rules.text.user_rules import UserRules

# Not a `type` statement, as Typer must see the choices to accept them in any case.
Profile = Literal["standard", "basic", "none", "whisper"]


def make_normalizer(language: Language, profile: Profile, unit: Unit, user: UserRules) -> Normalizer:
    user = user.for_language(language.code)
    if profile == "standard" and language.second:
        from lang_rules.text.bilingual import BilingualNormalizer

        return BilingualNormalizer(language, language.second, unit, user)
    if profile == "standard":
        from lang_rules.text.standard import StandardNormalizer

        return StandardNormalizer(language, unit, user)
    return {"basic": BasicNormalizer, "none": Normalizer, "whisper": WhisperNormalizer}[profile](language, unit)
