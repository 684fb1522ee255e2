"""From a point of the map to the square, wall or place that the author means."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import ceil, dist, floor

from undercroft.core.files.document import Document, Path, get
from undercroft.core.files.problems import BadInput
from undercroft.core.screen.palette import Spot
from undercroft.core.screen.scene import Point
from undercroft.games.heroquest.board import Facing
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.scenario.schema import XY, Piece
from undercroft.games.heroquest.scenario.survey import is_whole, size
from undercroft.space.grid import Mask, union

_PULL = 1.6  # how far a door jumps to reach a wall


def board_path(number: int) -> Path:
    return ("boards", number - 2) if number > 1 else ()


def board_holding(path: Path) -> Path:
    return path[:2] if path[0] == "boards" else ()


def board_number(path: Path) -> int:
    return int(path[1]) + 2 if path[0] == "boards" and path[1:] else 1


def is_of_doors(table: Document) -> bool:
    return table.get("when") == "open" or table.get("do") in ("open", "lock", "unlock")


def square(catalogue: Catalogue, at: Point) -> list[int]:
    x, y = floor(at[0]), floor(at[1])
    if not catalogue.board.grid.holds(x, y):
        raise BadInput("", "That is off the board.")
    return [x, y]


def xy(pair: Sequence[int]) -> XY:
    return pair[0], pair[1]


def stroke(catalogue: Catalogue, spots: Sequence[Spot]) -> Mask:
    """Every square that a drag has crossed, however quick it was."""
    right, bottom = catalogue.board.grid.width + 1, catalogue.board.grid.height + 1
    points = [(min(max(x, -1), right), min(max(y, -1), bottom)) for x, y in (s.at for s in spots)]
    crossed = {(floor(x), floor(y)) for x, y in points}
    for (ax, ay), (bx, by) in pairwise(points):
        steps = ceil(dist((ax, ay), (bx, by)) * 2)
        parts = (n / steps for n in range(steps))
        crossed |= {(floor(ax + (bx - ax) * t), floor(ay + (by - ay) * t)) for t in parts}
    return catalogue.board.mask(*crossed)


def _near(at: Point, reach: int) -> Iterator[XY]:
    span = range(-reach, reach + 1)
    return ((floor(at[0]) + dx, floor(at[1]) + dy) for dy in span for dx in span)


def _gap(at: Point, a: Sequence[int], b: Sequence[int]) -> float:
    return dist(at, ((a[0] + b[0] + 1) / 2, (a[1] + b[1] + 1) / 2))


def wall(catalogue: Catalogue, at: Point) -> Document:
    """A door's two squares."""
    edges = (((x, y), b) for x, y in _near(at, 2) for b in ((x + 1, y), (x, y + 1)))
    near = [each for each in edges if catalogue.board.has_wall(*each) and _gap(at, *each) <= _PULL]
    if not near:
        raise BadInput("", "A door goes in a wall between two squares.")
    a, b = min(near, key=lambda each: _gap(at, *each))
    return {"a": list(a), "b": list(b)}


def door_at(board: Document, at: Point) -> int | None:
    gaps = {n: _gap(at, door["a"], door["b"]) for n, door in enumerate(board.get("doors", ()))}
    return min((n for n, gap in gaps.items() if gap < 0.8), key=gaps.__getitem__, default=None)


def _piece(table: Document) -> Piece:
    return Piece(kind=table["kind"], at=xy(table["at"]), facing=table.get("facing"))


def _size(catalogue: Catalogue, table: Document) -> tuple[int, int]:
    """One of an unknown kind takes up a square."""
    return size(catalogue, _piece(table)) if table["kind"] in catalogue.furniture else (1, 1)


def covered(catalogue: Catalogue, table: Document) -> Mask:
    (x, y), grid = table["at"], catalogue.board.grid
    return grid.box(x, y, *_size(catalogue, table)) if grid.holds(x, y) else 0


def middle(catalogue: Catalogue, table: Document) -> Point:
    width, depth = _size(catalogue, table)
    return table["at"][0] + width / 2, table["at"][1] + depth / 2


def _is_whole(catalogue: Catalogue, table: Document) -> bool:
    return table["kind"] not in catalogue.furniture or is_whole(catalogue, _piece(table))


def fitted(
    catalogue: Catalogue, board: Document, table: Document, at: Point, *facings: Facing | None
) -> Document:
    """The piece as near to the point as it lies whole in that room, and if it can on free floor."""
    here = catalogue.board.mask(xy(square(catalogue, at)))
    taken = union(covered(catalogue, each) for each in board.get("pieces", ()) if each is not table)
    figures = (*board.get("monsters", ()), *board.get("captives", ()))
    taken |= catalogue.board.mask(*(xy(each["at"]) for each in figures))
    tries = [
        {**table, "at": list(corner), **({"facing": facing} if facing else {})}
        for facing in facings
        for corner in _near(at, max(*_size(catalogue, table | {"at": [0, 0]}), 3) - 1)
        if catalogue.board.grid.holds(*corner)
    ]
    whole = [
        each for each in tries if covered(catalogue, each) & here and _is_whole(catalogue, each)
    ]
    if not whole:
        raise BadInput("", "There is no room for it that way: a wall would run through it.")
    return min(
        whole,
        key=lambda each: (
            bool(covered(catalogue, each) & taken),
            dist(middle(catalogue, each), at),
        ),
    )


def standing(catalogue: Catalogue, document: Document, spot: Spot, key: str) -> Path | None:
    """The entry of this list that is on the spot's square."""
    path, at = (*board_path(spot.board), key), square(catalogue, spot.at)
    entries = enumerate(get(document, path) or ())
    places = ((n, each.get("at") if isinstance(each, dict) else each) for n, each in entries)
    return next(((*path, n) for n, place in places if place == at), None)
