"""The conditions and arithmetic of rule files: a small part of Python's expressions, with no calls."""

import ast
import operator
from collections.abc import Callable
from decimal import Decimal
from functools import cache
from typing import Any

type Values = Callable[[str], Any]
type Expression = Callable[[Values], Any]

ATTRIBUTES = ("whole", "fraction", "cents", "digits", "decimals", "width", "places", "padded", "grouped")
"""Those of a `Figure` that rule files can read."""

_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: lambda dividend, divisor: Decimal(dividend) / divisor,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: operator.pow,
    ast.USub: operator.neg,
    ast.Not: operator.not_,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.In: lambda item, items: item in items,
    ast.NotIn: lambda item, items: item not in items,
}


class Figure(Decimal):
    """A number without a sign that remembers how it was written.

    Its attributes are what the conditions and fields of rule files can read.
    """

    digits: str
    """What stands before the decimal separator, with any leading zeros."""
    decimals: str
    grouped: bool
    """Whether it was written with separators between thousands."""

    def __new__(cls, digits: str, decimals: str = "", grouped: bool = False) -> Figure:
        figure = super().__new__(cls, f"0{digits}.{decimals}" if decimals else f"0{digits}")
        figure.digits, figure.decimals, figure.grouped = digits, decimals, grouped
        return figure

    @staticmethod
    def of(value: Decimal | int) -> Figure:
        if isinstance(value, Figure):
            return value
        digits, _, decimals = f"{Decimal(value):f}".partition(".")
        return Figure(digits, decimals.rstrip("0"))

    def __getitem__(self, part: int | slice) -> Figure:
        return Figure(self.digits[part])

    @property
    def whole(self) -> Figure:
        return Figure(self.digits, grouped=self.grouped)

    @property
    def fraction(self) -> Figure:
        """The decimals as a string of digits: 05 for 2.05."""
        return Figure(self.decimals)

    @property
    def cents(self) -> Figure | None:
        """50 for 1.5, 1.50 and 1.500; None where the decimals are finer than hundredths."""
        hundredths = self.decimals.rstrip("0").ljust(2, "0")
        return Figure(str(int(hundredths))) if len(hundredths) == 2 else None

    @property
    def width(self) -> int:
        return len(self.digits)

    @property
    def places(self) -> int:
        return len(self.decimals)

    @property
    def padded(self) -> bool:
        """Whether it has a leading zero that is not the only digit."""
        return self.width > 1 and self.digits[0] == "0"


@cache
def expression(source: str) -> Expression:
    """A function that computes `source`, given a way to look up its names."""
    return _compile(ast.parse(source.strip(), mode="eval").body)


def _compile(node: ast.expr | None) -> Expression:
    match node:
        case None:
            return lambda values: None
        case ast.Constant(constant):
            return lambda values: constant
        case ast.Name(name):
            return lambda values: values(name)
        case ast.Attribute(owner, name) if not name.startswith("_"):
            return _apply(operator.attrgetter(name), owner)
        case ast.Subscript(owner, index):
            return _apply(operator.getitem, owner, index)
        case ast.Slice(lower, upper, None):
            return _apply(slice, lower, upper)
        case ast.Tuple(items):
            return _apply(lambda *found: found, *items)
        case ast.UnaryOp(sign, operand):
            return _apply(_OPERATORS[type(sign)], operand)
        case ast.BinOp(left, sign, right):
            return _apply(_OPERATORS[type(sign)], left, right)
        case ast.Compare(left, [test], [right]):
            return _apply(_OPERATORS[type(test)], left, right)
        case ast.Compare(left, [test, *tests], [right, *rest]):
            return _compile(
                ast.BoolOp(ast.And(), [ast.Compare(left, [test], [right]), ast.Compare(right, tests, rest)])
            )
        case ast.BoolOp(joint, [head, *tail]):
            first, second = _compile(head), _compile(ast.BoolOp(joint, tail) if tail[1:] else tail[0])
            if isinstance(joint, ast.And):
                return lambda values: first(values) and second(values)
            return lambda values: first(values) or second(values)
    raise ValueError(f"rule files cannot compute {ast.unparse(node)!r}")


def _apply(function: Callable[..., Any], *operands: ast.expr | None) -> Expression:
    arguments = [_compile(operand) for operand in operands]
    match arguments:  # Much quicker than the general case.
        case [only]:
            return lambda values: function(only(values))
        case [first, second]:
            return lambda values: function(first(values), second(values))
    return lambda values: function(*[argument(values) for argument in arguments])
