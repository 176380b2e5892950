"""The value of a row of number words."""

from collections.abc import Sequence
from decimal import Decimal

SCALES = tuple(10**power for power in (2, 3, 4, 5, 6, 7, 8, 9, 12))


def numbers_in(values: Sequence[Decimal]) -> list[Decimal]:
    """`2, 1000, 24` is one number; `20, 24` are two."""
    numbers: list[list[Decimal]] = []
    for before, value in zip([None, *values], values, strict=False):
        if before == 0 and value == 100 and numbers[-1][-1] >= 1000:
            continue  # No hundreds, as in *hai nghìn không trăm linh một*.
        if not (numbers and _extend(numbers[-1], value)):
            numbers.append([value])
    return [sum(terms, Decimal()) for terms in numbers]


def groups_of(values: Sequence[Decimal], after_point: Sequence[Decimal] = ()) -> tuple[str, ...]:
    """The digits of each number in a row. Joined, *twenty twenty-four* and *two thousand twenty-four* are both 2024."""
    decimals, scale = list(after_point), Decimal(1)
    while len(decimals) > 1 and decimals[-1] in SCALES[1:]:
        scale *= decimals.pop()
    whole, fraction = ("".join(map(_plain, numbers_in(part))) for part in (values, decimals))
    if not fraction:
        return tuple(map(_plain, numbers_in(values)))
    return (_plain(Decimal(f"0{whole.replace('.', '')}.{fraction.replace('.', '')}") * scale),)


def times(digits: str, scale: int) -> str:
    return _plain(Decimal(digits) * scale)


def _extend(terms: list[Decimal], value: Decimal) -> bool:
    """Take a value into the terms of a sum, if it can belong to the same number."""
    if not value and _room(terms[-1]) >= 100:
        return True  # It marks an empty place, as in 一百零五.
    if value == Decimal("0.5") and _room(terms[-1]) >= 1000:
        value *= _room(terms[-1])  # *A million and a half*.
    kept = len(terms)
    if value in SCALES:
        while kept and 0 < terms[kept - 1] < value:
            kept -= 1
        value *= sum(terms[kept:]) or 1
    if kept and not (0 < value < _room(terms[kept - 1])):
        return False
    terms[kept:] = [value]
    return True


def _room(term: Decimal) -> int:
    """What may be added to a term is less than this: 100 after 300, and nothing whole after 7 or 10."""
    if term != int(term):
        return 0
    digits = str(int(term))
    return 10 ** (len(digits) - len(digits.rstrip("0"))) if term >= 20 else 1


def _plain(number: Decimal) -> str:
    text = f"{number:f}"
    return text.rstrip("0").rstrip(".") if "." in text else text
