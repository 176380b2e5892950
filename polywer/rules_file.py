"""Read a user's rules file."""

import tomllib
from pathlib import Path

from lang_rules import UserRules, UserRulesError, user_rules_from
from polywer.errors import InputError
from polywer.readers import read_lines


def read_rules(path: str | Path) -> UserRules:
    try:
        return user_rules_from(tomllib.loads("\n".join(read_lines(path))))
    except (tomllib.TOMLDecodeError, UserRulesError) as error:
        raise InputError(f"{path}: {error}") from None
