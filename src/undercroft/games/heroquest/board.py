"""A board: its rooms, corridors and walls (HQ-MAP-1, HQ-MAP-2, HQ-MAP-5)."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

from msgspec import Meta, field

from undercroft.core.content.entry import Data, Entry, Name, about
from undercroft.core.engine.lazy import once
from undercroft.core.files.text import quoted
from undercroft.space.grid import Edges, Grid, Mask, Square, first_in, mask_of, squares_in, union

LONGEST_SIDE = 64
CORRIDOR, ROCK = ".", "#"
BIT = [1 << square for square in range(LONGEST_SIDE**2)]  # quicker looked up than shifted
OnBoard = Annotated[Square, Meta(ge=0, lt=len(BIT))]  # for a square that a save holds

_Axis = Annotated[int, Meta(ge=-9999, le=9999)]  # the checker says more of one that is nearer
XY = tuple[_Axis, _Axis]
_Length = Annotated[int, Meta(ge=1, le=LONGEST_SIDE)]
Size = tuple[_Length, _Length]  # across, and down

Facing = Literal["north", "east", "south", "west"]
FACINGS: dict[Facing, tuple[int, int]] = {
    "north": (0, -1),
    "east": (1, 0),
    "south": (0, 1),
    "west": (-1, 0),
}
OPPOSITE: dict[Facing, Facing] = {
    "north": "south",
    "south": "north",
    "east": "west",
    "west": "east",
}
COMPASS: dict[str, tuple[int, int]] = {
    "north": (0, -1),
    "north-east": (1, -1),
    "east": (1, 0),
    "south-east": (1, 1),
    "south": (0, 1),
    "south-west": (-1, 1),
    "west": (-1, 0),
    "north-west": (-1, -1),
}


class Corridor(Data, frozen=True, kw_only=True):
    """A straight stretch, which is searched as one."""

    name: Name
    at: Annotated[XY, about("Top left square")]  # its top left square
    size: Size


class Wall(Data, frozen=True, kw_only=True):
    """Along one side of a square, and on to the east or the south."""

    at: XY
    side: Facing
    length: _Length = 1

    def pairs(self) -> Iterator[tuple[XY, XY]]:
        """The squares that it parts."""
        (x, y), (dx, dy) = self.at, FACINGS[self.side]
        for n in range(self.length):
            near = x + n * abs(dy), y + n * abs(dx)
            yield near, (near[0] + dx, near[1] + dy)

    def check(self, grid: Grid) -> str:
        is_on = all(grid.holds(*near) for near, _ in self.pairs())
        return "" if is_on else f"the wall at {list(self.at)} runs off the board"


class RoomName(Data, frozen=True, kw_only=True):
    letter: Name
    name: Name  # for those who set out miniatures


class Board(Entry, frozen=True, kw_only=True, dict=True, cache_hash=True):
    """A wall stands between any two unlike symbols of the plan.

    A letter or a digit is a room, a dot is a corridor, and # is solid rock.
    """

    plan: Annotated[
        str,
        Meta(max_length=20_000),
        about(
            help="A row to a line. A letter is a room's square, a dot is corridor and # is rock."
        ),
    ]
    corridors: Annotated[
        tuple[Corridor, ...], Meta(max_length=200), about(help="With none, they are worked out.")
    ] = ()
    room_names: Annotated[tuple[RoomName, ...], Meta(max_length=500)] = ()
    inner_walls: Annotated[
        tuple[Wall, ...], Meta(max_length=500, description="Beside those that the plan shows.")
    ] = field(default=(), name="walls")

    @property
    def printed(self) -> "Board":
        """As the players may see it before play."""
        return self

    @once
    def rows(self) -> list[str]:
        return self.plan.split()

    @once
    def symbols(self) -> str:
        """By square."""
        return "".join(self.rows)

    @once
    def grid(self) -> Grid:
        return Grid(len(self.rows[0]), len(self.rows))

    @once
    def everywhere(self) -> Mask:
        return (1 << len(self.symbols)) - 1

    @once
    def rock(self) -> Mask:
        """The board's own, to which a quest's map adds."""
        return self.marked(ROCK)

    @once
    def no_walls(self) -> Edges:
        return self.grid.open_edges()

    @once
    def walls(self) -> Edges:
        symbols, width = self.symbols, self.grid.width
        east, south = (
            mask_of(n for n in range(len(symbols) - gap) if symbols[n] == symbols[n + gap])
            for gap in (1, width)
        )
        for wall in self.inner_walls:
            for a, b in wall.pairs():
                if a[1] == b[1]:
                    east &= ~self.mask(min(a, b))
                else:
                    south &= ~self.mask(min(a, b))
        return Edges(width, self.no_walls.east & east, self.no_walls.south & south)

    @once
    def rooms(self) -> dict[str, Mask]:
        """By letter. One that is used again elsewhere is A2, A3 and so on there."""
        found = {}
        for letter in sorted(set(self.symbols) - {CORRIDOR, ROCK}):
            left, number = self.marked(letter), 1
            while left:
                room = self.walls.flood(left & -left, left)
                found[letter if number == 1 else f"{letter}{number}"] = room
                left, number = left ^ room, number + 1
        return found

    @once
    def all_rooms(self) -> Mask:
        return sum(self.rooms.values())

    @once
    def corridor_areas(self) -> dict[str, Mask]:
        if self.corridors:
            return {each.name: self.grid.box(*each.at, *each.size) for each in self.corridors}
        return {
            f"corridor {n}": squares
            for n, squares in enumerate(self.stretches(self.marked(CORRIDOR)), 1)
        }

    @once
    def areas(self) -> dict[str, Mask]:
        return self.rooms | self.corridor_areas

    @once
    def areas_at(self) -> list[tuple[str, ...]]:
        """By square: the names of its room or its corridors."""
        found: list[tuple[str, ...]] = [()] * len(self.symbols)
        for name, area in self.areas.items():
            for square in squares_in(area):
                found[square] += (name,)
        return found

    @once
    def neighbours(self) -> list[Mask]:
        """By square: itself and the eight round it, whatever the walls."""
        points = map(self.grid.xy, range(len(self.symbols)))
        return [self.grid.box(x - 1, y - 1, 3, 3) for x, y in points]

    def room_name(self, letter: str) -> str:
        return next((each.name for each in self.room_names if each.letter == letter), "")

    def room_at(self, square: Square) -> Mask:
        """0 in a corridor."""
        return self.rooms[self.areas_at[square][0]] if self.all_rooms >> square & 1 else 0

    def is_wall(self, a: Square, b: Square) -> bool:
        return self.no_walls.joins(a, b) and not self.walls.joins(a, b)

    def is_square(self, number: int) -> bool:
        return 0 <= number < len(self.symbols)

    def step(self, square: Square, by: tuple[int, int]) -> Square | None:
        """None past the rim."""
        x, y = self.grid.xy(square)
        x, y = x + by[0], y + by[1]
        return self.grid.square(x, y) if self.grid.holds(x, y) else None

    def mask(self, *squares: XY) -> Mask:
        """Those off the board are left out."""
        grid = self.grid
        return sum({1 << grid.square(*square) for square in squares if grid.holds(*square)})

    def points(self, squares: Mask) -> tuple[XY, ...]:
        return tuple(map(self.grid.xy, squares_in(squares)))

    def has_wall(self, a: XY, b: XY) -> bool:
        grid = self.grid
        return grid.holds(*a) and grid.holds(*b) and self.is_wall(grid.square(*a), grid.square(*b))

    def area(self, at: XY) -> Mask:
        """Its room, or every corridor that it lies in."""
        return union(self.areas[name] for name in self.areas_at[self.grid.square(*at)])

    def vicinity(self, at: XY) -> Mask:
        """Its room or, in a corridor, the square and those beside it."""
        here = self.mask(at)
        return self.room_at(self.grid.square(*at)) or here | self.walls.beside(here)

    def with_doors(self, doors: Iterable[tuple[XY, XY]]) -> Edges:
        """Its walls, open wherever one of these is in one."""
        edges = self.walls
        for a, b in doors:
            if self.has_wall(a, b):
                edges = edges.opened(self.grid.square(*a), self.grid.square(*b))
        return edges

    def rock_in(self, map_: str) -> Mask:
        """Of a quest's `map`, with the board's own."""
        rows = enumerate(map_.split())
        drawn = ((x, y) for y, row in rows for x, symbol in enumerate(row) if symbol == ROCK)
        return self.rock | self.mask(*drawn)

    def drawn(self, rock: Mask) -> str:
        """As a quest's `map`."""
        rows = [list(row.replace(ROCK, CORRIDOR)) for row in self.printed.rows]
        for x, y in self.points(rock & self.everywhere & ~self.rock):
            rows[y][x] = ROCK
        return "".join(f"{''.join(row)}\n" for row in rows)

    def check(self) -> str:
        """What is wrong with it, if anything. Nothing else may be asked of a faulty one."""
        rows = self.rows
        if len(rows) < 2 or len(rows[0]) < 2:
            return "the plan needs at least two rows of two squares"
        if max(len(rows), len(rows[0])) > LONGEST_SIDE:
            return f"the plan may be at most {LONGEST_SIDE} squares each way"
        for y, row in enumerate(rows):
            if len(row) != len(rows[0]):
                return f"row {y} of the plan has {len(row)} squares, but row 0 has {len(rows[0])}"
            if odd := next((c for c in row if not c.isalnum() and c not in (CORRIDOR, ROCK)), ""):
                return f"row {y} of the plan has {quoted(odd)}: use letters, digits, . and #"
        if odd := next(
            (each.letter for each in self.room_names if each.letter not in self.rooms), ""
        ):
            return f"the plan has no room {quoted(odd)} to name"
        faults = (wall.check(self.grid) for wall in self.inner_walls)
        return next(filter(None, faults), "") or self._check_corridors()

    def _check_corridors(self) -> str:
        dots, names = self.marked(CORRIDOR), set(self.rooms)
        for each in self.corridors:
            inside = self.grid.box(*each.at, *each.size) & dots
            if inside.bit_count() != each.size[0] * each.size[1]:
                return f"the corridor {quoted(each.name)} must lie wholly on the plan's dots"
            if not each.name or each.name in names:
                return f"each corridor needs a name of its own, which {quoted(each.name)} is not"
            names.add(each.name)
        for area in self.corridor_areas.values():
            dots &= ~area
        if dots:
            return f"the dot at {list(self.grid.xy(first_in(dots)))} is in none of the corridors"
        return ""

    @once
    def _by_symbol(self) -> dict[str, Mask]:
        found: dict[str, Mask] = {}
        for square, symbol in enumerate(self.symbols):
            found[symbol] = found.get(symbol, 0) | BIT[square]
        return found

    def marked(self, symbol: str) -> Mask:
        return self._by_symbol.get(symbol, 0)

    def stretches(self, left: Mask) -> Iterator[Mask]:
        """Rectangles of dots that cover these: each as long as it can be, and then as wide."""
        dots = self.marked(CORRIDOR)
        across = Edges(self.grid.width, self.walls.east, 0)
        down = Edges(self.grid.width, 0, self.walls.south)
        while left:
            row, column = across.flood(left & -left, dots), down.flood(left & -left, dots)
            is_across = row.bit_count() >= column.bit_count()
            line, sideways = (row, down) if is_across else (column, across)
            stretch, gap = line, self.grid.width if is_across else 1
            for shift in (int.__lshift__, int.__rshift__):
                edge = line
                while edge.bit_count() == line.bit_count():
                    stretch |= edge
                    edge = shift(edge, gap) & sideways.beside(edge)
            yield stretch
            left &= ~stretch
