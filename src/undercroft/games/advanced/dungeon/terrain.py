"""A window on the dungeon as bit masks, so that no rule costs more in a larger dungeon."""

from functools import cached_property

from undercroft.games.advanced.dungeon.tiles import BLOCKING, Dungeon, Feature, Tile
from undercroft.space.grid import Edges, Mask, Square
from undercroft.space.sight import Sight
from undercroft.space.window import CHUNK, Box, chunk_of, span

_KEPT = 256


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
        self._inner, self._doors, self._shut, self._gates = ([0, 0] for _ in range(4))
        for tile in dungeon.tiles_in(window):
            self._lay(dungeon, tile)
        east, south = (self._inner[n] | self._doors[n] for n in (0, 1))
        width, shut, gates = window.width, self._shut, self._gates
        self.edges = Edges(width, east & ~shut[0] & ~gates[0], south & ~shut[1] & ~gates[1])
        self.doorways = Edges(width, east & ~gates[0], south & ~gates[1])  # were the doors open
        self.ways = Edges(width, east, south)  # and the portcullises up
        self.ground = self.floor & ~(self.blocked | self.grille | self.chasm)  # for monsters
        self.footing = (self.ground | self.crossings) & ~self.barred  # for the party

    def _lay(self, dungeon: Dungeon, tile: Tile) -> None:
        window = self.window
        squares = window.cover(tile.box)
        self.floor |= squares
        inside = Box(window.left, window.top, window.width - 1, window.height)
        self._inner[0] |= squares & squares >> 1 & window.cover(inside)
        self._inner[1] |= squares & squares >> window.width
        for way in dungeon.exits_of(tile):
            if way.beyond is None:
                self.frontier |= 0 if way.is_door else squares
            elif way.tile == tile.id:
                self._mark(self._doors, way.sides)
                self._mark(self._shut, [] if way.is_open else way.sides)
        for feature in dungeon.features_of(tile):
            self._furnish(feature, window.mask(feature.area))

    def _mark(self, masks: list[Mask], sides: list[tuple[Square, Square]]) -> None:
        for a, b in sides:
            if self.window.holds(a) and self.window.holds(b):
                masks[abs(a - b) != 1] |= self.window.bit(min(a, b))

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
            case "trap" if feature.trap == "blocks":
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
        """Adjacent (AHQ-EXP-8)."""
        return bool(self.edges.beside(self.window.bit(a)) & self.window.bit(b))

    def sees(self, a: Square, b: Square, models: Mask = 0) -> bool:
        return self.sight.sees(self.window.index(a), self.window.index(b), models)


_terrains: dict[tuple[object, ...], Terrain] = {}


def _keep(key: tuple[object, ...], terrain: Terrain) -> Terrain:
    if len(_terrains) >= _KEPT:
        _terrains.clear()
    _terrains[key] = terrain
    return terrain


def around(dungeon: Dungeon, square: Square, radius: int = CHUNK) -> Terrain:
    """With every square within so many of this one."""
    key = dungeon.stamp, chunk_of(square), -(-max(radius, 1) // CHUNK)
    return _terrains.get(key) or _keep(key, Terrain(dungeon, Box.around(square, max(radius, 1))))


def between(dungeon: Dungeon, a: Square, b: Square) -> Terrain:
    """With both squares, which must be on one level."""
    return around(dungeon, a, span(a, b))


def whole(dungeon: Dungeon, square: Square) -> Terrain:
    """The square's whole level, for long journeys."""
    window = dungeon.level(square).box
    key = dungeon.stamp, window
    return _terrains.get(key) or _keep(key, Terrain(dungeon, window))
