"""A game played straight through by bots: no copy, no pause, no words."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

from undercroft.core.engine.dice import Die, Luck, Roller, next_key, throw
from undercroft.core.engine.events import Entry, Event
from undercroft.core.engine.game import Decision, Outcome, Refusal, Setup
from undercroft.core.engine.lazy import LegalActions
from undercroft.core.engine.table import Question, Seat, Table
from undercroft.core.ruleset import Ruleset

MOST_DECISIONS_IN_A_ROUND = 10_000  # beyond this the bots are going in circles


class Follower(ABC):
    """A bot that must know how the action under way has gone, whoever took it."""

    @abstractmethod
    def follow(self, table: Table, state: Any, seat: Seat, action: Any) -> Table:
        """The table at which to play it."""


class Quick(ABC):
    """A bot with a shorter way to the same choices, for games in which nobody reads its reasons."""

    @abstractmethod
    def act(self, view: Any, seat: Seat, luck: Luck, notes: Any) -> tuple[Any, Any]:
        """The action that `choose` would give, and any notes for its next choice.

        They come back only if that action is all that has happened since; else `notes` is None.
        """


class Simulation(Table):
    """With the same seed and bots it is the very game that a `Match` would play."""

    def __init__(
        self,
        ruleset: Ruleset,
        scenario: Any,
        setup: Setup,
        seed: int,
        observer: Callable[[Entry[Event]], None] | None = None,
        state: Any = None,
    ) -> None:
        """With a `state`, play goes on from there, and the scenario is not read."""
        if state is None:
            ruleset = ruleset.for_scenario(scenario, setup)
        self.ruleset = ruleset
        self.game = ruleset.game
        self.bots = {seat: ruleset.bot(seat, level) for seat, level in setup.seats.items()}
        self._followers = {bot for bot in self.bots.values() if isinstance(bot, Follower)}
        self._quick = {seat: bot for seat, bot in self.bots.items() if isinstance(bot, Quick)}
        self._notes: tuple[object, int, object] = (None, 0, None)  # whose, and for which decision
        self.seed = seed
        self.decisions = 0
        self.rolled: dict[str, int] = {}
        self._round_limit = ruleset.round_limit
        self.observer = observer
        self.is_heard = observer is not None
        self._asked = 0
        self._listed: tuple[Seat, object] = ("", None)
        self.state = self.game.start(scenario, setup, self) if state is None else state
        self._round, self._round_began = self.game.round(self.state), 0

    def play(self) -> Outcome | None:
        """To the end; None if the round limit comes first, or a round never ends."""
        while self.is_running():
            seat, decision = self.decide()
            self.apply(seat, decision.action)
        return None if self._is_overdue() else self.game.outcome(self.state)

    def is_running(self) -> bool:
        return self.game.outcome(self.state) is None and not self._is_overdue()

    def step(self) -> None:
        """Decide and apply."""
        seat = self.game.to_act(self.state)[0]
        if not (bot := self._quick.get(seat)):
            self.apply(seat, self.decide()[1].action)
            return
        view, now = self.game.view(self.state, seat), self.decisions
        whose, when, notes = self._notes
        is_due = whose is bot and when == now
        action, notes = bot.act(view, seat, Luck(self.seed, now), notes if is_due else None)
        self._notes = bot, now + 1, notes
        self._carry_out(seat, action, self.game.refusal(view, seat, action))

    def decide(self) -> tuple[Seat, Decision[Any]]:
        seat = self.game.to_act(self.state)[0]
        view = self.game.view(self.state, seat)
        legal = LegalActions(self.game, view, seat)
        decision = self.bots[seat].choose(view, seat, legal, Luck(self.seed, self.decisions))
        self._listed = seat, legal.last_read
        return seat, decision

    def apply(self, seat: Seat, action: Any) -> None:
        """A bot is held to the rules as a person is. What they have just listed, they allow."""
        (listed_for, listed), self._listed = self._listed, ("", None)
        refusal = None
        if action is None or action is not listed or seat != listed_for:
            refusal = self.game.refusal(self.game.view(self.state, seat), seat, action)
        self._carry_out(seat, action, refusal)

    def _carry_out(self, seat: Seat, action: Any, refusal: Refusal | None) -> None:
        if refusal:
            raise AssertionError(f"the bot of {seat} chose {action}: {refusal}")
        self._asked = 0
        table: Table = self
        for follower in self._followers:
            table = follower.follow(table, self.state, seat, action)
        self.game.apply(self.state, seat, action, table)
        self.decisions += 1
        if (now := self.game.round(self.state)) != self._round:
            self._round, self._round_began = now, self.decisions

    def roll(self, roller: Roller, die: Die, count: int, purpose: str) -> list[int]:
        return throw(self.seed, next_key(self.rolled, roller, purpose), die, count)

    def tell(self, rule: str, event: Event, only: tuple[Seat, ...] | None = None) -> None:
        if self.observer:
            self.observer(Entry(event, rule, only))

    def _put(self, seat: Seat, question: Question) -> str:
        luck = Luck(self.seed, self.decisions, self._asked)
        self._asked += 1
        answer = self.bots[seat].answer(self.game.view(self.state, seat), seat, question, luck)
        if answer not in question.answers:
            raise AssertionError(f"the bot of {seat} answered {answer!r} to {question}")
        return answer

    def _is_overdue(self) -> bool:
        circling = self.decisions - self._round_began >= MOST_DECISIONS_IN_A_ROUND
        return circling or self._round >= self._round_limit
