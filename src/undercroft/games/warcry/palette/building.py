"""Laying out terrain: each piece snaps to where the rules would have it. Lengths are inches."""

from collections.abc import Sequence

from undercroft.core.files.document import Document
from undercroft.core.files.problems import BadInput
from undercroft.games.warcry.battlefield import BOARD, HEIGHT, WIDTH
from undercroft.games.warcry.entries import FeatureKind
from undercroft.games.warcry.scenario.checks.pieces import BANK, DOOR
from undercroft.space import plane
from undercroft.space.plane import Point, Rect

GRAIN = 0.5
_SIZE = WIDTH, HEIGHT


def rect(area: Sequence[float]) -> Rect:
    return area[0], area[1], area[2], area[3]


def snap(length: float, grain: float = GRAIN) -> float:
    return round(length / grain) * grain


def along(area: Sequence[float]) -> int:
    """The axis of its long side."""
    return 0 if plane.is_wide(rect(area)) else 1


def spanning(axis: int, long: Sequence[float], short: Sequence[float]) -> list[float]:
    xs, ys = (short, long) if axis else (long, short)
    return [xs[0], ys[0], xs[1], ys[1]]


def on_board(area: Sequence[float]) -> list[float]:
    dx, dy = (max(-area[n], 0) + min(_SIZE[n] - area[n + 2], 0) for n in (0, 1))
    return [area[0] + dx, area[1] + dy, area[2] + dx, area[3] + dy]


def _nearest(areas: Sequence[Sequence[float]], at: Point) -> int | None:
    gaps = {n: plane.gap_to(rect(area), at) for n, area in enumerate(areas)}
    return min((n for n, gap in gaps.items() if gap <= 1), key=gaps.__getitem__, default=None)


def wall(terrain: Document, a: Point, b: Point) -> list[float]:
    """1 thick along the drag. Its ends run on to meet a wall or an edge that they nearly do."""
    a, b = plane.nearest_in(BOARD, a), plane.nearest_in(BOARD, b)
    axis = 0 if abs(a[0] - b[0]) >= abs(a[1] - b[1]) else 1
    low, high = sorted((snap(a[axis]), snap(b[axis])))
    if high - low < 1:
        low, high = low - 2, low + 2
    line = snap(a[1 - axis])
    crossed = [w for w in terrain.get("walls", ()) if w[1 - axis] <= line <= w[3 - axis]]
    starts, ends = [0, *(w[axis + 2] for w in crossed)], [_SIZE[axis], *(w[axis] for w in crossed)]
    met = [
        next((face for face in faces if abs(face - end) <= 1), end)
        for end, faces in ((low, starts), (high, ends))
    ]
    long = met if met[1] - met[0] >= 1 else (low, high)
    return on_board(spanning(axis, long, (line - 0.5, line + 0.5)))


def pit(a: Point, b: Point) -> list[float]:
    area = [
        snap(each) for each in plane.span(plane.nearest_in(BOARD, a), plane.nearest_in(BOARD, b))
    ]
    for n in (0, 1):
        if area[n + 2] - area[n] < 2:
            area[n], area[n + 2] = area[n] - 1.5, area[n] + 1.5
    return on_board(area)


def doorway(terrain: Document, at: Point) -> list[float]:
    """Cuts a gap in the nearest wall, and gives the place of the door that fills it."""
    walls, (width, depth) = terrain.get("walls", []), DOOR
    if not terrain.get("dungeon", True):
        return on_board(plane.centred((snap(at[0]), snap(at[1])), width, depth))
    if (n := _nearest(walls, at)) is None:
        raise BadInput("", "A door goes in a wall: draw the wall first.")
    old, axis = walls[n], along(walls[n])
    if old[axis + 2] - old[axis] < width + 2 * GRAIN:
        raise BadInput("", "That wall is too short for a door.")
    low = min(max(snap(at[axis]) - width / 2, old[axis] + GRAIN), old[axis + 2] - width - GRAIN)
    across, line = old[1 - axis :: 2], plane.middle(rect(old))[1 - axis]
    walls[n] = spanning(axis, (old[axis], low), across)
    walls.append(spanning(axis, (low + width, old[axis + 2]), across))
    return spanning(axis, (low, low + width), (line - depth / 2, line + depth / 2))


def wall_up(terrain: Document, door: Sequence[float]) -> None:
    """Closes the gap that a door leaves."""
    walls, axis = terrain.get("walls", []), along(door)
    line = plane.middle(rect(door))[1 - axis]
    level = [w for w in walls if w[1 - axis] < line < w[3 - axis]]
    for before in (w for w in level if w[axis + 2] == door[axis]):
        for after in (w for w in level if w[axis] == door[axis + 2]):
            if before[1 - axis :: 2] == after[1 - axis :: 2] and before is not after:
                before[axis + 2] = after[axis + 2]
                walls.remove(after)
                return


def bridge(terrain: Document, at: Point, wooden: bool) -> list[float]:
    """Across the nearest pit, the short way."""
    pits, half = terrain.get("pits", []), 0.75 if wooden else 1
    if (n := _nearest(pits, at)) is None:
        if terrain.get("dungeon", True):
            raise BadInput("", "A bridge goes over a pit: draw the pit first.")
        return on_board(plane.centred((snap(at[0]), snap(at[1])), 4, 2 * half))
    area, axis = pits[n], 1 - along(pits[n])
    reach = max((area[axis + 2] - area[axis]) / 2 + BANK, 2)
    middle, line = plane.middle(rect(area))[axis], snap(at[1 - axis])
    return on_board(spanning(axis, (middle - reach, middle + reach), (line - half, line + half)))


def feature(terrain: Document, at: Point, kind: FeatureKind) -> list[float]:
    (long, short), doors = kind.size, terrain.get("doors", [])
    point, axis = (snap(at[0], 0.25), snap(at[1], 0.25)), 0
    if kind.site == "door":
        if (n := _nearest([door["area"] for door in doors], at)) is not None:
            area = doors.pop(n)["area"]
            point, axis = plane.middle(rect(area)), along(area)
    elif kind.site == "wall" and (n := _nearest(terrain.get("walls", []), at)) is not None:
        area = terrain["walls"][n]
        axis, (x, y) = along(area), plane.middle(rect(area))
        point = (x, point[1]) if axis else (point[0], y)
    return on_board(plane.centred(point, *((short, long) if axis else (long, short))))


def shift(areas: Sequence[list[float]], dx: float, dy: float) -> None:
    """All as one, and no further than the board's edge."""
    whole = _bounds(areas)
    moved = on_board([side + (dx, dy)[n % 2] for n, side in enumerate(whole)])
    for area in areas:
        area[:] = [side + moved[n % 2] - whole[n % 2] for n, side in enumerate(area)]


def turn(areas: Sequence[list[float]]) -> None:
    """All as one, a quarter round their middle."""
    _turn_about(areas, plane.middle(_bounds(areas)))
    shift(areas, 0, 0)


def rehang(areas: Sequence[list[float]], place: Sequence[float]) -> None:
    """The first goes to the middle of this place and lies along it. The rest keep beside it."""
    (x, y), (to_x, to_y) = plane.middle(rect(areas[0])), plane.middle(rect(place))
    if along(areas[0]) != along(place):
        _turn_about(areas, (x, y))
    for area in areas:
        area[:] = [side + (to_x - x, to_y - y)[n % 2] for n, side in enumerate(area)]


def _turn_about(areas: Sequence[list[float]], pivot: Point) -> None:
    x, y = pivot
    for area in areas:
        west, south, east, north = area
        area[:] = x + south - y, y + x - east, x + north - y, y + x - west


def _bounds(areas: Sequence[Sequence[float]]) -> Rect:
    wests, souths, easts, norths = zip(*areas, strict=True)
    return min(wests), min(souths), max(easts), max(norths)


def resize(area: list[float], long: float | None, short: float) -> None:
    """About its middle. With no `long`, that side is kept."""
    axis = along(area)
    sides = long or area[axis + 2] - area[axis], short
    area[:] = on_board(plane.centred(plane.middle(rect(area)), *(sides[::-1] if axis else sides)))
