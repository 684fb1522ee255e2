"""Scoring, and who wins (WC-OBJ-1, WC-WAL-6, WC-VIC-1 to WC-VIC-9)."""

from math import dist

from undercroft.core.engine.game import Outcome
from undercroft.core.engine.table import Seat, Table
from undercroft.games.warcry import events as ev
from undercroft.games.warcry.rules import wounds
from undercroft.games.warcry.state import BLUE, RED, SEATS, Fighter, State, rival
from undercroft.space import plane
from undercroft.space.plane import TOLERANCE, Point

CONTROL = 3.0  # how near an objective a fighter counts for it


def rule(state: State) -> str:
    return state.victory_card.rule or "WC-PLN-1"


def counts_for(state: State, fighter: Fighter, objective: Point, at: Point | None = None) -> bool:
    at = at or fighter.at
    if (apart := dist(at, objective)) > CONTROL + fighter.radius + TOLERANCE:
        return False
    nearest = plane.toward(at, objective, min(apart, fighter.radius))
    return state.ground.walls.is_clear(objective, nearest)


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
            gains[holder] += state.victory_card.worth(holder == state.attacker)
    worse_off = _greater({seat: side.wounds_lost for seat, side in state.sides.items()})
    if state.goal == "attrition" and worse_off:
        gains[rival(worse_off)] += state.victory_card.points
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
    if state.goal == "purge":
        return attacker if wounds.is_half_down(state, defender) else defender
    if state.goal == "escape":
        return defender if has_escaped(state) else attacker
    if state.goal == "treasure":
        return _greater({seat: sum(f.carrying for f in state.warband(seat)) for seat in SEATS})
    return _greater({seat: side.score for seat, side in state.sides.items()})


def finish(state: State, table: Table, winner: Seat | None, reason: str) -> None:
    state.outcome, state.activation = Outcome(winner, reason), None
    table.tell(rule(state), ev.Ended(winner, reason))
