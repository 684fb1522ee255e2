"""Where and when reserves arrive (WC-PLN-4, WC-PLN-8, WC-PLN-10, WC-FEA-6)."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

import numpy as np

from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Seat
from undercroft.core.screen.message import say
from undercroft.games.warcry.battlefield import BOARD, TUNNELS, tunnels_on
from undercroft.games.warcry.rules import measuring, placing
from undercroft.games.warcry.state import Fighter, State
from undercroft.space import batch, plane
from undercroft.space.plane import TOLERANCE, Point, Rect

ROUND = 3
ARRIVAL, FROM_ENEMIES = 1.0, 5.0


def are_due(state: State) -> bool:
    return state.round >= (state.twist_card.reserves_round or ROUND)


def entrances(state: State, seat: Seat) -> list[Rect]:
    """A feature that is one serves while no enemy is on it."""
    ways, enemies = state.ground.entrances, state.enemies(seat)
    free = [a for a in ways if all(plane.gap_to(a, e.at) >= e.radius - TOLERANCE for e in enemies)]
    return [area for name, area in TUNNELS.items() if name[0] != state.edge] + free


def _can_arrive(state: State, fighter: Fighter, at: Point, ways_in: list[Rect]) -> bool:
    closed = tunnels_on(state.edge)
    return any(
        measuring.near_area(state, fighter, area, ARRIVAL, at) for area in ways_in
    ) and not any(measuring.near_area(state, fighter, area, ARRIVAL, at) for area in closed)


def _is_clear_of_enemies(state: State, fighter: Fighter, at: Point) -> bool:
    return not any(
        measuring.within(state, fighter, e, FROM_ENEMIES, at) for e in state.enemies(fighter.seat)
    )


@lru_cache(maxsize=256)
def _mouth(area: Rect, radius: float) -> list[Point]:
    """The points near enough to an entrance as the crow flies, the innermost first."""
    points = batch.lattice(plane.grown(area, ARRIVAL + radius), 0.5)
    points = points[
        batch.gaps(points, batch.table([area], 4))[:, 0] <= ARRIVAL + radius + TOLERANCE
    ]
    points = points[batch.inside(points, batch.table([BOARD], 4))]
    order = np.argsort(batch.lengths(points - plane.middle(BOARD)), kind="stable")
    return batch.points_of(points[order])


def _arrivals(state: State, fighter: Fighter, area: Rect, is_choosy: bool) -> Iterator[Point]:
    far = FROM_ENEMIES + ARRIVAL + 2 * fighter.radius + 3 * TOLERANCE
    near = [  # most enemies are too far from this entrance to matter
        enemy
        for enemy in state.enemies(fighter.seat) * is_choosy
        if plane.gap_to(area, enemy.at) <= far + enemy.radius
    ]
    for at in _mouth(area, fighter.radius):
        if (
            not any(measuring.within(state, fighter, e, FROM_ENEMIES, at) for e in near)
            and not placing.refusal(state, fighter, at)
            and _can_arrive(state, fighter, at, [area])
        ):
            yield at


def has_room_to_arrive(state: State, fighter: Fighter) -> bool:
    ways_in = entrances(state, fighter.seat)
    return any(next(_arrivals(state, fighter, area, False), None) for area in ways_in)


def arrival_spots(state: State, fighter: Fighter, each_way: int = 999) -> list[Point]:
    """Over 5 from enemies if that can be; at most so many by each entrance, the innermost."""
    for is_choosy in (True, False):
        found = [
            at
            for area in entrances(state, fighter.seat)
            for at in islice(_arrivals(state, fighter, area, is_choosy), each_way)
        ]
        if found:
            return list(dict.fromkeys(found))
    return []


def arrival_refusal(state: State, fighter: Fighter, at: Point) -> Refusal | None:
    if not _can_arrive(state, fighter, at, entrances(state, fighter.seat)):
        return Refusal(
            "WC-PLN-8", say('A reserve arrives within 1" of a tunnel that is open to it.')
        )
    if not _is_clear_of_enemies(state, fighter, at) and any(
        _is_clear_of_enemies(state, fighter, point) for point in arrival_spots(state, fighter, 1)
    ):
        return Refusal("WC-PLN-8", say('A reserve arrives over 5" from enemies if it can.'))
    return None
