"""Painting a board's solid rock."""

from undercroft.core.files.document import Document, get
from undercroft.core.files.problems import BadInput
from undercroft.core.screen.scene import Point
from undercroft.games.heroquest.board import AREAS, AREAS_AT, EVERYWHERE, GRID, PLAN, WALLS
from undercroft.games.heroquest.palette import naming, places
from undercroft.games.heroquest.scenario import layout
from undercroft.games.heroquest.scenario.layout import ROCK
from undercroft.games.heroquest.scenario.survey import has_wall, mask, union
from undercroft.space.grid import Mask

_PLACED = ("pieces", "traps", "monsters", "captives", "treasure")


def _rock(board: Document) -> Mask:
    return layout.rock(board.get("map", ""))


def paint(board: Document, squares: Mask, solid: bool) -> None:
    rock = _rock(board) | squares if solid else _rock(board) & ~squares
    rows = (
        "".join(ROCK if rock >> GRID.square(x, y) & 1 else s for x, s in enumerate(row)) + "\n"
        for y, row in enumerate(PLAN)
    )
    board["map"] = "".join(rows) if rock else ""


def toggle_area(board: Document, at: Point) -> None:
    square = GRID.square(*places.square(at))
    paint(board, AREAS[AREAS_AT[square][0]], not _rock(board) >> square & 1)


def fill_unused(quest: Document, number: int) -> None:
    if (squares := _unreached(quest, number)) is None:
        raise BadInput("", "Place something first, or all would be rock.")
    paint(get(quest, places.board_path(number)), squares, True)


def unused(quest: Document, number: int) -> Mask:
    """The floor that `fill_unused` would fill."""
    return (_unreached(quest, number) or 0) & ~_rock(get(quest, places.board_path(number)))


def _unreached(quest: Document, number: int) -> Mask | None:
    """Whatever no way leads to from anything that has been placed; None if nothing has."""
    board = get(quest, places.board_path(number))
    edges, spots = WALLS, [each.get("at") for key in _PLACED for each in board.get(key, ())]
    spots += [at for start in board.get("starts", ()) for at in start["squares"]]
    ends = (passage[end] for passage in quest.get("passages", ()) for end in "ab")
    spots += [end["at"] for end in ends if end.get("board", 1) == number]
    spots += [table.get("teleport") for table in naming.tables(board.get("triggers"))]
    for door in board.get("doors", ()):
        if has_wall(places.xy(door["a"]), places.xy(door["b"])) and not door.get("false"):
            edges = edges.opened(GRID.square(*door["a"]), GRID.square(*door["b"]))
    if not (used := union(mask(places.xy(at)) for at in spots if at)):
        return None
    blocks = mask(*map(places.xy, board.get("blocks", ())))
    reached = edges.flood(used, EVERYWHERE & ~_rock(board) & ~blocks | used)
    return EVERYWHERE & ~reached & ~blocks
