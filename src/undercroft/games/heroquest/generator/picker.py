"""Choices by lot. Python's own `random` does not promise the same ones in every version."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from undercroft.core.engine.dice import Luck

T = TypeVar("T")


class NoChoice(Exception):
    """There is nothing to pick from, as on a board that is too small."""


class Picker:
    def __init__(self, *key: int | str) -> None:
        self._luck = Luck("quest", *key)

    def between(self, least: int, most: int) -> int:
        return least + self._luck.below(most - least + 1)

    def chance(self, percent: int) -> bool:
        return self._luck.below(100) < percent

    def pick(self, choices: Iterable[T]) -> T:
        if not (listed := list(choices)):
            raise NoChoice
        return listed[self._luck.below(len(listed))]

    def shuffled(self, choices: Iterable[T]) -> list[T]:
        return sorted(choices, key=lambda _: self._luck.below(1 << 32))

    def best(self, choices: Iterable[T], score: Callable[[T], int], slack: int = 0) -> T:
        """Any that scores within `slack` of the highest."""
        scored = [(score(choice), choice) for choice in choices]
        top = max((points for points, _ in scored), default=0)
        return self.pick(choice for points, choice in scored if points >= top - slack)
