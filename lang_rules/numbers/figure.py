"""A number that remembers how it was written."""

from __future__ import annotations

from decimal import Decimal


class Figure(Decimal):
    """A value without a sign. Its attributes are what the conditions and fields of rule files can read."""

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
