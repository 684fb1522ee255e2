"""All that a rule may use beside the state: dice, questions and the log."""

from abc import ABC, abstractmethod

from msgspec import Struct

from undercroft.core.engine.dice import Die, Roller
from undercroft.core.engine.events import Event
from undercroft.core.screen.message import Text

Seat = str


class Question(Struct, frozen=True, omit_defaults=True):
    """A choice in mid-action. Where one answer declines, it comes last."""

    kind: str
    rule: str
    answers: tuple[str, ...]
    about: tuple[str, ...] = ()  # ids of the figures concerned
    amount: int = 0
    text: Text = ""  # where the scenario asks in its own words
    favour_to: Seat | None = None  # a person's own seats grant each other the first answer


class Stakes(Struct, frozen=True):
    """What hangs on a roll, for whoever must make it by hand. It holds no secret."""

    about: str = ""  # the id of the other figure, or of the spell or trap
    needed: int = 0  # the score to reach, or the hits to stop
    under: bool = False  # `needed` is the most, not the least


class Table(ABC):
    is_heard = True  # if not, a rule may leave out an event that takes work to put together

    nesting = 0  # of abilities that are being carried out, one within another

    def announce(self, about: str = "", needed: int = 0, under: bool = False) -> None:  # noqa: B027
        """The `Stakes` of the next roll. Only a table with real dice has a use for them."""

    @abstractmethod
    def roll(self, roller: Roller, die: Die, count: int, purpose: str) -> list[int]: ...

    @abstractmethod
    def tell(self, rule: str, event: Event, only: tuple[Seat, ...] | None = None) -> None:
        """Log an event. The state must already show it: screens draw this very moment."""

    def ask(self, seat: Seat, question: Question) -> str:
        """One of the question's answers. A question with a single answer is not put."""
        if len(question.answers) == 1:
            return question.answers[0]
        return self._put(seat, question)

    @abstractmethod
    def _put(self, seat: Seat, question: Question) -> str: ...
