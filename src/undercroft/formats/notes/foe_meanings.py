"""What a note can say of a figure. A `Figure` is the subject of the facts that follow it."""

from dataclasses import dataclass
from typing import Literal

from undercroft.formats.notes.meanings import Event, Fact, Meaning, Ware

SORCERER = "sorcerer"  # as a kind: any of the robed villains, for which there is no printed card


@dataclass(frozen=True)
class Position(Meaning):
    """With nothing set, it is the note's own place."""

    letter: str = ""
    is_room: bool = False
    is_everywhere: bool = False  # "in this quest"


@dataclass(frozen=True)
class Figure(Meaning):
    """With no words, it is a pronoun."""

    name: str = ""
    kind: str = ""
    words: frozenset[str] = frozenset()  # all that it is called, in the singular
    count: int = 0  # if the note gives one
    is_many: bool = False
    is_proper: bool = False  # its name takes no article
    is_new: bool = False  # "an orc", and not "the orc"
    is_creature: bool = False  # some word says so, and not only a name
    is_friend: bool = False
    is_statue: bool = False
    spot: Position | None = None


@dataclass(frozen=True)
class Another(Meaning):
    """A subject that is no monster, such as a hero or a chest."""

    is_a_thing: bool = False


@dataclass(frozen=True)
class Cue(Meaning):
    """The moment for which a figure waits. Blank if it is not understood."""

    kind: Literal["", "open", "enter", "search", "trap", "attacked", "near", "death", "acts"] = ""
    letter: str = ""
    is_onward: bool = False  # the door that leads on, and not the one that leads in


@dataclass(frozen=True)
class Fate(Event):
    when: Literal["death", "attacked"]
    kind: str
    words: frozenset[str]
    is_many: bool


@dataclass(frozen=True)
class Is(Fact):
    figure: Figure


@dataclass(frozen=True)
class Looks(Fact):
    """The miniature that stands for it."""

    figure: Figure


@dataclass(frozen=True)
class Like(Fact):
    """It has the numbers of another."""

    figure: Figure


@dataclass(frozen=True)
class Stands(Fact):
    spot: Position = Position()
    is_lair: bool = False  # the room is its own, and it may not be in


@dataclass(frozen=True)
class Announces(Fact):
    """Its numbers follow."""


@dataclass(frozen=True)
class Number(Fact):
    stat: str
    value: int
    is_added: bool = False


@dataclass(frozen=True)
class Means(Meaning):
    """Weapons or spells by their ids. With none, it is one that we lack."""

    ids: tuple[str, ...] = ()


@dataclass(frozen=True)
class Casts(Fact):
    spells: tuple[Means, ...] = ()
    times: int = 0  # for those that were named before


@dataclass(frozen=True)
class Bane(Fact):
    means: tuple[Means, ...]


@dataclass(frozen=True)
class Immune(Fact):
    means: tuple[Means, ...]
    but: tuple[Means, ...] = ()


@dataclass(frozen=True)
class Power(Fact):
    """A trait of the rules, or one of `powers.py`."""

    name: str
    amount: int = 1
    figure: Figure | None = None  # that it summons


@dataclass(frozen=True)
class Waits(Fact):
    """With no cue, the note does not say for what."""

    to: Literal["wake", "be-harmed", "appear"]
    cue: Cue | None = None


@dataclass(frozen=True)
class Carries(Fact):
    wares: tuple[Ware, ...]


@dataclass(frozen=True)
class Befriends(Fact):
    pass


@dataclass(frozen=True)
class Starts(Fact):
    spot: Position | None = None  # else it is on the way in that is drawn
    hero: str = ""
    is_apart: bool = False


@dataclass(frozen=True)
class Exits(Fact):
    pass


@dataclass(frozen=True)
class Gear(Fact):
    is_here: bool  # else it has been taken
