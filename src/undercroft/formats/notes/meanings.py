"""What a clause can mean, in any language and before any map is looked at.

A sentence is a row of these. An `Event` or a `Check` governs the deeds that follow it.
"""

from dataclasses import dataclass
from typing import Literal


class Unplayable(Exception):
    """The words are understood, but the map or the vocabulary has nothing sure to fit them."""


class Meaning:
    pass


class Event(Meaning):
    """A moment of play: "when a hero opens this door"."""


class Check(Meaning):
    """A condition: "if a skull is rolled"."""


class Deed(Meaning):
    """What happens: "he loses a Body Point"."""


class Fact(Meaning):
    """How things stand from the start: "this door is false"."""


@dataclass(frozen=True)
class Idle(Meaning):
    """It adds nothing to what the referee does anyway: "see the armory"."""


@dataclass(frozen=True)
class Who:
    # "it" points back: he, they, that hero. "room" is all the heroes who are there.
    kind: Literal["it", "hero", "party", "room"] = "it"
    hero: str = ""  # the id of the only kind of hero that is meant
    but: str = ""  # or of one that is not
    is_first: bool = False
    is_each: bool = False
    monsters_too: bool = False
    is_plural: bool = False


@dataclass(frozen=True)
class Where:
    piece: str = ""  # a kind of furniture
    letter: str = ""  # else it is the note's own place
    is_room: bool = False  # "in this room", and not some spot in it


@dataclass(frozen=True)
class Dice:
    count: int = 1
    kind: Literal["", "red", "combat"] = ""


@dataclass(frozen=True)
class Points:
    count: int = 1
    stat: Literal["body", "mind"] = "body"


@dataclass(frozen=True)
class Ware:
    """One kind of thing that a hero can come by."""

    kind: Literal["gold", "item", "thing"]
    count: int = 1  # of gold, the sum
    item: str = ""  # a printed item's id; for a thing, the one that it is like
    name: str = ""  # a thing's, as the note has it
    sort: str = ""  # a thing's: "key", "potion", "scroll", "keepsake", "gem", "weapon", "armour"...
    dice: Dice | None = None  # of gold: the sum is for each pip, or each skull
    spell: str = ""  # a scroll's; blank if it is drawn at random
