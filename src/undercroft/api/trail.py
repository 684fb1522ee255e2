"""How an action came to a question. Rules cannot be resumed, so it is run again up to there."""

from typing import Any, NamedTuple

import msgspec

from undercroft.core.engine.dice import Die, Roller
from undercroft.core.engine.events import Event
from undercroft.core.engine.table import Question, Seat, Table


class Imagined(NamedTuple):
    """From this question on, what that seat cannot see is made up."""

    seat: Seat
    seed: int


Step = list[int] | str | Imagined  # a roll's faces, or an answer


class Trail(NamedTuple):
    state: bytes  # before the action
    seat: Seat
    action: Any
    steps: tuple[Step, ...] = ()

    def then(self, step: Step) -> "Trail":
        return self._replace(steps=(*self.steps, step))


class Recorder(Table):
    """Another table, with the trail of one action at it."""

    def __init__(self, table: Table, state: Any, seat: Seat, action: Any) -> None:
        self._table, self.is_heard = table, table.is_heard
        self.trail = Trail(msgspec.json.encode(state), seat, action)

    def roll(self, roller: Roller, die: Die, count: int, purpose: str) -> list[int]:
        faces = self._table.roll(roller, die, count, purpose)
        self.trail = self.trail.then(list(faces))
        return faces

    def tell(self, rule: str, event: Event, only: tuple[Seat, ...] | None = None) -> None:
        self._table.tell(rule, event, only)

    def _put(self, seat: Seat, question: Question) -> str:
        answer = self._table.ask(seat, question)
        self.trail = self.trail.then(answer)
        return answer
