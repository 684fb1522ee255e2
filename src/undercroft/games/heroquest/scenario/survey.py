"""A quest's map as masks: what is solid, and where the heroes can get to."""

from collections.abc import Iterable

from undercroft.games.heroquest import state
from undercroft.games.heroquest.board import (
    AREAS,
    AREAS_AT,
    EVERYWHERE,
    GRID,
    WALLS,
    is_wall,
)
from undercroft.games.heroquest.catalogue import PIECES
from undercroft.games.heroquest.scenario import layout
from undercroft.games.heroquest.scenario.schema import XY, Piece, Quest
from undercroft.space.grid import Mask, squares_in


def mask(*squares: XY) -> Mask:
    """Those off the board are left out."""
    return sum({1 << GRID.square(*square) for square in squares if GRID.holds(*square)})


def listed(squares: Mask) -> tuple[XY, ...]:
    return tuple(map(GRID.xy, squares_in(squares)))


def set_out(piece: Piece) -> state.Piece:
    return state.Piece(piece.kind, GRID.square(*piece.at), piece.facing)


def size(piece: Piece) -> tuple[int, int]:
    return set_out(piece).size


def footprint(piece: Piece) -> Mask:
    return GRID.box(*piece.at, *size(piece))


def is_whole(piece: Piece) -> bool:
    """On the board, with no wall through it."""
    width, depth = size(piece)
    squares = footprint(piece)
    return WALLS.flood(squares & -squares, squares).bit_count() == width * depth


def has_wall(a: XY, b: XY) -> bool:
    return GRID.holds(*a) and GRID.holds(*b) and is_wall(GRID.square(*a), GRID.square(*b))


def area(square: XY) -> Mask:
    """Its room, or every corridor that it lies in."""
    return union(AREAS[name] for name in AREAS_AT[GRID.square(*square)])


def union(masks: Iterable[Mask]) -> Mask:
    total = 0
    for each in masks:
        total |= each
    return total


class Survey:
    """Of a quest whose kinds are known and whose squares are on the board."""

    def __init__(self, quest: Quest) -> None:
        self.quest = quest
        self.rock: Mask = layout.rock(quest.map)
        self.blocks = mask(*quest.blocks)
        self.furnishings = [piece for piece in quest.pieces if PIECES[piece.kind].blocks]
        self._footprints = [(footprint(piece), piece) for piece in self.furnishings]
        self.furniture = union(squares for squares, _ in self._footprints)
        self.floor = EVERYWHERE & ~self.rock & ~self.blocks & ~self.furniture
        secret = [door for door in quest.doors if door.secret or door.hidden]
        hatches = mask(*(side for door in secret for side in (door.a, door.b)))
        # Furniture that hides a secret door gives way when the door is found.
        self.sliding = union(squares for squares, _ in self._footprints if squares & hatches)
        self.traps = mask(*(trap.at for trap in quest.traps))
        self.monsters = mask(*(monster.at for monster in quest.monsters))
        captives = mask(*(captive.at for captive in quest.captives))
        self.free = self.floor & ~self.traps & ~self.monsters & ~captives
        self.edges = WALLS
        for door in quest.doors:
            if has_wall(door.a, door.b) and not door.false:
                self.edges = self.edges.opened(GRID.square(*door.a), GRID.square(*door.b))

    def reach(self, start: Mask) -> Mask:
        """On foot, with every door open and every monster slain."""
        return self.edges.flood(start & self.floor, self.floor | self.sliding)

    def near(self, start: Mask) -> Mask:
        """On foot, with no door opened."""
        return WALLS.flood(start & self.floor, self.floor)

    def obstacle(self, squares: Mask) -> str:
        """What keeps a figure off one of these squares, if anything."""
        for solid, words in (
            (self.rock, "in solid rock"),
            (self.blocks, "on a blocked square"),
            (self.furniture, "on furniture"),
        ):
            if squares & solid:
                return words
        return ""

    def furnishing(self, square: XY) -> Piece | None:
        wanted = mask(square)
        return next((piece for squares, piece in self._footprints if squares & wanted), None)

    def approach(self, square: XY) -> Mask:
        """Where a hero stands to take what lies here (HQ-LOOT-6, HQ-LOOT-7)."""
        piece = self.furnishing(square)
        if piece is None:
            return (mask(square) | self.edges.beside(mask(square))) & self.floor
        return set_out(piece).approach & self.floor

    def searched_from(self, square: XY) -> Mask:
        """Where a search of this square's area can be made (HQ-FIND-3)."""
        through = area(square) & ~self.rock & ~self.blocks
        return WALLS.flood(mask(square), through) & self.floor
