"""Lines from the centre of one square to the centre of another, exactly, in integers."""

from collections.abc import Iterator
from functools import cache, lru_cache

from undercroft.space.grid import Edges, Grid, Mask, Square

Step = tuple[int, int]

_STEPS = tuple((dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy)
_FIELDS_KEPT = 32  # for each square


@cache
def line(dx: int, dy: int) -> tuple[Step, ...]:
    """The steps from square to square. Through a corner the step is diagonal."""
    steps, x, y = [], 0, 0
    while (x, y) != (dx, dy):
        steps.append(step := _next_step(x, y, dx, dy))
        x, y = x + step[0], y + step[1]
    return tuple(steps)


def _next_step(x: int, y: int, dx: int, dy: int) -> Step:
    """Of the line to (dx, dy), when it has come to (x, y)."""
    east, south = (1 if dx > 0 else -1), (1 if dy > 0 else -1)
    lean = (2 * x * east + 1) * dy * south - (2 * y * south + 1) * dx * east
    return (lean <= 0) * east, (lean >= 0) * south


class _Fork(list[tuple[int, int, bool, "_Fork"]]):
    """Lines that begin with the same steps, so that one wall rules them all out.

    For each next step: its place in `_STEPS`, what it adds to a square, whether a line ends there,
    and those that go on. It is filled when first needed, since most lines soon meet a wall.
    """

    def __init__(self, width: int, at: Step, ends: list[Step]) -> None:
        self._width, self._at, self._ends = width, at, ends

    def filled(self) -> "_Fork":
        x, y = self._at
        branches: dict[Step, list[Step]] = {}
        for dx, dy in self._ends:
            branches.setdefault(_next_step(x, y, dx, dy), []).append((dx, dy))
        self[:] = [
            (
                _STEPS.index(step),
                step[0] + step[1] * self._width,
                there in alike,
                _Fork(self._width, there, [end for end in alike if end != there]),
            )
            for step, alike in branches.items()
            for there in [(x + step[0], y + step[1])]
        ]
        return self


@cache
def _all_lines(grid: Grid) -> _Fork:
    across, down = range(1 - grid.width, grid.width), range(1 - grid.height, grid.height)
    return _Fork(grid.width, (0, 0), [(dx, dy) for dx in across for dy in down if dx or dy])


@lru_cache(maxsize=1024)
def _fields_from(grid: Grid, origin: Square) -> list[tuple[Mask, int, int]]:
    """Newest first: what was seen, the bits of the map that it hung on, and what they were."""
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
        self._map = self._packed(edges.east, edges.south, solid)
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
        if not (seen := self._fields.get(origin)):
            seen = self._fields[origin] = self._recall(origin)
        return seen

    def _packed(self, east: Mask, south: Mask, solid: Mask) -> int:
        size = self._grid.width * self._grid.height
        whole = (1 << size) - 1
        return east & whole | (south & whole) << size | (solid & whole) << 2 * size

    def _recall(self, origin: Square) -> Mask:
        """A door that opens far away, or rock behind a wall, changes nothing here."""
        earlier, now = _fields_from(self._grid, origin), self._map
        for seen, bits, then in earlier:
            if now & bits == then:
                return seen
        seen, crossed = self._scan(origin)
        beside, width = self._edges.beside, self._grid.width
        near = crossed | beside(crossed) & ~self._solid  # with the ways round each corner
        bits = self._packed(near | near >> 1, near | near >> width, near | beside(near))
        earlier[:] = [(seen, bits, now & bits), *earlier[: _FIELDS_KEPT - 1]]
        return seen

    def _scan(self, origin: Square) -> tuple[Mask, Mask]:
        """The squares seen, and those that any line crosses on its way."""
        solid, can = self._solid, [self._from[step] for step in _STEPS]
        seen = crossed = 1 << origin
        forks = [(origin, seen, _all_lines(self._grid))]
        for square, here, fork in forks:
            for way, gap, ends, onward in fork or fork.filled():
                if can[way] & here:
                    there = 1 << square + gap
                    if ends:
                        seen |= there
                    if not solid & there:
                        crossed |= there
                        forks.append((square + gap, there, onward))
        return seen, crossed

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
