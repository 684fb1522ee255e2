"""Distance, visibility and cover (WC-GEN-3 to WC-GEN-6, WC-WAL-5 to WC-WAL-9, WC-ATK-6).

Where a function takes `at`, it is for the first fighter standing there instead.
"""

from math import dist

from undercroft.games.warcry.rules import fighters
from undercroft.games.warcry.state import Fighter, State
from undercroft.space import plane
from undercroft.space.plane import TOLERANCE, Point, Rect

ENGAGEMENT, EDGE, LURKING = 1.0, 0.5, 6.0
_HALF_MILLIMETRE = 0.5 / 25.4


def gap(state: State, a: Fighter, b: Fighter, at: Point | None = None) -> float:
    between = state.ground.walls.distance(at or a.at, b.at)
    return max(0.0, between - a.radius - b.radius)


def within(state: State, a: Fighter, b: Fighter, inches: float, at: Point | None = None) -> bool:
    if dist(at or a.at, b.at) - a.radius - b.radius > inches + TOLERANCE:
        return False
    return gap(state, a, b, at) <= inches + TOLERANCE


def near_point(
    state: State, a: Fighter, point: Point, inches: float, at: Point | None = None
) -> bool:
    most, at = inches + a.radius + TOLERANCE, at or a.at
    return dist(at, point) <= most and state.ground.walls.distance(at, point) <= most


def near_area(state: State, a: Fighter, area: Rect, inches: float, at: Point | None = None) -> bool:
    most, at = inches + a.radius + TOLERANCE, at or a.at
    if plane.gap_to(area, at) > most:
        return False
    return state.ground.walls.distance_to(at, area) <= most


def engaged_with(state: State, fighter: Fighter, at: Point | None = None) -> list[Fighter]:
    at, most = at or fighter.at, fighter.radius + ENGAGEMENT + 2 * TOLERANCE
    return [
        enemy
        for enemy in state.fighters
        if enemy.seat != fighter.seat
        and enemy.status == "in"
        and dist(at, enemy.at) <= most + enemy.radius  # most are ruled out as the crow flies
        and within(state, fighter, enemy, ENGAGEMENT, at)
    ]


def is_by_wall(state: State, fighter: Fighter, at: Point | None = None) -> bool:
    at, most = at or fighter.at, 1 + fighter.radius + TOLERANCE
    near = plane.meeting(state.ground.solids, plane.span(at, at, most + TOLERANCE))
    return any(plane.gap_to(wall, at) <= most for wall in near)


def is_by_pit(state: State, fighter: Fighter, at: Point | None = None) -> bool:
    return any(near_area(state, fighter, pit, EDGE, at) for pit in state.ground.pits)


def bridge_under(state: State, point: Point) -> int | None:
    """Its place in the terrain's list."""
    bridges = enumerate(state.terrain.bridges)
    return next((n for n, each in bridges if plane.gap_to(each.area, point) <= TOLERANCE), None)


def is_by_edge(state: State, fighter: Fighter, at: Point | None = None) -> bool:
    """Of a platform: a pit's rim, or the long side of the bridge that it is on (WC-FAL-2)."""
    at = at or fighter.at
    if (place := bridge_under(state, at)) is not None:
        area = state.terrain.bridges[place].area
        axis = 1 if plane.is_wide(area) else 0
        if (
            min(at[axis] - area[axis], area[axis + 2] - at[axis])
            <= EDGE + fighter.radius + TOLERANCE
        ):
            return True
    return is_by_pit(state, fighter, at)


def is_visible(state: State, looker: Fighter, target: Fighter, at: Point | None = None) -> bool:
    if looker is target:
        return False
    sight = state.twist_card.sight
    if sight and not within(state, looker, target, sight, at):
        return False
    lurks = looker.seat != target.seat and fighters.has(target, "lurk")
    if lurks and is_by_wall(state, target) and not within(state, looker, target, LURKING, at):
        return False
    others = [(*f.at, f.radius / 2) for f in state.in_play if f is not looker and f is not target]
    return state.ground.walls.sees((*(at or looker.at), looker.radius), target.disc, others)


def sees_point(state: State, looker: Fighter, point: Point) -> bool:
    others = [(*each.at, each.radius / 2) for each in state.in_play if each is not looker]
    return state.ground.walls.sees(looker.disc, (*point, 0.0), others)


def has_cover(state: State, attacker: Fighter, target: Fighter, at: Point | None = None) -> bool:
    at = at or attacker.at
    ignored = 0 if within(state, attacker, target, ENGAGEMENT, at) else EDGE
    apart = dist(at, target.at)
    if apart - attacker.radius - target.radius <= ignored + TOLERANCE:
        return False
    first = plane.toward(at, target.at, attacker.radius + ignored)
    last = plane.toward(target.at, at, target.radius)
    across = _HALF_MILLIMETRE / apart
    dx, dy = (at[1] - target.at[1]) * across, (target.at[0] - at[0]) * across
    lines = [
        ((first[0] + n * dx, first[1] + n * dy), (last[0] + n * dx, last[1] + n * dy))
        for n in (1, -1)
    ]
    near = plane.meeting(state.ground.cover, plane.span(first, last, _HALF_MILLIMETRE))
    return any(plane.crosses(area, *line) for area in near for line in lines)
