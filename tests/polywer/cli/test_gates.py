import pytest
from typer import BadParameter, Exit

from polywer import score
from polywer.cli.gates import Gates

RESULT = score("a b c d", "a b c")


def trips(*limits, **figures):
    try:
        Gates.of(limits, None).check([("en", RESULT, figures)])
    except Exit as stop:
        return stop.exit_code == 1
    return False


def test_a_bare_limit_holds_for_the_metrics_of_speakers_but_no_other():
    assert trips("30", cpwer=0.4)
    assert not trips("30", cpwer=0.3, ser=1.0)


def test_a_named_limit_holds_for_its_figure_alone():
    assert not trips("30", "cpwer=50", cpwer=0.4)
    assert not trips("CPWER=10%", cpwer=0.1)
    assert trips("ser=50", ser=1.0)


def test_a_named_limit_asks_for_its_metric():
    assert Gates.of(["wder=5"], None).with_metrics({"metrics": ["cer"]}) == {"metrics": ["cer", "wder"]}


@pytest.mark.parametrize("limits", [["wip=5"], ["nothing=5"], ["-1"], ["many"], ["cer=1", "cer=2"]])
def test_a_limit_that_cannot_be_meant_is_refused(limits):
    with pytest.raises(BadParameter):
        Gates.of(limits, None)
