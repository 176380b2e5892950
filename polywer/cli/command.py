"""The two ways in which polywer's commands read their arguments differently from Typer's."""

from pathlib import Path
from typing import Any

from typer import BadParameter
from typer.core import TyperArgument, TyperCommand, TyperOption

NO_HELP_ASKED = {"default_map": {"help": False}}
"""Settings for a context. Without a default for `--help`, Typer imports pydantic to convert its absent value."""


class Command(TyperCommand):
    """Refuses two different values for an option that takes one. Typer would silently keep the last."""

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        super().__init__(*arguments, **keywords)
        for parameter in self.params:
            if isinstance(parameter, TyperArgument | TyperOption):
                parameter.get_runtime_param = _QuickConverter(parameter).itself  # type: ignore[method-assign]

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        single = [each for each in self.params if isinstance(each, TyperOption) and not (each.is_flag or each.multiple)]
        parser = self.make_parser(ctx)
        for each in single:  # This first reading keeps every value.
            parser.add_option(obj=each, opts=each.opts, dest=each.name, action="append")
        given, *_ = parser.parse_args(list(args))
        for each in single:
            values = given.get(each.name or "") or [""]
            first, *others = dict.fromkeys(map(str.lower, values) if each.type_descriptor.is_choice else values)
            if others:
                raise BadParameter(f"it takes one value, but was given both {first!r} and {others[0]!r}.", ctx, each)
        return super().parse_args(ctx, args)


class _QuickConverter:
    """Typer converts values with pydantic, whose import takes a quarter of a short run.

    This converts those that cannot be wrong, and leaves all others to Typer, with its messages.
    """

    def __init__(self, parameter: TyperArgument | TyperOption) -> None:
        self.kind = parameter.type_descriptor
        self.typers_own = parameter.get_runtime_param

    def itself(self) -> Any:
        return self

    def coerce(self, value: Any, param: TyperArgument | TyperOption, ctx: Any) -> Any:
        kind, limits = self.kind.item_type, self.kind.parameter_info
        if value is None or value is param.default or value in (self.kind.choices or ()):
            return value
        if kind in (str, Path):
            return list(map(kind, value)) if self.kind.is_variadic else kind(value)
        if kind is int and str(value).isdecimal() and not limits.min and limits.max is None:
            return int(value)
        return self.typers_own().coerce(value, param=param, ctx=ctx)
