"""What `normalize --readings` prints under a line."""

from itertools import islice

from lang_rules import Normalizer, Phrase, each_reading
from polywer.present.terminal import BOLD, DIM, safe, styled, table

MOST_SHOWN = 12
_MOST_TRIED = 2_000


def span_lines(normalizer: Normalizer, text: str) -> list[str]:
    """Each span as it was written, its rule, and its readings with the default first."""
    normalized = normalizer(text)
    spans = [*normalized.spans(), *normalizer.every_spelling(normalized.tokens)]
    rows = [
        [styled(safe(phrase.written), BOLD), styled(phrase.rule or phrase.kind, DIM), safe(" | ".join(_said(phrase)))]
        for _, _, phrase in sorted(spans, key=lambda span: span.start)
    ]
    return [f"    {line}" for line in table(rows, "<<<")] if rows else []


def _said(phrase: Phrase) -> list[str]:
    others = islice(each_reading(phrase.readings()), _MOST_TRIED) if phrase.readings else ()
    readings = list(dict.fromkeys(" ".join(reading.split()) or "(nothing)" for reading in (phrase.default, *others)))
    notes = ["…"] * (len(readings) > MOST_SHOWN) + ["(any spacing)"] * (phrase.free_spacing and phrase.kind != "number")
    return readings[:MOST_SHOWN] + notes
