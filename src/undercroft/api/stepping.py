"""A simulation that stops for the seats that a program plays."""

from collections.abc import Sequence
from copy import copy
from typing import Any, NamedTuple, Self

import msgspec

from undercroft.core import saved
from undercroft.core.attempt import Asked, Waiting
from undercroft.core.dice import Luck
from undercroft.core.events import Entry, Event
from undercroft.core.game import PERSON, RandomBot, Setup
from undercroft.core.ruleset import Ruleset
from undercroft.core.simulation import Simulation
from undercroft.core.table import Question, Seat


class _Paused(NamedTuple):
    """All that is needed to run an action again, with one more answer."""

    state: bytes
    rolled: dict[str, int]
    logged: int
    seat: Seat
    action: Any
    answers: tuple[str, ...]


class Stepping(Simulation):
    def __init__(
        self, ruleset: Ruleset, scenario: Any, setup: Setup, seed: int, state: Any = None
    ) -> None:
        self.ruleset, self.setup = ruleset, setup
        self.log: list[Entry[Event]] = []
        self.asked: Asked | None = None
        self._paused: _Paused | None = None
        self._answers: list[str] = []
        # The stand-in is never called: `play_bots` and `_put` stop before it.
        seated = ruleset.with_bots(PERSON, dict.fromkeys(ruleset.bots, RandomBot[Any]()))
        super().__init__(seated, scenario, setup, seed, state=state)
        self.is_heard = True

    @property
    def waits_for(self) -> Seat | None:
        if self.asked:
            return self.asked.seat
        return self.game.to_act(self.state)[0] if self.is_running() else None

    def play_bots(self) -> None:
        while not self.asked and (seat := self.waits_for) and self.setup.seats[seat] != PERSON:
            self.act(seat, self.decide()[1].action)

    def act(self, seat: Seat, action: Any, answers: Sequence[str] = ()) -> None:
        state, rolled = msgspec.json.encode(self.state), dict(self.rolled)
        before = _Paused(state, rolled, len(self.log), seat, action, tuple(answers))
        self._answers, self.asked, self._paused = list(answers), None, None
        try:
            self.apply(seat, action)
        except Waiting as waiting:
            assert isinstance(waiting.wanted, Asked)
            self.asked, self._paused = waiting.wanted, before

    def answer(self, answer: str) -> None:
        before = self._paused
        assert before
        self.state = saved.decode(before.state, self.ruleset.types.state)
        self.rolled, self.log = dict(before.rolled), self.log[: before.logged]
        self.act(before.seat, before.action, (*before.answers, answer))

    def copy(self) -> Self:
        twin = copy(self)
        twin.state = saved.decode(msgspec.json.encode(self.state), self.ruleset.types.state)
        twin.rolled, twin.log = dict(self.rolled), list(self.log)
        return twin

    def luck(self) -> Luck:
        return Luck(self.seed, self.decisions, *[self._asked - 1] * bool(self.asked))

    def tell(self, rule: str, event: Event, only: tuple[Seat, ...] | None = None) -> None:
        self.log.append(Entry(event, rule, only))

    def _put(self, seat: Seat, question: Question) -> str:
        if self.setup.seats[seat] != PERSON:
            return super()._put(seat, question)
        self._asked += 1
        if not self._answers:
            raise Waiting(Asked(seat, question))
        return self._answers.pop(0)
