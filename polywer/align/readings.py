"""Find the readings with which a hypothesis comes nearest to its reference."""

from bisect import bisect_left, bisect_right

from lang_rules import Cache, Normalized, Normalizer, Span
from polywer.align.levenshtein import Columns, rough_edits
from polywer.align.prospects import Prospects
from polywer.align.rewriting import Rewrite, rewrite_stretch
from polywer.align.search import Excerpt
from polywer.align.spellings import Spellings
from polywer.align.windows import SHORT, are_untouched_twins, windows

LARGEST_WINDOW = 1_500
"""In tokens and spans. A window that could not be cut smaller keeps its default readings."""


class Rewriter:
    def __init__(self, normalizer: Normalizer) -> None:
        self.normalizer = normalizer
        self.prospects = Prospects(normalizer.split)
        self.stretches = Cache(self._rewrite_stretch)
        self.spellings = Spellings(normalizer, self.prospects)

    def rewrites(self, reference: Normalized, hypothesis: Normalized) -> list[Rewrite]:
        """A recognizer that wrote nothing has said no reading, not even a silent one."""
        spans = reference.open_spans, hypothesis.open_spans
        compounds = self.normalizer.split_compounds
        if not (spans[0] or spans[1] or compounds or self.normalizer.finds_spellings) or not hypothesis.compact:
            return []
        is_equal = reference.compact == hypothesis.compact
        if is_equal and spans[0] == spans[1]:
            return []
        script = [] if is_equal else rough_edits(reference.compact, hypothesis.compact)
        if compounds and len(script) > 1 and (split := compounds.around(script, reference.compact, hypothesis.compact)):
            spans = spans[0] + split[0], spans[1] + split[1]
        seeks_spellings = script and self.normalizer.finds_spellings
        if not seeks_spellings and not (spans[0] or spans[1]):
            return []
        if not seeks_spellings and len(reference.compact) > SHORT and are_untouched_twins(script, *spans):
            return []
        columns = Columns(reference.compact, hypothesis.compact, script)
        pauses = (reference.pauses(), hypothesis.pauses()) if seeks_spellings else None
        if pauses:
            found = self.spellings.around_errors(columns, pauses)
            spans = spans[0] + list(found[0]), spans[1] + list(found[1])
        rewrites = []
        for (i, i_end), (j, j_end), mine, theirs in windows(columns, *spans):
            if i_end - i + j_end - j + len(mine) + len(theirs) > LARGEST_WINDOW:
                continue
            pauses = pauses or (reference.pauses(), hypothesis.pauses())
            sides = _excerpt(reference, i, i_end, mine, pauses[0]), _excerpt(hypothesis, j, j_end, theirs, pauses[1])
            for (a, b), (c, d), tokens, phrase, cost in self.stretches[sides]:
                rewrites.append(Rewrite((i + a, i + b), (j + c, j + d), tokens, phrase, cost))
        return rewrites

    def _rewrite_stretch(self, sides: tuple[Excerpt, Excerpt]) -> list[Rewrite]:
        return rewrite_stretch(sides, self.prospects, self.normalizer.by_character)


def _excerpt(text: Normalized, start: int, end: int, spans: list[Span], pauses: list[int]) -> Excerpt:
    inside = pauses[bisect_right(pauses, start) : bisect_left(pauses, end)]
    return Excerpt(tuple(text.compact[start:end]), tuple(spans), tuple([pause - start for pause in inside]))
