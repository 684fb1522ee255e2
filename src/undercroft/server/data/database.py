"""One SQLite file with a format version, whose failures are put into plain words."""

import re
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from undercroft.core.files.versions import DAMAGED, NEWER
from undercroft.core.screen.message import Text, say
from undercroft.server.data import folder
from undercroft.server.data.folder import FileFault

# A step for each format version: statements, or a function. A new file takes them all in turn.
Schema = Sequence[str | Callable[[sqlite3.Connection], None]]

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR, 0)
_CAUSES = {
    sqlite3.SQLITE_FULL: folder.FULL,
    sqlite3.SQLITE_READONLY: folder.READ_ONLY,
    sqlite3.SQLITE_IOERR: say("The disk failed or is full, so the change was not saved."),
    sqlite3.SQLITE_BUSY: folder.BUSY,
    sqlite3.SQLITE_CANTOPEN: say(
        "{File} cannot be opened; the disk may be full, read-only or unplugged."
    ),
    sqlite3.SQLITE_PROTOCOL: folder.NO_LOCKS,
    sqlite3.SQLITE_IOERR_LOCK: folder.NO_LOCKS,
    sqlite3.SQLITE_IOERR_RDLOCK: folder.NO_LOCKS,
    sqlite3.SQLITE_IOERR_SHMLOCK: folder.NO_LOCKS,
    sqlite3.SQLITE_IOERR_SHMMAP: folder.NO_LOCKS,
}


class Damaged(FileFault):
    """The fault is in the file, and not in the disk or another program."""


def damaged(path: Path, cause: Text) -> Damaged:
    return Damaged(str(path), DAMAGED.given(cause=cause))


class Database:
    """Any thread may use it, but only one at a time. An older file is brought up to date."""

    def __init__(self, path: Path, schema: Schema) -> None:
        self.path = path
        self._schema = schema
        self._connection: sqlite3.Connection | None = None

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[sqlite3.Connection]:
        with _explained(self.path), self._connected(write) as sql, sql:
            sql.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            yield sql

    def close(self) -> None:
        if self._connection:
            self._connection.close()

    @contextmanager
    def _connected(self, write: bool) -> Iterator[sqlite3.Connection]:
        try:
            self._connection = self._connection or self._open()
        except sqlite3.Error as error:
            if write or _code(error) & 0xFF in (*_DAMAGE, sqlite3.SQLITE_BUSY):
                raise
            stand_in = self._open_to_read()
        else:
            yield self._connection
            return
        with closing(stand_in):  # not kept, since the disk may have room by the next time
            yield stand_in

    def _open(self) -> sqlite3.Connection:
        with folder.explained(self.path):
            if not self.path.stat().st_size:  # SQLite would take it for a new one
                raise damaged(self.path, say("it is empty"))
        sql = _connect(self.path, "mode=rw")
        try:
            _make_durable(sql)
            sql.execute("PRAGMA foreign_keys = ON")
            if self._version(sql) < len(self._schema):
                _migrate(sql, self._schema)
        except BaseException:
            sql.close()
            raise
        return sql

    def _open_to_read(self) -> sqlite3.Connection:
        """On a full or read-only disk, where SQLite cannot make the files that it keeps beside."""
        wal = companions(self.path)[0]
        has_wal = wal.is_file() and wal.stat().st_size
        sql = _connect(self.path, "mode=ro&readonly_shm=1" if has_wal else "immutable=1")
        try:
            if self._version(sql) == len(self._schema):
                return sql
            sql.backup(copy := _in_memory())
        except BaseException:
            sql.close()
            raise
        sql.close()
        _migrate(copy, self._schema)
        return copy

    def _version(self, sql: sqlite3.Connection) -> int:
        if (version := _version_of(sql)) > len(self._schema):
            raise FileFault(str(self.path), NEWER.given(version=version))
        if version < 1:
            raise damaged(self.path, say("it holds nothing of Undercroft's"))
        return version


@contextmanager
def creating(
    home: Path, path: Path, schema: Schema, mode: int = 0o666
) -> Iterator[sqlite3.Connection]:
    """A new file in the data folder `home`, which is there only once it has been filled."""
    with folder.making(home, path, mode) as unfinished, _explained(path):
        with closing(_connect(unfinished, "mode=rw")) as sql:
            sql.executescript("PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF")
            _migrate(sql, schema)
            with sql:
                sql.execute("BEGIN")
                yield sql
            _make_durable(sql)
            sql.execute("PRAGMA journal_mode = WAL")
        for stale in companions(path):  # of a file that was removed by hand
            stale.unlink(missing_ok=True)


@contextmanager
def transaction(
    path: Path, schema: Schema, *, write: bool = False, mode: int = 0o666
) -> Iterator[sqlite3.Connection]:
    """On a file at the top of the data folder. Only writing makes one that is missing."""
    if write and not path.exists():
        with folder.locked(path.parent):
            if not path.exists():
                with creating(path.parent, path, schema, mode):
                    pass
    if path.exists():
        with closing(Database(path, schema)) as database, database.transaction(write=write) as sql:
            yield sql
    else:
        with closing(_in_memory()) as sql:
            _migrate(sql, schema)
            yield sql


def companions(path: Path) -> list[Path]:
    return [path.with_name(path.name + ending) for ending in ("-wal", "-shm")]


def set_aside(path: Path) -> None:
    """Make way for a new file. The damaged one is kept, for whoever can mend it."""
    with folder.locked(path.parent), folder.explained(path):
        names = (path.with_suffix(f".damaged-{number}") for number in range(1, 10_000))
        aside = next(each for each in names if not each.exists())
        for old, new in zip(companions(path), companions(aside), strict=True):
            with suppress(FileNotFoundError):
                old.replace(new)
        path.replace(aside)


def _connect(path: Path, flags: str) -> sqlite3.Connection:
    # With its host's name left in the path, since SQLite refuses a Windows share as an authority.
    address = re.sub("^file://(?=[^/])", "file:////", path.absolute().as_uri())
    return sqlite3.connect(
        f"{address}?{flags}",
        timeout=folder.PATIENCE,
        uri=True,
        isolation_level=None,
        check_same_thread=False,
    )


def _in_memory() -> sqlite3.Connection:
    return sqlite3.connect(":memory:", isolation_level=None)


def _make_durable(sql: sqlite3.Connection) -> None:
    sql.execute("PRAGMA synchronous = FULL")
    sql.execute("PRAGMA fullfsync = ON")  # on macOS a plain fsync stops at the drive's cache


def _version_of(sql: sqlite3.Connection) -> int:
    return int(sql.execute("PRAGMA user_version").fetchone()[0])


def _migrate(sql: sqlite3.Connection, schema: Schema) -> None:
    with sql:
        sql.execute("BEGIN IMMEDIATE")
        for step in schema[
            _version_of(sql) :
        ]:  # read again, as another program may have been first
            if isinstance(step, str):
                for statement in step.split(";"):
                    sql.execute(statement)
            else:
                step(sql)
        sql.execute(f"PRAGMA user_version = {len(schema)}")


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0)


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        code = _code(error)
        if code & 0xFF in _DAMAGE:
            raise damaged(path, str(error)) from error
        cause = _CAUSES.get(code) or _CAUSES.get(code & 0xFF, folder.unusable(error))
        raise FileFault(str(path), cause) from error
