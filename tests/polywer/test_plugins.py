"""Plugins, installed as pip leaves them: a package beside metadata that names an entry point."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

GUIDE = (Path(__file__).parents[2] / "docs" / "plugins.md").read_text("utf-8")
GUIDE_RULES = re.findall(r"```toml\n(# polywer_eo/rules\.toml.*?)```", GUIDE, re.DOTALL)[0]
GUIDE_CODE, GUIDE_TESTS = re.findall(r"```python\n(.*?)```", GUIDE, re.DOTALL)[::-1]


@pytest.fixture
def install(tmp_path):
    """Installs a plugin, and returns a way to run Python beside it."""

    def run(*arguments, text=""):
        environment = {**os.environ, "PYTHONPATH": os.pathsep.join([str(tmp_path), *sys.path]), "PYTHONUTF8": "1"}
        command = [sys.executable, *arguments]
        return subprocess.run(command, input=text, env=environment, cwd=tmp_path, capture_output=True, encoding="utf-8")

    def install(rules, code="", lang="eo", numbers=None):
        files = {
            "polywer_eo/rules.toml": rules,
            "polywer_eo/__init__.py": code,
            "polywer_eo-1.2.dist-info/METADATA": "Metadata-Version: 2.1\nName: polywer-eo\nVersion: 1.2\n",
            "polywer_eo-1.2.dist-info/entry_points.txt": f"[polywer.languages]\n{lang} = polywer_eo\n",
        }
        files |= {"polywer_eo/numbers.toml": numbers} if numbers else {}
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(text, "utf-8")
        return run

    return install


def normalize(run, text, lang="eo"):
    return run("-m", "polywer", "normalize", "--lang", lang, text=text)


def test_the_guides_plugin_passes_the_guides_tests(install, tmp_path):
    run = install(GUIDE_RULES, GUIDE_CODE)
    (tmp_path / "test_eo.py").write_text(GUIDE_TESTS, "utf-8")
    tested = run("-m", "pytest", "-q", "-p", "no:cacheprovider", "test_eo.py")
    assert tested.returncode == 0, tested.stdout
    assert normalize(run, "Sxi havas 21 ĉapelojn", "Esperanto").stdout == "ŝi havas dudek unu ĉapelojn\n"


def test_a_plugin_is_listed_and_enters_the_signature(install):
    run = install(GUIDE_RULES)
    listed = json.loads(run("-m", "polywer", "languages", "--format", "json").stdout)
    assert "cardinals" in next(each["numbers"] for each in listed if each["code"] == "eo")
    assert "polywer-eo:1.2" in run("-c", "import polywer; print(polywer.score('a', 'a', lang='eo').signature)").stdout


def test_a_plugin_can_extend_the_language_that_it_replaces(install):
    run = install('extends = "en"\n"fillers+" = ["basically"]', lang="en")
    assert normalize(run, "Basically, um, 2 more", "en").stdout == "two more\n"


@pytest.mark.parametrize(
    ("rules", "code", "cause"),
    [
        ("fillers = [", "", "rules.toml"),
        ("", "import no_such_module", "no_such_module"),
        ('extends = "eo"', "", "extends"),
        ('fillers = "eh"', "", "fillers: must be a list"),
        ('filers = ["eh"]', "", "did you mean fillers?"),
        ("folds = [['(', '']]", "", "folds"),
        ('include = ["arab"]', "", "no shared rules 'arab'"),
        ("word_rules.hyphenated.free_spaceing = true", "", "rules.toml: word_rules.hyphenated.free_spaceing: no such"),
        ('numbers.forms.cardinal = "{n:missing}"', "", "numbers.forms.cardinal: there is no form or table 'missing'"),
    ],
)
def test_a_broken_plugin_gives_one_message(install, rules, code, cause):
    result = normalize(install(rules, code), "1")
    assert (result.returncode, result.stdout, len(result.stderr.splitlines())) == (2, "", 1)
    assert "the plugin polywer_eo" in result.stderr
    assert cause in result.stderr


@pytest.mark.parametrize(
    ("numbers", "cause"),
    [
        ('patterns.time.siad = "{h}"', "patterns.time.siad: no such key; did you mean said?"),
        ('patterns.time.wehn = "h"', "patterns.time.wehn: no such key; did you mean when?"),
        ('patterns.time.said = "{h} {mm:digits}"', "patterns.time.said: there is no field 'mm'"),
        ('patterns.time.said = "{h} {d}"', "patterns.time.said: there is no field 'd'"),
        ('patterns.time.when = "before.clok"', "patterns.time.when: there is no cue 'before.clok'; did you mean"),
        ('after.nuon = "kato"', "after.nuon: there is no condition that asks for 'nuon'; did you mean noun?"),
        ('letters.B = "bo"', "letters.B: there is no key 'B'"),
        ('forms.bare = "n.widht > 1 ? {n}"', "forms.bare: there is no attribute 'widht'; did you mean width?"),
        ('forms.cardnal = "{n:num2words}"', "forms.cardnal: no template uses this form; did you mean cardinal?"),
        ('patterns.integer.written = "{n:integr}"', "patterns.integer.written: there is no kind of field"),
        ('regions.PL.tables.units.x.writen = "x"', "regions.PL.tables.units.x.writen: no such key"),
    ],
)
def test_a_mistake_is_named_by_its_file_and_key(install, numbers, cause):
    result = normalize(install("", numbers=numbers), "1", "eo-PL")
    assert (result.returncode, f"numbers.toml: {cause}" in result.stderr) == (2, True)


def test_a_broken_plugin_leaves_other_languages_alone(install):
    run = install("fillers = [")
    assert normalize(run, "2", "en").stdout == "two\n"
    listing = run("-m", "polywer", "languages")
    assert (listing.returncode, "Japanese" in listing.stdout, "polywer_eo" in listing.stderr) == (0, True, True)


@pytest.mark.parametrize(
    ("contract", "rules"),
    [
        ("normalizing_twice_changes_nothing", "folds = [['a', 'aa']]"),
        ("marks_are_kept", r"folds = [['\p{M}', '']]"),
        ("integers_differ_in_their_default_reading", 'numbers.forms.cardinal = "{n % 1000:%spellout-numbering}"'),
        ("every_pattern_can_be_said", 'numbers.forms.cardinal = ["unu", "n + whole ? du"]'),
        ("the_libraries_have_the_spellers", 'numbers.forms.ordinal = "{n:%spellout-ordinal-feminine}"'),
        (
            "the_machines_locale_does_not_matter",
            'numbers = { locale = "ur", forms.cardinal = "{n:%spellout-numbering}" }',
        ),
        ("nothing_falls_back_to_english", 'locale = "en"\nnumbers.forms.cardinal = "{n:num2words lang=eo}"'),
    ],
)
def test_a_contract_catches_its_fault(install, contract, rules):
    program = f"from polywer.testing import *; [each('eo') for each in CONTRACTS if each.__name__ == '{contract}']"
    result = install(rules)("-c", program)
    assert result.stderr.splitlines()[-1].startswith("AssertionError")
