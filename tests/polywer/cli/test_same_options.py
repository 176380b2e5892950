"""A command's options are its function's keywords, with the same defaults."""

import inspect
import json

import pytest
import typer

import polywer
from polywer.cli import COMMANDS, make_app
from polywer.options import FileOptions
from polywer.readers import ReadOptions
from polywer.settings import Settings

FUNCTIONS = {name: name for name in COMMANDS.keys() - {"languages"}} | {
    "score": "score_files",
    "normalize": "normalize_file",
}
ONLY_FOR_THE_COMMAND = {
    "every": "format output scheduler fail_above fail_below fail_critical",
    "score": "diff",
    "normalize": "readings",
    "compare": "all_pairs fail_worse",
    "report": "view bands update section check baseline tolerance",
    "audit": "top",
}
"""These choose how a result is shown, or what it does to the exit code."""


@pytest.mark.parametrize("name", sorted(FUNCTIONS))
def test_options_have_the_names_and_defaults_of_the_api(name):
    own = inspect.signature(getattr(polywer, FUNCTIONS[name])).parameters
    shared = vars(Settings()) | vars(ReadOptions())
    defaults = {key: shared.get(key) for key in FileOptions.__optional_keys__} | {"jobs": 0}
    defaults |= {key: each.default for key, each in own.items() if each.default is not each.empty}
    passed_over = f"{ONLY_FOR_THE_COMMAND['every']} {ONLY_FOR_THE_COMMAND.get(name, '')}".split()
    for option in typer.main.get_command(make_app()).commands[name].params:
        if option.param_type_name == "option" and option.name not in passed_over:
            assert option.name in (own if option.required else defaults)
            [default] = option.default if isinstance(option.default, list) else [option.default]
            expected = defaults.get(option.name)
            assert default == expected or (not default and not expected) or option.name == "rules", option.name


def test_score_files_writes_the_utterances_too(tmp_path):
    (tmp_path / "a.csv").write_text("ref,hyp\na b,a\n")
    seen = []
    polywer.score_files(tmp_path / "a.csv", utterances=tmp_path / "u.jsonl", on_row=seen.append)
    assert json.loads((tmp_path / "u.jsonl").read_text())["error_rate"] == seen[0].error_rate == 0.5
    with pytest.raises(polywer.InputError, match="would overwrite"):
        polywer.score_files(tmp_path / "a.csv", utterances=tmp_path / "a.csv")
