"""The one way from two texts to what is counted."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from lang_rules import Profile, TextWithChoices, Unit, UserRulesError, make_normalizer, neutral_language, true_text
from polywer.align.alignment import Alignment
from polywer.align.distinctions import with_distinctions
from polywer.align.levenshtein import Units
from polywer.align.readings import Rewriter
from polywer.align.whole_words import with_whole_words
from polywer.errors import InputError
from polywer.pair import MAX_UTTERANCE_CHARACTERS, Pair
from polywer.settings import Settings, language_of


class Aligner:
    """For one language, unit and profile. It is safe to share between threads."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.language = language_of(settings.lang) if settings.lang else neutral_language(settings.unspaced)
        self.unit: Unit = self.language.unit if settings.unit == "auto" else settings.unit
        self.normalizer = make_normalizer(self.language, settings.profile, self.unit, settings.rules)
        self.rewriter = Rewriter(self.normalizer)

    def variant(self, unit: Unit | None = None, profile: Profile | None = None) -> Aligner:
        """The aligner of the same language and rules for another unit or profile."""
        unit, profile = unit or self.unit, profile or self.settings.profile
        if (unit, profile) == (self.unit, self.settings.profile):
            return self
        return aligner_for(replace(self.settings, unit=unit, profile=profile))

    def align(self, reference: str, hypothesis: str) -> Alignment:
        if len(reference) > MAX_UTTERANCE_CHARACTERS or len(hypothesis) > MAX_UTTERANCE_CHARACTERS:
            raise _too_long()
        normalizer = self.normalizer
        try:
            mine = normalizer(reference)
            if reference == hypothesis:  # A copy of the reference is right, however its brackets are read.
                return Alignment(normalizer, mine, mine, ())
            theirs = normalizer(hypothesis, False)
        except UserRulesError as error:
            raise InputError(str(error)) from None
        rewrites = self.rewriter.rewrites(mine, theirs)
        if normalizer.checks_words:
            rewrites = with_whole_words(rewrites, mine, theirs, normalizer)
        if distinctions := normalizer.distinctions:
            for marks in distinctions.between(mine, theirs):
                rewrites = with_distinctions(rewrites, mine, theirs, marks, distinctions, normalizer)
        return Alignment(normalizer, mine, theirs, rewrites)

    def align_pair(self, pair: Pair) -> Alignment:
        """Against the reference that gives the fewest errors; of several such, the first."""
        alignment = self.align(pair.reference, pair.hypothesis)
        for reference in pair.other_references:
            alignment = min(alignment, self.align(reference, pair.hypothesis), key=lambda found: len(found.edits))
        return alignment

    def units(self, references: Sequence[str], hypotheses: Sequence[str]) -> Iterator[Units]:
        """The units of each utterance's alignment. Texts that cannot have readings need no object for it."""
        pairs = zip(references, hypotheses, strict=True)
        if self.has_readings(texts := [*references, *hypotheses]):
            return (self.align(reference, hypothesis).units for reference, hypothesis in pairs)
        if max(map(len, texts)) > MAX_UTTERANCE_CHARACTERS:
            raise _too_long()
        units_of = self.normalizer.plain_units()
        return ((units := units_of(said), units if said == heard else units_of(heard)) for said, heard in pairs)

    def has_readings(self, texts: Sequence[str]) -> bool:
        """Whether the profile gives readings, or one of the texts states its own."""
        return self.normalizer.has_readings or TextWithChoices in set(map(type, texts))

    def normalize(self, text: str) -> str:
        """The default reading, but for what the rules can only guess at."""
        try:
            return true_text(text, self.normalizer)
        except UserRulesError as error:
            raise InputError(str(error)) from None


@lru_cache(maxsize=256)
def aligner_for(settings: Settings) -> Aligner:
    """Settings that differ only in their metrics share an aligner, so that its caches stay warm."""
    own = Settings(settings.lang, settings.unit, settings.profile, settings.rules, settings.unspaced)
    return Aligner(own) if own == settings else aligner_for(own)


def as_text(units: Sequence[str]) -> str:
    return units if isinstance(units, str) else " ".join(units)


def _too_long() -> InputError:
    return InputError(f"an utterance has more than {MAX_UTTERANCE_CHARACTERS:,} characters: split it")
