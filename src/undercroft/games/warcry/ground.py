"""The terrain as it stands, worked into what moving, measuring and seeing need.

Terrain is frozen and replaced when it changes, so a change takes effect everywhere at once.
"""

from functools import cached_property, lru_cache

from undercroft.games.warcry.catalogue import BOARD
from undercroft.games.warcry.scenario.schema import FeatureKind, Terrain
from undercroft.space import plane
from undercroft.space.plane import TOLERANCE, Point, Rect
from undercroft.space.walls import Walls

RUBBLE_REACH = 0.5  # wall this near a breach or a collapsed doorway is floor (WC-FEA-1, WC-FEA-8)


class Ground:
    def __init__(self, terrain: Terrain) -> None:
        self.terrain, dungeon = terrain, terrain.dungeon
        holes = [plane.grown(a, RUBBLE_REACH) for a in self.areas("breach", "collapsed-doorway")]
        self.masonry = plane.without(terrain.walls, holes)
        self.sealed = [door.area for door in terrain.doors if door.sealed and dungeon]
        self.solids = plane.welded(self.masonry + self.sealed, BOARD)  # WC-DOR-3, WC-WAL-8
        self.bridges = [bridge.area for bridge in terrain.bridges]
        self.pits = plane.welded(plane.without(terrain.pits, self.bridges), BOARD)  # WC-BRG-9
        self.deadly = self.areas("collapsed-doorway") if dungeon else []
        self.obstacles = self.areas("caskets", "stash", "collapsed-doorway")
        self.doors = [door.area for door in terrain.doors]
        self.cover = [*self.solids, *self.doors, *self.obstacles, *self.areas("pillar")]
        self._gaps = [door.area for door in terrain.doors if not door.sealed]
        self._gaps += [plane.grown(area, RUBBLE_REACH) for area in self.areas("breach")]

    def areas(self, *kinds: FeatureKind) -> list[Rect]:
        return [feature.area for feature in self.terrain.features if feature.kind in kinds]

    @cached_property
    def walls(self) -> Walls:
        return _walls(self.solids)

    def is_pit(self, point: Point) -> bool:
        return any(plane.holds(pit, point) for pit in self.pits)

    def is_floor(self, point: Point) -> bool:
        """Where a marker could lie: bridges are floor, but take none (WC-BRG-3)."""
        raised = (*self.solids, *self.pits, *self.obstacles, *self.bridges)
        return plane.holds(BOARD, point) and not any(plane.holds(rect, point) for rect in raised)

    def squeezes(self, radius: float) -> tuple[tuple[Point, Point], ...]:
        """The middle line of each gap that is too narrow for this base (WC-DOR-6)."""
        lines = []
        for gap in self._gaps if self.terrain.dungeon else ():
            along = 0 if plane.is_wide(gap) else 1
            if gap[along + 2] - gap[along] < 2 * radius - TOLERANCE:
                jambs = [wall for wall in self.masonry if plane.gap_between(wall, gap) < TOLERANCE]
                lines.append(_through(gap, jambs, 1 - along, radius))
        return tuple(lines)


def _through(gap: Rect, jambs: list[Rect], axis: int, radius: float) -> tuple[Point, Point]:
    """From where the base is clear of the wall on one side to where it is on the other."""
    low, high = gap[axis] - 1, gap[axis + 2] + 1  # no wall is over 2 thick
    low = max(low, min((wall[axis] for wall in jambs), default=gap[axis])) - radius
    high = min(high, max((wall[axis + 2] for wall in jambs), default=gap[axis + 2])) + radius
    x, y = plane.middle(gap)
    return ((x, low), (x, high)) if axis else ((low, y), (high, y))


@lru_cache(maxsize=32)
def _walls(solids: tuple[Rect, ...]) -> Walls:
    return Walls(solids, BOARD)


@lru_cache(maxsize=64)
def ground(terrain: Terrain) -> Ground:
    return Ground(terrain)
