"""Lines from the centre of one square to the centre of another, exactly, in integers."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from undercroft.space.grid import Edges, Grid, Mask, Square

Step = tuple[int, int]

_FIELDS_KEPT = 24  # for each square


@cache
def line(dx: int, dy: int) -> tuple[Step, ...]:
    """The steps from square to square. Through a corner the step is diagonal."""
    nx, ny = abs(dx), abs(dy)
    east, south = (1 if dx > 0 else -1), (1 if dy > 0 else -1)
    steps, i, j = [], 0, 0
    while (i, j) != (nx, ny):
        lean = (2 * i + 1) * ny - (2 * j + 1) * nx
        di, dj = int(lean <= 0), int(lean >= 0)
        steps.append((di * east, dj * south))
        i, j = i + di, j + dj
    return tuple(steps)


class _Fork:
    """Lines that begin with the same steps, so that one wall rules them all out."""

    __slots__ = ("ends", "onward")

    def __init__(self) -> None:
        self.ends = False
        self.onward: dict[Step, _Fork] = {}


@cache
def _all_lines(grid: Grid) -> _Fork:
    root = _Fork()
    for dx in range(1 - grid.width, grid.width):
        for dy in range(1 - grid.height, grid.height):
            fork = root
            for step in line(dx, dy):
                fork = fork.onward.get(step) or fork.onward.setdefault(step, _Fork())
            fork.ends = True
    return root


class _Field(NamedTuple):
    """What is seen from a square, on any map that is like this one within `near`."""

    seen: Mask
    near: Mask
    east: Mask
    south: Mask
    solid: Mask


@lru_cache(maxsize=1024)
def _fields_from(grid: Grid, origin: Square) -> list[_Field]:
    """Newest first. A door that opens far away changes nothing here."""
    return []


def _shift(mask: Mask, by: int) -> Mask:
    return mask >> by if by >= 0 else mask << -by


class Sight:
    """Walls and solid squares stop a line. It passes a corner if either way round is clear."""

    def __init__(self, grid: Grid, edges: Edges, solid: Mask) -> None:
        self._grid = grid
        self._edges = edges
        self._solid = solid
        self._fields: dict[Square, Mask] = {}
        width = grid.width
        # For each step, the squares from which it can be taken.
        self._from: dict[Step, Mask] = {
            (1, 0): edges.east,
            (-1, 0): edges.east << 1,
            (0, 1): edges.south,
            (0, -1): edges.south << width,
        }
        for dx in (1, -1):
            for dy in (1, -1):
                across, down = self._from[dx, 0], self._from[0, dy]
                self._from[dx, dy] = across & _shift(down & ~solid, dx) | down & _shift(
                    across & ~solid, dy * width
                )

    def sees(self, a: Square, b: Square, figures: Mask = 0) -> bool:
        """Whatever stands on either end does not matter."""
        width, opaque = self._grid.width, self._solid | figures
        square = a
        for step in line(b % width - a % width, b // width - a // width):
            if not self._from[step] >> square & 1 or (square != a and opaque >> square & 1):
                return False
            square += step[0] + step[1] * width
        return True

    def grazes(self, a: Square, b: Square, figures: Mask = 0) -> bool:
        """Whether a clear line touches the corner of a wall, a solid square or a figure."""
        width, opaque, can = self._grid.width, self._solid | figures, self._from
        square = a
        for dx, dy in line(b % width - a % width, b // width - a // width):
            if dx and dy:
                for first, second in (((dx, 0), (0, dy)), ((0, dy), (dx, 0))):
                    middle = square + first[0] + first[1] * width
                    if not can[first] >> square & can[second] >> middle & ~opaque >> middle & 1:
                        return True
            square += dx + dy * width
        return False

    def field(self, origin: Square) -> Mask:
        """Every square seen from here, solid ones too, ignoring figures."""
        if origin not in self._fields:
            self._fields[origin] = self._recall(origin).seen
        return self._fields[origin]

    def _recall(self, origin: Square) -> _Field:
        east, south, solid = self._edges.east, self._edges.south, self._solid
        earlier = _fields_from(self._grid, origin)
        for old in earlier:
            if not (east ^ old.east | south ^ old.south | solid ^ old.solid) & old.near:
                return old
        new = self._scan(origin)
        earlier[:] = [new, *earlier[: _FIELDS_KEPT - 1]]
        return new

    def _scan(self, origin: Square) -> _Field:
        width, solid, can = self._grid.width, self._solid, self._from
        seen, near, forks = 1 << origin, 0, [(origin, _all_lines(self._grid))]
        while forks:
            square, fork = forks.pop()
            near |= (here := 1 << square)
            for step, onward in fork.onward.items():
                if can[step] & here:
                    reached = square + step[0] + step[1] * width
                    seen |= onward.ends << reached
                    if not solid >> reached & 1:
                        forks.append((reached, onward))
        near |= near << 1 | near >> 1
        near |= near << width | near >> width
        return _Field(seen, near, self._edges.east, self._edges.south, solid)

    def ray(self, origin: Square, step: Step) -> Iterator[Square]:
        """The squares in one of the eight directions, up to a wall or a solid square."""
        square = origin
        while self._from[step] >> square & 1:
            square += step[0] + step[1] * self._grid.width
            if self._solid >> square & 1:
                return
            yield square


@lru_cache(maxsize=512)
def sight(grid: Grid, edges: Edges, solid: Mask) -> Sight:
    return Sight(grid, edges, solid)
