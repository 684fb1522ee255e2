"""How a fighter may travel, and what a given path comes to (WC-MOV-1 to 9, WC-PIT-3, WC-DOR-6)."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from math import dist, isfinite
from typing import NamedTuple

from undercroft.core.engine.game import Refusal
from undercroft.core.screen.message import say
from undercroft.games.warcry.battlefield import BOARD
from undercroft.games.warcry.ground import Ground
from undercroft.games.warcry.rules import fighters, measuring
from undercroft.games.warcry.scenario.schema import Terrain
from undercroft.games.warcry.state import Fighter, State
from undercroft.space import plane
from undercroft.space.course import Course
from undercroft.space.plane import TOLERANCE, Point, Rect
from undercroft.space.routing import Router

Path = tuple[Point, ...]
MOST_TURNS = 200

_BLOCKED = {
    "edge": Refusal("WC-MOV-1", say("The base would go over the edge of the board.")),
    "solid": Refusal("WC-MOV-2", say("A wall or an obstacle is in the way.")),
    "disc": Refusal("WC-MOV-2", say("Another fighter is in the way.")),
    "void": Refusal("WC-MOV-10", say("There is no jumping while disengaging.")),
}


class Gait(NamedTuple):
    flies: bool = False
    floats: bool = False
    wall_runs: bool = False
    disengages: bool = False  # so it neither jumps nor climbs


class Trip(NamedTuple):
    path: Path  # from where it stands
    inches: float
    jumps: bool
    climbs: bool
    deadly: int  # climbs of deadly terrain
    doors: int  # passages through one


def gait(fighter: Fighter) -> Gait:
    """A carrier cannot fly (WC-OBJ-4)."""
    flies = fighters.has_wings(fighter) and not fighter.carrying
    return Gait(flies, fighters.has(fighter, "float"))


def gaits(fighter: Fighter) -> list[Gait]:
    usual = gait(fighter)
    if fighters.has(fighter, "wall-run"):
        return [usual, usual._replace(wall_runs=True)]
    return [usual]


def _shut_doors(terrain: Terrain, marks: tuple[str, ...]) -> list[Rect]:
    """Those of an open battle that it cannot use (WC-TER-4)."""
    if terrain.dungeon:
        return []
    is_large = "mount" in marks or "monster" in marks
    return [d.area for d in terrain.doors if is_large or (d.sealed and "beast" in marks)]


def course(state: State, fighter: Fighter, way: Gait, bold: bool = True) -> Course:
    """Unless `bold`, it keeps from jumping pits and climbing deadly terrain."""
    bare = _bare_course(state.ground, fighter.radius, fighter.runemarks, way, bold)
    if way.flies or way.wall_runs:
        return bare
    others = [(*f.at, f.radius) for f in state.fighters if f.status == "in" and f is not fighter]
    return bare.among(tuple(others))


@lru_cache(maxsize=256)
def _bare_course(
    land: Ground, radius: float, marks: tuple[str, ...], way: Gait, bold: bool
) -> Course:
    solids = [] if way.floats else list(land.solids)
    squeezes = () if way.floats else land.squeezes(radius)
    if way.flies:
        return Course(radius, BOARD, tuple(solids), squeezes=squeezes)
    can_climb = not way.disengages and "mount" not in marks
    climbable = [a for a in land.obstacles if can_climb and (bold or a not in land.deadly)]
    barred = [area for area in land.obstacles if area not in climbable]
    barred += _shut_doors(land.terrain, marks)
    squeezes = tuple(s for s in squeezes if not any(plane.sweeps(a, *s, radius) for a in barred))
    return Course(
        radius,
        BOARD,
        solids=(*solids, *barred),
        voids=land.pits,
        jumps=bold and not way.disengages,
        climbs=tuple((area, land.heights[area]) for area in climbable),
        squeezes=squeezes,
    )


@lru_cache(maxsize=32)
def router(way: Course, start: Point, budget: float) -> Router:
    return Router(way, start, budget)


def routers(
    state: State, fighter: Fighter, way: Gait, budget: float, start: Point | None = None
) -> list[Router]:
    """The safe one, then the bold one if that is any different."""
    start = start or fighter.at
    safe, land = course(state, fighter, way, bold=False), state.ground
    risks = () if way.flies or way.disengages else (*land.pits, *land.deadly)
    found = [router(safe, start, budget)]
    if any(plane.gap_to(area, start) < budget + fighter.radius for area in risks):
        found.append(router(course(state, fighter, way), start, budget))
    return found


def find(
    state: State, fighter: Fighter, way: Gait, to: Point, budget: float, start: Point | None = None
) -> Path:
    """The safest way that is short enough; () if there is none."""
    start = start or fighter.at
    if dist(start, to) > budget + TOLERANCE:
        return ()
    if course(state, fighter, way, bold=False).is_plain(start, to):
        return start, to
    paths = (each.path(to) for each in routers(state, fighter, way, budget, start))
    return next(filter(None, paths), ())


def trace(state: State, fighter: Fighter, way: Gait, path: Sequence[Point]) -> Trip | Refusal:
    """The exact test of a path, whatever its length and wherever it ends."""
    if len(path) > MOST_TURNS or not all(isfinite(x) and isfinite(y) for x, y in path):
        return Refusal(
            "WC-MOV-2",
            say("A path is at most {most_turns} points of the board.", most_turns=MOST_TURNS),
        )
    land, lane = state.ground, course(state, fighter, way)
    inches, climbed = 0.0, []
    for a, b in pairwise(path):
        if blocker := lane.blocker(a, b):
            return _BLOCKED[blocker]
        inches += dist(a, b)
        climbed += lane.climbed(a, b)
    if not way.flies and any(map(land.is_pit, path[1:-1])):
        return Refusal("WC-MOV-6", say("A jump is straight: there is no turning over a pit."))
    if way.wall_runs and not all(measuring.is_by_wall(state, fighter, p) for p in samples(path)):
        return Refusal("WC-DAB-5", say('A wall run stays within 1" of a wall.'))
    near = (plane.meeting(land.doors, plane.span(a, b, TOLERANCE)) for a, b in pairwise(path))
    return Trip(
        tuple(path),
        inches + sum(height for _, height in climbed),
        jumps=any(plane.crosses(pit, a, b) for pit in lane.voids for a, b in pairwise(path)),
        climbs=bool(climbed),
        deadly=sum(area in land.deadly for area, _ in climbed),
        doors=sum(_passages(door, path) for door in set().union(*near)),
    )


def samples(path: Sequence[Point], step: float = 0.05) -> list[Point]:
    """Points all along it, its turns among them."""
    inner = (
        plane.toward(a, b, n * step)
        for a, b in pairwise(path)
        for n in range(int(dist(a, b) / step) + 1)
    )
    return [*inner, path[-1]]


def _passages(door: Rect, path: Sequence[Point]) -> int:
    """How often the centre crosses the line of the door."""
    along = 0 if plane.is_wide(door) else 1
    line, count = plane.middle(door)[1 - along], 0
    for a, b in pairwise(path):
        before, after = a[1 - along] - line, b[1 - along] - line
        if (before < 0) != (after < 0):
            where = a[along] + (b[along] - a[along]) * before / (before - after)
            count += door[along] <= where <= door[along + 2]
    return count
