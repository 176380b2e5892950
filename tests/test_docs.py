"""The examples of the README and the docs run, and print what they show."""

import doctest
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, kind):
    return re.findall(rf"^```{kind}\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)


def write_files(page):
    """A block that opens with ```text NAME is a file that the page's examples read."""
    for name, content in re.findall(r"^```text (\S+)\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL):
        Path(name).write_text(content, "utf-8")


def commands():
    for page in PAGES:
        for block in blocks(page, "console"):
            for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
                command, _, shown = example.replace("\\\n", " ").partition("\n")
                yield pytest.param(page, command, shown, id=f"{page.stem}: {command[:60]}")


@pytest.fixture(autouse=True)
def in_a_copy_of_the_root(tmp_path, monkeypatch):
    for name in ("corpora", "docs", "README.md"):
        (tmp_path / name).symlink_to(ROOT / name)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "pycon")], ids=lambda page: page.stem)
def test_python_examples(page):
    write_files(page)
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page.name, str(page), 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert attempted > 0
    assert not failed


@pytest.mark.parametrize(("page", "command", "shown"), list(commands()))
def test_command_examples(page, command, shown):
    write_files(page)
    program = f'polywer() {{ {shlex.quote(sys.executable)} -m polywer "$@"; }}; {command}'
    done = subprocess.run(
        ["bash", "-c", program], capture_output=True, encoding="utf-8", env=os.environ | {"COLUMNS": "100"}
    )
    assert done.returncode < 2, done.stderr
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    assert any(
        doctest.OutputChecker().check_output(shown, printed, flags)
        for printed in (done.stdout, done.stderr + done.stdout, done.stdout + done.stderr)
    ), done.stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    targets = re.findall(
        r"\]\((?!https?:)([^)#\s]+)", re.sub(r"```.*?```|`[^`]*`", "", page.read_text("utf-8"), flags=re.S)
    )
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_command_reference_is_current():
    generated = subprocess.run(
        [sys.executable, ROOT / "docs" / "make_commands.py"], capture_output=True, encoding="utf-8"
    )
    assert generated.stdout == (ROOT / "docs" / "commands.md").read_text("utf-8"), (
        "run: python docs/make_commands.py > docs/commands.md"
    )


def test_the_table_of_the_readme_is_current():
    command = [sys.executable, "-m", "polywer", "report", "corpora", "--update", "README.md", "--check"]
    assert subprocess.run(command).returncode == 0, "run: polywer report corpora --update README.md"
