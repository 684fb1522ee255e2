"""One SQLite file with a format version, whose failures are put into plain words."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import platformdirs

from undercroft.core.problems import BadInput
from undercroft.core.versions import too_new

VERSION = 1

_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full, so the change was not saved; free some space",
    sqlite3.SQLITE_READONLY: "it may not be written to, so the change was not saved",
    sqlite3.SQLITE_IOERR: "the disk failed or is full, so the change was not saved",
    sqlite3.SQLITE_BUSY: "another program is using it",
    sqlite3.SQLITE_CANTOPEN: "it cannot be opened",
}


class FileFault(BadInput):
    """Its place is a path on the host's computer."""


def data_folder(chosen: Path | None) -> Path:
    return chosen or platformdirs.user_data_path("undercroft", appauthor=False)


class Database:
    """Any thread may use it, but only one at a time."""

    def __init__(self, path: Path, schema: str = "") -> None:
        """Only with a `schema` is a missing file made."""
        self.path = path
        with self._explained():
            address = f"{path.absolute().as_uri()}?mode={'rwc' if schema else 'rw'}"
            self.connection = sqlite3.connect(
                address, uri=True, isolation_level=None, check_same_thread=False
            )
        try:
            self._prepare(schema)
        except BadInput:
            self.close()
            raise

    def _prepare(self, schema: str) -> None:
        with self._explained():
            self.connection.execute("PRAGMA synchronous = FULL")
            (version,) = self.connection.execute("PRAGMA user_version").fetchone()
            if version > VERSION:
                raise self.fault(too_new(version))
            if not version and schema:
                self.connection.execute("PRAGMA journal_mode = WAL")
                self.connection.executescript(
                    f"BEGIN IMMEDIATE; {schema}; PRAGMA user_version = {VERSION}; COMMIT"
                )

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[sqlite3.Connection]:
        with self._explained(), self.connection:
            self.connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            yield self.connection

    def fault(self, cause: str) -> FileFault:
        return FileFault(str(self.path), cause)

    def close(self) -> None:
        self.connection.close()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            raise self.fault(_CAUSES.get(code, f"it is damaged ({error})")) from error


@contextmanager
def transaction(path: Path, schema: str, *, write: bool = False) -> Iterator[sqlite3.Connection]:
    """On a file that is open for no longer than this."""
    with closing(Database(path, schema)) as database, database.transaction(write=write) as sql:
        yield sql
