"""One game's file: its journal, and the few words that the front page shows of it."""

import sqlite3
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct, field
from msgspec.structs import astuple, replace

from undercroft import games
from undercroft.core.files.problems import BadInput
from undercroft.core.match import saved
from undercroft.core.match.journal import Journal, MemoryJournal, Splice
from undercroft.core.match.match import Match
from undercroft.core.ruleset import Ruleset
from undercroft.core.screen.message import Text, say
from undercroft.formats import saved_game
from undercroft.server.data.database import Database, Schema, creating, damaged
from undercroft.server.data.folder import FileFault
from undercroft.server.data.revisions import Revisions


def _encode_stage(sql: sqlite3.Connection) -> None:
    for (stage,) in sql.execute("SELECT CAST(stage AS TEXT) FROM game").fetchall():
        sql.execute("UPDATE game SET stage = ?, labelled = -1", (msgspec.json.encode(stage),))


_SCHEMA: Schema = [
    """
    CREATE TABLE game (
        ruleset TEXT NOT NULL, quest TEXT NOT NULL, name TEXT NOT NULL, stage TEXT NOT NULL,
        over INTEGER NOT NULL, played REAL NOT NULL, commits INTEGER NOT NULL,
        trial INTEGER NOT NULL, head BLOB NOT NULL, clock BLOB NOT NULL
    );
    CREATE TABLE receipts (receipt TEXT PRIMARY KEY) WITHOUT ROWID;
    CREATE TABLE records (
        list TEXT NOT NULL, position INTEGER NOT NULL, record BLOB NOT NULL,
        PRIMARY KEY (list, position)
    )
    """,
    # The count of commits at which `stage` and `over` were true.
    "ALTER TABLE game ADD labelled INTEGER NOT NULL DEFAULT -1",
    _encode_stage,  # it is a message, in JSON
]
_LABEL = "ruleset, quest, name, trial, stage, over, played, commits"


class Label(Struct):
    ruleset: str
    quest: str  # its reference in the library, which may since have lost it
    name: str
    is_trial: bool = False  # begun from the editor: it has no party, and its table leads back there
    stage: Text = ""  # this and `over` are as of the last `Save.relabel`
    over: bool = False
    played: float = field(default_factory=time.time)  # seconds since the epoch
    commits: Annotated[int, Meta(ge=0, le=1 << 53)] = 1  # undos count too

    def of(self, match: Match) -> "Label":
        return replace(self, stage=saved_game.stage(match), over=match.outcome is not None)


def create(home: Path, path: Path, label: Label, journal: Journal) -> None:
    with creating(home, path, _SCHEMA) as sql:
        sql.execute(
            f"INSERT INTO game ({_LABEL}, labelled, head, clock) VALUES ({'?, ' * 10}'{{}}')",
            (
                *astuple(replace(label, stage=msgspec.json.encode(label.stage))),
                label.commits,
                journal.head(),
            ),
        )
        for name, records in saved_game.records(journal).items():
            _splice(sql, name, Splice(0, records))


def _splice(sql: sqlite3.Connection, name: str, splice: Splice) -> None:
    sql.execute("DELETE FROM records WHERE list = ? AND position >= ?", (name, splice.keep))
    sql.executemany(
        "INSERT INTO records VALUES (?, ?, ?)",
        [(name, *each) for each in enumerate(splice.records, splice.keep)],
    )


class Save:
    """A `core.journal.Journal` on disk."""

    def __init__(self, path: Path) -> None:
        self.id = path.stem
        self._database = Database(path, _SCHEMA)
        try:
            with self._database.transaction() as sql:
                row = sql.execute(f"SELECT {_LABEL}, labelled, head, clock FROM game").fetchone()
            if row is None:
                raise damaged(path, say("it holds no game"))
            self.revisions: Revisions = saved.decode(row[-1], Revisions)
            self.label = Label(*row[:-3])
            self.label.stage = saved.decode(row[4], Text)
        except BaseException:
            self.close()
            raise
        self.label.is_trial, self.label.over = bool(self.label.is_trial), bool(self.label.over)
        self._labelled: int = row[-3]
        self._head: bytes = row[-2]
        self._due: tuple[str, Revisions] | None = None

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

    def copy(self) -> tuple[Label, Journal]:
        """Read in one transaction, so it is whole whatever a table does meanwhile."""
        lists: dict[str, list[bytes]] = defaultdict(list)
        with self._database.transaction() as sql:
            head, commits = sql.execute("SELECT head, commits FROM game").fetchone()
            for name, record in sql.execute(
                "SELECT list, record FROM records ORDER BY 1, position"
            ):
                lists[name].append(record)
        return replace(self.label, commits=commits), MemoryJournal(head, lists)

    def commit(self, head: bytes, splices: dict[str, Splice]) -> None:
        with self._database.transaction(write=True) as sql:
            changed = sql.execute(
                "UPDATE game SET head = ?, played = ?, commits = commits + 1 WHERE commits = ?",
                (head, time.time(), self.label.commits),
            )
            if not changed.rowcount:
                cause = say("Another program has played on in this game; open it again.")
                raise FileFault(str(self._database.path), cause)
            for name, splice in splices.items():
                _splice(sql, name, splice)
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
    def receipted(self, receipt: str, revisions: Revisions) -> Iterator[None]:
        """They go into the block's first commit, so that no crash can part a deed from them."""
        self._due = receipt, revisions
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
            receipt, revisions = self._due
            sql.execute("UPDATE game SET clock = ?", (msgspec.json.encode(revisions),))
            if receipt:
                sql.execute("INSERT INTO receipts VALUES (?)", (receipt,))

    def _clear_due(self) -> None:
        if self._due:
            (receipt, self.revisions), self._due = self._due, None
            if receipt:
                self.receipts.add(receipt)

    def rename(self, name: str) -> None:
        with self._database.transaction(write=True) as sql:
            sql.execute("UPDATE game SET name = ?", (name,))
        self.label.name = name

    def relabel(self) -> Label:
        """The label, made true of the game as it stands. It is stored only to save time."""
        if self._labelled != self.label.commits:
            match = Match(self.ruleset, self)
            label = self.label = self.label.of(match)
            self._labelled = label.commits
            with suppress(BadInput), self._database.transaction(write=True) as sql:
                sql.execute(
                    "UPDATE game SET stage = ?, over = ?, labelled = commits WHERE commits = ?",
                    (msgspec.json.encode(label.stage), label.over, label.commits),
                )
        return self.label

    def close(self) -> None:
        self._database.close()
