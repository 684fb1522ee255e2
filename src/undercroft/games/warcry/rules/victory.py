"""Markers, scoring and who wins (WC-OBJ-1, WC-WAL-6, WC-VIC-1 to WC-VIC-9)."""

from math import dist, inf

import numpy as np

from undercroft.core.game import Outcome, Refusal
from undercroft.core.table import Seat, Table
from undercroft.games.warcry import events as ev
from undercroft.games.warcry.catalogue import BOARD
from undercroft.games.warcry.ground import ground
from undercroft.games.warcry.rules import abilities, treasure
from undercroft.games.warcry.state import BLUE, RED, SEATS, Fighter, Marker, State, Task, rival
from undercroft.space import batch, plane
from undercroft.space.plane import TOLERANCE, Point

CONTROL, FROM_EDGE = 3.0, 3.0
SPACING = {"hold": 6.0, "assault": 9.0, "hoard": 6.0}
RULES = {"hold": 1, "assault": 2, "hoard": 3, "attrition": 4, "purge": 5, "escape": 6}
_INLAND = plane.grown(BOARD, -FROM_EDGE)


def rule(state: State) -> str:
    return f"WC-VIC-{RULES[state.victory]}"


def tasks(state: State) -> list[Task]:
    attacker, defender = state.attacker, rival(state.attacker)
    if state.victory == "escape":
        return [Task("edge", attacker)]
    placers = [defender] * 4 if state.victory == "assault" else [attacker, defender] * 3
    return [Task("marker", seat) for seat in placers if state.victory in SPACING]


def _markers(state: State) -> list[Marker]:
    return state.treasure if state.victory == "hoard" else state.objectives


def _can_hold_marker(state: State, at: Point) -> bool:
    is_floor = (
        treasure.can_lie(state, at)
        if state.victory == "hoard"
        else ground(state.terrain).is_floor(at)
    )
    return is_floor and plane.holds(_INLAND, at)


def _room(state: State, at: Point) -> float:
    walls = ground(state.terrain).walls
    return min((walls.distance(at, marker.at) for marker in _markers(state)), default=inf)


def marker_spots(state: State) -> list[Point]:
    """With none far enough from the rest, the one that is farthest (WC-VIC-8)."""
    land = ground(state.terrain)
    for step in (1.0, 0.5):
        points = batch.lattice(plane.grown(_INLAND, -0.1), step)
        raised = batch.table([*land.solids, *land.pits, *land.obstacles, *land.bridges], 4)
        points = points[batch.gaps(points, raised).min(axis=1, initial=inf) > TOLERANCE]
        room = np.full(len(points), inf)
        for marker in _markers(state):
            # The way round a wall is never shorter than the straight line.
            near = batch.lengths(points - marker.at) <= SPACING[state.victory] + 2 * TOLERANCE
            room[near] = np.minimum(room[near], land.walls.distances(marker.at, points[near]))
        legal = batch.points_of(points[room > SPACING[state.victory] + 2 * TOLERANCE])
        if state.victory == "hoard":
            legal = [p for p in legal if all(dist(f.at, p) >= f.radius for f in state.in_play)]
        if legal:
            return legal
    ranked = batch.points_of(points[np.argsort(-room, kind="stable")])
    return [point for point in ranked if _can_hold_marker(state, point)][:1]


def marker_refusal(state: State, at: Point) -> Refusal | None:
    if not _can_hold_marker(state, at):
        return Refusal(
            "WC-VIC-8", 'A marker goes on open floor, off bridges, over 3" from the edge.'
        )
    spacing, room = SPACING[state.victory], _room(state, at)
    if room > spacing + TOLERANCE:
        return None
    best = _room(state, marker_spots(state)[0])
    if best > spacing + TOLERANCE or room < best - TOLERANCE:
        return Refusal(rule(state), f'Markers go over {spacing:g}" apart, or as far as they can.')
    return None


def place_marker(state: State, table: Table, seat: Seat, at: Point) -> None:
    _markers(state).append(Marker(state.number(), at))
    table.tell(rule(state), ev.Chose(seat, "treasure" if state.victory == "hoard" else "objective"))


def counts_for(state: State, fighter: Fighter, objective: Point, at: Point | None = None) -> bool:
    at = at or fighter.at
    if (apart := dist(at, objective)) > CONTROL + fighter.radius + TOLERANCE:
        return False
    nearest = plane.toward(at, objective, min(apart, fighter.radius))
    return ground(state.terrain).walls.is_clear(objective, nearest)


def contesting(state: State, objective: Point) -> dict[Seat, int]:
    near = [each.seat for each in state.in_play if counts_for(state, each, objective)]
    return {seat: near.count(seat) for seat in SEATS}


def _greater(numbers: dict[Seat, int]) -> Seat | None:
    return None if numbers[RED] == numbers[BLUE] else max(numbers, key=numbers.__getitem__)


def score(state: State, table: Table) -> None:
    """As a round ends."""
    gains = dict.fromkeys(SEATS, 0)
    for objective in state.objectives:
        taker = _greater(contesting(state, objective.at))
        if taker and taker != objective.holder:
            objective.holder = taker
            table.tell("WC-OBJ-1", ev.ObjectiveTaken(taker, objective.at))
        if holder := objective.holder:
            gains[holder] += 2 if state.victory == "assault" and holder == state.attacker else 1
    worse_off = _greater({seat: side.wounds_lost for seat, side in state.sides.items()})
    if state.victory == "attrition" and worse_off:
        gains[rival(worse_off)] += 1
    for seat, gain in gains.items():
        if gain:
            state.sides[seat].score += gain
            table.tell(rule(state), ev.Scored(seat, gain, state.sides[seat].score))


def has_escaped(state: State) -> bool:
    defenders = state.warband(rival(state.attacker))
    return 2 * sum(fighter.status == "left" for fighter in defenders) >= len(defenders)


def leader(state: State) -> Seat | None:
    """Who would win, were the battle to end now."""
    attacker, defender = state.attacker, rival(state.attacker)
    if state.victory == "purge":
        return attacker if abilities.is_half_down(state, defender) else defender
    if state.victory == "escape":
        return defender if has_escaped(state) else attacker
    if state.victory == "hoard":
        return _greater({seat: sum(f.carrying for f in state.warband(seat)) for seat in SEATS})
    return _greater({seat: side.score for seat, side in state.sides.items()})


def finish(state: State, table: Table, winner: Seat | None, reason: str) -> None:
    state.outcome, state.activation = Outcome(winner, reason), None
    table.tell(rule(state), ev.Ended(winner, reason))
