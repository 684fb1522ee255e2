"""A simulation that stops for the seats that a program plays."""

from copy import copy
from random import Random
from typing import Any, NamedTuple, Self

import msgspec

from undercroft.api.trail import Imagined, Step, Trail
from undercroft.core.engine.dice import Die, Luck, Roller
from undercroft.core.engine.events import Entry, Event
from undercroft.core.engine.game import PERSON, RandomBot, Setup
from undercroft.core.engine.simulation import Simulation
from undercroft.core.engine.table import Question, Seat
from undercroft.core.match import saved
from undercroft.core.match.attempt import Asked, Waiting
from undercroft.core.ruleset import Ruleset


class Paused(NamedTuple):
    """All that is needed to run an action again, with one more answer."""

    asked: Asked
    trail: Trail
    rolled: dict[str, int]
    logged: int


class Stepping(Simulation):
    def __init__(
        self, ruleset: Ruleset, scenario: Any, setup: Setup, seed: int, state: Any = None
    ) -> None:
        self.ruleset, self.setup = ruleset, setup
        self.log: list[Entry[Event]] = []
        self.paused: Paused | None = None
        self._steps: list[Step] = []  # of the action under way, with those of its earlier runs
        self._taken = 0
        # The stand-in is never called: `play_bots` and `_put` stop before it.
        seated = ruleset.with_bots(PERSON, dict.fromkeys(ruleset.bots, RandomBot[Any]()))
        super().__init__(seated, scenario, setup, seed, state=state)
        self.is_heard = True

    @property
    def waits_for(self) -> Seat | None:
        if self.paused:
            return self.paused.asked.seat
        return self.game.to_act(self.state)[0] if self.is_running() else None

    def play_bots(self) -> None:
        while not self.paused and (seat := self.waits_for) and self.setup.seats[seat] != PERSON:
            self.act(seat, self.decide()[1].action)

    def act(self, seat: Seat, action: Any, steps: tuple[Step, ...] = ()) -> None:
        state, rolled, logged = msgspec.json.encode(self.state), dict(self.rolled), len(self.log)
        self._steps, self._taken, self.paused = list(steps), 0, None
        try:
            self.apply(seat, action)
        except Waiting as waiting:
            assert isinstance(waiting.wanted, Asked)
            trail = Trail(state, seat, action, tuple(self._steps))
            self.paused = Paused(waiting.wanted, trail, rolled, logged)

    def answer(self, answer: str) -> None:
        assert self.paused
        _, trail, rolled, logged = self.paused
        self.state = saved.decode(trail.state, self.ruleset.types.state)
        self.rolled, self.log = dict(rolled), self.log[:logged]
        self.act(trail.seat, trail.action, (*trail.steps, answer))

    def copy(self) -> Self:
        twin = copy(self)
        twin.state = saved.decode(msgspec.json.encode(self.state), self.ruleset.types.state)
        twin.rolled, twin.log = dict(self.rolled), list(self.log)
        return twin

    def luck(self) -> Luck:
        return Luck(self.seed, self.decisions, *[self._asked - 1] * bool(self.paused))

    def tell(self, rule: str, event: Event, only: tuple[Seat, ...] | None = None) -> None:
        self.log.append(Entry(event, rule, only))

    def roll(self, roller: Roller, die: Die, count: int, purpose: str) -> list[int]:
        thrown = super().roll(roller, die, count, purpose)
        faces = self._take(thrown)
        assert isinstance(faces, list)
        return list(faces)

    def _put(self, seat: Seat, question: Question) -> str:
        while self._steps[self._taken :] and isinstance(step := self._steps[self._taken], Imagined):
            self._imagine(step)
            self._taken += 1
        if self._steps[self._taken :]:
            self._asked += 1
            return str(self._take(""))
        if self.setup.seats[seat] != PERSON:
            return str(self._take(super()._put(seat, question)))
        self._asked += 1
        raise Waiting(Asked(seat, question))

    def _take(self, new: Step) -> Step:
        """What an earlier run of the action had here; or else this."""
        if self._taken == len(self._steps):
            self._steps.append(new)
        self._taken += 1
        return self._steps[self._taken - 1]

    def _imagine(self, step: Imagined) -> None:
        """The rules are in mid-action and hold the known part, so only the rest is replaced."""
        view = self.game.view(self.state, step.seat)
        made_up = self.game.imagine(view, Random(step.seed))
        for name in self.state.__struct_fields__:
            if getattr(view, name, None) is not getattr(self.state, name):
                setattr(self.state, name, getattr(made_up, name))
        self.log.clear()
