"""From a point under the pointer to the moves that the player most likely means."""

from collections.abc import Callable, Iterator, Sequence
from math import cos, dist, inf, pi, sin
from typing import NamedTuple

import numpy as np
import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from undercroft.core.engine.game import Refusal
from undercroft.core.screen.message import Text
from undercroft.games.warcry.actions import Disengage, Move
from undercroft.games.warcry.rules import fighters, measuring, movement, placing, routes, treasure
from undercroft.games.warcry.rules.routes import Path, Trip
from undercroft.games.warcry.scene import chances, reach
from undercroft.games.warcry.scene.plans import FighterPlan
from undercroft.space import batch, plane
from undercroft.space.plane import Point

HAIR = 0.002
_CONTACT = 0.3  # a base this near an enemy's is drawn into contact
_NUDGE = 0.7  # a pointer this near a legal spot means that spot
_TRIED = 6  # of the places that would serve, how many are compared


class Leg(NamedTuple):
    before: FighterPlan
    action: Move | Disengage
    trip: Trip

    @property
    def after(self) -> FighterPlan:
        return self.before.then(self.action)

    @property
    def perils(self) -> list[Text]:
        return chances.perils(self.before.state, self.before.fighter, self.trip)

    @property
    def ends_in_pit(self) -> bool:
        return self.before.state.ground.is_pit(self.action.to)


Journey = tuple[Leg, ...]


def leg(plan: FighterPlan, action: Move | Disengage) -> Leg | Refusal:
    state, fighter = plan.state, plan.fighter
    if isinstance(action, Move):
        trip = plan.bar("move") or movement.plan_move(state, fighter, action)
    else:
        trip = plan.bar("disengage") or movement.plan_disengage(state, fighter, action)
    return trip if isinstance(trip, Refusal) else Leg(plan, action, trip)


def _through(plan: FighterPlan, way: routes.Gait, budget: float, stops: Sequence[Point]) -> Path:
    """Straight from stop to stop where it can, and else round what is in the way."""
    state, fighter = plan.state, plan.fighter
    path: Path = (fighter.at,)
    for stop in stops:
        if isinstance(routes.trace(state, fighter, way, (path[-1], stop)), Trip):
            path += (stop,)
        else:
            path += routes.find(state, fighter, way, stop, budget, path[-1])[1:] or (stop,)
    return path


def _exactly(plan: FighterPlan, to: Point, via: Sequence[Point]) -> Leg | Refusal:
    state, fighter = plan.state, plan.fighter
    budget = movement.allowance(state, fighter)
    turns = _through(plan, routes.gait(fighter), budget, (*via, to))[1:-1] if via else ()
    moved = leg(plan, Move(to, turns))
    is_held = isinstance(moved, Refusal) and (moved.rule == "WC-MOV-3" or plan.bar("move"))
    if not is_held or plan.bar("disengage") or not measuring.engaged_with(state, fighter):
        return moved
    way = routes.Gait(disengages=True)
    turns = _through(plan, way, movement.DISENGAGE, (*via, to))[1:-1] if via else ()
    return leg(plan, Disengage(to, turns))


def _snaps(plan: FighterPlan, to: Point) -> Iterator[Point]:
    """Base contact; the point itself; then legal ground close by, the safe first."""
    fighter = plan.fighter
    for enemy in sorted(plan.state.enemies(fighter.seat), key=lambda each: dist(each.at, to))[:1]:
        touch = enemy.radius + fighter.radius + HAIR
        if 0 < dist(enemy.at, to) < touch + _CONTACT:
            yield plane.toward(enemy.at, to, touch)
    if not plan.state.ground.is_pit(to):
        yield to
    once = reach.moving(plan)
    for area in (once.safe | reach.disengaging(plan), once.bold):
        if (spot := reach.nearest(area, to)) and dist(spot, to) <= _NUDGE:
            yield spot
    yield to


def _once(plan: FighterPlan, to: Point, via: Sequence[Point] = ()) -> Leg | Refusal:
    tried = (_exactly(plan, spot, via) for spot in dict.fromkeys(_snaps(plan, to)))
    return next((each for each in tried if isinstance(each, Leg)), None) or _exactly(plan, to, via)


def _along(plan: FighterPlan, path: Path) -> Iterator[Leg]:
    """Moves along the first part of a path, the longest first."""
    most = min(movement.allowance(plan.state, plan.fighter) - HAIR, plane.length_of(path))
    for back in range(int(most * 4)):
        part = plane.cut(path, most - back / 4)
        if not placing.refusal(plan.state, plan.fighter, part[-1]):
            found = leg(plan, Move(part[-1], part[1:-1], straight=True))
            if isinstance(found, Leg):
                yield found


def _twice(plan: FighterPlan, to: Point, via: Sequence[Point]) -> Journey:
    state, fighter = plan.state, plan.fighter
    way, budget = routes.gait(fighter), 2 * movement.allowance(state, fighter)
    if dist(fighter.at, to) > budget + _NUDGE:
        return ()
    area = reach.moving(plan, 2)
    spots = [reach.nearest(each, to) for each in area]
    goal = next((spot for spot in spots if spot and dist(spot, to) <= _NUDGE), None)
    if not goal:
        return ()
    if via:
        path = _through(plan, way, budget, (*via, goal))
    else:
        path = routes.find(state, fighter, way, goal, budget)
    found = []
    for _, first in zip(range(_TRIED), _along(plan, path), strict=False):
        passed = len(first.trip.path) - 1
        second = _exactly(first.after, goal, path[passed:-1] if via else ())
        if isinstance(second, Leg):
            found.append((first, second))
            if not first.perils:
                break
    return min(found, key=lambda legs: len(legs[0].perils), default=())


def _toward(plan: FighterPlan, area: BaseGeometry, to: Point) -> Leg | None:
    """To the part of the area that is nearest, round walls; or nearly, if that is safer."""
    if not (nearest := reach.nearest(area, to)):
        return None
    rim = shapely.get_coordinates(area.simplify(0.05).segmentize(0.5))
    rim = np.vstack([nearest, rim[:: len(rim) // 60 + 1]])
    round_walls = plan.state.ground.walls.distances(to, rim)
    order = np.lexsort((batch.lengths(rim - to), round_walls))[:_TRIED]
    found: list[Leg] = []
    for spot in batch.points_of(rim[order]):
        if isinstance(tried := _exactly(plan, spot, ()), Leg):
            found.append(tried)
            if not tried.perils:
                break
    return min(found, key=lambda each: len(each.perils), default=None)


def journey(plan: FighterPlan, to: Point, via: Sequence[Point] = ()) -> Journey | Refusal:
    """In one action, or else two, or else as far that way as one goes."""
    once = _once(plan, to, via)
    if isinstance(once, Leg):
        return (once,)
    if legs := _twice(plan, to, via):
        return legs
    state, fighter = plan.state, plan.fighter
    if via:
        budget = movement.allowance(state, fighter)
        short = next(_along(plan, _through(plan, routes.gait(fighter), budget, (*via, to))), None)
    elif measuring.engaged_with(state, fighter):
        short = _toward(plan, reach.disengaging(plan), to)
    else:
        short = _toward(plan, reach.moving(plan).safe, to)
    return (short,) if short else once


def enriched(plain: Leg) -> Leg | None:
    """The same move, picking up treasure on the way or leaving the battlefield at its end."""
    plan, action = plain.before, plain.action
    if not isinstance(action, Move) or plain.ends_in_pit:
        return None
    options = [replace(action, leave=True)] * movement.can_escape(
        plan.state, plan.fighter, action.to
    )
    if treasure.can_carry(plan.fighter):
        tokens = sorted(plan.state.treasure, key=lambda token: dist(token.at, action.to))
        near = plain.trip.inches + treasure.REACH + plan.fighter.radius
        options += [replace(action, take=t.id) for t in tokens if dist(t.at, action.to) <= near]
    return next((each for each in (leg(plan, o) for o in options) if isinstance(each, Leg)), None)


def ring(centre: Point, radius: float, facing: Point, count: int = 24) -> list[Point]:
    """Its first point is the one that faces that way."""
    first = float(np.arctan2(facing[1] - centre[1], facing[0] - centre[0]))
    angles = (first + 2 * pi * n / count for n in range(count))
    return [(centre[0] + radius * cos(a), centre[1] + radius * sin(a)) for a in angles]


def approach(
    plan: FighterPlan,
    spots: Sequence[Point],
    serves: Callable[[Point], bool],
    drawback: Callable[[Point], float] = lambda _: 0,
) -> Leg | None:
    """One move to a spot that serves: the safest, and then the shortest.

    A drawback counts as so many more inches.
    """
    state, fighter = plan.state, plan.fighter
    budget = movement.allowance(state, fighter)
    near = batch.table([spot for spot in spots if dist(spot, fighter.at) <= budget], 2)
    if plan.bar("move") or fighters.forbidden(fighter, "cannot-move") or not len(near):
        return None
    if not len(points := near[placing.has_room(state, fighter, near)]):
        return None
    for router in routes.routers(state, fighter, routes.gait(fighter), budget):
        lengths = router.lengths(points).tolist()
        ranked = sorted(
            (length + drawback(spot), spot)
            for length, spot in zip(lengths, batch.points_of(points), strict=True)
            if length < inf
        )
        found: list[Leg] = []
        for _, spot in ranked:
            if serves(spot) and isinstance(tried := leg(plan, Move(spot)), Leg):
                found.append(tried)
                if not tried.perils or len(found) == _TRIED:
                    break
        if found:
            return min(found, key=lambda each: len(each.perils))
    return None
