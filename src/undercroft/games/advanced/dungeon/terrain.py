"""A window on the dungeon as bit masks, so that no rule costs more in a larger dungeon."""

from collections.abc import Callable
from functools import cached_property
from itertools import product
from typing import TypeVar

from undercroft.games.advanced.dungeon.tiles import BLOCKING, Dungeon, Feature, Tile, level_of
from undercroft.space.grid import Edges, Mask, Square
from undercroft.space.sight import Sight
from undercroft.space.window import CHUNK, STRIDE, Box, span

T = TypeVar("T")
Outlook = tuple[tuple[Box, Mask], ...]  # masks, each with its window

_KEPT = 256
_AT_A_FEATURE = 3  # the farthest from a feature's section that anything is done with it
_CORNER = ~((CHUNK - 1) * (STRIDE + 1))  # takes a square to the first of its chunk


class _BySquare(dict[Square, T]):
    """Each is worked out when it is first looked up."""

    def __init__(self, work_out: Callable[[Square], T]) -> None:
        self._work_out = work_out

    def __missing__(self, square: Square) -> T:
        found = self[square] = self._work_out(square)
        return found


class Terrain:
    """All masks are in `window`'s own numbering."""

    def __init__(self, dungeon: Dungeon, window: Box) -> None:
        self.window = window
        self.floor = 0
        self.blocked = 0  # by chests and the like
        self.grille = 0  # squares filled by a lowered portcullis
        self.chasm = 0
        self.crossings = 0  # of chasms; for the party only
        self.pits = 0
        self.barred = 0  # to the party: spotted traps, rats and bats
        self.blocks = 0  # spotted, and safe only at half speed
        self.mould = 0
        self.frontier = 0  # junctions with an unexplored exit
        self.doorsteps = 0  # on either side of a door
        self.furnished: list[tuple[Mask, tuple[int, ...]]] = []  # round a section; its features
        self._inner, self._doors, self._shut, self._gates = ([0, 0] for _ in range(4))
        self._lines: dict[tuple[Square, Square], bool] = {}
        for tile in dungeon.tiles_in(window):
            self._lay(dungeon, tile)
        # Without the last column, a tile as wide as the window would join each row to the next.
        self._inner[0] &= window.cover(
            Box(window.left, window.top, window.width - 1, window.height)
        )
        east, south = (self._inner[n] | self._doors[n] for n in (0, 1))
        width, shut, gates = window.width, self._shut, self._gates
        self.edges = Edges(width, east & ~shut[0] & ~gates[0], south & ~shut[1] & ~gates[1])
        self.doorways = Edges(width, east & ~gates[0], south & ~gates[1])  # were the doors open
        self.ways = Edges(width, east, south)  # and the portcullises up
        self.ground = self.floor & ~(self.blocked | self.grille | self.chasm)  # for monsters
        self.footing = (self.ground | self.crossings) & ~self.barred  # for the party
        edges = self.edges
        self.bits = bits = _BySquare(window.bit)
        self.beside = _BySquare(lambda square: edges.beside(bits[square]))  # adjacent (AHQ-EXP-8)
        # All that may be in sight of a square: a quick way to rule out the rest.
        self.lookout = _BySquare(lambda square: _never_turning_back(edges, bits[square]))

    def _lay(self, dungeon: Dungeon, tile: Tile) -> None:
        window = self.window
        squares = window.cover(tile.box)
        self.floor |= squares
        self._inner[0] |= squares & squares >> 1
        self._inner[1] |= squares & squares >> window.width
        for number in tile.exits:
            way = dungeon.exits[number]
            if way.is_door:
                self.doorsteps |= window.mask(way.sides[0])
            if way.beyond is None:
                self.frontier |= 0 if way.is_door else squares
            elif way.tile == tile.id:
                self._mark(self._doors, way.sides)
                if not way.is_open:
                    self._mark(self._shut, way.sides)
        if tile.features:
            round_about = window.cover(tile.box.grown(_AT_A_FEATURE))
            self.furnished.append((round_about, tuple(tile.features)))
        for number in tile.features:
            feature = dungeon.features[number]
            self._furnish(feature, window.mask(feature.area))

    def _mark(self, masks: list[Mask], sides: list[tuple[Square, Square]]) -> None:
        for a, b in sides:
            low, high = (a, b) if a < b else (b, a)
            if self.window.holds(high):
                masks[high - low != 1] |= self.window.bit(low)

    def _furnish(self, feature: Feature, area: Mask) -> None:
        match feature.kind:
            case "portcullis" if not feature.raised:
                self._mark(self._gates, list(feature.sides))
                self.grille |= 0 if feature.sides else area
            case "chasm":
                self.chasm |= area
                self.crossings |= self.window.bit(feature.crossing or 0)
            case "pit":
                self.pits |= area
            case "trap" if feature.passable:
                self.blocks |= area
            case "trap" | "rats" | "bats":
                self.barred |= area
            case "mould":
                self.mould |= area
            case kind if kind in BLOCKING:
                self.blocked |= area

    @cached_property
    def sight(self) -> Sight:
        """Walls, shut doors and portcullises stop a line (AHQ-RNG-6, AHQ-TRAP-21)."""
        return Sight(self.window.grid, self.edges, self.grille)

    def joins(self, a: Square, b: Square) -> bool:
        return bool(self.beside[a] & self.bits[b])

    def sees(self, a: Square, b: Square, models: Mask = 0) -> bool:
        window = self.window
        if (is_clear := self._lines.get((a, b))) is None:
            is_clear = window.holds(a) and window.holds(b)
            is_clear = is_clear and self.sight.sees(window.index(a), window.index(b))
            self._lines[a, b] = is_clear
        if is_clear and models:
            return self.sight.sees(window.index(a), window.index(b), models)
        return is_clear


def _never_turning_back(edges: Edges, start: Mask) -> Mask:
    """The squares reached by walks that keep to two directions, as each line of sight does."""
    east, south, width, reached = edges.east, edges.south, edges.width, 0
    for goes_east, goes_south in product((True, False), repeat=2):
        ring = start
        while ring:
            reached |= ring
            across = (ring & east) << 1 if goes_east else ring >> 1 & east
            ring = across | ((ring & south) << width if goes_south else ring >> width & south)
    return reached


_terrains: dict[tuple[object, ...], Terrain] = {}
_outlooks: dict[tuple[object, ...], Outlook] = {}


def _keep(key: tuple[object, ...], terrain: Terrain) -> Terrain:
    if len(_terrains) >= _KEPT:
        _terrains.clear()
    _terrains[key] = terrain
    return terrain


def _of(dungeon: Dungeon, window: Box) -> Terrain:
    key = dungeon.stamp, window
    return _terrains.get(key) or _keep(key, Terrain(dungeon, window))


def around(dungeon: Dungeon, square: Square, radius: int = CHUNK) -> Terrain:
    """With every laid square within so many of this one."""
    key = dungeon.stamp, square & _CORNER, 1 if radius <= CHUNK else -(-radius // CHUNK)
    return _terrains.get(key) or _keep(key, _of(dungeon, _window(dungeon, square, radius)))


def outlook(dungeon: Dungeon, section: int, squares: tuple[Square, ...], radius: int) -> Outlook:
    """A section, and all that may have any of these squares in sight from within the radius."""
    key = dungeon.stamp, section, squares, radius
    if (found := _outlooks.get(key)) is None:
        box = dungeon.tiles[section].box
        window = around(dungeon, box.centre, radius).window
        masks = {window: window.cover(box)}
        for square in squares:
            ground = around(dungeon, square, radius)
            masks[ground.window] = masks.get(ground.window, 0) | ground.lookout[square]
        if len(_outlooks) >= _KEPT:
            _outlooks.clear()
        found = _outlooks[key] = tuple(masks.items())
    return found


def _window(dungeon: Dungeon, square: Square, radius: int) -> Box:
    """No larger than the level, since short masks are quick, and a small level needs only one."""
    window = Box.around(square, max(radius, 1))
    if not 0 <= level_of(square) < len(dungeon.levels):
        return window
    laid = dungeon.level(square).box.grown(1)
    return window.clipped(laid) if window.overlaps(laid) else window


def between(dungeon: Dungeon, a: Square, b: Square) -> Terrain:
    """With both squares, which must be on one level."""
    return around(dungeon, a, span(a, b))


def whole(dungeon: Dungeon, square: Square) -> Terrain:
    """The square's whole level, for long journeys."""
    return _of(dungeon, dungeon.level(square).box.grown(1))
