"""The one table of metrics.

A *metric* is what `--metrics` names, and it gives one or more *figures*. Every figure is a formula over *terms* that
add up over utterances, so totals, groups and resampling need no rescoring.

To add a metric, add its record here and write its module: see `meter.py` for what that holds.
"""

from collections.abc import Callable, Iterable, Sequence
from operator import truediv
from typing import Any, NamedTuple

from lang_rules import Unit
from polywer.errors import InputError


class Figure(NamedTuple):
    name: str
    """Its key in `metrics`."""
    label: str
    terms: tuple[str, ...] = ()
    """The attributes of `Counts` that it is made of. Where there are none, its metric's module tallies the terms."""
    formula: Callable[..., Any] = truediv
    """Plain arithmetic on the summed terms. The second term is always the size of what was measured."""
    higher_is_better: bool = False
    is_share: bool = True
    """Whether it is shown in percent."""
    note: str = ""
    """What the summary says beside it, as a format of the terms."""
    follows_unit: bool = False

    def label_in(self, unit: str) -> str:
        """A kind of WER is a kind of CER where characters are counted."""
        return self.label.replace("WER", "CER") if unit == "char" and self.follows_unit else self.label

    @property
    def worse_sign(self) -> int:
        """Times this, a higher value is a worse one."""
        return -1 if self.higher_is_better else 1

    def value(self, terms: Sequence[float]) -> float | None:
        """None where there was nothing to measure."""
        return self.formula(*terms) if terms[1] else None


class Metric(NamedTuple):
    name: str
    figures: tuple[Figure, ...]
    """Those that stand for it in tables and comparisons."""
    module: str | None = None
    """The module of this package that measures it. Without one, every result has it, asked for or not."""
    parts: tuple[Figure, ...] = ()
    """Further figures that break it down."""
    unit: Unit | None = None
    """Set where it is the plain error rate in that unit."""
    needs_model: bool = False
    needs_speakers: bool = False


def _alone(figure: Figure, module: str | None = None, **more: Any) -> Metric:
    return Metric(figure.name, (figure,), module, **more)


def _preserved(hits: Any, said: Any, written: Any) -> Any:
    return hits**2 / (said * (written + (written == 0)))


def _preference(errors: Any, characters: Any, distance: Any, utterances: Any) -> Any:
    return errors / characters + 0.5 * distance / utterances


ERROR_RATE = "error_rate"
"""The figure that is the error rate in a result's own unit."""
_ERRORS = ("errors", "reference_length")
_HITS = ("hits", "reference_length", "hypothesis_length")
_COUNTED = "{:,.0f} of {:,.0f}"

_TABLE = (
    _alone(Figure("wer", "WER", _ERRORS), "plain", unit="word"),
    _alone(Figure("cer", "CER", _ERRORS), "plain", unit="char"),
    _alone(Figure("mixed", "Mixed error rate", _ERRORS), "plain", unit="mixed"),
    _alone(Figure("weighted", "Duration-weighted WER", follows_unit=True), "timing"),
    _alone(Figure("mer", "MER", ("errors", "aligned_length"))),
    _alone(Figure("wil", "WIL", _HITS, lambda *terms: 1 - _preserved(*terms))),
    _alone(Figure("wip", "WIP", _HITS, _preserved, higher_is_better=True)),
    _alone(Figure("ser", "SER", ("wrong_utterances", "utterances"))),
    _alone(
        Figure("critical", "Critical errors", note=_COUNTED),
        "critical",
        parts=(
            Figure("critical_number", "Numbers and units", note=_COUNTED),
            Figure("critical_negation", "Negations", note=_COUNTED),
            Figure("critical_contrast", "Times and opposites", note=_COUNTED),
            Figure("critical_code", "Codes and addresses", note=_COUNTED),
            Figure("critical_keyterm", "Key terms", note=_COUNTED),
        ),
    ),
    Metric(
        "keyterms",
        (
            Figure("keyterm_recall", "Key-term recall", higher_is_better=True, note=_COUNTED),
            Figure("keyterm_precision", "Key-term precision", higher_is_better=True, note=_COUNTED),
            Figure("keyterm_f1", "Key-term F1", higher_is_better=True),
        ),
        "keyterms",
    ),
    _alone(Figure("cpwer", "cpWER", note=_COUNTED, follows_unit=True), "speakers", needs_speakers=True),
    _alone(Figure("wder", "WDER", note=_COUNTED), "speakers", needs_speakers=True),
    _alone(Figure("tcpwer", "tcpWER", note=_COUNTED, follows_unit=True), "meetings", needs_speakers=True),
    _alone(Figure("orcwer", "ORC-WER", note=_COUNTED, follows_unit=True), "meetings", needs_speakers=True),
    _alone(Figure("major", "Major-error rate"), "major"),
    _alone(Figure("sound", "Sound errors", note=_COUNTED), "sound"),
    _alone(
        Figure("punctuation", "Punctuation errors", note=_COUNTED),
        "punctuation",
        parts=(
            Figure("punctuation_recall", "Mark recall", higher_is_better=True, note=_COUNTED),
            Figure("punctuation_precision", "Mark precision", higher_is_better=True, note=_COUNTED),
            Figure("punctuation_f1", "Mark F1", higher_is_better=True),
        ),
    ),
    _alone(Figure("case", "Case errors", note=_COUNTED), "case"),
    _alone(Figure("ember", "EmbER"), "ember", needs_model=True),
    _alone(Figure("semdist", "SemDist", is_share=False, note="mean over utterances"), "semdist", needs_model=True),
    _alone(
        Figure("preference", "Preference", formula=_preference, is_share=False, note="CER + 0.5 × SemDist"),
        "semdist",
        needs_model=True,
    ),
    _alone(Figure("swer", "Semantic WER"), "swer", needs_model=True),
)

METRICS = {metric.name: metric for metric in _TABLE}
FIGURES = {
    ERROR_RATE: Figure(ERROR_RATE, "Error rate", _ERRORS),
    **{figure.name: figure for metric in _TABLE for figure in (*metric.figures, *metric.parts)},
}
ALWAYS_GIVEN = tuple(metric.name for metric in _TABLE if not metric.module)
METRIC_OF_UNIT: dict[str, str] = {metric.unit: metric.name for metric in _TABLE if metric.unit}

DEFAULT_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
DEFAULT_EMBER_THRESHOLD = 0.9
DEFAULT_COLLAR = 5.0


def figures_of(metrics: Iterable[str]) -> tuple[str, ...]:
    """The names of the error rate and of the figures that stand for the chosen metrics in a table."""
    return (ERROR_RATE, *(figure.name for name in metrics for figure in METRICS[name].figures))


def needs_model(metrics: Iterable[str]) -> bool:
    return any(METRICS[name].needs_model for name in metrics)


def needs_speakers(metrics: Iterable[str]) -> bool:
    return any(METRICS[name].needs_speakers for name in metrics)


def chosen_metrics(asked: str | Iterable[str], has_keyterms: bool) -> tuple[str, ...]:
    """In the order of the table, so that the same choice makes the same settings."""
    listed = asked if isinstance(asked, str) else ",".join(map(str, asked))
    names = listed.lower().replace(",", " ").split()
    for name in names:
        if name not in METRICS:
            from difflib import get_close_matches

            hint = "".join(f" Did you mean {close}?" for close in get_close_matches(name, METRICS, n=1))
            raise InputError(f"unknown metric {name!r}.{hint} The metrics are {', '.join(METRICS)}.")
    if "keyterms" in names and not has_keyterms:
        raise InputError("the metric keyterms needs the terms: give --keyterms FILE, with a term on each line.")
    return tuple(name for name in METRICS if name in names or (name == "keyterms" and has_keyterms))
