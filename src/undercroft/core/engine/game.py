"""The contract between a game's rules and everything that plays them."""

from collections.abc import Sequence
from random import Random
from typing import Generic, NamedTuple, Protocol, TypeVar

from msgspec import Struct

from undercroft.core.engine.dice import Luck
from undercroft.core.engine.table import Question, Seat, Table
from undercroft.core.screen.message import Text, say, written

PERSON = "person"  # in Setup.seats, where any other value is a bot's level
_LEVELS = {
    "random": say("random"),
    "easy": say("easy"),
    "standard": say("standard"),
    "hard": say("hard"),
}

Scenario_contra = TypeVar("Scenario_contra", contravariant=True)
State = TypeVar("State")
View = TypeVar("View")
View_contra = TypeVar("View_contra", contravariant=True)
Action = TypeVar("Action")


class Setup(Struct, frozen=True):
    """What was settled before play."""

    seats: dict[Seat, str]  # who plays each seat that takes part
    options: tuple[str, ...] = ()
    answers: dict[str, str] = {}  # to the game's own set-up form; a missing one is the default
    party: str = ""  # what the game's campaign carried over from the last match
    forces: dict[Seat, str] = {}  # the players' own warbands or the like, in the game's format
    flags: dict[str, int] = {}  # that the party's campaign remembers


class Refusal(Struct, frozen=True):
    rule: str
    reason: Text


class Refused(Exception):
    """An input was not applied, and nothing has changed."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal.reason)  # it prints in English
        self.refusal = refusal


class Outcome(Struct, frozen=True):
    winner: str | None  # a side; None for a draw
    reason: str  # one of the game's own short keys


class Game(Protocol[Scenario_contra, State, View, Action]):
    def start(self, scenario: Scenario_contra, setup: Setup, table: Table) -> State:
        """The opening state. It may roll and tell, but not ask."""

    def to_act(self, state: State) -> Sequence[Seat]:
        """Whom play waits for. Other seats may have actions too."""

    def apply(self, state: State, seat: Seat, action: Action, table: Table) -> None:
        """Carry out an action that `refusal` accepts."""

    def outcome(self, state: State) -> Outcome | None: ...

    def round(self, state: State) -> int: ...

    def view(self, state: State, seat: Seat) -> View:
        """What that seat knows. It shares the state's objects, so it is only to be read."""

    def actions(self, view: View, seat: Seat) -> Sequence[Action]:
        """Legal actions. Giving up, other routes and other amounts are legal but not listed."""

    def refusal(self, view: View, seat: Seat, action: Action) -> Refusal | None: ...

    def imagine(self, view: View, rng: Random) -> State:
        """A new state that agrees with the view, with the hidden part invented."""


class Decision(NamedTuple, Generic[Action]):
    action: Action
    why: Text = ""  # one line, which every seat may read


def level_name(level: str) -> Text:
    return _LEVELS.get(level) or written(level)


class Bot(Protocol[View_contra, Action]):
    """Its choices depend on its arguments alone, so it can take over a seat at any moment."""

    def choose(
        self, view: View_contra, seat: Seat, actions: Sequence[Action], luck: Luck
    ) -> Decision[Action]: ...

    def answer(self, view: View_contra, seat: Seat, question: Question, luck: Luck) -> str: ...


class RandomBot(Generic[Action]):
    """Any legal action, and any answer, with equal chance."""

    def choose(
        self, view: object, seat: Seat, actions: Sequence[Action], luck: Luck
    ) -> Decision[Action]:
        return Decision(actions[luck.below(len(actions))], say("Chosen at random."))

    def answer(self, view: object, seat: Seat, question: Question, luck: Luck) -> str:
        return question.answers[luck.below(len(question.answers))]
