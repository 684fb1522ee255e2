"""Journeys of more than one turn, for orders and bots: the next ordinary action toward a goal.

The way round is taken if there is one. Otherwise the journey deals with what is in the way: it
disarms, leaps, hacks and fights vermin. It never lifts a portcullis, since no lifter gets past.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from undercroft.games.advanced import actions as do
from undercroft.games.advanced.dungeon import terrain
from undercroft.games.advanced.dungeon.terrain import Terrain
from undercroft.games.advanced.dungeon.tiles import level_of
from undercroft.games.advanced.rules import (
    doors,
    hazards,
    leaping,
    legality,
    models,
    routes,
    traps,
)
from undercroft.games.advanced.state import Known, Model
from undercroft.space.grid import Edges, Mask, Square, first_in

_PAST = 3  # rings kept beyond the traveller's own, so that he can be walked round a friend


class Slope(NamedTuple):
    """Squares by their walking distance from the goal, in `ground.window`'s numbering."""

    ground: Terrain
    edges: Edges
    rings: list[Mask]
    is_clear: bool  # nothing but shut doors and models is in the way

    def steps(self, square: Square) -> int | None:
        bit = self.ground.window.bit(square)
        return next((steps for steps, ring in enumerate(self.rings) if ring & bit), None)

    def path(self, start: Square) -> list[Square]:
        """Each square after this one, down to the goal, whoever stands there."""
        here, path = self.ground.window.bit(start), []
        for ring in reversed(self.rings[: self.steps(start) or 0]):
            here = 1 << first_in(self.edges.beside(here) & ring)
            path.append(self.ground.window.square(first_in(here)))
        return path


def slope(known: Known, start: Square, goals: Sequence[Square]) -> Slope | None:
    """None if no way at all leads from this square to any of the goals."""
    goals = [goal for goal in goals if level_of(goal) == level_of(start)]
    near = terrain.around(known.dungeon, start)
    for is_clear in (True, False):
        if found := _slope(near, start, goals, is_clear):
            return found
        if found := _slope(terrain.whole(known.dungeon, start), start, goals, is_clear):
            return found
    return None


def steps_to(known: Known, start: Square, goals: Sequence[Square]) -> int:
    """To the nearest of them; 0 if no way leads there."""
    way = slope(known, start, goals)
    return (way and way.steps(start)) or 0


def slope_nearby(known: Known, start: Square, goals: Sequence[Square]) -> Slope | None:
    """By the ways round about him alone, so that it costs the same in any dungeon."""
    near = terrain.around(known.dungeon, start)
    return _slope(near, start, goals, True) or _slope(near, start, goals, False)


def _slope(ground: Terrain, start: Square, goals: Sequence[Square], is_clear: bool) -> Slope | None:
    own, wanted = ground.window.bit(start), ground.window.mask(goals)
    edges, through = ground.ways, ground.floor & ~ground.blocked
    if is_clear:
        mould = 0 if ground.mould & (own | wanted) else ground.mould
        edges, through = ground.doorways, ground.footing & ~ground.pits & ~mould
    rings, arrival = [], None
    for ring in edges.rings(wanted & (through | own), through | own):
        rings.append(ring)
        arrival = len(rings) if ring & own else arrival
        if arrival and len(rings) >= arrival + _PAST:
            break
    return Slope(ground, edges, rings, is_clear) if arrival else None


def next_step(known: Known, model: Model, goals: Sequence[Square]) -> do.Deed | None:
    """None if he is there, or can get no nearer this turn. It is always legal."""
    way = slope(known, model.at, goals)
    return step_down(known, model, way) if way else None


def step_down(
    known: Known, model: Model, way: Slope, avoid: Mask = 0, most: int | None = None
) -> do.Deed | None:
    """He walks `most` squares at most, and stops on none in `avoid`, a mask of the slope's."""
    if (steps := way.steps(model.at)) is None:
        return None
    deeds = _deeds(known, model, way, steps, avoid, most) if steps else _unbarring(known, model)
    return next((deed for deed in deeds if not legality.deed_refusal(known, model, deed)), None)


def _unbarring(known: Known, model: Model) -> Iterator[do.Deed]:
    """A journey to a shut door is not over while a portcullis covers it."""
    if model.role == "monster" or model.is_thrall or known.fight:
        return
    for door in doors.doors_at(known, model.at):
        if not door.is_open and (gate := doors.bars(known, door)):
            yield do.Hack(model.id, gate.id)


def _deeds(
    known: Known, model: Model, way: Slope, steps: int, avoid: Mask, most: int | None
) -> Iterator[do.Deed]:
    window = way.ground.window
    nearer = window.squares(way.edges.beside(window.bit(model.at)) & way.rings[steps - 1])
    if routes.is_in_pit(known, model):
        for to in sorted(leaping.ways_up(known, model), key=lambda s: _steps(way, s)):
            if to in nearer or not any(
                door for door in doors.doors_at(known, model.at) if not door.is_open
            ):
                yield do.Climb(model.id, to)
    else:
        stops = safe_reach(known, model, way, most) & ~avoid
        if best := next((ring & stops for ring in way.rings[:steps] if ring & stops), 0):
            yield do.Move(model.id, window.square(first_in(best)))
    for door in doors.doors_at(known, model.at):
        if any(side in nearer for side in door.sides[0]):
            yield do.Open(model.id, door.id)
    if not way.is_clear:
        for square in nearer:
            yield from _overcome(known, model, way, square)
    if routes.is_in_pit(known, model):
        yield from (do.Climb(model.id, to) for to in leaping.ways_up(known, model))


def _steps(way: Slope, square: Square) -> int:
    steps = way.steps(square)
    return len(way.rings) if steps is None else steps


def safe_reach(known: Known, model: Model, way: Slope, most: int | None = None) -> Mask:
    """Where he can walk now, in the slope's numbering; at half speed if he must cross blocks."""
    points = models.points(known, model)
    walker = routes.walker(known, model, points if most is None else min(points, most))
    ground = walker.ground
    reach = walker.reach()
    if ground.blocks or model.go.under_blocks:
        slowly = max(0, traps.half_speed(known, model) - model.go.moved)
        around = (
            0 if model.go.under_blocks else sum(walker.rings(walker.through & ~walker.shun)[1:])
        )
        reach &= around | sum(walker.rings(walker.through)[1 : slowly + 1])
    reach &= ~ground.pits & ~(walker.shun & ground.mould if way.is_clear else 0)
    return way.ground.window.taken_from(ground.window, reach)


def _overcome(known: Known, model: Model, way: Slope, square: Square) -> Iterator[do.Deed]:
    """What can be done about the obstacle on the next square, the best first."""
    name, here = model.id, _steps(way, model.at)
    for feature in known.dungeon.features_near(square, 1):
        if square not in feature.area:
            continue
        match feature.kind:
            case "pit" | "chasm":
                landings = sorted(
                    leaping.landings(known, model, square), key=lambda s: _steps(way, s)
                )
                yield from (do.Leap(name, square, to) for to in landings if _steps(way, to) < here)
                onward = (
                    way.edges.beside(way.ground.window.bit(square)) & way.rings[max(0, here - 2)]
                )
                is_shut_off = not way.ground.edges.beside(way.ground.window.bit(square)) & onward
                if feature.kind == "pit" and (
                    here == 1 or is_shut_off or not onward & way.ground.footing & ~way.ground.pits
                ):
                    yield do.Move(name, square)
            case "trap" if not feature.passable:
                yield do.Disarm(name, feature.id)
            case "rats" | "bats":
                yield from (
                    do.Use(name, feature.id, item)
                    for item in reversed(hazards.ways(known, feature))
                )
            case "portcullis":
                yield do.Hack(name, feature.id)
