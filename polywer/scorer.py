"""One language, unit and profile, ready to score."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from lang_rules import (
    Language,
    LanguageError,
    Profile,
    TextWithChoices,
    Unit,
    load_language,
    make_normalizer,
    neutral_language,
)
from polywer.align.aligner import Aligner, Alignment
from polywer.align.levenshtein import Units
from polywer.counts import Counts
from polywer.errors import InputError
from polywer.pair import MAX_UTTERANCE_CHARACTERS, Pair
from polywer.results import Result
from polywer.settings import Settings
from polywer.signature import signature

if TYPE_CHECKING:
    from polywer.metrics.meter import Meter
    from polywer.metrics.tallies import Tallies


class Scorer:
    """Safe to share between threads. It pickles as its settings."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.language = language_of(settings.lang) if settings.lang else neutral_language(settings.unspaced)
        self.unit: Unit = self.language.unit if settings.unit == "auto" else settings.unit
        self.normalizer = make_normalizer(self.language, settings.profile, self.unit, settings.rules)
        self.aligner = Aligner(self.normalizer)

    def __reduce__(self) -> tuple[object, tuple[Settings]]:
        return scorer_for, (self.settings,)

    @cached_property
    def signature(self) -> str:
        return signature(self.settings, self.language, self.unit, self.meter.signature_parts() if self.meter else {})

    @cached_property
    def meter(self) -> Meter | None:
        """What computes the chosen metrics, if there are any."""
        if not self.settings.metrics:
            return None
        from polywer.metrics.meter import Meter

        return Meter(self)

    def variant(self, unit: Unit | None = None, profile: Profile | None = None) -> Scorer:
        """The scorer of the same language and rules for another unit or profile."""
        unit, profile = unit or self.unit, profile or self.settings.profile
        if (unit, profile) == (self.unit, self.settings.profile):
            return self
        return scorer_for(replace(self.settings, unit=unit, profile=profile, metrics=()))

    def align(self, reference: str, hypothesis: str) -> Alignment:
        _check_lengths((reference, hypothesis))
        return self.aligner.align(self.normalizer(reference), self.normalizer(hypothesis, is_reference=False))

    def units(self, references: Sequence[str], hypotheses: Sequence[str]) -> Iterator[Units]:
        """What `align` would count for each utterance, without keeping the rest."""
        texts = [*references, *hypotheses]
        _check_lengths(texts)
        normalizer, aligner = self.normalizer, self.aligner
        if not normalizer.has_readings and TextWithChoices not in set(map(type, texts)):
            units_of = normalizer.plain_units()
            for reference, hypothesis in zip(references, hypotheses, strict=True):
                yield (units := units_of(reference)), units if reference == hypothesis else units_of(hypothesis)
            return
        for reference, hypothesis in zip(references, hypotheses, strict=True):
            mine = normalizer(reference)
            if reference == hypothesis:
                yield (units := normalizer.units(mine.compact)), units
            else:
                theirs = normalizer(hypothesis, False)
                yield aligner.units(mine, theirs, aligner.rewrites(mine, theirs))

    def align_pair(self, pair: Pair) -> Alignment:
        """Against the reference that gives the fewest errors; of several, the first."""
        alignment = self.align(pair.reference, pair.hypothesis)
        for reference in pair.other_references:
            alignment = min(alignment, self.align(reference, pair.hypothesis), key=lambda found: len(found.edits))
        return alignment

    def normalize(self, text: str) -> str:
        """The default reading, as it is scored when it is a reference."""
        return as_text(self.normalizer.units(self.normalizer(text).compact))

    def result(self, counts: Counts, tallies: Tallies | None = None) -> Result:
        result = Result.of(counts, self.language.code, self.unit, self.settings.profile, self.signature)
        return replace(result, tallies=tallies or self.meter.nothing) if self.meter else result


@lru_cache(maxsize=256)
def scorer_for(settings: Settings) -> Scorer:
    """The same scorer for the same settings, so that its caches stay warm."""
    return Scorer(settings)


def language_of(name: str) -> Language:
    try:
        return load_language(name)
    except LanguageError as error:
        raise InputError(str(error)) from None


def _check_lengths(texts: Iterable[str]) -> None:
    if max(map(len, texts)) > MAX_UTTERANCE_CHARACTERS:
        raise InputError(f"an utterance has more than {MAX_UTTERANCE_CHARACTERS:,} characters: split it")


def as_text(units: Sequence[str]) -> str:
    return units if isinstance(units, str) else " ".join(units)
