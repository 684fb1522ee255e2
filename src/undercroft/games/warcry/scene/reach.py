"""Where a fighter's centre can end an action, as areas to draw and to snap to.

They are close, not exact: the rules judge every point that is taken from them.
"""

from functools import lru_cache
from math import dist
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from undercroft.core.screen.scene import Shape
from undercroft.games.warcry.rules import fighters, measuring, movement, routes
from undercroft.games.warcry.scene import shapes
from undercroft.games.warcry.scene.plans import FighterPlan
from undercroft.space.plane import Disc, Point, Rect, gap_to
from undercroft.space.routing import Router

_NOWHERE = shapely.Polygon()
_MARGIN = 0.01  # so that a point on the rim is legal


class Reach(NamedTuple):
    safe: BaseGeometry = _NOWHERE
    bold: BaseGeometry = _NOWHERE  # with a jump or a deadly climb; it takes in the safe ground


def _disc(x: float, y: float, radius: float) -> BaseGeometry:
    return shapely.Point(x, y).buffer(radius, quad_segs=12)


@lru_cache(maxsize=256)
def _area(
    router: Router,
    barriers: tuple[Rect, ...],
    pits: tuple[Rect, ...],
    discs: tuple[Disc, ...],
    leash: Disc | None,
) -> BaseGeometry:
    radius = router.course.radius
    most = router.budget + radius
    barriers = tuple(rect for rect in barriers if gap_to(rect, router.start) < most)
    discs = tuple(disc for disc in discs if dist(disc[:2], router.start) < most + disc[2])
    barred: list[BaseGeometry] = [
        shapely.box(*rect).buffer(radius, quad_segs=6) for rect in barriers
    ]
    barred += [shapely.box(*rect) for rect in pits]
    barred += [_disc(x, y, r + radius) for x, y, r in discs]
    area = router.region().simplify(_MARGIN / 3)  # its fans leave hundreds of needless corners
    near = [each for each in barred if each.intersects(area)]
    area = area.difference(shapely.union_all(near)) if near else area
    return (area.intersection(_disc(*leash)) if leash else area).buffer(-_MARGIN)


def _within(
    plan: FighterPlan,
    way: routes.Gait,
    budget: float,
    shunned: list[Disc],
    leash: Disc | None = None,
) -> Reach:
    state, fighter = plan.state, plan.fighter
    if budget <= 0:
        return Reach()
    discs = [each.disc for each in state.in_play if each is not fighter]
    discs += [(*token.at, 0.0) for token in state.treasure]
    land = state.ground
    fixed = tuple(land.barriers), land.pits, (*discs, *shunned), leash
    areas = [_area(router, *fixed) for router in routes.routers(state, fighter, way, budget)]
    return Reach(areas[0], areas[-1])


def moving(plan: FighterPlan, moves: int = 1) -> Reach:
    state, fighter = plan.state, plan.fighter
    if plan.bar("move") or fighters.forbidden(fighter, "cannot-move") or moves > 1 + plan.spare:
        return Reach()
    leash = None
    if engaged := measuring.engaged_with(state, fighter):
        if moves > 1:
            return Reach()
        nearest = min(engaged, key=lambda enemy: measuring.gap(state, fighter, enemy))
        leash = (*nearest.at, dist(nearest.at, fighter.at))
    budget = movement.allowance(state, fighter) * moves
    return _within(plan, routes.gait(fighter), budget, [], leash)


def disengaging(plan: FighterPlan) -> BaseGeometry:
    state, fighter = plan.state, plan.fighter
    if plan.bar("disengage") or movement.disengaging_refusal(state, fighter):
        return _NOWHERE
    walls = state.ground.walls
    shunned = [
        (*enemy.at, enemy.radius + measuring.ENGAGEMENT)
        for enemy in state.enemies(fighter.seat)
        if walls.distance(enemy.at, fighter.at) < 2 * movement.DISENGAGE
    ]
    return _within(plan, routes.Gait(disengages=True), movement.DISENGAGE, shunned).safe


def nearest(area: BaseGeometry, at: Point) -> Point | None:
    if area.is_empty:
        return None
    x, y = shapely.shortest_line(area, shapely.Point(at)).coords[0]
    return x, y


def drawn(plan: FighterPlan, name: str = "reach", second: bool = True) -> list[Shape]:
    once, twice = moving(plan), moving(plan, 2) if second else Reach()
    return list(_drawn(name, once, twice.safe, disengaging(plan)))


@lru_cache(maxsize=128)
def _drawn(name: str, once: Reach, twice: BaseGeometry, away: BaseGeometry) -> tuple[Shape, ...]:
    jump = _solid(once.bold - once.safe)
    regions = (
        shapes.region(f"{name}-twice", "maybe", _solid(twice - once.bold)),
        shapes.region(f"{name}-jump", "danger", jump),
        shapes.region(name, "reach", once.safe | away),
    )
    return tuple(region for region in regions if region.rings)


def _solid(area: BaseGeometry) -> BaseGeometry:
    """Without the slivers that are left between two drawings of one curve."""
    return area.buffer(-0.04, quad_segs=2).buffer(0.04, quad_segs=2)
