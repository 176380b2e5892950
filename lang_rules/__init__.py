"""Text in, tokens out. This module holds all that polywer may import; each name is loaded on first use."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lang_rules.cache import Cache as Cache
    from lang_rules.characters import CLINGING as CLINGING
    from lang_rules.characters import COUNTED_BY_CHARACTER as COUNTED_BY_CHARACTER
    from lang_rules.characters import UNSPACED as UNSPACED
    from lang_rules.characters import fold_compatible as fold_compatible
    from lang_rules.characters import is_counted_by_character as is_counted_by_character
    from lang_rules.language import Language as Language
    from lang_rules.negation import NegationFinder as NegationFinder
    from lang_rules.negation import negation_finder as negation_finder
    from lang_rules.normalized import Normalized as Normalized
    from lang_rules.normalizer import BasicNormalizer as BasicNormalizer
    from lang_rules.normalizer import Normalizer as Normalizer
    from lang_rules.normalizer import Unit as Unit
    from lang_rules.normalizer import WhisperNormalizer as WhisperNormalizer
    from lang_rules.numbers.quantities import Quantity as Quantity
    from lang_rules.numbers.quantities import QuantityFinder as QuantityFinder
    from lang_rules.profiles import Profile as Profile
    from lang_rules.profiles import make_normalizer as make_normalizer
    from lang_rules.readings import InOrder as InOrder
    from lang_rules.readings import OneOf as OneOf
    from lang_rules.readings import Readings as Readings
    from lang_rules.readings import TextWithChoices as TextWithChoices
    from lang_rules.readings import each_reading as each_reading
    from lang_rules.registry import english_name as english_name
    from lang_rules.registry import load_language as load_language
    from lang_rules.registry import neutral_language as neutral_language
    from lang_rules.registry import packages as packages
    from lang_rules.rule_files import LanguageError as LanguageError
    from lang_rules.running_text import RunningText as RunningText
    from lang_rules.spans import Meaning as Meaning
    from lang_rules.spans import Phrase as Phrase
    from lang_rules.spans import Span as Span
    from lang_rules.standard import StandardNormalizer as StandardNormalizer
    from lang_rules.user_rules import NO_RULES as NO_RULES
    from lang_rules.user_rules import UserRules as UserRules
    from lang_rules.user_rules import UserRulesError as UserRulesError
    from lang_rules.user_rules import user_rules_from as user_rules_from

_EXPORTS = {
    "cache": ("Cache",),
    "characters": ("CLINGING", "COUNTED_BY_CHARACTER", "UNSPACED", "fold_compatible", "is_counted_by_character"),
    "language": ("Language",),
    "negation": ("NegationFinder", "negation_finder"),
    "normalized": ("Normalized",),
    "normalizer": ("BasicNormalizer", "Normalizer", "Unit", "WhisperNormalizer"),
    "numbers.quantities": ("Quantity", "QuantityFinder"),
    "profiles": ("Profile", "make_normalizer"),
    "readings": ("InOrder", "OneOf", "Readings", "TextWithChoices", "each_reading"),
    "registry": ("english_name", "load_language", "neutral_language", "packages"),
    "rule_files": ("LanguageError",),
    "running_text": ("RunningText",),
    "spans": ("Meaning", "Phrase", "Span"),
    "standard": ("StandardNormalizer",),
    "user_rules": ("NO_RULES", "UserRules", "UserRulesError", "user_rules_from"),
}


def __getattr__(name: str) -> object:
    for module, names in _EXPORTS.items():
        if name in names:
            return getattr(import_module(f"lang_rules.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
