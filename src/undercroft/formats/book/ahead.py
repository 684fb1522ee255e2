"""A large book is read from its end by other processes, while this one reads from its start."""

import gc
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import PurePath
from typing import Any

from undercroft import games
from undercroft.core.engine import processes
from undercroft.core.files.problems import BadInput
from undercroft.formats import opening
from undercroft.formats.members import Member
from undercroft.formats.opening import Opened

FILES_FOR_EACH = 20  # fewer are read before a process has started
_MOST_WORKERS = 7

Ahead = Callable[[Member], Sequence[Opened]]  # none, if it is to be read here


@contextmanager
def _collecting_seldom() -> Iterator[None]:
    """Parsing makes many small objects, and collecting them as usual takes a fifth of its time."""
    usual = gc.get_threshold()
    gc.set_threshold(100_000, 20, 100)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


@contextmanager
def reading(members: Sequence[Member]) -> Iterator[Ahead]:
    """Our own files may need the player's packs, and are quick. Faults are met again here."""
    others = [each for each in members if ".toml" not in each.path.lower() and not each.fault]
    workers = min(processes.cores() - 1, len(others) // FILES_FOR_EACH - 1, _MOST_WORKERS)
    if workers < 1:
        with _collecting_seldom():
            yield lambda _: ()
        return
    pool, due = processes.pool(workers, 0), dict[Member, Future[list[Opened]]]()

    def taken(member: Member) -> Sequence[Opened]:
        if not (future := due.get(member)) or future.cancel() or future.exception():
            return ()
        return [replace(each, ruleset=games.ruleset(str(each.ruleset))) for each in future.result()]

    try:
        for member in reversed(others):
            with suppress(BadInput, OSError, RuntimeError):
                due[member] = pool.submit(_read, member.read(), PurePath(member.path).name)
        with _collecting_seldom():
            yield taken
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


@_collecting_seldom()
def _read(data: bytes, filename: str) -> list[Opened]:
    """A ruleset cannot be sent, so its id is."""
    found: list[Any] = opening.open_all(data, filename)
    is_sound = all(isinstance(each, Opened) and not each.lacks_pack for each in found)
    return [replace(each, ruleset=each.ruleset.id) for each in found] if is_sound else []
