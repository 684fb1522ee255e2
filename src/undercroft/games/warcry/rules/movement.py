"""Move and disengage actions (WC-MOV-1 to 4, WC-MOV-10, WC-OBJ-3, WC-OBJ-4, WC-VIC-6)."""

from math import dist, isfinite

from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Table
from undercroft.core.screen.message import say
from undercroft.games.warcry import events as ev
from undercroft.games.warcry.actions import Disengage, Move
from undercroft.games.warcry.battlefield import tunnels_on
from undercroft.games.warcry.rules import (
    fighters,
    hazards,
    measuring,
    placing,
    reactions,
    routes,
    treasure,
)
from undercroft.games.warcry.rules.routes import Gait, Path, Trip
from undercroft.games.warcry.state import Fighter, State, rival
from undercroft.space import plane
from undercroft.space.plane import TOLERANCE, Point

DISENGAGE = 3.0
_NOWHERE = Refusal("WC-GEN-1", say("That is no point of the board."))


def allowance(state: State, fighter: Fighter, carrying: bool = False) -> float:
    """A bonus move may set its own."""
    bonuses = state.activation.bonuses if state.activation else []
    is_set = bonuses and bonuses[0].fighter == fighter.id and bonuses[0].inches
    return bonuses[0].inches if is_set else fighters.move(fighter, carrying)


def end_refusal(state: State, fighter: Fighter, at: Point, taking: int = 0) -> Refusal | None:
    """Whether a move action may end there."""
    if refusal := placing.base_refusal(state, fighter, at, taking):
        return refusal
    gaps = [(measuring.gap(state, fighter, e), e) for e in measuring.engaged_with(state, fighter)]
    for before, enemy in gaps:
        is_nearest = before <= min(gap for gap, _ in gaps) + TOLERANCE
        if is_nearest and measuring.gap(state, fighter, enemy, at) > before + TOLERANCE:
            return Refusal(
                "WC-MOV-3", say('Within 1" of an enemy it cannot move away; it must disengage.')
            )
    return None


def can_escape(state: State, fighter: Fighter, at: Point) -> bool:
    if not state.edge or fighter.seat != rival(state.attacker):
        return False
    tunnels = tunnels_on(state.edge)
    return any(measuring.near_area(state, fighter, area, 1, at) for area in tunnels)


def move_to(state: State, fighter: Fighter, to: Point, straight: bool = False) -> Move:
    """One that picks up treasure at its end, and escapes, if it can."""
    near = (
        t for t in state.treasure if measuring.near_point(state, fighter, t.at, treasure.REACH, to)
    )
    token = next(near, None) if treasure.can_carry(fighter) else None
    leave = can_escape(state, fighter, to)
    return Move(to, straight=straight, take=token.id if token else 0, leave=leave)


def plan_move(state: State, fighter: Fighter, action: Move) -> Trip | Refusal:
    if not isfinite(action.to[0] + action.to[1]):
        return _NOWHERE
    if refusal := fighters.forbidden(fighter, "cannot-move") or end_refusal(
        state, fighter, action.to, action.take
    ):
        return refusal
    if action.leave and not can_escape(state, fighter, action.to):
        return Refusal(
            "WC-VIC-6", say('Only a defender within 1" of a tunnel on the named edge leaves.')
        )
    trips = [_plan(state, fighter, way, action) for way in routes.gaits(fighter)]
    return next((trip for trip in trips if isinstance(trip, Trip)), trips[0])


def _plan(state: State, fighter: Fighter, way: Gait, action: Move) -> Trip | Refusal:
    budget, land = allowance(state, fighter), state.ground
    trip = _travel(state, fighter, way, action, budget, "WC-MOV-1")
    if isinstance(trip, Refusal):
        return trip
    overhangs = any(plane.gap_to(pit, action.to) < fighter.radius - TOLERANCE for pit in land.pits)
    if way.floats and overhangs:
        return Refusal("WC-DAB-4", say("Floating, it must end wholly on the floor."))
    return (_take_refusal(state, fighter, way, trip, action.take) if action.take else None) or trip


def _travel(
    state: State, fighter: Fighter, way: Gait, action: Move | Disengage, budget: float, rule: str
) -> Trip | Refusal:
    path = (fighter.at, *action.via, action.to)
    if not action.via and not (isinstance(action, Move) and action.straight):
        path = routes.find(state, fighter, way, action.to, budget)
    if not path:
        return Refusal(rule, say("No way there is within {budget} inches.", budget=budget))
    trip = routes.trace(state, fighter, way, path)
    if isinstance(trip, Trip) and trip.inches > budget + 2 * TOLERANCE:
        return Refusal(
            rule,
            say(
                "That is {inches} inches, and it has {budget}.",
                inches=f"{trip.inches:.2f}",
                budget=budget,
            ),
        )
    return trip


def _take_refusal(
    state: State, fighter: Fighter, way: Gait, trip: Trip, take: int
) -> Refusal | None:
    """It picks up at the last moment, and is a carrier from then on."""
    token = next((token for token in state.treasure if token.id == take), None)
    if not token or not treasure.can_carry(fighter):
        return Refusal(
            "WC-OBJ-3", say("One treasure at most is carried, and none by a Beast or Monster.")
        )
    if not (rest := _from_pick_up(state, fighter, trip.path, token.at)):
        return Refusal("WC-OBJ-3", say('It must pass within 1" of the treasure.'))
    if len(rest) == 1:
        return None
    if trip.inches > allowance(state, fighter, carrying=True) + TOLERANCE:
        return Refusal("WC-OBJ-4", say("With the treasure it cannot go so far."))
    if way.flies:
        on_foot = routes.trace(state, fighter, way._replace(flies=False), rest)
        if isinstance(on_foot, Refusal) or on_foot.jumps or on_foot.climbs:
            return Refusal("WC-OBJ-4", say("A carrier cannot fly."))
    return None


def _from_pick_up(state: State, fighter: Fighter, path: Path, token: Point) -> Path:
    """The rest of the path from the last point within reach of the token; () if none is."""
    if measuring.near_point(state, fighter, token, treasure.REACH, path[-1]):
        return path[-1:]
    for turn in reversed(range(len(path) - 1)):
        a, b = path[turn : turn + 2]
        nearest = plane.toward(a, b, plane.nearest_along(token, a, b))
        for point in sorted([*routes.samples((a, b)), nearest], key=lambda at: dist(at, b)):
            if measuring.near_point(state, fighter, token, treasure.REACH, point):
                return (point, *path[turn + 1 :])
    return ()


def move_refusal(state: State, fighter: Fighter, action: Move) -> Refusal | None:
    trip = plan_move(state, fighter, action)
    return trip if isinstance(trip, Refusal) else None


def _manner(way: Gait, trip: Trip) -> ev.Manner:
    if way.floats or way.flies:
        return "float" if way.floats else "fly"
    return "jump" if trip.jumps else "climb" if trip.climbs else "move"


def move(state: State, table: Table, fighter: Fighter, action: Move) -> None:
    trip = plan_move(state, fighter, action)
    assert isinstance(trip, Trip)
    how = _manner(routes.gait(fighter), trip)
    fighter.at, fighter.moved = action.to, True
    fighters.after_move(fighter)
    table.tell("WC-MOV-1", ev.Moved(fighter.id, trip.path, trip.inches, how))
    if action.take:
        state.treasure = [token for token in state.treasure if token.id != action.take]
        fighter.carrying = True
        table.tell("WC-OBJ-3", ev.TreasureMoved(fighter.id, taken=True))
    hazards.after_moving(state, table, fighter, trip)
    if action.leave and fighter.status == "in":
        fighter.status = "left"
        table.tell("WC-VIC-6", ev.Left(fighter.id))


def disengaging_refusal(state: State, fighter: Fighter) -> Refusal | None:
    """Wherever it would go."""
    if fighter.carrying:
        return Refusal("WC-OBJ-4", say("A carrier cannot disengage."))
    if not measuring.engaged_with(state, fighter):
        return Refusal("WC-MOV-10", say('Only a fighter within 1" of an enemy disengages.'))
    return fighters.forbidden(fighter, "cannot-disengage")


def plan_disengage(state: State, fighter: Fighter, action: Disengage) -> Trip | Refusal:
    if not isfinite(dist(fighter.at, action.to)):
        return _NOWHERE
    if refusal := disengaging_refusal(state, fighter) or placing.base_refusal(
        state, fighter, action.to
    ):
        return refusal
    if measuring.engaged_with(state, fighter, action.to):
        return Refusal("WC-MOV-10", say('It must end over 1" from every enemy.'))
    return _travel(state, fighter, Gait(disengages=True), action, DISENGAGE, "WC-MOV-10")


def disengage_refusal(state: State, fighter: Fighter, action: Disengage) -> Refusal | None:
    trip = plan_disengage(state, fighter, action)
    return trip if isinstance(trip, Refusal) else None


def disengage(state: State, table: Table, fighter: Fighter, action: Disengage) -> None:
    trip = plan_disengage(state, fighter, action)
    assert isinstance(trip, Trip)
    reactions.to_disengage(state, table, fighter)
    if fighter.status == "in":
        fighter.at = action.to
        table.tell("WC-MOV-10", ev.Moved(fighter.id, trip.path, trip.inches, "disengage"))
        hazards.after_moving(state, table, fighter, trip)
