"""A reference against its hypothesis: the one object that every count, figure and view reads."""

from collections.abc import Sequence
from functools import cached_property

from lang_rules import Normalized, Normalizer, WhisperNormalizer
from polywer.align.levenshtein import Columns, Edit, Range, Units, distance, edits, hull
from polywer.align.rewriting import Rewrite, rewritten
from polywer.align.sides import AlignedText, PlacedUnits, SourceUnits


class Alignment:
    """Readings are matched on *tokens*, and errors are counted in *units*. In a language's own unit they are the same.

    Only the units are made at once. Every other part is made when it is first used.
    """

    def __init__(
        self, normalizer: Normalizer, reference: Normalized, hypothesis: Normalized, rewrites: Sequence[Rewrite]
    ) -> None:
        self.normalizer = normalizer
        self.normalized = reference, hypothesis
        self.rewrites = rewrites
        """Where readings changed the hypothesis, in order, in positions of the two texts' own tokens."""
        scored = rewritten(hypothesis.compact, rewrites) if rewrites else hypothesis.compact
        self.units: Units = normalizer.units(reference.compact), normalizer.units(scored)
        """The reference, and the hypothesis after the rewrites."""

    @cached_property
    def edits(self) -> list[Edit]:
        """The errors, in positions of the units."""
        return edits(*self.units)

    @cached_property
    def unit_columns(self) -> Columns:
        return Columns(*self.units, self.edits)

    @cached_property
    def placed_units(self) -> tuple[PlacedUnits, PlacedUnits]:
        """Each unit's place in the original texts, or in the scored ones if another's normalizer has changed them."""
        mine, theirs = self.units
        if not isinstance(self.normalizer, WhisperNormalizer):
            sides = SourceUnits(self.normalized[0], mine), SourceUnits(self.normalized[1], theirs, self.rewrites)
            if (len(sides[0].places), len(sides[1].places)) == (len(mine), len(theirs)):
                return sides
        return PlacedUnits(mine), PlacedUnits(theirs)

    @cached_property
    def tokens(self) -> tuple[list[str], list[str]]:
        """The reference, and the hypothesis after the rewrites."""
        return self.normalized[0].tokens, rewritten(self.normalized[1].tokens, self.rewrites)

    @cached_property
    def columns(self) -> Columns:
        """The columns of the tokens, with their runs of errors. All ranges of columns below are of these."""
        return Columns(*self.tokens, edits(*self.tokens))

    @cached_property
    def reference(self) -> AlignedText:
        return AlignedText(self.normalized[0], self.normalizer, self.columns.of_positions[0])

    @cached_property
    def hypothesis(self) -> AlignedText:
        return AlignedText(self.normalized[1], self.normalizer, self.columns.of_positions[1], self.rewrites)

    def texts_in(self, columns: Range, whole_words: bool = False) -> tuple[str, str]:
        """The normalized reference in a range of columns, and the hypothesis as it was scored there."""
        texts = self.reference.text, self.hypothesis.scored_text
        if whole_words:
            words = [text.whole_words(*self.columns.positions(side, columns)) for side, text in enumerate(texts)]
            wider = (
                (at[start], at[end - 1] + 1)
                for at, (start, end) in zip(self.columns.of_positions, words, strict=True)
                if start < end
            )
            columns = hull([columns, *wider])
        mine, theirs = (text.text_of(*self.columns.positions(side, columns)) for side, text in enumerate(texts))
        return mine, theirs

    def errors_in(self, reference: Sequence[str], hypothesis: Sequence[str]) -> int:
        """The distance between two runs of tokens, in the unit that is counted."""
        return distance(self.normalizer.units(reference), self.normalizer.units(hypothesis))
