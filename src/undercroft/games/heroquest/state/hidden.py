"""What only the Dark Master knows."""

from collections.abc import Callable
from typing import Literal, TypeVar

from msgspec import Struct

from undercroft.games.heroquest.board import OnBoard
from undercroft.games.heroquest.entries import ItemRef
from undercroft.games.heroquest.scenario.schema import NoteWhen, Thing, Trigger
from undercroft.games.heroquest.state.dungeon import Door, Passage, Piece, Pile, Trap
from undercroft.games.heroquest.state.figures import Hero, Monster
from undercroft.games.heroquest.state.terrain import Patch
from undercroft.games.heroquest.vocabulary.ability import AnyEffect
from undercroft.games.heroquest.vocabulary.conditions import Condition
from undercroft.space.grid import Edges, Mask

T = TypeVar("T")


class Harm(Struct, frozen=True, omit_defaults=True):
    """What a trap does, which finding it does not tell."""

    damage: int = 1
    dice: int = 0
    text: str = ""


class Secrets(Struct, omit_defaults=True):
    """What seeing a monster does not tell."""

    spells: list[str] = []
    escape: OnBoard | None = None
    gold: int = 0
    items: list[ItemRef] = []
    harmed_by: tuple[str, ...] = ()
    origin: OnBoard | None = None  # where the quest put it
    becomes: str = ""
    dormant_until: tuple[Condition, ...] = ()
    unharmed_until: tuple[Condition, ...] = ()
    immune_to: tuple[str, ...] = ()


class Lurker(Struct):
    monster: Monster
    secrets: Secrets


class Treasure(Struct, omit_defaults=True):
    pile: Pile
    placed: bool  # else it goes straight to the searcher (HQ-LOOT-8)
    text: str = ""


class Note(Struct, frozen=True, omit_defaults=True):
    when: Literal["start"] | NoteWhen
    squares: Mask
    text: str
    letter: str = ""
    manual: bool = False
    secret: bool = False
    answered: bool = False
    number: int = 0  # if it is manual, its place in its board's list, from 1


class Deed(Struct, frozen=True, omit_defaults=True):
    """Something that the host has done for a note."""

    effect: AnyEffect
    hero: str = ""  # to whom
    heroes: int = 0  # how many were then in the dungeon


class Noted(Struct, omit_defaults=True):
    """A manual note that play has reached (HQ-HOST-2)."""

    note: Note
    board: int = 1
    hero: str = ""  # who has set it off, if that is plain
    status: Literal["open", "done", "kept"] = "open"
    taken: list[int] = []  # its buttons that have been pressed
    deeds: list[Deed] = []
    things: list[Thing] = []  # made up for those


class Lock(Struct, omit_defaults=True):
    """What looking at a door does not tell."""

    sides: Mask
    locked: bool = False
    key: str = ""
    false: bool = False
    unfindable: bool = False
    to: tuple[OnBoard, ...] = ()  # where it sends a hero, by the roll


class Armed(Struct, omit_defaults=True):
    """A trigger that may yet fire."""

    number: int  # its place in the file, from 1
    trigger: Trigger
    board: int = 1  # whose list it is in
    travels: bool = False  # it runs on every board
    squares: Mask = 0
    due: list[str] = []  # the heroes for whom it is about to run; "" is whoever is playing
    marked: list[str] = []  # who is inside, has stepped or has gone; or that it has been seen
    shown: bool = False  # it has done something that the heroes saw


class Hidden(Struct, kw_only=True, omit_defaults=True):
    """Revealing moves a thing from here to `Known`."""

    rock: Mask = 0
    blocks: Mask = 0
    exit: Mask = 0
    furniture: Mask = 0
    ways: Edges  # with every door open, secret ones too
    teleports: list[tuple[Mask, Mask]] = []  # that are always there to take: from, and to
    places: list[Mask] = []  # for each goal
    doors: list[Door] = []
    pieces: list[Piece] = []
    traps: list[Trap] = []
    patches: list[Patch] = []  # all of them, seen or not
    harms: dict[OnBoard, Harm] = {}
    lurkers: list[Lurker] = []
    secrets: dict[str, Secrets] = {}  # of the monsters on the board, by id
    prisoners: list[Hero] = []
    speeches: dict[str, str] = {}  # by captive's name
    treasure: list[Treasure] = []
    notes: list[Note] = []
    locks: list[Lock] = []
    triggers: list[Armed] = []
    passages: list[Passage] = []
    # The rest is the quest's, and stays as boards come and go.
    away: dict[int, "Hidden"] = {}  # the boards that are off the table
    flags: dict[str, int] = {}
    noted: list[Noted] = []
    is_watchful: bool = False  # some trigger waits for a figure's moment
    wandering: Lurker
    reward: int = 0
    reward_each: bool = False
    ending: str = ""

    def lock(self, door: Door) -> Lock | None:
        return next((lock for lock in self.locks if lock.sides == door.sides), None)


def take(things: list[T], wanted: Callable[[T], object]) -> list[T]:
    """Remove the wanted things from a list, and return them: the first half of revealing."""
    taken = [thing for thing in things if wanted(thing)]
    if taken:
        things[:] = [thing for thing in things if not wanted(thing)]
    return taken
