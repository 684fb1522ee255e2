"""An `if`: one subject, which comes to a number, and the numbers that pass."""

from typing import Annotated, Any

from msgspec import Meta, field

from undercroft.core.content.entry import Data, Name, about
from undercroft.core.screen.message import Text, listed, say, written

Number = Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]
Sides = Annotated[int, Meta(ge=2, le=1000)]
_TESTS = ("is_", "above", "below", "not_")


class Condition(Data, frozen=True, kw_only=True):
    """It holds if its number is above 0, unless `is`, `above` or `below` is given.

    A game adds its subjects as fields, and gives their numbers in `Use.measure`.
    """

    flag: Annotated[Name, about("A flag is set")] = ""
    roll: Annotated[Sides | None, about("A roll of a die", "Of so many sides.")] = None
    is_: Annotated[Number | None, about("Is exactly")] = field(default=None, name="is")
    above: Annotated[Number | None, about("Is above")] = None
    below: Annotated[Number | None, about("Is below")] = None
    not_: Annotated[bool, about("The opposite holds")] = field(default=False, name="not")

    @property
    def subjects(self) -> list[str]:
        """A sound one has just one."""
        return [key for key in self.__struct_fields__ if key not in _TESTS and getattr(self, key)]

    @property
    def is_bounded(self) -> bool:
        return (self.is_, self.above, self.below) != (None, None, None)

    def passes(self, value: int) -> bool:
        exact, above, below = self.is_, self.above, self.below
        if exact is None and above is None and below is None:
            return (value > 0) != self.not_
        fits = (
            exact in (None, value)
            and (above is None or value > above)
            and (below is None or value < below)
        )
        return fits != self.not_

    @property
    def roll_chance(self) -> float:
        assert self.roll
        return sum(map(self.passes, range(1, self.roll + 1))) / self.roll

    def check(self) -> str:
        """What is wrong with it, if anything."""
        if len(self.subjects) != 1:
            keys = (key for key in self.__struct_fields__ if key not in _TESTS)
            return f"a condition is about just one of: {', '.join(keys)}"
        return "no face of that die passes" if self.roll and not self.roll_chance else ""

    def subject(self, catalogue: Any) -> Text:
        """What is counted. A game names its own subjects here, or describes them whole."""
        if self.roll:
            return say("a roll of a D{sides}", sides=self.roll)
        return written(self.flag)

    def describe(self, catalogue: Any) -> Text:
        """A clause: "a roll of a D6 is above 4"."""
        bounds = listed(
            message.given(number=number)
            for message, number in (
                (say("exactly {number}"), self.is_),
                (say("above {number}"), self.above),
                (say("below {number}"), self.below),
            )
            if number is not None
        )
        clause = say("{subject} is not {bounds}") if self.not_ else say("{subject} is {bounds}")
        return clause.given(subject=self.subject(catalogue), bounds=bounds or say("above 0"))
