"""Exact chances, and a game's sums for one attack as the odds page and command know them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from msgspec import Struct

from undercroft.core.files.problems import BadInput
from undercroft.core.screen.message import Text, say

Chances = Mapping[int, Fraction]  # of each outcome


def chances_of(die: Any) -> Chances:
    """Of one of icepool's dice."""
    return {int(outcome): Fraction(count, die.denominator()) for outcome, count in die.items()}


def at_least(chances: Chances, amount: int) -> Fraction:
    return sum((chance for outcome, chance in chances.items() if outcome >= amount), Fraction())


def mean(chances: Chances) -> Fraction:
    return sum((outcome * chance for outcome, chance in chances.items()), Fraction())


class Dial(Struct, frozen=True):
    """A number that the odds depend on. With `names`, it is a place among them."""

    name: str
    label: Text
    least: int
    most: int
    usual: int
    names: tuple[Text, ...] = ()


class Spread(Struct, frozen=True):
    chances: Chances  # of each amount of damage
    mean: Fraction
    is_endless: bool = False  # the greatest amount stands for itself or more

    def labelled(self) -> dict[str, Fraction]:
        last = max(self.chances)
        return {
            f"{amount}{'+' * (self.is_endless and amount == last)}": self.chances[amount]
            for amount in sorted(self.chances)
        }

    def kills(self, health: int, attacks: int) -> list[Fraction]:
        """The chance that a figure with so much left has fallen after each attack."""
        standing, fallen = {health: Fraction(1)}, []
        for _ in range(attacks):
            after: dict[int, Fraction] = {}
            for left, so_far in standing.items():
                for amount, chance in self.chances.items():
                    if amount < left:
                        after[left - amount] = after.get(left - amount, 0) + so_far * chance
            standing = after
            fallen.append(1 - sum(standing.values(), Fraction()))
        return fallen


@dataclass(frozen=True)
class Odds:
    dials: tuple[Dial, ...]  # the last is "health": what the target has left
    unit: Text  # of damage, in the plural
    rule: str
    work: Callable[..., Spread]
    proviso: Text = ""  # what the chances take for granted

    def spread(self, given: Mapping[str, int]) -> Spread:
        values = {dial.name: given.get(dial.name, dial.usual) for dial in self.dials}
        for dial in self.dials:
            if not dial.least <= values[dial.name] <= dial.most:
                raise BadInput(
                    dial.label,
                    say("it must be from {least} to {most}", least=dial.least, most=dial.most),
                )
        return self.work(**values)
