"""Where a base may stand (WC-MOV-2, WC-PIT-2, WC-OBJ-2)."""

from math import dist

from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Question, Seat, Table
from undercroft.core.screen.message import say
from undercroft.games.warcry.battlefield import BOARD
from undercroft.games.warcry.questions import POINT
from undercroft.games.warcry.state import Fighter, State
from undercroft.space import batch, plane
from undercroft.space.batch import Flags, Floats
from undercroft.space.plane import TOLERANCE, Point, Rect

STEP = 0.25  # between the points that the referee tries, when it looks for room


def base_refusal(state: State, fighter: Fighter, at: Point, taking: int = 0) -> Refusal | None:
    """Whether the base fits there. A pit is no bar, since a move may end on one."""
    radius = fighter.radius - TOLERANCE
    if not plane.gap_to(plane.grown(BOARD, -fighter.radius), at) <= TOLERANCE:
        return Refusal("WC-MOV-1", say("The base would be over the edge of the board."))
    near = plane.meeting(state.ground.barriers, plane.span(at, at, fighter.radius))
    if any(plane.gap_to(area, at) < radius for area in near):
        return Refusal("WC-MOV-2", say("The base must end clear of walls and obstacles."))
    if any(f is not fighter and dist(f.at, at) < radius + f.radius for f in state.in_play):
        return Refusal("WC-MOV-2", say("The base would overlap another."))
    touch = fighter.radius + TOLERANCE
    if any(token.id != taking and dist(token.at, at) < touch for token in state.treasure):
        return Refusal("WC-OBJ-2", say("A base cannot end touching treasure."))
    return None


def refusal(state: State, fighter: Fighter, at: Point) -> Refusal | None:
    if state.ground.is_pit(at):
        return Refusal("WC-PIT-2", say("Nothing is placed on a pit."))
    return base_refusal(state, fighter, at)


def has_room(state: State, fighter: Fighter, points: Floats) -> Flags:
    """`refusal`, for many points at once."""
    radius, land = fighter.radius - TOLERANCE, state.ground
    discs = [(*f.at, f.radius) for f in state.fighters if f.status == "in" and f is not fighter]
    round_things = batch.table(discs + [(*token.at, 2 * TOLERANCE) for token in state.treasure], 3)
    room = batch.on(points, plane.grown(BOARD, -fighter.radius))
    room &= (batch.apart(points, round_things) - round_things[:, 2] >= radius).all(axis=1)
    room &= (batch.gaps(points, land.barrier_table) >= radius).all(axis=1)
    return room & ~batch.inside(points, land.pit_table)


def spots(state: State, fighter: Fighter, area: Rect, step: float = STEP) -> list[Point]:
    points = batch.lattice(area, step)
    return batch.points_of(points[has_room(state, fighter, points)])


def pick_point(
    table: Table, seat: Seat, points: list[Point], why: str, who: Fighter, rule: str
) -> Point:
    answers = tuple(f"{x:g},{y:g}" for x, y in points)
    return points[answers.index(table.ask(seat, Question(POINT, rule, answers, (why, who.id))))]
