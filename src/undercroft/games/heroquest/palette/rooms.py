"""Drawing rooms, corridors and single walls over a board, and moving them."""

from collections.abc import Iterator, Sequence
from math import floor
from typing import Any

from undercroft.core.files.document import Document, Path, append, get
from undercroft.core.files.problems import BadInput
from undercroft.core.screen.palette import Box, Handle, Spot, handle
from undercroft.core.screen.scene import Point
from undercroft.games.heroquest.board import LONGEST_SIDE, XY, Board, Wall
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.palette import boards, places, rock
from undercroft.games.heroquest.scenario.schema import FurtherBoard, Quest
from undercroft.space.grid import Mask

_GRIP = 0.7
_THICKNESS = 0.36
_PLACES = ("at", "area", "areas", "also", "to", "escape", "squares", "exit", "blocks")


def lay(catalogue: Catalogue, document: Document, spots: Sequence[Spot], sort: str) -> Path:
    """`sort` is "", "corridor" or "joined". A board of the quest's own grows to hold it."""
    number, board = spots[0].board, catalogue.board
    path = places.board_path(number)
    table, (left, top) = get(document, path), map(floor, map(min, spots[0].at, spots[-1].at))
    right, bottom = (floor(each) + 1 for each in map(max, spots[0].at, spots[-1].at))
    most = _most(catalogue, document, table)
    left, top, right, bottom = max(left, 0), max(top, 0), min(right, most[0]), min(bottom, most[1])
    size = [right - left, bottom - top]
    if min(size) < 1:
        raise BadInput("", "That is off the board.")
    if size == [1, 1] and not sort:
        raise BadInput("", "Drag from one corner of the room to the other.")
    squares = board.grid.box(left, top, *size)
    if sort == "joined" and not squares & board.all_rooms:
        raise BadInput("", "Start the drag inside the room that is to grow.")
    rock.paint(board, table, squares, solid=False)
    rooms, new = table.setdefault("rooms", []), {"at": [left, top], "size": size}
    # A corridor goes under the rooms, so that it can be dragged from within one to another.
    place = sum(bool(each.get("corridor")) for each in rooms) if sort == "corridor" else len(rooms)
    rooms.insert(place, new | ({sort: True} if sort else {}))
    boards.grow(catalogue, document, number, (right, bottom))
    return *path, "rooms", place


def _most(catalogue: Catalogue, document: Document, table: Document) -> tuple[int, int]:
    grid = catalogue.board.printed.grid
    is_own = boards.is_own(catalogue, document, table)
    return (LONGEST_SIDE, LONGEST_SIDE) if is_own else (grid.width, grid.height)


def name(catalogue: Catalogue, document: Document, spot: Spot) -> Path:
    """Of the entry that names that room, or else laid it, or else a new one."""
    board, at = catalogue.board, places.square(catalogue, spot.at)
    if not (room := board.room_at(board.grid.square(*at))):
        raise BadInput("", "Tap a room.")
    path = (*places.board_path(spot.board), "rooms")
    own = [
        (bool(each.get("name")), not each.get("joined"), n)
        for n, each in enumerate(get(document, path) or ())
        if _squares(board, each) & room and not each.get("corridor")
    ]
    made = (*path, max(own)[-1]) if own else append(document, path, {"at": at})
    return *made, "name"


def _squares(board: Board, room: Document) -> Mask:
    return board.grid.box(*room["at"], *room.get("size", (1, 1)))


def wall(catalogue: Catalogue, document: Document, spots: Sequence[Spot]) -> Path:
    """Along the line between squares that is nearest to the drag; for a tap, one square long."""
    board, start, end = catalogue.board, spots[0].at, spots[-1].at
    spans = [abs(round(end[axis]) - round(start[axis])) for axis in (0, 1)]
    gaps = [abs(each - round(each)) for each in start]
    along = int(spans[1] > spans[0] if any(spans) else gaps[0] < gaps[1])  # 0: it runs east
    limits = board.printed.grid.width, board.printed.grid.height
    first = round(min(start[along], end[along])) if any(spans) else floor(start[along])
    first, last = max(first, 0), min(first + max(spans[along], 1), limits[along])
    line = round(start[1 - along])
    if first >= last or not 0 < line < limits[1 - along]:
        raise BadInput("", "A wall goes between two squares of the board.")
    at = (line, first) if along else (first, line)
    new = Wall(at=at, side="west" if along else "north", length=last - first)
    if all(board.has_wall(a, b) or not board.mask(a, b) & ~board.rock for a, b in new.pairs()):
        raise BadInput("", "There is a wall there already, or only rock.")
    entry = {"at": list(at), "side": new.side, "length": new.length}
    return append(document, (*places.board_path(spots[0].board), "walls"), entry)


def handles(table: Quest | FurtherBoard, path: Path) -> Iterator[Handle]:
    for n, room in enumerate(table.rooms):
        (x, y), (width, height), own = room.at, room.size or (1, 1), (*path, "rooms", n)
        yield handle(own, (x, y, width, height), kind="area")
        if room.size:
            corner = x + width - _GRIP / 2, y + height - _GRIP / 2
            yield handle((*own, "size"), (*corner, _GRIP, _GRIP), own, kind="grip")
    for n, each in enumerate(table.walls):
        yield handle((*path, "walls", n), _box(each))


def _box(wall: Wall) -> Box:
    x, y = wall.at[0] + (wall.side == "east"), wall.at[1] + (wall.side == "south")
    if wall.side in ("north", "south"):
        return x, y - _THICKNESS / 2, wall.length, _THICKNESS
    return x - _THICKNESS / 2, y, _THICKNESS, wall.length


def resize(catalogue: Catalogue, document: Document, path: Path, by: Point) -> None:
    room, table = get(document, path), get(document, places.board_holding(path))
    most = _most(catalogue, document, table)
    room["size"] = [
        max(min(room["size"][axis] + round(by[axis]), most[axis] - room["at"][axis]), 1)
        for axis in (0, 1)
    ]
    _settle(catalogue, document, path)


def move(catalogue: Catalogue, document: Document, path: Path, by: XY) -> None:
    """What is in a room goes with it, and so do its doors and the parts that are joined to it."""
    board, number = catalogue.board, places.board_number(path)
    room, table = get(document, path), get(document, places.board_holding(path))
    most, size = _most(catalogue, document, table), room.get("size", (1, 1))
    if not all(0 <= room["at"][n] + by[n] <= most[n] - size[n] for n in (0, 1)):
        raise BadInput("", "That is off the board.")
    parts = [room]
    if room.get("size") and not room.get("corridor") and not room.get("joined"):
        inside = _squares(board, room)
        for each in table["rooms"]:
            if (each.get("joined") or "size" not in each) and _squares(board, each) & inside:
                parts.append(each)
                inside |= _squares(board, each)
        ends = (passage[end] for passage in document.get("passages", ()) for end in "ab")
        beside = [it for it in (*ends, *document.get("goals", ())) if it.get("board", 1) == number]
        apart = ("rooms", "boards", "passages", "goals")
        _carry([{k: v for k, v in table.items() if k not in apart}, beside], board, inside, by)
    for each in parts:
        each["at"] = _shifted(each["at"], by)
    _settle(catalogue, document, path)


def _shifted(square: Sequence[int], by: XY) -> list[int]:
    return [square[0] + by[0], square[1] + by[1]]


def _carry(value: Any, board: Board, inside: Mask, by: XY, is_place: bool = False) -> None:
    match value:
        case [int(x), int(y)] if is_place and board.mask((x, y)) & inside:
            value[:] = _shifted(value, by)
        case {"a": [int(), int()] as a, "b": b} if board.mask(places.xy(a), places.xy(b)) & inside:
            value |= {"a": _shifted(a, by), "b": _shifted(b, by)}
        case dict() if places.is_of_doors(value) and len(value.get("at", ())) == 2:
            sides = board.mask(*map(places.xy, value["at"]))
            for key, each in value.items():
                whole = inside | sides if key == "at" and sides & inside else inside
                _carry(each, board, whole, by, key in _PLACES)
        case dict():
            for key, each in value.items():
                _carry(each, board, inside, by, key in _PLACES)
        case list():
            for each in value:
                _carry(each, board, inside, by, is_place)


def _settle(catalogue: Catalogue, document: Document, path: Path) -> None:
    """It clears the rock that it newly covers, and the board grows to hold it."""
    room, board = get(document, path), catalogue.board
    if size := room.get("size"):
        table = get(document, places.board_holding(path))
        rock.paint(board, table, _squares(board, room), solid=False)
        corner = places.xy(_shifted(room["at"], size))
        boards.grow(catalogue, document, places.board_number(path), corner)
