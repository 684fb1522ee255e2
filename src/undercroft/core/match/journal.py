"""Where a match keeps its past. The records are opaque here; `Match` reads them."""

from collections.abc import Sequence
from typing import Protocol

from msgspec import Struct


class Splice(Struct, frozen=True):
    """Keep the first `keep` records of a list, and put these after them."""

    keep: int
    records: Sequence[bytes] = ()


class Journal(Protocol):
    """A head record and named lists of records: the log, snapshots, undo marks."""

    def head(self) -> bytes: ...

    def read(self, name: str, start: int, stop: int) -> list[bytes]: ...

    def commit(self, head: bytes, splices: dict[str, Splice]) -> None:
        """All of it, durably, or none of it and an exception."""


class MemoryJournal:
    def __init__(self) -> None:
        self._head = b""
        self._lists: dict[str, list[bytes]] = {}

    def head(self) -> bytes:
        return self._head

    def read(self, name: str, start: int, stop: int) -> list[bytes]:
        return self._lists.get(name, [])[start:stop]

    def commit(self, head: bytes, splices: dict[str, Splice]) -> None:
        self._head = head
        for name, splice in splices.items():
            self._lists.setdefault(name, [])[splice.keep :] = splice.records
