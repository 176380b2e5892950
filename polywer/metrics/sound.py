"""The error rate of what was heard: both texts as they were scored, in kana, syllables or phonemes."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, chain
from typing import NamedTuple

from lang_rules import Language, LanguageError, Place, Pronouncer, RunningText, Sounds, differing_words, sounding_alike
from polywer.align.aligner import aligner_for
from polywer.align.alignment import Alignment
from polywer.align.levenshtein import distance
from polywer.align.whole_words import errors_between
from polywer.errors import InputError
from polywer.metrics.meter import Utterance, standard_signature
from polywer.metrics.tallies import Ratio, Tallies
from polywer.settings import Settings


class Heard(NamedTuple):
    reference: list[str]
    hypothesis: list[str]
    """With the reference's sounds wherever its own words can be said so."""
    alike: list[Place]
    """Where other words sound the same, in positions of the tokens as they were scored."""


class _Side(NamedTuple):
    units: Sequence[str]
    """What is aligned: the words, or the characters where spaces do not count."""
    edges: Sequence[int]
    """Where the words start and end in `units`."""
    sounds: list[Sounds]
    offsets: list[int]
    """Where the words start and end in the text without its spaces."""

    def said(self, start: int, end: int) -> Iterator[str]:
        """The likeliest sounds of a range of words."""
        return chain.from_iterable(next(iter(sounds)) for sounds in self.sounds[start:end])


def measure(utterances: Sequence[Utterance]) -> Iterator[Tallies]:
    for utterance in utterances:
        said, written, _ = heard(utterance.standard)
        yield Tallies({"sound": Ratio(distance(said, written), len(said))})


def signature_parts(settings: Settings) -> dict[str, str]:
    return {**standard_signature(settings), "sound": _pronouncer(aligner_for(settings).language).source}


def heard(alignment: Alignment) -> Heard:
    """The reference keeps its likeliest sounds, so that their number is the same for every system."""
    mine = _side(alignment.reference.text)
    said = list(mine.said(0, len(mine.sounds)))
    if not alignment.edits:
        return Heard(said, said, [])
    texts = alignment.reference.text, alignment.hypothesis.scored_text
    theirs = _side(texts[1])
    written: list[str] = []
    alike: list[Place] = []
    done = 0
    for a, b, c, d in differing_words(mine.edges, theirs.edges, errors_between(mine.units, theirs.units)):
        written += mine.said(done, a)
        at, done = c, b
        for p, q, r, s in sounding_alike(mine.sounds[a:b], theirs.sounds[c:d]):
            written += chain(theirs.said(at, c + r), mine.said(a + p, a + q))
            at = c + s
            alike.append((mine.offsets[a + p], mine.offsets[a + q], theirs.offsets[c + r], theirs.offsets[c + s]))
        written += theirs.said(at, d)
    written += mine.said(done, len(mine.sounds))
    return Heard(said, written, _in_tokens(alike, *texts))


def _side(text: RunningText) -> _Side:
    parts = text.lower.split()
    spoken = _pronouncer(text.language).say(parts)
    sounds, offsets = [sounds for _, sounds in spoken], list(accumulate((length for length, _ in spoken), initial=0))
    if text.language.unit == "word":
        return _Side(parts, range(len(parts) + 1), sounds, offsets)
    return _Side("".join(parts), offsets, sounds, offsets)


def _in_tokens(places: list[Place], reference: RunningText, hypothesis: RunningText) -> list[Place]:
    """Those of the places in characters that start and end with tokens."""
    mine, theirs = (
        {offset: at for at, offset in enumerate(accumulate(map(len, text.tokens), initial=0))} if places else {}
        for text in (reference, hypothesis)
    )
    return [
        (mine[a], mine[b], theirs[c], theirs[d])
        for a, b, c, d in places
        if a in mine and b in mine and c in theirs and d in theirs
    ]


@lru_cache(maxsize=64)
def _pronouncer(language: Language) -> Pronouncer:
    if language.code == "und":
        raise InputError("the metric sound needs to know the language: give --lang")
    try:
        return language.pronouncer()
    except LanguageError as error:
        raise InputError(f"the metric sound cannot be given: {error}") from None
