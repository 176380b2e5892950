import subprocess
import sys

import pytest
from typer import BadParameter
from typer.core import TyperCommand
from typer.main import get_command

from polywer import cli

LINES = [
    "score a.txt",
    "score a.txt b/ -l ja -j 2 --top 10 --format json -m cer -m major --rules r.toml --rules s.toml -o out",
    "score - --profile Basic --collar 2.5 --diff --jobs +3",
    "score a --jobs -1",
    "score a --jobs many",
    "score a --unit letters",
    "normalize",
    "report a b --view bands --resamples 500",
    "compare a",
    "compare a b c --seed 7",
    "filter a --max-error-rate 10 --output b",
    "audit a b c d",
    "explain one two",
]


def values_of(line):
    name, *arguments = line.split()
    try:
        return get_command(cli.make_app()).commands[name].make_context(name, arguments).params
    except BadParameter as error:
        return error.format_message()


@pytest.mark.parametrize("line", LINES)
def test_values_are_those_that_typer_gives(line, monkeypatch):
    ours = values_of(line)
    monkeypatch.setattr(cli, "Command", TyperCommand)
    assert ours == values_of(line)


def test_a_usual_run_does_not_import_pydantic():
    command = [sys.executable, "-X", "importtime", "-m", "polywer", "score", "-", "-l", "en", "--format", "json"]
    done = subprocess.run(command, input='{"ref": "a", "hyp": "b"}', capture_output=True, text=True, check=True)
    assert "typer" in done.stderr
    assert "pydantic" not in done.stderr
