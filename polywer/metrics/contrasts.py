"""Words that were taken for another of their set, such as *daily* for *weekly* or *left* for *right*."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence

from lang_rules import ContrastFinder
from polywer.align.alignment import Alignment
from polywer.align.sides import AlignedText
from polywer.metrics.mentions import Check, Fault, Mention, Place, places


def check_contrasts(alignment: Alignment, finder: ContrastFinder, numbers: Sequence[list[Mention]]) -> Check:
    """`numbers` are those of the reference and, if it has errors, of the hypothesis."""
    said = _mentions(alignment.reference, finder, numbers[0])
    if not (said and alignment.columns.runs):
        return Check(len(said))
    found = places(alignment.columns, said, _mentions(alignment.hypothesis, finder, numbers[1]))
    return Check.of(said, [fault for place in found for fault in _faults(place)])


def _mentions(side: AlignedText, finder: ContrastFinder, numbers: list[Mention]) -> list[Mention]:
    """The detail is what it may be a member of."""
    edges = {edge for number in numbers for quantity in number.detail.quantities for edge in quantity[:2]}
    return [Mention(side.columns(start, end), None, members) for start, end, members in finder.find(side.text, edges)]


def _faults(place: Place) -> Iterator[Fault]:
    """A word that is only lost, or misheard as any other word, is an ordinary error."""
    mine, theirs = ({member for mention in side for member in mention.detail} for side in place[1:])
    added: dict[str, deque[Mention]] = defaultdict(deque)
    for mention in place.hypothesis:
        for name, _ in mention.detail if mine.isdisjoint(mention.detail) else ():
            added[name].append(mention)
    for mention in place.reference:
        rivals = next((added[name] for name, _ in sorted(mention.detail) if added[name]), None)
        if rivals and theirs.isdisjoint(mention.detail):
            yield Fault(mention, rivals.popleft())
