"""A table of named things, in which deleting only marks a row, so that it can be restored."""

import sqlite3
import time
from collections.abc import Callable, Container, Iterator
from contextlib import AbstractContextManager
from pathlib import Path

from undercroft.core.files.problems import BadInput
from undercroft.core.files.text import digest
from undercroft.core.screen.message import Text
from undercroft.server.data.database import Damaged, Schema, set_aside, transaction


class Missing(BadInput):
    """There is no such quest, game, party or force."""


class Rows:
    def __init__(self, path: Path, schema: Schema, table: str, missing: Text) -> None:
        self.path = path
        self._schema = schema
        self._table = table
        self._missing = missing

    def open(self, *, write: bool = False) -> AbstractContextManager[sqlite3.Connection]:
        return transaction(self.path, self._schema, write=write)

    def missing(self) -> Missing:
        return Missing(self._table, self._missing)

    def remove(self, id_: str) -> None:
        change = f"UPDATE {self._table} SET deleted = ifnull(deleted, ?) WHERE id = ?"
        with self.open(write=True) as sql:
            sql.execute(change, (time.time(), id_))

    def restore(self, id_: str) -> None:
        change = f"UPDATE {self._table} SET deleted = NULL WHERE id = ?"
        with self.open(write=True) as sql:
            if not sql.execute(change, (id_,)).rowcount:
                raise self.missing()

    def deleted(self) -> list[tuple[str, str, float]]:
        """The id and name of each, and when it was deleted."""
        with self.open() as sql:
            query = f"SELECT id, name, deleted FROM {self._table} WHERE deleted NOT NULL"
            return sql.execute(query).fetchall()

    def purge(self, id_: str) -> None:
        with self.open(write=True) as sql:
            sql.execute(f"DELETE FROM {self._table} WHERE id = ? AND deleted NOT NULL", (id_,))

    def replace_if_damaged(self) -> None:
        try:
            with self.open() as sql:
                is_sound = sql.execute("PRAGMA quick_check").fetchone() == ("ok",)
                sql.execute(f"SELECT id FROM {self._table}")
        except Damaged:
            is_sound = False
        if not is_sound:
            set_aside(self.path)

    def admit(
        self,
        sql: sqlite3.Connection,
        id_: str,
        text: str,
        same: Callable[[str], bool],
        beside: Container[str] = (),
    ) -> str:
        """The id for a text from outside, which would like `id_`. Its own row is restored.

        One that has been edited since is another thing, though it has kept the id. So are those
        that came `beside` it, however like it.
        """
        table = self._table
        twins = f"SELECT id FROM {table} WHERE text = ? ORDER BY id != ?, deleted NOT NULL"
        found = (twin for (twin,) in sql.execute(twins, (text, id_)).fetchall())
        for each in successive_ids(next((t for t in found if t == id_ or t not in beside), id_)):
            row = sql.execute(f"SELECT text FROM {table} WHERE id = ?", (each,)).fetchone()
            if not row or same(row[0]):
                break
        sql.execute(f"UPDATE {table} SET deleted = NULL WHERE id = ?", (each,))
        return each


def successive_ids(first: str) -> Iterator[str]:
    """Always the same ones, so that whoever looks again finds the one that was taken."""
    while True:
        yield first
        first = digest(first)
