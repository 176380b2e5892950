"""Critical errors: the rate of each kind, and each error in its sentence."""

import re
import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from lang_rules import ContrastFinder, NegationFinder, QuantityFinder, negation_finder
from polywer.align.alignment import Alignment
from polywer.align.levenshtein import Range, hull
from polywer.align.sides import AlignedText
from polywer.errors import PolywerWarning
from polywer.metrics.codes import codes_in, wrong_codes
from polywer.metrics.contrasts import check_contrasts
from polywer.metrics.keyterms import check_terms
from polywer.metrics.mentions import Check, Cover, Fault
from polywer.metrics.meter import Utterance, meaning_signature, standard_normalizer
from polywer.metrics.negations import check_negations
from polywer.metrics.numbers import numbers_in, wrong_numbers
from polywer.metrics.tallies import CriticalError, Ratio, Tallies
from polywer.settings import Settings
from polywer.signature import short_hash

CONTEXT = 40
"""How many characters of the sentence are kept on each side of an error."""
NEARBY = 6
"""What was lost or added is shown with the errors around it, if they take no more columns than this."""

_SENTENCE_END = re.compile(r"[.!?؟।](?=\s[^a-z])|[。！？]")


class _Finders(NamedTuple):
    quantities: QuantityFinder
    negations: NegationFinder | None
    contrasts: ContrastFinder


def measure(utterances: Sequence[Utterance]) -> Iterator[Tallies]:
    for utterance in utterances:
        checks = utterance.once(_checks)
        kinds = {
            f"critical_{kind}": Ratio(len(found.faults), found.right + len(found.faults))
            for kind, found in checks.items()
        }
        errors = [
            (fault.columns, _described(utterance.pair.id, kind, fault, ranges, utterance.standard))
            for kind, found in checks.items()
            for fault, ranges in zip(found.faults, _shown_columns(found.faults, utterance.standard), strict=True)
        ]
        total = Ratio(len(errors), sum(found.whole for found in kinds.values()))
        in_order = tuple(error for _, error in sorted(errors, key=itemgetter(0)))
        yield Tallies({"critical": total, **kinds}, {"critical_errors": in_order})


def signature_parts(settings: Settings) -> dict[str, str]:
    finder = _finders(settings).negations
    return {**meaning_signature(settings), "negation": short_hash(finder.fingerprint) if finder else "none"}


def faults_of(utterance: Utterance) -> list[Fault]:
    """The critical errors of every kind."""
    return [fault for found in utterance.once(_checks).values() for fault in found.faults]


def _checks(utterance: Utterance) -> dict[str, Check]:
    """By kind. With no data on negation nothing is found, so its rate is None."""
    alignment, finders = utterance.standard, _finders(utterance.settings)
    sides = (alignment.reference, alignment.hypothesis) if alignment.columns.runs else (alignment.reference,)
    numbers = [numbers_in(side, finders.quantities) for side in sides]
    negations = check_negations(alignment, finders.negations) if finders.negations else Check(0)
    wrong = list(wrong_numbers(alignment, numbers, finders.quantities))
    codes = codes_in(alignment.reference)
    code_check = Check.of(codes, list(wrong_codes(alignment, codes, wrong)))
    # An error is listed once: a wrong digit of a code is no wrong number too, nor a wrong month a contrast.
    in_codes = Cover(code.columns for code in codes)
    amounts = (each for each in numbers[0] if not (each.detail.is_doubtful or in_codes.touches(each.columns)))
    checks = {
        "number": Check.of(amounts, wrong).without(code_check.faults),
        "negation": negations,
        "contrast": check_contrasts(alignment, finders.contrasts, numbers).without([*wrong, *negations.faults]),
        "code": code_check,
    }
    return checks | {"keyterm": utterance.once(check_terms).check} if utterance.settings.keyterms else checks


@lru_cache(maxsize=256)
def _finders(settings: Settings) -> _Finders:
    normalizer = standard_normalizer(settings)
    quantities, negations = QuantityFinder(normalizer), negation_finder(normalizer.language)
    where = f"in {normalizer.language.code!r}" if settings.lang else "without --lang"
    for what, is_known in (("number words", quantities.vocabulary.values), ("negations", negations)):
        if not is_known:
            message = f"critical errors: {what} are not known {where}, so none is checked"
            warnings.warn(message, PolywerWarning, stacklevel=2)
    return _Finders(quantities, negations, ContrastFinder(normalizer.language))


def _shown_columns(faults: Sequence[Fault], alignment: Alignment) -> Iterator[tuple[Range, Range]]:
    """For each fault and side. Two faults in one run of errors are not widened to it, or they would look alike."""
    sides = alignment.reference, alignment.hypothesis
    widened = [
        hull([fault.columns, *(run.columns for run in alignment.columns.runs_in(fault.columns))]) for fault in faults
    ]
    shared = {columns for columns, times in Counter(widened).items() if times > 1}
    for fault, columns in zip(faults, widened, strict=True):
        if fault.said and fault.written:
            yield fault.said.columns, fault.written.columns
            continue
        if columns in shared or columns[1] - columns[0] > fault.columns[1] - fault.columns[0] + NEARBY:
            columns = fault.columns
        columns = hull(_whole_phrases(side, columns) for side in sides)
        yield columns, columns


def _described(utterance: str, kind: str, fault: Fault, ranges: Sequence[Range], alignment: Alignment) -> CriticalError:
    sides = alignment.reference, alignment.hypothesis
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
