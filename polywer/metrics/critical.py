"""Critical errors: the rate of each kind, and each error in its sentence."""

import re
import warnings
from collections.abc import Iterator, Sequence
from functools import lru_cache

from lang_rules import NegationFinder, QuantityFinder, negation_finder
from polywer.align.alignment import Alignment
from polywer.align.levenshtein import Range, hull
from polywer.align.sides import AlignedText
from polywer.errors import PolywerWarning
from polywer.metrics.keyterms import check_terms
from polywer.metrics.mentions import Check, Fault
from polywer.metrics.meter import Utterance, standard_normalizer, standard_signature
from polywer.metrics.negations import check_negations
from polywer.metrics.numbers import check_numbers
from polywer.metrics.tallies import CriticalError, Ratio, Tallies
from polywer.settings import Settings
from polywer.signature import short_hash

CONTEXT = 40
"""How many characters of the sentence are kept on each side of an error."""
NEARBY = 6
"""What was lost or added is shown with the errors around it, if they take no more columns than this."""

_SENTENCE_END = re.compile(r"[.!?؟।](?=\s[^a-z])|[。！？]")


def measure(utterances: Sequence[Utterance]) -> Iterator[Tallies]:
    for utterance in utterances:
        checks = utterance.once(_checks)
        kinds = {
            f"critical_{kind}": Ratio(len(found.faults), found.right + len(found.faults))
            for kind, found in checks.items()
        }
        faults = [(kind, fault) for kind, found in checks.items() for fault in found.faults]
        errors = [
            _described(utterance.pair.id, kind, fault, utterance.standard)
            for kind, fault in sorted(faults, key=lambda item: item[1].columns)
        ]
        total = Ratio(len(errors), sum(found.whole for found in kinds.values()))
        yield Tallies({"critical": total, **kinds}, {"critical_errors": tuple(errors)})


def signature_parts(settings: Settings) -> dict[str, str]:
    finder = _finders(settings)[1]
    return {**standard_signature(settings), "negation": short_hash(finder.fingerprint) if finder else "none"}


def faults_of(utterance: Utterance) -> list[Fault]:
    """The critical errors of every kind."""
    return [fault for found in utterance.once(_checks).values() for fault in found.faults]


def _checks(utterance: Utterance) -> dict[str, Check]:
    """By kind. With no data on negation nothing is found, so its rate is None."""
    quantities, negations = _finders(utterance.settings)
    checks = {
        "number": check_numbers(utterance.standard, quantities),
        "negation": check_negations(utterance.standard, negations) if negations else Check(0),
    }
    return checks | {"keyterm": utterance.once(check_terms).check} if utterance.settings.keyterms else checks


@lru_cache(maxsize=256)
def _finders(settings: Settings) -> tuple[QuantityFinder, NegationFinder | None]:
    normalizer = standard_normalizer(settings)
    quantities, negations = QuantityFinder(normalizer.numbers), negation_finder(normalizer.language)
    where = f"in {normalizer.language.code!r}" if settings.lang else "without --lang"
    for what, is_known in (("number words", quantities.vocabulary.values), ("negations", negations)):
        if not is_known:
            message = f"critical errors: {what} are not known {where}, so none is checked"
            warnings.warn(message, PolywerWarning, stacklevel=2)
    return quantities, negations


def _described(utterance: str, kind: str, fault: Fault, alignment: Alignment) -> CriticalError:
    sides = alignment.reference, alignment.hypothesis
    if fault.said and fault.written:
        ranges = fault.said.columns, fault.written.columns
    else:
        columns = hull([fault.columns, *(each.columns for each in alignment.columns.runs_in(fault.columns))])
        if columns[1] - columns[0] > fault.columns[1] - fault.columns[0] + NEARBY:
            columns = fault.columns
        ranges = (hull(_whole_phrases(side, columns) for side in sides),) * 2
    (start, end), written = (side.in_source(columns) for side, columns in zip(sides, ranges, strict=True))
    source = str(sides[0].normalized.source)
    before, after = _before(source, start), _after(source, end)
    if start == end and alignment.normalizer.language.spaced:
        before, after = (f"{before} ", after) if start else ("", f" {after}".rstrip())
    heard = sides[1].normalized.source[slice(*written)]
    return CriticalError(utterance, kind, fault.change, source[start:end], heard, before, after, start, written[0])


def _whole_phrases(side: AlignedText, columns: Range) -> Range:
    """The tokens of `don't` have one place in the source, so they are shown together."""
    first, last = side.tokens(columns)
    if first == last:
        return columns
    while first and side.places[first - 1] == side.places[first]:
        first -= 1
    while last < len(side.places) and side.places[last] == side.places[last - 1]:
        last += 1
    return hull([columns, (side.firsts[first], side.lasts[last - 1])])


def _before(source: str, end: int) -> str:
    start = max(0, end - CONTEXT)
    if stops := [stop for stop in _SENTENCE_END.finditer(source, start, end + 1) if stop.end() <= end]:
        return source[stops[-1].end() : end].lstrip()
    return "…" + source[start:end].split(" ", 1)[-1] if start else source[:end].lstrip()


def _after(source: str, start: int) -> str:
    end = start + CONTEXT
    if stop := _SENTENCE_END.search(source, start, end):
        return source[start : stop.end()]
    return source[start:end].rsplit(" ", 1)[0] + "…" if end < len(source) else source[start:].rstrip()
