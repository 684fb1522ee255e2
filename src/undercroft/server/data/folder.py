"""The data folder's place, its lock, and the making of a file in it whole or not at all."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import platformdirs

from undercroft.core.files.problems import BadInput
from undercroft.core.screen.message import Message, say

if TYPE_CHECKING:
    from filelock import BaseFileLock

PATIENCE = 30  # seconds to wait for a file that another program is using

FULL = say("The disk is full, so the change was not saved; free some space.")
READ_ONLY = say("{File} may not be written to, so the change was not saved.")
BUSY = say("Another program is using it; close that, and try again.")
NO_LOCKS = say(
    "The data folder cannot lock files, as on some network drives; "
    "copy the data folder to this computer, and name it with --data."
)
_CAUSES = {
    errno.ENOSPC: FULL,
    errno.EROFS: READ_ONLY,
    errno.EACCES: READ_ONLY,
    errno.ENOLCK: NO_LOCKS,
}
_FILES = {
    "library.sqlite": say("the file of quests"),
    "forces.sqlite": say("the file of warbands"),
    "packs.sqlite": say("the file of packs"),
    "parties.sqlite": say("the file of parties"),
    "guests.sqlite": say("the file of guests"),
}
_UNFINISHED = "unfinished.tmp"


class FileFault(BadInput):
    """Its place is a path on the host's computer, which its cause calls `file`."""

    def __init__(self, where: str, cause: Message) -> None:
        path = Path(where)
        other = say("the saved game") if path.parent.name == "games" else say("the data folder")
        super().__init__(where, cause.given(file=_FILES.get(path.name, other)))


def unusable(cause: object) -> Message:
    return say("{File} cannot be used ({cause}).", cause=str(cause))


def data_folder(chosen: Path | None) -> Path:
    return chosen or platformdirs.user_data_path("undercroft", appauthor=False)


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except NotImplementedError as error:  # filelock's, where the file system has no locks
        raise FileFault(str(path), NO_LOCKS) from error
    except OSError as error:
        other = BUSY if isinstance(error, TimeoutError) else unusable(error.strerror)
        raise FileFault(str(path), _CAUSES.get(error.errno or 0, other)) from error


@cache
def lock_at(path: Path) -> "BaseFileLock":
    from filelock import FileLock  # slow to import, and most commands write nothing

    return FileLock(path)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """For a change of several steps: no other thread or program makes one meanwhile."""
    with explained(folder):
        held = lock_at(folder.resolve() / "change.lock").acquire(PATIENCE, 0.005)
    with held:
        yield


@contextmanager
def making(folder: Path, path: Path, mode: int = 0o666) -> Iterator[Path]:
    """A file to fill, which takes the place of `path` once it is whole."""
    with locked(folder), explained(path):
        unfinished = folder / _UNFINISHED
        try:
            sweep(folder)
            unfinished.touch(mode)
            yield unfinished
            unfinished.replace(path)
        finally:
            sweep(folder)
        _flush(path.parent)


def sweep(folder: Path) -> None:
    """Remove what a killed `making` has left."""
    with locked(folder), explained(folder):
        for path in folder.glob(f"{_UNFINISHED}*"):
            path.unlink()


def _flush(folder: Path) -> None:
    with suppress(OSError):  # Windows cannot open a folder, and has no need to
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
