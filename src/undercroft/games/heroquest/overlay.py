"""A board with a quest's own rooms and walls laid over it (HQ-X-24)."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from string import ascii_letters, digits
from typing import Annotated

from msgspec import Meta

from undercroft.core.content.entry import Data, Name
from undercroft.core.engine.lazy import once
from undercroft.games.heroquest.board import CORRIDOR, ROCK, XY, Board, Size, Wall
from undercroft.space.grid import Grid, Mask, squares_in


class Room(Data, frozen=True, kw_only=True):
    """It covers whatever lay there, walls and all."""

    name: Name = ""
    at: Annotated[XY, Meta(description="Its top left square.")]
    size: Annotated[
        Size | None, Meta(description="With none, it only names the room at that square.")
    ] = None
    corridor: Annotated[bool, Meta(description="It is corridor, and no room.")] = False
    joined: Annotated[bool, Meta(description="It is part of the room that it most overlaps.")] = (
        False
    )


class Overlaid(Board, frozen=True, kw_only=True, dict=True, cache_hash=True):
    """All the boards of one quest have one grid, filled out with rock, so squares number alike."""

    under: Board
    laid: Mask = 0  # the squares that are not as printed
    called: tuple[tuple[Mask, str], ...] = ()  # of several names for a room, the last counts

    @property
    def printed(self) -> Board:
        return self.under

    @once
    def corridor_areas(self) -> dict[str, Mask]:
        dots, found = self.marked(CORRIDOR), {}
        for each in self.under.corridors:
            if kept := self.grid.box(*each.at, *each.size) & dots:
                found[each.name] = kept
        for area in found.values():
            dots &= ~area
        names = (name for n in range(1, 10_000) if (name := f"corridor {n}") not in found)
        return found | dict(zip(names, self.stretches(dots), strict=False))

    def room_name(self, letter: str) -> str:
        room = self.rooms.get(letter, 0)
        return next((name for squares, name in reversed(self.called) if squares & room), "")


@lru_cache(maxsize=64)
def filled_out(board: Board, size: tuple[int, int]) -> Board:
    """With rock to the east and the south, if it is smaller."""
    if size[0] <= board.grid.width and size[1] <= board.grid.height:
        return board
    plan = "\n".join(_rows(board, size))
    return Board(
        name=board.name,
        plan=plan,
        corridors=board.corridors,
        room_names=board.room_names,
        inner_walls=board.inner_walls,
    )


def _rows(board: Board, size: tuple[int, int]) -> list[str]:
    width = max(size[0], board.grid.width)
    rows = [row.ljust(width, ROCK) for row in board.rows]
    return rows + [ROCK * width] * (size[1] - len(rows))


@lru_cache(maxsize=64)
def overlaid(under: Board, rooms: tuple[Room, ...], walls: tuple[Wall, ...], grid: Grid) -> Board:
    """What is off the board is left out, for the checker to tell of."""
    if not rooms and not walls and grid == under.grid:
        return under
    base = filled_out(under, (grid.width, grid.height))
    own = grid.box(0, 0, under.grid.width, under.grid.height)
    symbols, spare = list(base.symbols), _letters(set(base.symbols))
    laid, called = 0, [(base.rooms[each.letter], each.name) for each in base.room_names]
    for room in rooms:
        squares = grid.box(*room.at, *(room.size or (1, 1))) & own
        if room.size:
            there = [symbols[n] for n in squares_in(squares) if symbols[n].isalnum()]
            if room.corridor:
                symbol = CORRIDOR
            elif room.joined and there:
                symbol = max(dict.fromkeys(there), key=there.count)
            else:
                symbol = next(spare)
            for n in squares_in(squares):
                symbols[n] = symbol
            laid |= squares
            if not room.joined:
                called = [(area & ~squares, name) for area, name in called]
        if room.name and not room.corridor:
            called.append((squares, room.name))
    text = "".join(symbols)
    return Overlaid(
        name=under.name,
        plan="\n".join(text[n : n + grid.width] for n in range(0, len(text), grid.width)),
        inner_walls=(*_uncovered(under.inner_walls, grid, laid), *walls),
        under=under,
        laid=laid,
        called=tuple(called),
    )


def _letters(taken: set[str]) -> Iterator[str]:
    """More than a quest may have rooms."""
    every = chain(ascii_letters, digits, map(chr, range(0x4E00, 0x9FA0)))
    return (each for each in every if each not in taken)


def _uncovered(walls: tuple[Wall, ...], grid: Grid, laid: Mask) -> Iterator[Wall]:
    for wall in walls:
        for a, b in wall.pairs():
            if (grid.box(*a, 1, 1) | grid.box(*b, 1, 1)) & ~laid:
                yield Wall(at=a, side=wall.side)
