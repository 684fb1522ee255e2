"""A designed room or level, as its author draws it on a sheet of its own (AHQ-X-1)."""

from typing import Annotated, Literal

from msgspec import Meta

from undercroft.core.content.entry import Data, Entry, Name, Prose, names
from undercroft.games.advanced.dungeon.tiles import BACK, Facing
from undercroft.games.advanced.lists import Holdings
from undercroft.games.advanced.vocabulary.story import XY
from undercroft.games.advanced.vocabulary.trigger import Trigger

LONGEST = 20  # side of a section, so that one window holds it
OFFSETS: dict[Facing, XY] = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
FLIGHTS = ("stairs-down", "stairs-out", "way-out")
PARTS = ("sections", "doors", "features", "monsters", "traps", "triggers")
_Side = Annotated[int, Meta(ge=2, le=LONGEST)]


def beyond(at: XY, wall: Facing) -> XY:
    return at[0] + OFFSETS[wall][0], at[1] + OFFSETS[wall][1]


class Section(Data, frozen=True, kw_only=True):
    kind: Literal["room", "passage"] = "room"
    at: Annotated[XY, Meta(title="Top left square")]
    across: Annotated[_Side, Meta(title="Squares across")] = 5
    down: Annotated[_Side, Meta(title="Squares down")] = 5
    name: Name = ""
    text: Annotated[Prose, Meta(description="Read aloud when it is first seen.")] = ""

    def holds(self, at: XY) -> bool:
        return 0 <= at[0] - self.at[0] < self.across and 0 <= at[1] - self.at[1] < self.down

    @property
    def last(self) -> XY:
        return self.at[0] + self.across - 1, self.at[1] + self.down - 1

    @property
    def squares(self) -> list[XY]:
        left, top = self.at
        return [(left + x, top + y) for y in range(self.down) for x in range(self.across)]


class Door(Data, frozen=True, kw_only=True):
    kind: Literal["door", "entrance", "secret", "sealed", "opening"] = "door"
    at: XY  # inside a section; of an opening's two squares, the top or left one
    wall: Facing

    @property
    def is_hidden(self) -> bool:
        return self.kind in ("secret", "sealed")

    @property
    def near(self) -> list[XY]:
        along: Facing = "east" if self.wall in ("north", "south") else "south"
        return [self.at, beyond(self.at, along)] if self.kind == "opening" else [self.at]

    @property
    def far(self) -> list[XY]:
        return [beyond(at, self.wall) for at in self.near]

    def seen_from(self, section: Section) -> tuple[list[XY], Facing] | None:
        """Its squares in that section, and the wall that it is in there."""
        if section.holds(self.at):
            return self.near, self.wall
        return (self.far, BACK[self.wall]) if section.holds(self.far[0]) else None


class Piece(Data, frozen=True, kw_only=True):
    kind: Literal["hazard", "chest", "pit", "stairs-down", "stairs-out", "way-out"] = "hazard"
    at: XY  # of stairs, the top left square of four
    hazard: Annotated[str, names("hazards")] = ""
    holds: Annotated[Holdings, Meta(description="Such as: 50 gold, rope. Or: nothing")] = ""
    trap: Annotated[str, names("traps")] = ""  # a chest's
    prize: Annotated[bool, Meta(title="It holds the quest treasure")] = False

    @property
    def squares(self) -> list[XY]:
        x, y = self.at
        return (
            [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)] if self.kind in FLIGHTS else [(x, y)]
        )


class Guard(Data, frozen=True, kw_only=True):
    kind: Annotated[str, names("monsters")]
    at: XY


class FloorTrap(Data, frozen=True, kw_only=True):
    kind: Annotated[str, names("traps")]
    at: XY


class Design(Entry, frozen=True, kw_only=True):
    """Its `text` is read aloud when it is first seen."""

    uninherited = ("always",)

    comes: Literal["room", "quest-room", "level"] = "room"
    level: Annotated[int, Meta(ge=1, le=9)] = 1
    after: Annotated[int, Meta(ge=0, le=20, title="After so many rolled rooms")] = 2
    always: Annotated[bool, Meta(title="In every dungeon that has this pack")] = False
    sections: Annotated[tuple[Section, ...], Meta(max_length=60)] = ()
    doors: Annotated[tuple[Door, ...], Meta(max_length=120)] = ()
    features: Annotated[tuple[Piece, ...], Meta(max_length=200)] = ()
    monsters: Annotated[tuple[Guard, ...], Meta(max_length=200)] = ()
    traps: Annotated[tuple[FloorTrap, ...], Meta(max_length=100)] = ()
    triggers: Annotated[tuple[Trigger, ...], Meta(max_length=100)] = ()

    def section_at(self, at: XY) -> int | None:
        return next((n for n, each in enumerate(self.sections) if each.holds(at)), None)

    @property
    def entrance(self) -> Door | None:
        return next((door for door in self.doors if door.kind == "entrance"), None)

    @property
    def arrival(self) -> Piece | None:
        """Where the party comes to a designed level."""
        return next((each for each in self.features if each.kind == "stairs-out"), None)

    @property
    def start(self) -> XY | None:
        way_in = self.arrival if self.comes == "level" else self.entrance
        return way_in.at if way_in else None

    def name_of(self, number: int) -> str:
        """The first section of a room goes by the design's name, unless it has its own."""
        section = self.sections[number]
        is_first = self.comes != "level" and self.start and section.holds(self.start)
        return section.name or (self.name if is_first else "")

    def crossing(self, at: XY) -> list[XY]:
        """The squares of a chasm here: across its room, the short way."""
        number = self.section_at(at)
        if number is None:
            return [at]
        section = self.sections[number]
        axis = int(section.across <= section.down)
        return [square for square in section.squares if square[axis] == at[axis]]
