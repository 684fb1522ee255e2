"""Where to move: many points are weighed at once, and the best that the rules allow is taken."""

from math import dist, pi
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from undercroft.core.screen.message import Text, say, sentences
from undercroft.games.warcry import actions as do
from undercroft.games.warcry.bots import distances, replies, worth
from undercroft.games.warcry.bots.errands import Errand
from undercroft.games.warcry.rules import (
    falling,
    fighters,
    measuring,
    movement,
    placing,
    routes,
    victory,
)
from undercroft.games.warcry.state import Fighter, State
from undercroft.space import batch, plane
from undercroft.space.batch import Floats
from undercroft.space.plane import Point, Rect


def _circle(count: int) -> Floats:
    angles = np.arange(count) * 2 * pi / count
    return np.stack([np.cos(angles), np.sin(angles)], axis=1)


_RING = _circle(12)
_SPREAD = np.vstack([_circle(24) * 0.999, _circle(16) * 0.85, _RING * 0.6, _circle(8) * 0.3])
_TRIES = 12
_PARTING_BLOW, _JUMP, _DEADLY, _TRAP = 1.0, 1.0, 3.5, 0.6
_HEAD_START = 0.3  # what an inch towards the next errand is worth
_LATER = 0.3  # an attack next round, against one now


class Footing(NamedTuple):
    action: do.Move | do.Disengage
    gain: float  # over standing still and doing nothing with this action
    why: Text


def best_step(
    state: State, fighter: Fighter, errand: Errand, after: int, to_beat: float, disengaging: bool
) -> Footing | None:
    """One that gains more than `to_beat`, with `after` actions to follow it."""
    budget = movement.DISENGAGE if disengaging else movement.allowance(state, fighter)
    points = _candidates(state, fighter, errand, budget, disengaging)
    worths, perils = _weigh(state, fighter, errand, np.concatenate([[fighter.at], points]), after)
    gains = worths[1:] - worths[0] - _PARTING_BLOW * disengaging
    gains -= _strain(state, fighter, points, budget)
    gains -= 0.02 * batch.lengths(points - fighter.at)
    order = np.argsort(-gains, kind="stable")[: np.count_nonzero(gains > to_beat)].tolist()
    best, tries, lengths = None, 0, None
    for n in order:
        if gains[n] <= to_beat or tries >= _TRIES:
            break
        if lengths is not None and lengths[n] == np.inf:
            continue
        to = (float(points[n, 0]), float(points[n, 1]))
        action, trip = _plan(state, fighter, to, disengaging, straight=lengths is None)
        if lengths is None and not trip and not disengaging:
            # Only now is it worth finding ways round things.
            lengths = np.full(len(points), np.inf)
            router = routes.routers(state, fighter, routes.gaits(fighter)[-1], budget)[-1]
            lengths[order] = router.lengths(points[order])
            if lengths[n] < np.inf:
                action, trip = _plan(state, fighter, to, disengaging, straight=False)
        tries += 1
        if trip and (gain := gains[n] - _risk(state, fighter, trip)) > to_beat:
            why = _reason(errand, action, trip, perils[0] - perils[n + 1] > gain / 2)
            best, to_beat = Footing(action, float(gain), why), gain
    return best


def _plan(
    state: State, fighter: Fighter, to: Point, disengaging: bool, straight: bool
) -> tuple[do.Move | do.Disengage, routes.Trip | None]:
    action: do.Move | do.Disengage
    if disengaging:
        trip = movement.plan_disengage(state, fighter, action := do.Disengage(to))
    else:
        action = movement.move_to(state, fighter, to, straight)
        trip = movement.plan_move(state, fighter, action)
    if not isinstance(trip, routes.Trip) or (
        straight and not disengaging and (trip.jumps or trip.deadly)
    ):
        return action, None
    # Naming the turns spares the referee finding them again.
    return replace(action, via=trip.path[1:-1]), trip


def _reason(errand: Errand, action: do.Move | do.Disengage, trip: routes.Trip, safer: bool) -> Text:
    if isinstance(action, do.Disengage):
        return sentences(say("Breaks off."), errand.why)
    if action.leave or action.take:
        return say("Escapes.") if action.leave else say("Picks up the treasure.")
    if trip.jumps:
        return sentences(say("Jumps the pit."), errand.why)
    return say("Gets away from the edge.") if safer else errand.why


def _risk(state: State, fighter: Fighter, trip: routes.Trip) -> float:
    damage = _JUMP * trip.jumps + _DEADLY * trip.deadly
    damage += _TRAP * trip.doors * state.twist_card.trapped_doors / 2
    return damage * (3 if fighter.wounds_left <= 3 + 3 * trip.deadly else 1)


def _candidates(
    state: State, fighter: Fighter, errand: Errand, budget: float, disengaging: bool
) -> Floats:
    at, radius, land = fighter.at, fighter.radius, state.ground
    enemies = state.enemies(fighter.seat)
    aims = [(errand.goal, errand.near - 0.1), (errand.goal, radius + 0.1)]
    for enemy in enemies:
        ranges = {0.05, *(weapon.range - 0.1 for weapon in fighter.profile.weapons)}
        aims += [(enemy.at, radius + enemy.radius + each) for each in sorted(ranges)]
    singles = [at, plane.toward(at, errand.goal, budget * 0.999)]
    groups = [at + _SPREAD * budget]
    for centre, off in aims:
        if abs(dist(centre, at) - off) <= budget:
            singles.append(plane.toward(centre, at, off))
            groups += [centre + _RING * off] * (off < budget + 1)
    # The brink of a pit, to jump from
    singles += [plane.nearest_in(plane.grown(pit, 0.05), at) for pit in land.pits]
    points = np.concatenate([*groups, singles])
    points = points[batch.lengths(points - at) <= budget]
    points = points[placing.has_room(state, fighter, points)]
    for enemy in measuring.engaged_with(state, fighter):
        apart = batch.lengths(points - enemy.at)
        if disengaging:
            points = points[apart > radius + enemy.radius + 1]
        elif worth.gap(fighter, enemy) <= min(worth.gap(fighter, each) for each in enemies):
            points = points[apart <= dist(at, enemy.at) + plane.TOLERANCE]
    return points


def _weigh(
    state: State, fighter: Fighter, errand: Errand, points: Floats, after: int
) -> tuple[Floats, Floats]:
    """What it is worth to stand at each, and how much an edge has taken off that."""
    worths = onward = np.zeros(len(points))
    if errand.pace:
        lengths = distances.of(state, fighter).lengths(points, fighter.at, errand.goal)
        left = np.maximum(lengths - errand.near, 0)
        is_there = _is_there(state, fighter, errand, points, left)
        left[is_there] = 0
        worths = errand.arrival * is_there - errand.pace * left
        if errand.then and is_there.any():
            beyond = distances.of(state, fighter).lengths(points, fighter.at, errand.then)
            worths += _HEAD_START * is_there * np.maximum(beyond[is_there].min() + 7 - beyond, 0)
        # The next action can go on with it.
        stride = fighters.move(fighter)
        onward = errand.pace * np.minimum(left, stride) * 0.5
        onward += 0.5 * errand.arrival * (~is_there & (left < stride))
    blows, exposure, threats = _fighting(state, fighter, points)
    worths = worths + np.maximum(blows * after, onward * min(after, 1)) + _LATER * blows
    perils = (
        _falling(state, fighter, points) * (np.minimum(threats, 2) + 0.05) * (0.3 if after else 1)
    )
    perils = perils * (0.3 if after and not blows.any() else 1)
    if errand.caution:
        # With an action left and nobody to strike, it need not stay there.
        stays = np.where(blows > 0, 1, 0.3) if after > 0 else 1
        worths = worths - errand.caution * stays * replies.expected(state, fighter, points)
    return worths - (errand.fear + 0.01) * exposure - perils, perils


def _is_there(
    state: State, fighter: Fighter, errand: Errand, points: Floats, left: Floats
) -> batch.Flags:
    found = np.asarray(left <= 0)
    if errand.kind in ("hold", "take", "leave"):
        near = batch.lengths(points - errand.goal) <= errand.near + 2 * (errand.kind == "leave")
        for n in np.nonzero(near)[0].tolist():
            at = (float(points[n, 0]), float(points[n, 1]))
            if errand.kind == "hold":
                found[n] = found[n] or victory.counts_for(state, fighter, errand.goal, at)
            elif errand.kind == "take":
                found[n] = measuring.near_point(state, fighter, errand.goal, 1, at)
            else:
                found[n] = movement.can_escape(state, fighter, at)
        found[0] &= errand.kind == "hold"  # the others take a move, however short
    return found


def _fighting(state: State, fighter: Fighter, points: Floats) -> tuple[Floats, Floats, Floats]:
    """At each: its best attack; its inches inside enemies' reach; and how many could attack it."""
    blows, stride = np.zeros(len(points)), fighters.move(fighter)
    enemies = [
        each
        for each in state.enemies(fighter.seat)
        if worth.gap(fighter, each) <= stride + max(worth.reach(fighter), 2 * each.profile.move + 1)
    ]
    if not enemies:
        return blows, blows, blows
    discs = batch.table([each.disc for each in enemies], 3)
    gaps = batch.apart(points, discs) - discs[:, 2] - fighter.radius
    gaps += 100 * (hidden := distances.screened(state, points, discs[:, :2]).T)
    is_free = (gaps > 1).all(axis=1)
    friends = [f for f in state.friends(fighter.seat) if f is not fighter]
    for enemy, gap in zip(enemies, gaps.T, strict=True):
        if gap.min() > worth.reach(fighter):
            continue
        fall = worth.life(enemy) / 6 * falling.may_fall(state, enemy)
        for weapon in fighters.weapons(fighter):
            most = worth.range_of(state, weapon)
            if not weapon.is_melee and any(worth.gap(enemy, each) <= 1 for each in friends):
                most = 0 if weapon.min_range else 3
            can = (gap <= most) & (gap > (weapon.min_range or -1)) & (is_free | (gap <= 1))
            value = (worth.blow(state, weapon, enemy) + fall) * worth.prize(state, enemy)
            blows = np.maximum(blows, can * value * (1 + 0.08 * (gap <= 0.1)))  # pinned, it stays
    gaps -= 97 * hidden  # a wall between is as good as 3 inches
    moves = np.array([each.profile.move for each in enemies])
    exposure = np.maximum(2 * moves + 1 - gaps, 0)
    exposure = exposure.max(axis=1) + 0.3 * exposure.sum(axis=1)
    return blows, exposure, (gaps <= moves + np.array([*map(worth.reach, enemies)])).sum(axis=1)


def _falling(state: State, fighter: Fighter, points: Floats) -> Floats:
    """What one attack on it would cost by a fall. A flier need fear only a push."""
    pits = state.ground.pit_table
    by_pit = (
        batch.gaps(points, pits).min(axis=1, initial=99) <= measuring.EDGE + fighter.radius + 0.01
    )
    return np.asarray(by_pit * worth.life(fighter) / (12 if fighters.has_wings(fighter) else 6))


def _reluctance(fighter: Fighter, bridge: Rect) -> float:
    """One who could clear a bridge in a move never stops on it; one who cannot must dare it."""
    if max(bridge[2] - bridge[0], bridge[3] - bridge[1]) < fighters.move(fighter) - 0.3:
        return 1.5
    return 0.5 if plane.gap_to(bridge, fighter.at) < 1.5 else 1


def _strain(state: State, fighter: Fighter, points: Floats, budget: float) -> Floats:
    """What it costs to end a move there: bridges and curses."""
    costs = np.zeros(len(points))
    if not state.terrain.dungeon:
        return costs
    for bridge in state.terrain.bridges:
        if plane.gap_to(bridge.area, fighter.at) < min(12, budget + 0.1):
            on_it = batch.gaps(points, batch.table([bridge.area], 4))[:, 0] <= 0.01
            friends = (f for f in state.friends(fighter.seat) if f is not fighter)
            load = sum(worth.life(f) for f in friends if plane.holds(bridge.area, f.at))
            stake = (min(worth.life(fighter), 18) + load) / (6 if bridge.weakened else 50)
            costs += on_it * stake * _reluctance(fighter, bridge.area)
    for kind, area in state.ground.cursed:
        gaps = batch.gaps(points, batch.table([area], 4))[:, 0]
        costs += 0.6 * (gaps <= kind.curse + fighter.radius)
    return costs
