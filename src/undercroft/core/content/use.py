"""What a game gives the verbs: a `Use` to carry them out in, and an `Estimate` for its bots."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from undercroft.core.content.conditions import Condition
from undercroft.core.engine.table import Table
from undercroft.core.files.problems import BadInput

if TYPE_CHECKING:
    from undercroft.core.content.ability import Ability
    from undercroft.core.content.effects import Effect
    from undercroft.core.content.statuses import Lasting

MAX_NESTING = 40  # of abilities that set each other off

Figure = TypeVar("Figure")


class Use(ABC, Generic[Figure]):
    """One use of one ability. A game adds its state, the user and the targets."""

    table: Table
    ability: "Ability"

    @property
    def is_over(self) -> bool:
        """The remaining effects are then left out."""
        return False

    @property
    def flags(self) -> dict[str, int]:
        """This, `round` and `choose` are only for a game that has the verbs that use them."""
        raise NotImplementedError

    @property
    def round(self) -> int:
        raise NotImplementedError

    @abstractmethod
    def figures(self, on: str) -> Sequence[Figure]:
        """Those whom an effect's `on` names."""

    @abstractmethod
    def measure(self, condition: Any) -> int:
        """The number of one of the game's own subjects."""

    @abstractmethod
    def roll(self, sides: int) -> int: ...

    def choose(self, question: str, labels: Sequence[str]) -> int:
        """Ask the user's player in the author's words, and give the place of his answer."""
        raise NotImplementedError

    @abstractmethod
    def give(self, figure: Figure, lasting: "Lasting") -> None:
        """Put it on the figure, and tell of it."""

    def holds(self, conditions: Iterable[Condition]) -> bool:
        """All of them. No die is rolled for those after the first that fails."""
        return all(each.passes(self._number(each)) for each in conditions)

    def _number(self, condition: Condition) -> int:
        if condition.flag:
            return self.flags.get(condition.flag, 0)
        return self.roll(condition.roll) if condition.roll else self.measure(condition)

    def run(self, effects: Iterable["Effect"]) -> None:
        for effect in effects:
            if self.is_over:
                return
            effect.apply(self)

    def carry_out(self) -> None:
        """The ability's effects. Its conditions, cost and uses have been seen to."""
        table = self.table
        if table.nesting >= MAX_NESTING:
            cause = "this is a loop: abilities set each other off without end"
            raise BadInput(self.ability.name or self.ability.id, cause)
        table.nesting += 1
        try:
            self.run(self.ability.effects)
        finally:
            table.nesting -= 1


class Estimate(ABC, Generic[Figure]):
    """One use as a bot imagines it. Worth is in the game's own unit, and to the user's side."""

    @abstractmethod
    def figures(self, on: str) -> Sequence[Figure]: ...

    @abstractmethod
    def likelihood(self, condition: Any) -> float:
        """That a flag or one of the game's own subjects passes."""

    @abstractmethod
    def worth(self, figure: Figure, lasting: "Lasting") -> float:
        """From the stats and traits that it changes, never from its id."""

    def chance(self, conditions: Iterable[Condition]) -> float:
        chance = 1.0
        for each in conditions:
            chance *= each.roll_chance if each.roll else self.likelihood(each)
        return chance

    def total(self, effects: Iterable["Effect"]) -> float:
        return sum(effect.value(self) for effect in effects)
