"""Dropping treasure (WC-OBJ-5, WC-OBJ-7, WC-PIT-7, WC-PIT-9, WC-BRG-4)."""

from math import dist

import numpy as np

from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Table
from undercroft.core.screen.message import say
from undercroft.games.warcry import events as ev
from undercroft.games.warcry.actions import Drop
from undercroft.games.warcry.battlefield import BOARD
from undercroft.games.warcry.rules import dice, measuring, placing
from undercroft.games.warcry.state import Fighter, Marker, State
from undercroft.space import batch, plane
from undercroft.space.plane import TOLERANCE, Point

REACH, FROM_PIT = 1.0, 3.0
_STEP = 0.5


def can_carry(fighter: Fighter) -> bool:
    """WC-OBJ-3."""
    return (
        not fighter.carrying
        and "beast" not in fighter.runemarks
        and "monster" not in fighter.runemarks
    )


def is_underfoot(state: State, at: Point, but: Fighter | None = None) -> bool:
    others = (each for each in state.in_play if each is not but)
    return any(dist(each.at, at) < each.radius + TOLERANCE for each in others)


def can_lie(state: State, at: Point, but: Fighter | None = None) -> bool:
    """On floor that is no bridge, and under no base."""
    return state.ground.is_floor(at) and not is_underfoot(state, at, but)


def is_by_the_pit(state: State, fighter: Fighter, at: Point) -> bool:
    """Within 3 of the fighter, and 1 of the edge of the pit that it is over or nearest."""
    pits = state.terrain.pits
    own = min(pits, key=lambda pit: plane.gap_to(pit, fighter.at))
    parts = [pit for pit in pits if plane.gap_between(pit, own) <= TOLERANCE]
    walls = state.ground.walls
    return measuring.near_point(state, fighter, at, FROM_PIT) and any(
        plane.gap_to(pit, at) <= 1 + TOLERANCE and walls.distance_to(at, pit) <= 1 + TOLERANCE
        for pit in parts
    )


def is_at_feet(state: State, fighter: Fighter, at: Point) -> bool:
    return measuring.near_point(state, fighter, at, REACH) and measuring.sees_point(
        state, fighter, at
    )


def is_on_bridge(state: State, fighter: Fighter) -> bool:
    """Over a pit: the bridges of an open battle do not count."""
    return bool(state.terrain.pits) and measuring.bridge_under(state, fighter.at) is not None


def landings(state: State, fighter: Fighter, over_pit: bool, is_down: bool) -> list[Point]:
    """The nearest first. With no legal point, the nearest floor."""
    reach, is_legal = (FROM_PIT, is_by_the_pit) if over_pit else (REACH, is_at_feet)
    but = fighter if is_down else None
    near = plane.centred(fighter.at, *(2 * (reach + fighter.radius),) * 2)
    points = [p for p in batch.points_of(batch.lattice(near, _STEP)) if can_lie(state, p, but)]
    if legal := [point for point in points if is_legal(state, fighter, point)]:
        return sorted(legal, key=lambda point: dist(point, fighter.at))
    anywhere = batch.lattice(BOARD, _STEP)
    round_walls = state.ground.walls.distances(fighter.at, anywhere)
    order = np.lexsort((batch.lengths(anywhere - fighter.at), round_walls))
    return [next(point for point in batch.points_of(anywhere[order]) if can_lie(state, point, but))]


def let_fall(state: State, table: Table, fighter: Fighter, over_pit: bool, is_down: bool) -> None:
    """Over a pit or a bridge, whoever wins a roll-off says where."""
    over_pit = over_pit or is_on_bridge(state, fighter)
    seat = dice.roll_off(table, "treasure") if over_pit else fighter.seat
    rule = "WC-BRG-4" if is_on_bridge(state, fighter) else "WC-PIT-7" if over_pit else "WC-OBJ-5"
    points = landings(state, fighter, over_pit, is_down)
    at = placing.pick_point(table, seat, points, "treasure", fighter, rule)
    _put(state, table, fighter, at, rule)


def _put(state: State, table: Table, fighter: Fighter, at: Point, rule: str) -> None:
    fighter.carrying = False
    state.treasure.append(Marker(state.number(), at))
    table.tell(rule, ev.TreasureMoved(fighter.id, taken=False))


def drop_refusal(state: State, fighter: Fighter, action: Drop) -> Refusal | None:
    """On a bridge the point does not matter, since it is rolled off for."""
    if not fighter.carrying:
        return Refusal("WC-OBJ-5", say("It carries no treasure."))
    if is_on_bridge(state, fighter):
        return None
    if not can_lie(state, action.at) or not is_at_feet(state, fighter, action.at):
        return Refusal(
            "WC-OBJ-5", say('Treasure is dropped on visible floor within 1", off bridges.')
        )
    return None


def drop(state: State, table: Table, fighter: Fighter, action: Drop) -> None:
    if is_on_bridge(state, fighter):
        let_fall(state, table, fighter, over_pit=True, is_down=False)
    else:
        _put(state, table, fighter, action.at, "WC-OBJ-5")
