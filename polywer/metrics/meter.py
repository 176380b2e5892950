"""Run the chosen metrics over a chunk of alignments.

A metric's module has `measure(utterances)`, which gives the `Tallies` of each utterance of a chunk. A chunk is never
empty. Where data or options of its own can change its figures, the module also has `signature_parts(settings)`.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any, cast

from lang_rules import Profile, Unit, facts_of
from polywer.align.aligner import Aligner, aligner_for
from polywer.align.alignment import Alignment
from polywer.metrics.table import METRICS
from polywer.metrics.tallies import Tallies
from polywer.pair import Pair
from polywer.settings import Settings
from polywer.signature import short_hash, signature

if TYPE_CHECKING:
    from lang_rules import StandardNormalizer


class Utterance:
    """What a metric is given. What several metrics need of it is worked out once, when the first one asks."""

    def __init__(self, settings: Settings, pair: Pair, alignment: Alignment) -> None:
        self.settings = settings
        self.pair = pair
        self.aligner = aligner_for(settings)
        self._alignments = {self.aligner: alignment}
        self._found: dict[object, Any] = {}

    def aligned(self, unit: Unit | None = None, profile: Profile | None = None) -> Alignment:
        return self._aligned_by(self.aligner.variant(unit, profile))

    def _aligned_by(self, aligner: Aligner) -> Alignment:
        if aligner not in self._alignments:
            self._alignments[aligner] = aligner.align_pair(self.pair)
        return self._alignments[aligner]

    @property
    def standard(self) -> Alignment:
        """The alignment under the standard profile, as no other knows a number or a filler."""
        return self.aligned(profile="standard")

    def of_words(self) -> Alignment:
        """The standard alignment without case and punctuation, even where a user's rules keep them."""
        return self._aligned_by(_word_aligner(self.aligner))

    def once[Found](self, find: Callable[..., Found], *more: object) -> Found:
        """The result of `find(self, *more)`, which is remembered."""
        if find not in self._found:
            self._found[find] = find(self, *more)
        return self._found[find]  # type: ignore[no-any-return]


def measure(settings: Settings, pairs: Sequence[Pair], alignments: Sequence[Alignment]) -> list[Tallies]:
    """The tallies of each utterance, for all chosen metrics together."""
    utterances = [Utterance(settings, *found) for found in zip(pairs, alignments, strict=True)]
    by_metric = [list(module.measure(utterances)) for module in _modules(settings)]
    return [Tallies.total(each[at] for each in by_metric) for at in range(len(utterances))]


def no_tallies(settings: Settings) -> Tallies:
    """The tallies of no utterance: every figure is there, and None."""
    [found] = measure(settings, [Pair("", "", "")], [aligner_for(settings).align("", "")])
    zeros = {name: tuple.__new__(type(terms), [0] * len(terms)) for name, terms in found.ratios.items()}
    return Tallies(zeros, dict.fromkeys(found.lists, ()), found.recalls)


def signature_parts(settings: Settings) -> dict[str, str]:
    found = (module.signature_parts(settings) for module in _modules(settings) if hasattr(module, "signature_parts"))
    return {name: value for parts in found for name, value in parts.items()}


def standard_normalizer(settings: Settings) -> StandardNormalizer:
    return cast("StandardNormalizer", aligner_for(settings).variant(profile="standard").normalizer)


def standard_signature(settings: Settings) -> dict[str, str]:
    """The part of a signature for a metric that reads `Utterance.standard` under another profile."""
    if settings.profile == "standard":
        return {}
    aligner = aligner_for(settings).variant(profile="standard")
    return {"standard": short_hash(signature(aligner.settings, aligner.language, aligner.unit, {}))}


def meaning_signature(settings: Settings) -> dict[str, str]:
    """The same for one that also reads the language's `meaning.toml`."""
    return {**standard_signature(settings), "meaning": short_hash([*facts_of(aligner_for(settings).language)])}


@lru_cache(maxsize=256)
def _word_aligner(aligner: Aligner) -> Aligner:
    """In an unspaced script each character stands for a word, but a Latin word among them stays whole."""
    rules = aligner.settings.rules.for_language(aligner.language.code)
    switches = tuple(switch for switch in rules.switches if switch[0] not in ("keep_case", "keep_punctuation"))
    rules = replace(rules, switches=switches)
    unit: Unit = "word" if aligner.language.unit == "word" else "mixed"
    return aligner_for(replace(aligner.settings, rules=rules)).variant(unit, "standard")


def _modules(settings: Settings) -> list[ModuleType]:
    names = dict.fromkeys(METRICS[name].module for name in settings.metrics)
    return [import_module(f"polywer.metrics.{name}") for name in names if name]
