"""What stands and lies on a board, seen or not."""

from typing import Literal

from msgspec import Struct

from undercroft.core.engine.lazy import once
from undercroft.core.screen.message import Text
from undercroft.games.heroquest.board import BIT, FACINGS, Facing, OnBoard
from undercroft.games.heroquest.catalogue import catalogue_at
from undercroft.games.heroquest.entries import ItemRef
from undercroft.games.heroquest.floor_entries import PieceKind, TrapKind
from undercroft.space.grid import Mask


class Door(Struct, omit_defaults=True, dict=True):
    a: OnBoard  # the lower of the two
    b: OnBoard
    secret: bool = False
    is_open: bool = False
    tried_in: int = 0  # the last round in which it would not open
    stuck: Literal["locked", "shut"] | None = None  # why, as the heroes were told
    failures: int = 0  # since the quest last sprang a surprise
    tried_with: list[str] = []  # the ids of the heroes who failed, and of all that they carried
    leads_away: bool = False  # a hero who tried it was sent elsewhere
    kind: str = ""  # if it is no plain one

    @once
    def sides(self) -> Mask:
        return BIT[self.a] | BIT[self.b]


class Piece(Struct, frozen=True, omit_defaults=True, dict=True):
    kind: str
    at: OnBoard
    facing: Facing | None = None
    catalogue_key: str = ""
    lost: int = 0  # Body Points
    used: tuple[str, ...] = ()  # its abilities: an entry for each use

    @once
    def entry(self) -> PieceKind:
        return catalogue_at(self.catalogue_key).furniture[self.kind]

    @property
    def size(self) -> tuple[int, int]:
        return self.entry.size(self.facing)

    @once
    def footprint(self) -> Mask:
        grid = catalogue_at(self.catalogue_key).board.grid
        return grid.box(*grid.xy(self.at), *self.size)

    @once
    def approach(self) -> Mask:
        """Where to stand for it: a chest's front, or any side (HQ-LOOT-8, HQ-DISARM-3)."""
        board = catalogue_at(self.catalogue_key).board
        beside = board.walls.beside(self.footprint) & ~self.footprint
        if self.entry.role != "chest" or not self.facing:
            return beside
        front = board.step(self.at, FACINGS[self.facing])
        return 0 if front is None else beside & 1 << front


class Trap(Struct, omit_defaults=True, dict=True):
    """One square of one."""

    kind: str
    at: OnBoard
    sprung: bool = False  # only a pit outlasts being sprung
    found_in: int = 0  # the round of the search
    catalogue_key: str = ""
    others: Mask = 0  # its other squares

    @once
    def entry(self) -> TrapKind:
        return catalogue_at(self.catalogue_key).traps[self.kind]

    @once
    def is_in_furniture(self) -> bool:
        return self.entry.is_in_furniture

    @property
    def squares(self) -> Mask:
        return self.others | BIT[self.at]


class Pile(Struct, kw_only=True, omit_defaults=True):
    """Found treasure, or a dead hero's goods, waiting to be picked up."""

    id: int = 0
    at: OnBoard
    gold: int = 0
    items: list[ItemRef] = []
    goods_of: str = ""  # a hero's name: then it is reached from anywhere in the area


class Passage(Struct, omit_defaults=True):
    """One end of a way between boards."""

    at: OnBoard
    board: int  # where it leads
    name: Text  # of that board
    to: OnBoard | None = None  # the heroes learn it by crossing
