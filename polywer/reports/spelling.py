"""How much of an error rate is only spelling."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from polywer.corpus import aligner_of, for_script, score_pairs
from polywer.errors import InputError
from polywer.metrics.counts import Counts
from polywer.pair import Pair
from polywer.results import Row
from polywer.settings import Settings


@dataclass(frozen=True)
class Spelling:
    counts: Mapping[str, Counts]
    """Under the profiles `none`, `basic` and `standard`, in that order and in one unit. Each has its own N."""
    forgiven: Mapping[str, int]
    """For each kind of rule, most first, the errors that it forgave.

    Each stretch that `standard` forgave whole is scored on its own under `basic`, and its errors go to the kind of its
    rule: `15 mg` against `fifteen milligrams` gives `number` 2 words. The sum is near the errors of `basic` less those
    of `standard`, but not equal to it: a near miss is in neither, and `standard` charges some things, such as a lost
    minus sign, that `basic` does not see.
    """


def spelling_of(pairs: Sequence[Pair], settings: Settings) -> Spelling:
    """Of pairs in one language. The profile and the metrics of the settings play no part."""
    plain = for_script(Settings(settings.lang, settings.unit), [pair.reference for pair in pairs])
    stretches: Counter[tuple[str, str, str]] = Counter()

    def note(row: Row) -> None:
        assert row.review
        stretches.update(each[1:] for each in row.review.stretches if each.status == "forgiven")

    standard, *others = score_pairs(pairs, replace(plain, rules=settings.rules), on_row=note, reviews=True)
    if others:
        raise InputError(f"spelling is counted for one language, not {standard.language} and {others[0].language}")
    counts: dict[str, Counts] = {
        profile: score_pairs(pairs, replace(plain, profile=profile))[0].counts for profile in ("none", "basic")
    }
    forgiven: Counter[str] = Counter()
    for (reference, hypothesis, kind), times in stretches.items():
        basic = aligner_of(pairs[0], replace(plain, profile="basic"))
        forgiven[kind] += times * len(basic.align(reference, hypothesis).edits)
    most_first = sorted((+forgiven).items(), key=lambda item: (-item[1], item[0]))
    return Spelling(counts | {"standard": standard.counts}, dict(most_first))
