"""The printed board: its rooms, corridors and walls (HQ-MAP-1, HQ-MAP-2, HQ-MAP-5)."""

from typing import Annotated, Literal

from msgspec import Meta

from undercroft.space.grid import Edges, Grid, Mask, Square, mask_of

PLAN = """\
..........................
.AAAABBBBCCC..DDDEEEEFFFF.
.AAAABBBBCCC..DDDEEEEFFFF.
.AAAABBBBCCC..DDDEEEEFFFF.
.GGGGHHHHCCC..DDDEEEEFFFF.
.GGGGHHHHCCC..DDDIIIIJJJJ.
.GGGGHHHH........IIIIJJJJ.
.GGGGHHHH.KKKKKK.IIIIJJJJ.
.GGGGHHHH.KKKKKK.IIIIJJJJ.
..........KKKKKK..........
.LLLLMMNN.KKKKKK.OOOOPPPP.
.LLLLMMNN.KKKKKK.OOOOPPPP.
.LLLLMMNN........OOOOPPPP.
.LLLLQQQQRRR..SSSSOOOPPPP.
.TTTTQQQQRRR..SSSSUUUVVVV.
.TTTTQQQQRRR..SSSSUUUVVVV.
.TTTTQQQQRRR..SSSSUUUVVVV.
.TTTTQQQQRRR..SSSSUUUVVVV.
..........................""".splitlines()

GRID = Grid(len(PLAN[0]), len(PLAN))
EVERYWHERE = GRID.box(0, 0, GRID.width, GRID.height)
SYMBOLS = "".join(PLAN)  # by square: a room's letter, or a dot
BIT = [1 << square for square in range(len(SYMBOLS))]  # quicker looked up than shifted
OnBoard = Annotated[Square, Meta(ge=0, lt=len(SYMBOLS))]  # for a square that a save holds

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

ROOMS: dict[str, Mask] = {
    letter: mask_of(square for square, symbol in enumerate(SYMBOLS) if symbol == letter)
    for letter in sorted(set(SYMBOLS) - {"."})
}
CORRIDORS: dict[str, Mask] = {
    "north rim": GRID.box(0, 0, 26, 1),
    "south rim": GRID.box(0, 18, 26, 1),
    "west rim": GRID.box(0, 0, 1, 19),
    "east rim": GRID.box(25, 0, 1, 19),
    "west spoke": GRID.box(0, 9, 10, 1),
    "east spoke": GRID.box(16, 9, 10, 1),
    "north spoke": GRID.box(12, 0, 2, 7),
    "south spoke": GRID.box(12, 12, 2, 7),
    "north ring": GRID.box(9, 6, 8, 1),
    "south ring": GRID.box(9, 12, 8, 1),
    "west ring": GRID.box(9, 6, 1, 7),
    "east ring": GRID.box(16, 6, 1, 7),
}
AREAS = ROOMS | CORRIDORS
ALL_ROOMS = sum(ROOMS.values())
AREAS_AT: list[tuple[str, ...]] = [
    tuple(name for name, mask in AREAS.items() if mask >> square & 1)
    for square in range(len(SYMBOLS))
]

NO_WALLS = GRID.open_edges()
# By square: itself and the eight round it, whatever the walls.
NEIGHBOURS = [GRID.box(x - 1, y - 1, 3, 3) for x, y in map(GRID.xy, range(len(SYMBOLS)))]


def _alike(gap: int) -> Mask:
    return mask_of(n for n in range(len(SYMBOLS) - gap) if SYMBOLS[n] == SYMBOLS[n + gap])


WALLS = Edges(GRID.width, NO_WALLS.east & _alike(1), NO_WALLS.south & _alike(GRID.width))


def room_at(square: Square) -> Mask:
    """0 in a corridor."""
    return ROOMS.get(SYMBOLS[square], 0)


def is_wall(a: Square, b: Square) -> bool:
    return NO_WALLS.joins(a, b) and not WALLS.joins(a, b)


def is_square(number: int) -> bool:
    return 0 <= number < len(SYMBOLS)


def step(square: Square, by: tuple[int, int]) -> Square | None:
    """None past the rim."""
    x, y = GRID.xy(square)
    return GRID.square(x + by[0], y + by[1]) if GRID.holds(x + by[0], y + by[1]) else None
