"""A report as tables: `views` says what stands in them, and `markup` and `spreadsheet` how they are written."""

from typing import Literal

# Not a `type` statement, as Typer must see the choices to accept them in any case.
View = Literal["rates", "leaderboard", "bands", "spelling"]
