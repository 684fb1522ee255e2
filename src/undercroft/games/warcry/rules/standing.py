"""Where a base may stand (WC-MOV-2, WC-PIT-2, WC-OBJ-2)."""

from math import dist

import numpy as np

from undercroft.core.game import Refusal
from undercroft.core.table import Question, Seat, Table
from undercroft.games.warcry.catalogue import BOARD
from undercroft.games.warcry.ground import ground
from undercroft.games.warcry.questions import POINT
from undercroft.games.warcry.state import Fighter, State
from undercroft.space import batch, plane
from undercroft.space.batch import Flags, Floats
from undercroft.space.plane import TOLERANCE, Point, Rect

STEP = 0.25  # between the points that the referee tries, when it looks for room


def barriers(state: State) -> list[Rect]:
    """What no base overlaps at rest. In an open battle a shut door is one."""
    land = ground(state.terrain)
    return [*land.solids, *land.obstacles, *(d.area for d in state.terrain.doors if d.sealed)]


def refusal(state: State, fighter: Fighter, at: Point, taking: int = 0) -> Refusal | None:
    """Pits apart, since a move may end on one."""
    radius = fighter.radius - TOLERANCE
    if not plane.gap_to(plane.grown(BOARD, -fighter.radius), at) <= TOLERANCE:
        return Refusal("WC-MOV-1", "The base would be over the edge of the board.")
    if any(plane.gap_to(area, at) < radius for area in barriers(state)):
        return Refusal("WC-MOV-2", "The base must end clear of walls and obstacles.")
    if any(f is not fighter and dist(f.at, at) < radius + f.radius for f in state.standing):
        return Refusal("WC-MOV-2", "The base would overlap another.")
    touch = fighter.radius + TOLERANCE
    if any(token.id != taking and dist(token.at, at) < touch for token in state.treasure):
        return Refusal("WC-OBJ-2", "A base cannot end touching treasure.")
    return None


def placing_refusal(state: State, fighter: Fighter, at: Point) -> Refusal | None:
    if ground(state.terrain).is_pit(at):
        return Refusal("WC-PIT-2", "Nothing is placed on a pit.")
    return refusal(state, fighter, at)


def has_room(state: State, fighter: Fighter, points: Floats) -> Flags:
    """`placing_refusal`, for many points at once."""
    radius = fighter.radius - TOLERANCE
    discs = [each.disc for each in state.standing if each is not fighter]
    round_things = batch.table(discs + [(*token.at, 2 * TOLERANCE) for token in state.treasure], 3)
    apart = batch.lengths(points[:, None, :] - round_things[:, :2]) - round_things[:, 2]
    clear = np.hstack([batch.gaps(points, batch.table(barriers(state), 4)), apart]) >= radius
    inner = batch.table([plane.grown(BOARD, -fighter.radius)], 4)
    on_pit = batch.inside(points, batch.table(ground(state.terrain).pits, 4))
    return np.asarray(clear.all(axis=1) & (batch.gaps(points, inner)[:, 0] <= TOLERANCE) & ~on_pit)


def spots(state: State, fighter: Fighter, area: Rect, step: float = STEP) -> list[Point]:
    points = batch.lattice(area, step)
    return batch.points_of(points[has_room(state, fighter, points)])


def pick_point(
    table: Table, seat: Seat, points: list[Point], why: str, who: Fighter, rule: str
) -> Point:
    answers = tuple(f"{x:g},{y:g}" for x, y in points)
    return points[answers.index(table.ask(seat, Question(POINT, rule, answers, (why, who.id))))]
