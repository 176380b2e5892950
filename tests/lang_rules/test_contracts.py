import pytest

from lang_rules import Contracts
from lang_rules.registry import load_language, packages
from polywer import testing

REGIONAL = [f"{code}-{region}" for code in packages() for region in load_language(code).rules.regions]


@pytest.mark.parametrize("contract", testing.CONTRACTS)
@pytest.mark.parametrize("lang", packages())
def test_every_language_keeps_the_contract(lang, contract):
    contract(lang)


@pytest.mark.parametrize("lang", REGIONAL)
def test_regions_keep_the_rules_sound(lang):
    contracts = Contracts(testing.errors_both_ways)
    contracts.rules_are_well_formed(lang)
    contracts.the_libraries_have_the_spellers(lang)
    contracts.numbers_match_their_readings(lang)
