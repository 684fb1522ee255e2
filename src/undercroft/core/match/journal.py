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
    def __init__(self, head: bytes = b"", lists: dict[str, list[bytes]] | None = None) -> None:
        self._head = head
        self._lists = lists or {}

    def head(self) -> bytes:
        return self._head

    def read(self, name: str, start: int, stop: int) -> list[bytes]:
        return self._lists.get(name, [])[start:stop]

    def commit(self, head: bytes, splices: dict[str, Splice]) -> None:
        self._head = head
        for name, splice in splices.items():
            self._lists.setdefault(name, [])[splice.keep :] = splice.records


class Deferred:
    """Holds its first commit back until the second, so that opening a game writes nothing."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._head = b""
        self._held: dict[str, Splice] | None = None

    def head(self) -> bytes:
        return self._head or self._journal.head()

    def read(self, name: str, start: int, stop: int) -> list[bytes]:
        if not (held := (self._held or {}).get(name)):
            return self._journal.read(name, start, stop)
        later = held.records[max(0, start - held.keep) : max(0, stop - held.keep)]
        return [*self._journal.read(name, start, min(stop, held.keep)), *later]

    def commit(self, head: bytes, splices: dict[str, Splice]) -> None:
        if self._held is None:
            self._head, self._held = head, splices
            return
        both = self._held | splices
        for name, held in self._held.items():
            if (new := splices.get(name)) and new.keep > held.keep:
                both[name] = Splice(
                    held.keep, [*held.records[: new.keep - held.keep], *new.records]
                )
        self._journal.commit(head, both)
        self._head, self._held = b"", {}
