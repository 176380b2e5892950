import pytest

from lang_rules.meaning.asides import AsideFinder
from lang_rules.meaning.contrasts import ContrastFinder
from lang_rules.meaning.facts import FILE, facts_of
from lang_rules.registry import load_language
from lang_rules.rules.files import LANGUAGES
from lang_rules.rules.templates import wordings
from lang_rules.text.running_text import RunningText
from lang_rules.text.standard import StandardNormalizer
from lang_rules.text.user_rules import UserRules

CODES = sorted(path.parent.name for path in LANGUAGES.glob(f"*/{FILE}"))


def running_texts(language, templates):
    normalizer = StandardNormalizer(language, language.unit, UserRules())
    words = (word for template in templates for word in wordings(template))
    return {word: RunningText.of(normalizer(word), normalizer) for word in words}


@pytest.mark.parametrize("code", CODES)
def test_every_listed_contrast_is_found_after_normalization(code):
    language = load_language(code)
    facts, finder = facts_of(language), ContrastFinder(language)
    missed = [
        word
        for name, templates in (*facts.contrasts.items(), *facts.contrasts_at_numbers.items())
        for member, template in enumerate(templates)
        for word, text in running_texts(language, [template]).items()
        if not any((name, member) in found.members for found in finder.find(text, {0}))
    ]
    assert missed == []


@pytest.mark.parametrize("code", CODES)
def test_every_listed_aside_is_found_unless_it_is_a_filler(code):
    language = load_language(code)
    facts, finder = facts_of(language), AsideFinder(language)
    texts = running_texts(language, [*facts.asides, *facts.asides_if_set_off])
    assert [word for word, text in texts.items() if text.text and not any(finder.find(text, ()))] == []
