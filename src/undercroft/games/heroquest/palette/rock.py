"""Painting a board's solid rock."""

from undercroft.core.files.document import Document, get
from undercroft.core.files.problems import BadInput
from undercroft.games.heroquest.board import XY, Board
from undercroft.games.heroquest.palette import naming, places
from undercroft.space.grid import Mask

_PLACED = ("pieces", "traps", "monsters", "captives", "treasure")


def _rock(board: Board, table: Document) -> Mask:
    return board.rock_in(table.get("map", ""))


def paint(board: Board, table: Document, squares: Mask, solid: bool) -> None:
    rock = _rock(board, table) | squares if solid else _rock(board, table) & ~squares
    table["map"] = board.drawn(rock) if rock & ~board.rock else ""


def toggle_area(board: Board, table: Document, at: XY) -> None:
    for name in board.areas_at[board.grid.square(*at)][:1]:
        paint(board, table, board.areas[name], not _rock(board, table) & board.mask(at))


def fill_unused(board: Board, quest: Document, number: int) -> None:
    if (squares := _unreached(board, quest, number)) is None:
        raise BadInput("", "Place something first, or all would be rock.")
    paint(board, get(quest, places.board_path(number)), squares, True)


def unused(board: Board, quest: Document, number: int) -> Mask:
    """The floor that `fill_unused` would fill."""
    table = get(quest, places.board_path(number))
    return (_unreached(board, quest, number) or 0) & ~_rock(board, table)


def _unreached(board: Board, quest: Document, number: int) -> Mask | None:
    """Whatever no way leads to from anything that has been placed; None if nothing has."""
    table = get(quest, places.board_path(number))
    spots = [each.get("at") for key in _PLACED for each in table.get(key, ())]
    spots += [at for start in table.get("starts", ()) for at in start["squares"]]
    ends = (passage[end] for passage in quest.get("passages", ()) for end in "ab")
    spots += [end["at"] for end in ends if end.get("board", 1) == number]
    spots += [
        at for key in ("terrain", "doors") for it in table.get(key, ()) for at in it.get("to", ())
    ]
    spots += [at for patch in table.get("terrain", ()) for at in patch.get("at", ())]
    spots += [each["to"] for each in naming.effects(table.get("triggers"), "teleport")]
    if not (used := board.mask(*(places.xy(at) for at in spots if at))):
        return None
    doors = (door for door in table.get("doors", ()) if not door.get("false"))
    edges = board.with_doors((places.xy(door["a"]), places.xy(door["b"])) for door in doors)
    blocks = board.mask(*map(places.xy, table.get("blocks", ())))
    reached = edges.flood(used, board.everywhere & ~_rock(board, table) & ~blocks | used)
    return board.everywhere & ~reached & ~blocks
