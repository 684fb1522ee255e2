"""A game that a program plays move by move, and what a seat knows when it must choose."""

from collections.abc import Callable, Sequence
from functools import cached_property
from random import Random
from typing import Any

from undercroft.api import sights
from undercroft.api.sights import Action, Figure
from undercroft.api.stepping import Stepping
from undercroft.api.trail import Imagined, Recorder, Trail
from undercroft.core.engine.dice import Luck
from undercroft.core.engine.game import PERSON, Decision, Setup
from undercroft.core.engine.simulation import Follower
from undercroft.core.engine.table import Question, Seat, Table
from undercroft.core.files.problems import BadInput
from undercroft.core.files.text import amount, unknown
from undercroft.core.match import saved
from undercroft.core.ruleset import Ruleset
from undercroft.core.screen.message import sentences


class Turn:
    """One choice that a seat must make, with nothing that the seat may not see."""

    def __init__(
        self,
        ruleset: Ruleset,
        view: Any,
        seat: Seat,
        luck: Luck,
        question: Question | None = None,
        trail: Trail | None = None,
    ) -> None:
        self._ruleset, self._view, self._luck = ruleset, view, luck
        self._question, self._trail = question, trail
        self.seat = seat
        self.side = ruleset.side(seat)

    def __repr__(self) -> str:
        return f"<Turn of {self.seat}: {self.question or amount(len(self.actions), 'action')}>"

    @cached_property
    def actions(self) -> Sequence[Action]:
        if self._question:
            return tuple(map(sights.answer, self._question.answers))
        legal = self._ruleset.game.actions(self._view, self.seat)
        return tuple(sights.action(self._ruleset, each) for each in legal)

    @property
    def question(self) -> str:
        """In words, if the actions are answers to one; else empty."""
        if not self._question:
            return ""
        prompt = self._ruleset.screen.question(self._view, self.seat, self._question)
        return str(sentences(prompt.title, prompt.text))

    @cached_property
    def figures(self) -> Sequence[Figure]:
        return sights.figures(sights.scene(self._ruleset, self._view, self.seat).shapes)

    @cached_property
    def random(self) -> Random:
        """The same whenever this choice comes up in a game with this seed. It foretells no dice."""
        return Random(self._luck.fresh("own").below(1 << 63))

    def hint(self, level: str = "standard") -> Action:
        """What one of our bots would do."""
        ruleset, seat, view = self._ruleset, self.seat, self._view
        if level not in (levels := ruleset.bots[self.side]):
            raise BadInput("level", unknown("level", level, levels))
        bot, luck = levels[level], self._luck.fresh()
        if self._question:
            return sights.answer(bot.answer(view, seat, self._question, luck))
        legal = ruleset.game.actions(view, seat)
        return sights.action(ruleset, bot.choose(view, seat, legal, luck).action)

    def imagine(self, seed: int) -> "Game":
        """A game to try moves in, every seat yours. Its hidden part and its dice are made up."""
        ruleset, trail = self._ruleset, self._trail
        if trail:
            state = saved.decode(trail.state, ruleset.types.state)
        else:
            state = ruleset.game.imagine(self._view, Random(seed))
        setup = Setup({chair.seat: PERSON for chair in ruleset.chairs})
        play = Stepping(ruleset, None, setup, Random(seed).getrandbits(63), state)
        if trail:
            play.act(trail.seat, trail.action, (*trail.steps, Imagined(self.seat, seed)))
        return Game(play)

    def _check(self, action: Action) -> Any:
        inner = getattr(action, "_inner", None)
        if self._question:
            if not isinstance(inner, str) or inner not in self._question.answers:
                raise BadInput("action", f"{action!r} is not an answer to: {self.question}")
        elif not isinstance(inner, self._ruleset.types.action):
            raise BadInput("action", f"{action!r} is not one of the turn's actions")
        elif refusal := self._ruleset.game.refusal(self._view, self.seat, inner):
            raise BadInput("action", f"{refusal.reason} ({refusal.rule})")
        return inner


class Game:
    """Made by `Scenario.start`. Bots play their seats by themselves, between your moves."""

    def __init__(self, stepping: Stepping) -> None:
        self._stepping = stepping
        stepping.play_bots()

    @property
    def turn(self) -> Turn | None:
        """The choice that play waits for; None once the game is over."""
        play = self._stepping
        if not (seat := play.waits_for):
            return None
        # A copy, so that the turn stays true when play moves on.
        return self._turn(saved.decode(saved.encode(play.state), play.ruleset.types.state), seat)

    def _turn(self, state: Any, seat: Seat) -> Turn:
        play, paused = self._stepping, self._stepping.paused
        question, trail = (paused.asked.question, paused.trail) if paused else (None, None)
        return Turn(play.ruleset, play.game.view(state, seat), seat, play.luck(), question, trail)

    @property
    def round(self) -> int:
        return self._stepping.game.round(self._stepping.state)

    @property
    def winner(self) -> str | None:
        """A side; None during play, after a draw, and at the round limit."""
        play = self._stepping
        outcome = None if play.waits_for else play.game.outcome(play.state)
        return outcome.winner if outcome else None

    def play(self, action: Action) -> None:
        """Raises BadInput, and changes nothing, if the rules forbid it."""
        play = self._stepping
        if not (seat := play.waits_for):
            raise BadInput("action", "the game is over")
        turn = self._turn(play.state, seat)
        if play.paused:
            play.answer(turn._check(action))
        else:
            play.act(seat, turn._check(action))
        play.play_bots()

    def copy(self) -> "Game":
        """With the same secrets and the same dice to come."""
        return Game(self._stepping.copy())

    def log(self, seat: str) -> list[str]:
        """What that seat has been told, in words."""
        play = self._stepping
        if seat not in play.setup.seats:
            raise BadInput("seat", unknown("seat", seat, play.setup.seats))
        lines = (play.ruleset.screen.words(each.event) for each in play.log if each.is_for(seat))
        return [str(line.text) for line in lines if line.text]


class OwnBot(Follower):
    """A program's function in a bot's seat. It names its game, so that it can go to a worker."""

    def __init__(self, rulesets: Callable[[], Ruleset], decide: Callable[[Turn], Action]) -> None:
        self._rulesets, self._decide = rulesets, decide
        self._recorder: Recorder | None = None

    def follow(self, table: Table, state: Any, seat: Seat, action: Any) -> Table:
        self._recorder = Recorder(table, state, seat, action)
        return self._recorder

    def choose(self, view: Any, seat: Seat, actions: Sequence[Any], luck: Luck) -> Decision[Any]:
        turn = Turn(self._rulesets(), view, seat, luck)
        return Decision(turn._check(self._decide(turn)))

    def answer(self, view: Any, seat: Seat, question: Question, luck: Luck) -> str:
        assert self._recorder
        turn = Turn(self._rulesets(), view, seat, luck, question, self._recorder.trail)
        return str(turn._check(self._decide(turn)))
