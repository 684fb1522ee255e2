"""Placing objectives and treasure at set-up (WC-VIC-1 to WC-VIC-3, WC-VIC-7, WC-VIC-8)."""

from itertools import cycle, islice
from math import inf

import numpy as np

from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Seat, Table
from undercroft.core.screen.message import say
from undercroft.games.warcry import events as ev
from undercroft.games.warcry.battlefield import BOARD
from undercroft.games.warcry.rules import treasure, victory
from undercroft.games.warcry.state import Marker, State, Task, rival
from undercroft.space import batch, plane
from undercroft.space.plane import TOLERANCE, Point

FROM_EDGE = 3.0
_INLAND = plane.grown(BOARD, -FROM_EDGE)


def tasks(state: State) -> list[Task]:
    attacker, defender = state.attacker, rival(state.attacker)
    if state.goal == "escape":
        return [Task("edge", attacker)]
    card = state.victory_card
    turns = (defender,) if card.placed_by == "defender" else (attacker, defender)
    return [Task("marker", seat) for seat in islice(cycle(turns), card.markers)]


def _markers(state: State) -> list[Marker]:
    return state.treasure if state.goal == "treasure" else state.objectives


def _can_hold_marker(state: State, at: Point) -> bool:
    if not plane.holds(_INLAND, at):
        return False
    if state.goal == "treasure":
        return treasure.can_lie(state, at)
    return state.ground.is_floor(at)


def _room(state: State, at: Point) -> float:
    walls = state.ground.walls
    return min((walls.distance(at, marker.at) for marker in _markers(state)), default=inf)


def spots(state: State) -> list[Point]:
    """With none far enough from the rest, the one that is farthest (WC-VIC-8)."""
    land = state.ground
    off_floor = batch.table(land.off_floor, 4)
    for step in (1.0, 0.5):
        points = batch.lattice(plane.grown(_INLAND, -0.1), step)
        points = points[batch.gaps(points, off_floor).min(axis=1, initial=inf) > TOLERANCE]
        room = np.full(len(points), inf)
        for marker in _markers(state):
            # The way round a wall is never shorter than the straight line.
            near = batch.lengths(points - marker.at) <= state.victory_card.apart + 2 * TOLERANCE
            room[near] = np.minimum(room[near], land.walls.distances(marker.at, points[near]))
        legal = batch.points_of(points[room > state.victory_card.apart + 2 * TOLERANCE])
        if state.goal == "treasure":
            legal = [point for point in legal if not treasure.is_underfoot(state, point)]
        if legal:
            return legal
    ranked = batch.points_of(points[np.argsort(-room, kind="stable")])
    return [point for point in ranked if _can_hold_marker(state, point)][:1]


def refusal(state: State, at: Point) -> Refusal | None:
    if not _can_hold_marker(state, at):
        return Refusal(
            "WC-VIC-8", say('A marker goes on open floor, off bridges, over 3" from the edge.')
        )
    spacing, room = state.victory_card.apart, _room(state, at)
    if room > spacing + TOLERANCE:
        return None
    best = _room(state, spots(state)[0])
    if best > spacing + TOLERANCE or room < best - TOLERANCE:
        return Refusal(
            victory.rule(state),
            say('Markers go over {spacing}" apart, or as far as they can.', spacing=spacing),
        )
    return None


def place(state: State, table: Table, seat: Seat, at: Point) -> None:
    _markers(state).append(Marker(state.number(), at))
    table.tell(
        victory.rule(state), ev.Chose(seat, "treasure" if state.goal == "treasure" else "objective")
    )
