"""Ask a language for the other spellings of the words around each error."""

from bisect import bisect_left
from collections.abc import Sequence

from lang_rules import Cache, Normalizer, Span
from polywer.align.levenshtein import Columns
from polywer.align.prospects import Prospects
from polywer.align.windows import WIDEST

CONTEXT = 6
"""How many tokens on each side of an error a language sees when it looks for spellings."""


class Spellings:
    def __init__(self, normalizer: Normalizer, prospects: Prospects) -> None:
        self.prospects = prospects
        self.spellings: Cache[tuple[Sequence[str], int, int], list[Span]] = Cache(
            lambda request: list(normalizer.spellings(*request))
        )

    def around_errors(self, columns: Columns, pauses: tuple[list[int], list[int]]) -> list[dict[Span, None]]:
        """On each side, those around the errors that have a chance."""
        found: list[dict[Span, None]] = [{}, {}]
        for run in columns.runs:
            ranges = run.reference, run.hypothesis
            around = [self._spellings_at(columns.texts[side], *ranges[side], pauses[side]) for side in (0, 1)]
            for side, (first, spans) in enumerate(around):
                start, end = ranges[1 - side]
                near = columns.texts[1 - side][max(start - 2 * CONTEXT, 0) : end + 2 * CONTEXT]
                for span in self.prospects.promising(spans, near, around[1 - side][1]) if spans else ():
                    found[side][Span(first + span.start, first + span.end, span.phrase)] = None
        return found

    def _spellings_at(self, tokens: Sequence[str], start: int, end: int, pauses: list[int]) -> tuple[int, list[Span]]:
        """The spans, and the position from which they count."""
        if end - start > WIDEST:
            return 0, []  # So many errors in a row are no matter of spelling.
        before, after = bisect_left(pauses, start + (start < end)), bisect_left(pauses, end + (start == end))
        first = max(start - CONTEXT, pauses[before - 1] if before else 0)
        last = min(end + CONTEXT, pauses[after] if after < len(pauses) else len(tokens))
        clause = tokens[first:last]
        return first, self.spellings[clause if isinstance(clause, str) else tuple(clause), start - first, end - first]
