"""The player's own forces and lists of fighters, in a file of their own in the data folder."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from undercroft import games
from undercroft.core.forces import Forces, Summary
from undercroft.core.problems import BadInput
from undercroft.core.ruleset import Ruleset
from undercroft.core.text import digest
from undercroft.server.data.database import data_folder, transaction

_SCHEMA = """
CREATE TABLE IF NOT EXISTS forces (
    id TEXT PRIMARY KEY, ruleset TEXT NOT NULL, name TEXT NOT NULL, text TEXT NOT NULL
)
"""


@dataclass(frozen=True)
class Kept:
    id: str
    ruleset: str
    name: str
    text: str  # in its game's own TOML
    force: Any  # None if it can no longer be read
    cause: str = ""  # and why not

    @property
    def forces(self) -> Forces:
        return forces_of(games.ruleset(self.ruleset))

    @property
    def summary(self) -> Summary:
        return self.forces.summary(self.force)

    @property
    def is_legal(self) -> bool:
        return all(problem.level != "error" for problem in self.forces.check(self.force))


def forces_of(ruleset: Ruleset) -> Forces:
    if not ruleset.forces:
        raise BadInput("game", f"in {ruleset.name} the players bring no fighters of their own")
    return ruleset.forces


class Barracks:
    def __init__(self, data: Path | None) -> None:
        self._path = data_folder(data) / "forces.sqlite"

    def add(self, ruleset: Ruleset, force: Any, instead_of: str = "") -> str:
        """Its id, which is the same for the same force. The data folder must be there."""
        forces = forces_of(ruleset)
        text = forces.write(force)
        forces.read(text)  # nothing is kept that is past the reader's limits
        row = digest(text), ruleset.id, forces.summary(force).name, text
        with transaction(self._path, _SCHEMA, write=True) as sql:
            sql.execute("DELETE FROM forces WHERE id IN (?, ?)", (instead_of, row[0]))
            sql.execute("INSERT INTO forces VALUES (?, ?, ?, ?)", row)
        return row[0]

    def rename(self, force: str, name: str) -> None:
        kept = next((each for each in self.kept() if each.id == force and each.force), None)
        if not kept:
            raise BadInput("library", "that is no longer in it; it may have been changed since")
        self.add(games.ruleset(kept.ruleset), replace(kept.force, name=name), instead_of=force)

    def remove(self, force: str) -> None:
        with transaction(self._path, _SCHEMA, write=True) as sql:
            sql.execute("DELETE FROM forces WHERE id = ?", (force,))

    def kept(self) -> list[Kept]:
        """The newest first. Looking leaves no file behind."""
        if not self._path.is_file():
            return []
        with transaction(self._path, _SCHEMA) as sql:
            rows = sql.execute("SELECT * FROM forces ORDER BY rowid DESC").fetchall()
        return [_read(*row) for row in rows]

    def readable(self, ruleset: Ruleset) -> list[Kept]:
        return [each for each in self.kept() if each.ruleset == ruleset.id and each.force]

    def owned(self, ruleset: Ruleset) -> list[Any]:
        return [each.force for each in self.readable(ruleset)]


def _read(force: str, ruleset: str, name: str, text: str) -> Kept:
    try:
        return Kept(force, ruleset, name, text, forces_of(games.ruleset(ruleset)).read(text))
    except BadInput as error:
        return Kept(force, ruleset, name, text, None, str(error))
