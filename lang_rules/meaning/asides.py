"""Find what a clean transcript leaves out: discourse markers (*you know*) and backchannels (*uh-huh*)."""

from collections.abc import Iterable, Iterator

import regex

from lang_rules.language import Language
from lang_rules.meaning.facts import any_wording, facts_of, folded_wordings
from lang_rules.text.running_text import RunningText


class AsideFinder:
    def __init__(self, language: Language) -> None:
        facts = facts_of(language)
        self.language = language
        self.clear = folded_wordings(facts.asides, language)
        self.any = any_wording(self.clear | folded_wordings(facts.asides_if_set_off, language), language)
        self.meant = any_wording(folded_wordings(facts.not_asides, language), language)

    def find(self, text: RunningText, pauses: Iterable[int]) -> Iterator[tuple[int, int]]:
        """Their places in the text. `pauses` are the tokens before which a comma or the like stands."""
        found = list(self.any.finditer(text.lower))
        if not found:
            return
        stops = {0, len(text.tokens), *pauses}
        meant = {at for match in self.meant.finditer(text.lower, overlapped=True) for at in range(*match.span())}
        # Asides in a row are set off together, as in *oh okay, thanks*.
        rows: list[list[regex.Match[str]]] = []
        for match in found:
            first = text.tokens_at(*match.span())[0]
            if not rows or first in stops or match.start() > rows[-1][-1].end() + 1:
                rows.append([])
            rows[-1].append(match)
        for row in rows:
            first, last = text.tokens_at(row[0].start(), row[-1].end())
            # An unspaced script seldom has a comma before one.
            is_set_off = last in stops and (
                first in stops or (not self.language.spaced and row[0].start() in text.edges)
            )
            for match in row:
                is_clear = match[0] in self.clear and match.start() not in meant and match.start() in text.edges
                if is_set_off or is_clear:
                    yield match.span()
