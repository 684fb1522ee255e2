"""The meanings of notes on treasure, hazards, doors, ways and the whole quest."""

from dataclasses import dataclass
from typing import Literal

from undercroft.formats.notes.meanings import (
    Check,
    Deed,
    Dice,
    Event,
    Fact,
    Idle,
    Points,
    Ware,
    Where,
    Who,
)

ANYONE, HERE, A_DIE = Who(), Where(), Dice()


@dataclass(frozen=True)
class Doorway:
    letter: str = ""  # else it is by the note's own
    is_secret: bool = False
    is_many: bool = False
    is_all: bool = False  # of the room


@dataclass(frozen=True)
class Searches(Event):
    who: Who = ANYONE
    sought: str = "treasure"  # or "doors" or "traps"
    where: Where = HERE
    opens_it: bool = False  # which may as well be a door


@dataclass(frozen=True)
class Springs(Event):
    """The trap in the furniture."""


@dataclass(frozen=True)
class Comes(Event):
    when: Literal["enter", "step", "turn-start", "turn-end"]
    who: Who = ANYONE
    where: Where = HERE
    is_repeated: bool = False


@dataclass(frozen=True)
class Opens(Event):
    door: Doorway
    who: Who = ANYONE
    is_a_try: bool = False


@dataclass(frozen=True)
class Uses(Event):
    """It is for the hero to say whether he does."""

    act: str  # the key of its question in the word list; blank for taking what was found
    who: Who = ANYONE
    letter: str = ""


@dataclass(frozen=True)
class Slain(Event):
    kind: str = ""  # of monster; else any in the room
    name: str = ""
    is_many: bool = False


@dataclass(frozen=True)
class Unhurt(Idle):
    """The roll is against Body Points as if none were lost."""


@dataclass(frozen=True)
class Travels(Event):
    """Through a tunnel or the like."""


@dataclass(frozen=True)
class Notices(Deed):
    """A switch, a way or a trap, which other words must explain."""


@dataclass(frozen=True)
class Vanishes(Deed):
    """What was last found does."""


@dataclass(frozen=True)
class Shows(Check):
    """The roll does. Symbols are numbered as a red die: skulls 1 to 3, white 4 and 5, black 6."""

    faces: frozenset[int]
    are_symbols: bool = False
    count: int = 1  # of skulls, at least


@dataclass(frozen=True)
class Beats(Check):
    """The roll is below his points."""

    stat: str
    or_equals: bool = False


@dataclass(frozen=True)
class Succeeds(Check):
    pass


@dataclass(frozen=True)
class Otherwise(Check):
    pass


@dataclass(frozen=True)
class Carries(Check):
    ware: Ware
    does: bool = True


@dataclass(frozen=True)
class Finds(Deed):
    wares: tuple[Ware, ...]  # none if there is nothing
    where: Where = HERE
    who: Who = ANYONE
    is_stated: bool = False  # "the chest holds", which needs no search to be spoken of
    is_in_each: bool = False


@dataclass(frozen=True)
class Junk(Finds):
    """What is there is of no use, whatever else may be found."""


@dataclass(frozen=True)
class Collapses(Fact):
    """The falling block waits for the last hero to pass."""

    is_said: bool = True  # else this only goes on about it


@dataclass(frozen=True)
class Gets(Deed):
    wares: tuple[Ware, ...]
    who: Who = ANYONE


@dataclass(frozen=True)
class Rolls(Deed):
    dice: Dice = A_DIE
    who: Who = ANYONE


@dataclass(frozen=True)
class Hurts(Deed):
    points: Points | None  # else the dice say
    who: Who = ANYONE
    dice: Dice | None = None
    is_per_skull: bool = False
    is_defended: bool = False


@dataclass(frozen=True)
class Heals(Deed):
    points: Points
    who: Who = ANYONE
    dice: int = 0  # red ones, in place of the points' count


@dataclass(frozen=True)
class Befalls(Deed):
    what: str  # a key of the word list's FATE
    who: Who = ANYONE


@dataclass(frozen=True)
class Pays(Deed):
    gold: int
    who: Who = ANYONE


@dataclass(frozen=True)
class Swings(Deed):
    door: Doorway
    how: Literal["open", "unlock", "reveal", "stay"]


@dataclass(frozen=True)
class Sent(Deed):
    to: str  # a letter, "start", or blank for the other end
    who: Who = ANYONE


@dataclass(frozen=True)
class Reads(Deed):
    """The words that follow, aloud."""


@dataclass(frozen=True)
class Passes(Deed):
    """Something that changes nothing in play: a dart flies, nothing happens."""


@dataclass(frozen=True)
class Mishap(Passes):
    """How the harm comes, in words that we may not know."""


@dataclass(frozen=True)
class Trapped(Fact):
    where: Where = HERE
    tells_how: bool = False


@dataclass(frozen=True)
class Power(Fact):
    """Of what was last found."""

    key: str  # of a quest's thing, or "worth"
    amount: int = 1
    sort: str = ""  # of the ware, if it is named again


@dataclass(frozen=True)
class Proves(Fact):
    """What was last found is really this."""

    ware: Ware


@dataclass(frozen=True)
class Barred(Fact):
    door: Doorway | None  # None: "it"
    how: Literal["false", "locked", "shut", "key", "hidden", "tried"]
    key: Ware | None = None
    letter: str = ""  # of the note where the key is found


@dataclass(frozen=True)
class Linked(Fact):
    letter: str = ""


@dataclass(frozen=True)
class Forbids(Fact):
    what: Literal["spells", "search"]
    where: Where = HERE
    is_everywhere: bool = False


@dataclass(frozen=True)
class Refers(Idle):
    """To a card or a sheet, about what was found. It is idle only if we have that card."""

    items: tuple[str, ...] = ()
    is_to_a_card: bool = False
