"""Tables that stand in for the real one, for a part of an action."""

from collections.abc import Callable

from undercroft.core.engine.dice import Die, Roller
from undercroft.core.engine.events import Event
from undercroft.core.engine.table import Question, Seat, Table


class Witness(Table):
    """Another table, with a record of what is told at it."""

    def __init__(self, table: Table, before_telling: Callable[[], None]) -> None:
        self._table, self._before_telling = table, before_telling
        self.told: list[Event] = []

    def announce(self, about: str = "", needed: int = 0, under: bool = False) -> None:
        self._table.announce(about, needed, under)

    def roll(self, roller: Roller, die: Die, count: int, purpose: str) -> list[int]:
        return self._table.roll(roller, die, count, purpose)

    def tell(self, rule: str, event: Event, only: tuple[Seat, ...] | None = None) -> None:
        self._before_telling()
        self.told.append(event)
        self._table.tell(rule, event, only)

    def _put(self, seat: Seat, question: Question) -> str:
        return self._table.ask(seat, question)


class NeedsPlayer(Exception):
    pass


class Rehearsal(Table):
    """It keeps what is told for later, and can neither roll nor ask."""

    def __init__(self) -> None:
        self._told: list[tuple[str, Event, tuple[Seat, ...] | None]] = []

    def roll(self, roller: Roller, die: Die, count: int, purpose: str) -> list[int]:
        raise NeedsPlayer

    def tell(self, rule: str, event: Event, only: tuple[Seat, ...] | None = None) -> None:
        self._told.append((rule, event, only))

    def _put(self, seat: Seat, question: Question) -> str:
        raise NeedsPlayer

    def tell_at(self, table: Table) -> None:
        for told in self._told:
            table.tell(*told)
