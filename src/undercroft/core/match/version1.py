"""A journal of the first release, or of a later one with other base packs, read as today's.

Each record is upgraded when it is first read, so listing a long game costs no more than a short
one. Nothing is stored until play goes on; then all of it is, in the transaction of that move.
"""

from collections.abc import Callable
from functools import cached_property, partial
from typing import Any

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from undercroft.core.engine.events import Notice
from undercroft.core.engine.table import Seat
from undercroft.core.match import saved
from undercroft.core.match.attempt import Answered
from undercroft.core.match.corrections import Corrected
from undercroft.core.match.journal import Journal, Splice
from undercroft.core.match.saved import Head, Mark, Pending, Queued, Snapshot, Typed, Undone
from undercroft.core.ruleset import Ruleset, Version1

_OF_EVERY_GAME = (Notice.__name__, Corrected.__name__)


class _Head(msgspec.Struct):
    typed: Typed | None = None  # in place of `rolls`


def upgraded(ruleset: Ruleset, journal: Journal) -> Journal:
    """The journal itself, unless it is of version 1 or its catalogue now has other keys."""
    head = saved.read_head(journal.head())
    if head.version == 1:
        return _Upgraded(_Records(ruleset, ruleset.version1 or Version1(), journal), journal, head)
    rekeying = Version1(state=partial(_rekeyed, head.catalogue))
    records = _Records(ruleset, rekeying, journal)
    is_stale = head.catalogue and head.catalogue != records.keys
    return _Upgraded(records, journal, head) if is_stale else journal


def _rekeyed(keys: tuple[str, ...], state: Any, catalogue: Any) -> Any:
    text = msgspec.json.encode(state)
    for old, new in zip(keys, catalogue.keys, strict=True):
        text = text.replace(msgspec.json.encode(old), msgspec.json.encode(new))
        text = text.replace(f'"{old}/'.encode(), f'"{new}/'.encode())  # of a further board
    return Raw(text)


class _Upgraded:
    def __init__(self, records: "_Records", journal: Journal, head: Head) -> None:
        self._journal = journal
        self._counts = saved.counts(head)
        self._records = records
        self._head = msgspec.json.encode(records.head(head))
        self._read: dict[bytes, bytes] = {}
        self._is_stored = False

    def head(self) -> bytes:
        return self._journal.head() if self._is_stored else self._head

    def read(self, name: str, start: int, stop: int) -> list[bytes]:
        records = self._journal.read(name, start, stop)
        if self._is_stored:
            return records
        for record in records:
            if record not in self._read:
                self._read[record] = self._records.upgrades[name](record)
        return [self._read[record] for record in records]

    def commit(self, head: bytes, splices: dict[str, Splice]) -> None:
        if not self._is_stored:
            whole = {name: Splice(count) for name, count in self._counts.items()} | splices
            splices = {
                name: Splice(0, [*self.read(name, 0, each.keep), *each.records])
                for name, each in whole.items()
            }
        self._journal.commit(head, splices)
        self._is_stored, self._read = True, {}


class _Records:
    def __init__(self, ruleset: Ruleset, game: Version1, journal: Journal) -> None:
        self._ruleset = ruleset
        self._game = game
        self._journal = journal
        self.upgrades: dict[str, Callable[[bytes], bytes]] = {
            saved.CONTENT: lambda _: saved.pack(self._content),
            saved.SNAPSHOTS: self._snapshot,
            saved.LOG: self._entry,
            saved.MARKS: lambda record: saved.pack(self._mark(saved.unpack([record], Mark))),
            saved.UNDONE: self._undone,
        }

    @property
    def keys(self) -> tuple[str, ...]:
        return self._catalogue.keys if self._ruleset.content else ()

    def head(self, head: Head) -> Head:
        if typed := saved.decode(self._journal.head(), _Head).typed:
            head = replace(head, rolls=[replace(typed, marks=head.marks)])
        return replace(
            head,
            version=saved.VERSION,
            catalogue=self.keys,
            rolls=[*map(self._typed, head.rolls)],
            spare=[*map(self._typed, head.spare)],
            pending=self._pending(head.pending),
            orders=self._orders(head.orders),
            queue=[*map(self._queued, head.queue)],
        )

    @cached_property
    def _content(self) -> saved.Content:
        content = saved.unpack(self._journal.read(saved.CONTENT, 0, 1), saved.Content)
        return replace(content, scenario=_through(self._game.scenario, content.scenario))

    @cached_property
    def _catalogue(self) -> Any:
        scenario = saved.decode(self._content.scenario, self._ruleset.types.scenario)
        return self._ruleset.for_scenario(scenario, self._content.setup).catalogue

    def _snapshot(self, record: bytes) -> bytes:
        snapshot = saved.unpack([record], Snapshot)
        state = _through(self._game.state, snapshot.state, self._catalogue)
        return saved.pack(replace(snapshot, state=state))

    def _entry(self, record: bytes) -> bytes:
        def upgrade(entry: Any) -> Any:
            if entry["event"].get("type") not in _OF_EVERY_GAME:
                entry["event"] = self._game.event(entry["event"], self._catalogue)
            return entry

        return bytes(_through(upgrade, record))

    def _undone(self, record: bytes) -> bytes:
        old = saved.unpack([record], Undone)
        snapshots, log = [*map(self._snapshot, old.snapshots)], [*map(self._entry, old.log)]
        rolls = tuple(map(self._typed, old.rolls))
        return saved.pack(
            Undone(self._mark(old.mark), self._pending(old.pending), snapshots, log, rolls)
        )

    def _mark(self, mark: Mark) -> Mark:
        return replace(
            mark,
            pending=self._pending(mark.pending),
            queued=mark.queued and self._queued(mark.queued),
            rolls=tuple(map(self._typed, mark.rolls)),
        )

    def _typed(self, typed: Typed) -> Typed:
        return replace(typed, mark=self._mark(typed.mark), orders=self._orders(typed.orders))

    def _pending(self, pending: Pending | None) -> Pending | None:
        if not pending:
            return None
        action = self._action(pending.action) if pending.seat else pending.action
        return replace(pending, action=action, answers=tuple(map(self._answered, pending.answers)))

    def _answered(self, old: Answered) -> Any:
        new = _through(self._game.answered, saved.encode(old), self._catalogue)
        return saved.decode(new, Answered)

    def _queued(self, queued: Queued) -> Queued:
        return replace(queued, order=self._action(queued.order)) if queued.seats else queued

    def _orders(self, orders: dict[Seat, Raw]) -> dict[Seat, Raw]:
        return {seat: self._action(order) for seat, order in orders.items()}

    def _action(self, action: Raw) -> Raw:
        return _through(self._game.action, action, self._catalogue)


def _through(upgrade: Callable[..., Any], record: bytes | Raw, *more: Any) -> Raw:
    try:
        return saved.encode(upgrade(saved.decode(record, Any), *more))
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise saved.damaged("a record is not as the first release wrote them") from error
