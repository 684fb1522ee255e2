"""The list of legal actions. Of the endless legal moves it offers a few with a point to them:
to each enemy, marker, lever and way out that is in reach, and straight on in eight ways.
"""

from collections.abc import Iterator
from math import cos, dist, inf, pi, sin

from undercroft.core.engine.table import Seat
from undercroft.games.warcry import actions as do
from undercroft.games.warcry.actions import Action
from undercroft.games.warcry.battlefield import tunnels_on
from undercroft.games.warcry.rules import (
    abilities,
    activations,
    fighters,
    legality,
    measuring,
    movement,
    placing,
    routes,
    tasks,
)
from undercroft.games.warcry.state import Fighter, State
from undercroft.space import batch, plane
from undercroft.space.plane import Point

_COMPASS = [(cos(n * pi / 4), sin(n * pi / 4)) for n in range(8)]
_HAIR = 0.001


def actions(state: State, seat: Seat) -> list[Action]:
    listed, fighter = without_moves(state, seat), state.actor
    if fighter and seat == state.turn and not state.outcome and not state.tasks:
        listed += dict.fromkeys(_journeys(state, fighter))
    return listed


def without_moves(state: State, seat: Seat) -> list[Action]:
    """Enough for a bot that finds its own places to go, and much quicker."""
    if state.outcome or seat not in state.sides:
        return []
    if state.tasks:
        offered = list(tasks.offers(state)) if state.tasks[0].seat == seat else []
        return offered + [do.Delegate()] * (not legality.refusal(state, seat, do.Delegate()))
    if seat != state.turn:
        return []
    fighter = state.actor
    likely: list[Action] = [do.Pass(), do.Wait()]
    if not fighter:
        likely += [do.Activate(each.id) for each in activations.ready(state, seat)]
        return [action for action in likely if not legality.refusal(state, seat, action)]
    likely += [
        do.Attack(enemy.id, place)
        for enemy in state.enemies(seat)
        for place, weapon in enumerate(fighter.profile.weapons)
        if measuring.within(state, fighter, enemy, weapon.range)
    ]
    if any(measuring.near_area(state, fighter, lever, 1) for lever in state.ground.levers):
        likely += [do.Pull(place) for place, door in enumerate(state.terrain.doors) if door.sealed]
    if fighter.carrying:
        likely += map(do.Drop, _ring(fighter.at, fighter.radius + 0.5)[::4])  # east and west
    legal = [action for action in likely if not legality.refusal(state, seat, action)]
    return [*legal, *abilities.legal_uses(state, fighter)]


def _ring(centre: Point, radius: float) -> list[Point]:
    return [(centre[0] + dx * radius, centre[1] + dy * radius) for dx, dy in _COMPASS]


def _journeys(state: State, fighter: Fighter) -> Iterator[Action]:
    assert state.activation
    can_move = not activations.action_refusal(state.activation, "move")
    if can_move and not fighters.forbidden(fighter, "cannot-move"):
        budget, way = movement.allowance(state, fighter), routes.gait(fighter)
        is_engaged = bool(measuring.engaged_with(state, fighter))
        for to in _best_of_each(state, fighter, way, budget, _goals(state, fighter, budget)):
            move = movement.move_to(state, fighter, to)
            if is_engaged and movement.end_refusal(state, fighter, to):
                continue
            if not way.floats or not movement.move_refusal(state, fighter, move):
                yield move
    can_leave = not activations.action_refusal(state.activation, "disengage")
    if can_leave and not movement.disengaging_refusal(state, fighter):
        goals = _outward(fighter.at, movement.DISENGAGE)
        for to in _best_of_each(
            state, fighter, routes.Gait(disengages=True), movement.DISENGAGE, goals
        ):
            if not measuring.engaged_with(state, fighter, to):
                yield do.Disengage(to)


def _outward(at: Point, budget: float) -> list[list[Point]]:
    rings = [_ring(at, budget * part) for part in (1 - _HAIR, 0.7, 0.4)] if budget else []
    return [list(points) for points in zip(*rings, strict=True)]


def _goals(state: State, fighter: Fighter, budget: float) -> list[list[Point]]:
    """For each, the points that would serve, the best first."""
    at, radius = fighter.at, fighter.radius
    way, walls = routes.gait(fighter), state.ground.walls
    aims = [(enemy.at, enemy.radius + radius + _HAIR) for enemy in state.enemies(fighter.seat)]
    places = [marker.at for marker in (*state.objectives, *state.treasure)]
    places += [plane.middle(lever) for lever in state.ground.levers]
    places += [plane.middle(area) for area in tunnels_on(state.edge)]
    aims += [(place, radius + 0.5) for place in places]
    return [
        [plane.toward(aim, at, off), *sorted(_ring(aim, off), key=lambda point: dist(point, at))]
        for aim, off in aims
        if dist(aim, at) <= budget + off and (way.floats or walls.distance(at, aim) <= budget + off)
    ] + _outward(at, budget)


def _best_of_each(
    state: State, fighter: Fighter, way: routes.Gait, budget: float, goals: list[list[Point]]
) -> list[Point]:
    """In a straight line if it can be. The last eight, which have no aim, go no other way."""
    at, lane = fighter.at, routes.course(state, fighter, way, bold=False)
    box = plane.span(at, at, budget + fighter.radius)
    level = lane._replace(  # only what is near, for speed
        solids=tuple(plane.meeting((*lane.solids, *(area for area, _ in lane.climbs)), box)),
        discs=tuple([d for d in lane.discs if dist(d[:2], at) < budget + fighter.radius + d[2]]),
        voids=tuple(plane.meeting(lane.voids, box)),
        squeezes=(),
    )
    points = batch.table([point for goal in goals for point in goal], 2)
    roomy = iter(placing.has_room(state, fighter, points).tolist())
    found: dict[int, Point] = {}
    bent: list[tuple[int, Point]] = []
    for place, goal in enumerate(goals):
        near = [point for point in goal if next(roomy) and dist(at, point) <= budget]
        for point in near:
            if not level.blocker(at, point):
                found[place] = point
                break
        else:
            bent += [(place, point) for point in near if place < len(goals) - len(_COMPASS)]
    if bent:
        lengths = routes.router(lane, at, budget).lengths(batch.table([p for _, p in bent], 2))
        for (place, point), length in zip(bent, lengths.tolist(), strict=True):
            if length < inf:
                found.setdefault(place, point)
    return [found[place] for place in sorted(found)]
