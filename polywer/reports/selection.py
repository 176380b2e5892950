"""Choosing some of the languages and systems that were found."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from polywer.errors import InputError
from polywer.reports.cell import Cell, name_key
from polywer.reports.jobs import Job
from polywer.scorer import language_of


class Selection(NamedTuple):
    """Where nothing is named, all is chosen."""

    languages: tuple[str, ...] = ()
    systems: tuple[str, ...] = ()

    @staticmethod
    def of(languages: str | None, systems: str | Iterable[str] | None) -> "Selection":
        codes = tuple(language_of(name).code for name in _listed(languages))
        return Selection(codes, tuple(name_key(name) for name in _listed(systems)))

    @property
    def only_language(self) -> str | None:
        """It also stands for transcripts that name none."""
        return self.languages[0] if len(self.languages) == 1 else None

    def has(self, cell: Cell) -> bool:
        return self._has_system(cell.system) and self._variety(cell.result.language) is not None

    def jobs(self, found: Iterable[Job]) -> list[Job]:
        chosen = []
        for job in found:
            language = job.language and self._variety(language_of(job.language).code)
            systems = {name: source for name, source in job.systems.items() if self._has_system(name)}
            if systems and (language or not job.language):
                chosen.append(Job(job.dataset, language, systems))
        return chosen

    def cells(self, found: Iterable[Cell]) -> list[Cell]:
        chosen = list(filter(self.has, found))
        codes = {name for cell in chosen for name in (cell.result.language, _main(cell.result.language))}
        absent = [code for code in self.languages if not codes & {code, _main(code)}]
        absent += sorted(set(self.systems) - {name_key(cell.system) for cell in chosen})
        if absent or not chosen:
            raise InputError(f"there are no results for {', '.join(absent) or 'a report'}. Check the names and paths.")
        return chosen

    def _has_system(self, name: str) -> bool:
        return not self.systems or name_key(name) in self.systems

    def _variety(self, code: str) -> str | None:
        """`pt` chooses `pt-BR` too, and `pt-BR` has `pt` scored as Brazilian."""
        if not self.languages or code in self.languages or _main(code) in self.languages:
            return code
        return next((chosen for chosen in self.languages if _main(chosen) == code), None)


def _main(code: str) -> str:
    return code.partition("-")[0]


def _listed(names: str | Iterable[str] | None) -> Sequence[str]:
    return [name.strip() for name in (names.split(",") if isinstance(names, str) else names or ()) if name.strip()]
