"""Dice and cards in people's hands: which rolls they may make, and how each is called for."""

from collections.abc import Mapping
from typing import Literal, Protocol, TypeVar

from msgspec import Struct

from undercroft.core.engine.dice import Die
from undercroft.core.engine.table import Seat, Stakes
from undercroft.core.screen.message import Text, say_count, written

# dice: a figure's own; cards: drawn in sight; tables: the dungeon's; secret: seen by one seat
RollKind = Literal["dice", "cards", "tables", "secret"]
View_contra = TypeVar("View_contra", contravariant=True)


class DiceWanted(Struct, frozen=True):
    seat: Seat
    key: str
    die: Die
    count: int
    roller: str
    purpose: str
    stakes: Stakes = Stakes()


class Face(Struct, frozen=True):
    value: int  # one of the die's faces; those that are alike are offered once
    label: Text
    art: str = ""


class Call(Struct, frozen=True):
    """What the referee says when it wants real dice."""

    title: Text  # "The Orc attacks: roll 3 combat dice"
    count: int
    faces: tuple[Face, ...]
    text: Text = ""
    rule: str = ""


def numbered(die: Die, art: str = "") -> tuple[Face, ...]:
    """A die's faces as plain numbers. `art` is the prefix of their symbols, if they have any."""
    return tuple(Face(n, str(n), f"{art}{n}" if art else "") for n in dict.fromkeys(die.faces))


class RealDice(Protocol[View_contra]):
    def kinds(self, seat: Seat) -> Mapping[RollKind, Text]:
        """Those that this seat ever rolls, each with its label."""

    def kind(self, die: Die, purpose: str) -> RollKind | None:
        """None for a roll that nobody could make by hand."""

    def call(self, view: View_contra, wanted: DiceWanted) -> Call:
        """From the view of whoever is to roll, who may not hold the roller's seat."""


def call_for(dice: RealDice[View_contra] | None, view: View_contra, wanted: DiceWanted) -> Call:
    """In plain numbers, for a game with no words of its own."""
    if dice:
        return dice.call(view, wanted)
    die = written(wanted.die.name)
    title = say_count("Roll {count} {die}", "Roll {count} {die}s", wanted.count, die=die)
    return Call(title, wanted.count, numbered(wanted.die))


def is_secret(dice: RealDice[View_contra] | None, wanted: DiceWanted) -> bool:
    return dice is not None and dice.kind(wanted.die, wanted.purpose) == "secret"
