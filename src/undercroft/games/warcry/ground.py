"""The terrain as it stands, worked into what moving, measuring and seeing need.

Terrain is frozen and replaced when it changes, so a change takes effect everywhere at once.
"""

from functools import cached_property, lru_cache
from math import sqrt

from undercroft.games.warcry.battlefield import BOARD
from undercroft.games.warcry.entries import FeatureKind
from undercroft.games.warcry.scenario.schema import Terrain
from undercroft.space import batch, plane
from undercroft.space.plane import TOLERANCE, Point, Rect
from undercroft.space.walls import Walls


class FeatureKinds:
    """By id. Catalogues with the same features share one, and so share their grounds."""

    def __init__(self, kinds: tuple[FeatureKind, ...]) -> None:
        self._kinds = {each.id: each for each in kinds}

    def __getitem__(self, id_: str) -> FeatureKind:
        """A map that is being written, or a warband from another pack, may name a stranger."""
        return self._kinds.get(id_) or FeatureKind(id=id_, name=id_, size=(1, 1))


feature_kinds = lru_cache(maxsize=64)(FeatureKinds)


class Ground:
    def __init__(self, terrain: Terrain, kinds: FeatureKinds) -> None:
        self.terrain, self.kinds, dungeon = terrain, kinds, terrain.dungeon
        self.features = placed = [(kinds[each.kind], each.area) for each in terrain.features]
        holes = [plane.grown(area, kind.clears) for kind, area in placed if kind.clears]
        self.wall_areas = plane.without(terrain.walls, holes)
        self.sealed = [door.area for door in terrain.doors if door.sealed and dungeon]
        self.solids = plane.welded(self.wall_areas + self.sealed, BOARD)  # WC-DOR-3, WC-WAL-8
        self.bridges = [bridge.area for bridge in terrain.bridges]
        self.pits = plane.welded(plane.without(terrain.pits, self.bridges), BOARD)  # WC-BRG-9
        self.heights = {area: kind.height for kind, area in placed if kind.is_obstacle}
        self.obstacles = list(self.heights)
        self.levers = [area for kind, area in placed if kind.lever]
        special = placed if dungeon else []  # WC-FEA-9
        self.deadly = [area for kind, area in special if kind.deadly]
        self.cursed = [(kind, area) for kind, area in special if kind.curse]
        self.entrances = [area for kind, area in special if kind.entrance]
        self.doors = [door.area for door in terrain.doors]
        self.cover = [*self.solids, *self.doors, *self.obstacles]
        self.cover += [area for kind, area in placed if kind.cover]
        # What no base overlaps at rest. In an open battle a shut door is one.
        self.barriers = [*self.solids, *self.obstacles]
        self.barriers += [door.area for door in terrain.doors if door.sealed]
        self.off_floor = (*self.solids, *self.pits, *self.obstacles, *self.bridges)  # for a marker
        self.barrier_table = batch.table(self.barriers, 4)
        self.pit_table = batch.table(self.pits, 4)
        self._gaps = [door.area for door in terrain.doors if not door.sealed]
        self._gaps += [
            plane.grown(a, k.clears) for k, a in placed if k.clears and not k.is_obstacle
        ]
        self._squeezes: dict[float, tuple[tuple[Point, Point], ...]] = {}

    def areas(self, kind: str) -> list[Rect]:
        return [feature.area for feature in self.terrain.features if feature.kind == kind]

    @cached_property
    def walls(self) -> Walls:
        return walls_of(self.solids)

    def is_pit(self, point: Point) -> bool:
        return any(plane.holds(pit, point) for pit in self.pits)

    def is_floor(self, point: Point) -> bool:
        """Where a marker could lie: on no rim, and on no bridge (WC-BRG-3)."""
        gaps = (plane.gap_to(area, point) for area in self.off_floor)
        return plane.holds(BOARD, point) and all(gap > TOLERANCE for gap in gaps)

    def squeezes(self, radius: float) -> tuple[tuple[Point, Point], ...]:
        """The middle line of each gap that is too narrow for this base (WC-DOR-6)."""
        if radius not in self._squeezes:
            lines = (
                _through(plane.middle(gap), 1 - across, self.solids, radius)
                for gap in self._gaps
                for across in (0, 1)
                if gap[across + 2] - gap[across] < 2 * radius - TOLERANCE
            )
            self._squeezes[radius] = tuple(a for a in lines if a and self.walls.is_clear(*a))
        return self._squeezes[radius]


def _through(
    middle: Point, axis: int, solids: tuple[Rect, ...], radius: float
) -> tuple[Point, Point] | None:
    """From where the base is just clear of the wall on one side to where it is on the other."""
    spans = []
    for wall in solids:
        off = max(wall[1 - axis] - middle[1 - axis], 0, middle[1 - axis] - wall[3 - axis])
        if off < radius - TOLERANCE:
            reach = sqrt(radius * radius - off * off)
            spans.append((wall[axis] - reach, wall[axis + 2] + reach))
    low = high = middle[axis]
    for first, last in sorted(spans):
        high = last if first < high < last else high
    for last, first in sorted((span[::-1] for span in spans), reverse=True):
        low = first if first < low < last else low
    if low == high:
        return None
    x, y = middle
    return ((x, low), (x, high)) if axis else ((low, y), (high, y))


@lru_cache(maxsize=16)
def walls_of(solids: tuple[Rect, ...]) -> Walls:
    return Walls(solids, BOARD)


@lru_cache(maxsize=24)
def ground(terrain: Terrain, kinds: FeatureKinds) -> Ground:
    return Ground(terrain, kinds)
