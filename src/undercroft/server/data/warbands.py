"""The player's own forces and lists of fighters, in a file of their own in the data folder."""

import sqlite3
import time
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import starmap
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from undercroft import games
from undercroft.core.content.forces import Forces, Summary
from undercroft.core.files.problems import BadInput, errors_in
from undercroft.core.files.text import digest, quoted
from undercroft.core.ruleset import Ruleset
from undercroft.core.screen.message import say
from undercroft.server.data.folder import data_folder
from undercroft.server.data.rows import Rows

_SCHEMA = [
    """
    CREATE TABLE forces (
        id TEXT PRIMARY KEY, ruleset TEXT NOT NULL, name TEXT NOT NULL, text TEXT NOT NULL
    )
    """,
    # A battle holds only its forces' texts, so `versions` says whose each text was.
    """
    ALTER TABLE forces ADD changed REAL NOT NULL DEFAULT 0;
    ALTER TABLE forces ADD deleted REAL;
    CREATE TABLE versions (
        digest TEXT PRIMARY KEY, force TEXT NOT NULL REFERENCES forces ON DELETE CASCADE
    );
    INSERT INTO versions SELECT id, id FROM forces
    """,
]
_MISSING = say("There is no such warband; if it was deleted, see the bin.")
_FORCES = "SELECT id, ruleset, name, text, changed FROM forces"


@dataclass(frozen=True)
class Kept:
    id: str
    ruleset: str
    name: str
    text: str  # in its game's own TOML
    changed: float  # seconds since the epoch, if that is known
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
        return not errors_in(self.forces.check(self.force))


def forces_of(ruleset: Ruleset) -> Forces:
    if not ruleset.forces:
        raise BadInput("game", f"in {ruleset.name} the players bring no fighters of their own")
    return ruleset.forces


class Warbands:
    """A force keeps its id through every change. Writing needs the data folder to be there."""

    def __init__(self, data: Path | None) -> None:
        self.rows = Rows(data_folder(data) / "forces.sqlite", _SCHEMA, "forces", _MISSING)

    def add(self, ruleset: Ruleset, force: Any) -> str:
        """From a file. Its id, which is the same for the same force."""
        name, text = _written(ruleset, force)
        with self.rows.open() as sql:
            rows = sql.execute(f"{_FORCES} WHERE name = ?", (name,)).fetchall()
        # Its twin may have been written in an older version of the format.
        text = next((kept.text for row in rows if (kept := _read(*row)).force == force), text)
        return self.admit(digest(text), ruleset.id, name, text)

    def admit(
        self, force: str, ruleset: str, name: str, text: str, versions: Iterable[str] = ()
    ) -> str:
        """Under its own id, unless another force has that or it is here under another."""
        with self.rows.open(write=True) as sql:
            force = self.rows.admit(sql, force, text, text.__eq__)
            _put(sql, force, ruleset, name, text)
            rows = [(version, force) for version in versions]
            sql.executemany("INSERT OR IGNORE INTO versions VALUES (?, ?)", rows)
        return force

    def save(self, ruleset: Ruleset, force: Any, id_: str, seen: str) -> Kept:
        """`seen` is the digest of the text that was edited. Any other there goes to the bin."""
        name, text = _written(ruleset, force)
        with self.rows.open(write=True) as sql:
            old = sql.execute("SELECT name, text FROM forces WHERE id = ?", (id_,)).fetchone()
            query = f"{_FORCES} WHERE id != ? AND deleted IS NULL"
            rows = [
                row for row in sql.execute(query, (id_,)) if row[2].casefold() == name.casefold()
            ]
            is_list = forces_of(ruleset).summary(force).is_list
            is_taken = any(k.force and k.summary.is_list == is_list for k in starmap(_read, rows))
            if is_taken and not (old and old[0] == name):
                cause = say(
                    "Your library already has {name}; give this one another name.",
                    name=quoted(name),
                )
                raise BadInput("name", cause)
            if old and old[1] != text and digest(old[1]) != seen:
                sql.execute(
                    "INSERT OR IGNORE INTO forces SELECT ?, ruleset, name, text, changed, ?"
                    " FROM forces WHERE id = ?",
                    (digest(id_ + old[1]), time.time(), id_),
                )
            _put(sql, id_, ruleset.id, name, text)
        return Kept(id_, ruleset.id, name, text, time.time(), force)

    def rename(self, force: str, name: str) -> None:
        kept = self.find(force)
        if not kept or not kept.force:
            raise self.rows.missing()
        ruleset = games.ruleset(kept.ruleset)
        self.save(ruleset, replace(kept.force, name=name), force, digest(kept.text))

    def kept(self) -> list[Kept]:
        """The last changed first."""
        with self.rows.open() as sql:
            query = f"{_FORCES} WHERE deleted IS NULL ORDER BY changed DESC, rowid DESC"
            rows = sql.execute(query).fetchall()
        return [_read(*row) for row in rows]

    def find(self, force: str, *, deleted_too: bool = False) -> Kept | None:
        with self.rows.open() as sql:
            query = f"{_FORCES} WHERE id = ? AND (? OR deleted IS NULL)"
            row = sql.execute(query, (force, deleted_too)).fetchone()
        return row and _read(*row)

    def versions(self) -> dict[str, str]:
        """By the digest of each text that a force has had, its id."""
        with self.rows.open() as sql:
            return dict(sql.execute("SELECT * FROM versions").fetchall())

    def readable(self, ruleset: Ruleset) -> list[Kept]:
        return [each for each in self.kept() if each.ruleset == ruleset.id and each.force]

    def owned(self, ruleset: Ruleset) -> list[Any]:
        return [each.force for each in self.readable(ruleset)]


def _written(ruleset: Ruleset, force: Any) -> tuple[str, str]:
    """Its name and its text."""
    forces = forces_of(ruleset)
    text = forces.write(force)
    forces.read(text)  # nothing is kept that is past the reader's limits
    return forces.summary(force).name, text


def _put(sql: sqlite3.Connection, force: str, ruleset: str, name: str, text: str) -> None:
    sql.execute(
        "INSERT INTO forces VALUES (?, ?, ?, ?, ?, NULL) ON CONFLICT (id) DO UPDATE SET"
        " name = excluded.name, text = excluded.text, changed = excluded.changed, deleted = NULL",
        (force, ruleset, name, text, time.time()),
    )
    sql.execute("INSERT OR REPLACE INTO versions VALUES (?, ?)", (digest(text), force))


def _read(force: str, ruleset: str, name: str, text: str, changed: float) -> Kept:
    row = force, ruleset, name, text, changed
    try:
        return Kept(*row, forces_of(games.ruleset(ruleset)).read(text))
    except BadInput as error:
        return Kept(*row, None, str(error))
