"""A report as tables: `views` says what stands in them, and `markup` and `spreadsheet` how they are written."""

from typing import Literal, TypeAlias

View: TypeAlias = Literal["rates", "leaderboard", "bands", "spelling"]
