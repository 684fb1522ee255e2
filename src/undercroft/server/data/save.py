"""One game's file: its journal, and the few words that the front page shows of it."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Self

import msgspec
from msgspec import Struct

from undercroft import games
from undercroft.core import saved
from undercroft.core.journal import Splice
from undercroft.core.ruleset import Ruleset
from undercroft.server.data.clock import Clock
from undercroft.server.data.database import Database, transaction

_SCHEMA = """
CREATE TABLE game (
    ruleset TEXT NOT NULL, quest TEXT NOT NULL, name TEXT NOT NULL, stage TEXT NOT NULL,
    over INTEGER NOT NULL, played REAL NOT NULL, commits INTEGER NOT NULL, trial INTEGER NOT NULL,
    head BLOB NOT NULL, clock BLOB NOT NULL
);
CREATE TABLE receipts (receipt TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE records (
    list TEXT NOT NULL, position INTEGER NOT NULL, record BLOB NOT NULL,
    PRIMARY KEY (list, position)
)
"""


class Label(Struct):
    ruleset: str
    quest: str  # its reference on the shelf, which may since have lost it
    name: str
    stage: str
    over: bool
    played: float  # seconds since the epoch
    commits: int  # undos count too
    is_trial: bool  # begun from the editor: it has no party, and its table leads back there


class Save:
    """A `core.journal.Journal` on disk."""

    def __init__(self, path: Path) -> None:
        self.id = path.stem
        self._database = Database(path)
        try:
            with self._database.transaction() as sql:
                row = sql.execute(
                    "SELECT ruleset, quest, name, stage, over, played, commits, trial, head, clock"
                    " FROM game"
                ).fetchone()
            if row is None:
                raise self._database.fault("it is damaged (it holds no game)")
            self.clock: Clock = saved.decode(row[-1], Clock)
        except BaseException:
            self.close()
            raise
        self.label = Label(*row[:-2])
        self._head: bytes = row[-2]
        self._due: tuple[str, Clock] | None = None

    @classmethod
    def create(cls, path: Path, ruleset: str, quest: str, name: str, *, is_trial: bool) -> Self:
        with transaction(path, _SCHEMA, write=True) as sql:
            sql.execute(
                "INSERT INTO game VALUES (?, ?, ?, '', 0, ?, 0, ?, x'', '{}')",
                (ruleset, quest, name, time.time(), is_trial),
            )
        return cls(path)

    @property
    def ruleset(self) -> Ruleset:
        return games.ruleset(self.label.ruleset)

    def head(self) -> bytes:
        return self._head

    def read(self, name: str, start: int, stop: int) -> list[bytes]:
        with self._database.transaction() as sql:
            rows = sql.execute(
                "SELECT record FROM records WHERE list = ? AND position >= ? AND position < ?"
                " ORDER BY position",
                (name, start, stop),
            )
            return [record for (record,) in rows]

    def commit(self, head: bytes, splices: dict[str, Splice]) -> None:
        with self._database.transaction(write=True) as sql:
            changed = sql.execute(
                "UPDATE game SET head = ?, played = ?, commits = commits + 1 WHERE commits = ?",
                (head, time.time(), self.label.commits),
            )
            if not changed.rowcount:
                raise self._database.fault(
                    "another copy of Undercroft has played on in this game; close its other"
                    " tabs and open it again"
                )
            for name, splice in splices.items():
                sql.execute(
                    "DELETE FROM records WHERE list = ? AND position >= ?", (name, splice.keep)
                )
                sql.executemany(
                    "INSERT INTO records VALUES (?, ?, ?)",
                    [(name, *each) for each in enumerate(splice.records, splice.keep)],
                )
            self._write_due(sql)
        self._head = head
        self.label.commits += 1
        self._clear_due()

    @cached_property
    def receipts(self) -> set[str]:
        """Of every deed that has been done."""
        with self._database.transaction() as sql:
            return {receipt for (receipt,) in sql.execute("SELECT receipt FROM receipts")}

    @contextmanager
    def receipted(self, receipt: str, clock: Clock) -> Iterator[None]:
        """They go into the block's first commit, so that no crash can part a deed from them."""
        self._due = receipt, clock
        try:
            yield
            if self._due:
                with self._database.transaction(write=True) as sql:
                    self._write_due(sql)
                self._clear_due()
        finally:
            self._due = None

    def _write_due(self, sql: sqlite3.Connection) -> None:
        if self._due:
            receipt, clock = self._due
            sql.execute("UPDATE game SET clock = ?", (msgspec.json.encode(clock),))
            if receipt:
                sql.execute("INSERT INTO receipts VALUES (?)", (receipt,))

    def _clear_due(self) -> None:
        if self._due:
            (receipt, self.clock), self._due = self._due, None
            if receipt:
                self.receipts.add(receipt)

    def rename(self, name: str) -> None:
        with self._database.transaction(write=True) as sql:
            sql.execute("UPDATE game SET name = ?", (name,))
        self.label.name = name

    def relabel(self, stage: str, over: bool) -> None:
        if (stage, over) != (self.label.stage, self.label.over):
            with self._database.transaction(write=True) as sql:
                sql.execute("UPDATE game SET stage = ?, over = ?", (stage, over))
            self.label.stage, self.label.over = stage, over

    def close(self) -> None:
        self._database.close()
