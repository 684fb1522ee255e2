"""One run of an action at a real table, which stops where a person is needed."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import msgspec
from msgspec import Struct

from undercroft.core.engine.dice import Die, Roller, next_key, throw
from undercroft.core.engine.events import Entry, Event
from undercroft.core.engine.table import Question, Seat, Stakes, Table
from undercroft.core.match.real_dice import DiceWanted


class Asked(Struct, frozen=True):
    seat: Seat
    question: Question


class Answered(Struct, frozen=True):
    asked: Asked
    answer: str


class Moment(Struct, frozen=True):
    """A log entry, and the encoded state as it was just then."""

    entry: Entry[Event]
    state: bytes


class Read(Struct, frozen=True):
    """Real dice that a run has read, and how far it had come by then."""

    wanted: DiceWanted
    faces: tuple[int, ...]
    state: bytes
    told: int
    asked: int
    rolls: int


class Waiting(Exception):
    def __init__(self, wanted: Asked | DiceWanted) -> None:
        super().__init__(wanted)
        self.wanted = wanted


class Misfit(Exception):
    """The saved answers belong to other questions than the rules now ask."""


class Attempt(Table):
    """Replays the answers so far, and raises `Waiting` at the first one that it lacks."""

    def __init__(
        self,
        *,
        seed: int,
        rolled: Mapping[str, int],
        is_real: Callable[[DiceWanted], bool],
        entered: Mapping[str, list[int]],
        answers: Sequence[Answered],
        unasked: Callable[[Any, Asked, int], str | None],
        rolls_made: int = 0,
    ) -> None:
        self.state: Any = None
        self.rolled = dict(rolled)
        self.answers = list(answers)
        self.moments: list[Moment] = []
        self.rolls = 0
        self.used: list[str] = []  # the keys of the real dice that it has read
        self.read: list[Read] = []  # those of them that no earlier run had come to
        self._rolls_made = rolls_made  # by earlier runs; they stand, whoever has real dice now
        self._seed = seed
        self._is_real = is_real
        self._entered = entered
        self._unasked = unasked
        self._asked = 0
        self._stakes = Stakes()

    @property
    def has_unused_answers(self) -> bool:
        return self._asked < len(self.answers)

    def announce(self, about: str = "", needed: int = 0, under: bool = False) -> None:
        self._stakes = Stakes(about, needed, under)

    def roll(self, roller: Roller, die: Die, count: int, purpose: str) -> list[int]:
        key = next_key(self.rolled, roller, purpose)
        stakes, self._stakes = self._stakes, Stakes()
        faces = self._entered.get(key, [])[:count]
        wanted = DiceWanted(roller.seat, key, die, count, roller.id, purpose, stakes)
        is_new = self.rolls >= self._rolls_made
        if len(faces) != count or any(face not in die.faces for face in faces):
            if is_new and self._is_real(wanted):
                raise Waiting(wanted)
            faces = throw(self._seed, key, die, count)
        elif key in self._entered:
            self.used.append(key)
            if is_new:
                so_far = len(self.moments), self._asked, self.rolls
                self.read.append(
                    Read(wanted, tuple(faces), msgspec.json.encode(self.state), *so_far)
                )
        self.rolls += 1
        return faces

    def tell(self, rule: str, event: Event, only: tuple[Seat, ...] | None = None) -> None:
        self.moments.append(Moment(Entry(event, rule, only), msgspec.json.encode(self.state)))

    def _put(self, seat: Seat, question: Question) -> str:
        asked = Asked(seat, question)
        if not self.has_unused_answers:
            answer = self._unasked(self.state, asked, self._asked)
            if answer is None:
                raise Waiting(asked)
            self.answers.append(Answered(asked, answer))
        answered = self.answers[self._asked]
        if _wordless(answered.asked) != _wordless(asked):
            raise Misfit
        self._asked += 1
        return answered.answer


def _wordless(asked: Asked) -> Asked:
    """It is the same question, however a later release puts it."""
    return Asked(asked.seat, msgspec.structs.replace(asked.question, text=""))
