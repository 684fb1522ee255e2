"""How well a battle stands for one side, in points of damage: what the hard bot looks ahead for."""

from math import exp, tanh

import numpy as np

from undercroft.core.engine.table import Seat
from undercroft.games.warcry.battlefield import ROUNDS
from undercroft.games.warcry.bots import danger, distances, errands
from undercroft.games.warcry.bots.danger import Fate
from undercroft.games.warcry.rules import fighters, treasure, victory
from undercroft.games.warcry.state import Fighter, State, rival
from undercroft.space.plane import Point

_FIGHTER = 16.0  # one of 100 points, unhurt, with the battle before it
_OBJECTIVE, _ROUND = 7.0, 12.0  # a point scored for each
_TREASURE, _HEAD, _RUNNER = 24.0, 20.0, 40.0  # one more in Hoard, in Purge and in Escape
_WIN = 30.0
_INCH = 0.15  # nearer the quarry, for a side that has to attack
_DIE = 0.4  # kept in a set for a later ability

Fates = dict[str, Fate]


def worth(state: State, seat: Seat) -> float:
    fates = danger.fates(state, seat)
    total = _aims(state, seat, fates)
    if state.outcome:
        total += _WIN * _sign(state.outcome.winner, seat)
    time_left = min(1.0, (ROUNDS - state.round + 0.3) / 2.5)
    for each in state.in_play:
        if state.goal != "escape" or each.seat == state.attacker:  # a runner need only run
            strength = _FIGHTER * (each.profile.points + 50) / 150
            total += _sign(each.seat, seat) * time_left * strength * fates[each.id].health
    ready = sum(each.is_ready for each in state.warband(seat))
    sets = sorted((each.size - 1 for each in state.sides[seat].dice), reverse=True)
    return total + _DIE * sum(sets[: ready // 2 + (ready > 0)])


def _sign(whose: Seat | None, seat: Seat) -> int:
    return 1 if whose == seat else -1 if whose else 0


def _aims(state: State, seat: Seat, fates: Fates) -> float:
    lead = state.sides[seat].score - state.sides[rival(seat)].score
    points = state.victory_card.points
    match state.goal:
        case "objectives":
            coming = 0 if state.outcome else _objectives(state, seat, fates)
            return _OBJECTIVE * (lead + coming) / points
        case "attrition":
            total = _ROUND * (
                lead / points + (0 if state.outcome else _attrition(state, seat, fates))
            )
            return total - (lead <= 0) * _chase(state, seat, state.enemies(seat))
        case "treasure":
            return _hoard(state, seat, fates)
        case "purge":
            total = -_HEAD * _sign(state.attacker, seat) * _survivors(state, fates)
        case _:
            total = -_RUNNER * _sign(state.attacker, seat) * _runners(state, fates)
    return total - (seat == state.attacker) * _chase(state, seat, state.enemies(seat))


def _walk(state: State, fighter: Fighter, goals: list[Point]) -> float:
    """To the nearest, less what it may still go this round."""
    ways = distances.of(state, fighter)
    inches = min(ways.length(fighter.at, goal) for goal in goals)
    return inches - 0.9 * errands.moves_left(state, fighter) * fighters.move(fighter)


def _chase(state: State, seat: Seat, quarry: list[Fighter]) -> float:
    """What it costs to be far from them."""
    if not quarry or state.round == ROUNDS:
        return 0
    hunters = [each for each in state.friends(seat) if not each.carrying]
    goals = [each.at for each in quarry]
    return _INCH * sum(min(max(_walk(state, each, goals), 4), 30) for each in hunters)


def _objectives(state: State, seat: Seat, fates: Fates) -> float:
    """The lead in points that the rounds to come should bring."""
    in_play, objectives = state.in_play, state.objectives
    if not in_play or not objectives:
        return 0
    rows, moves, strides, bodies = [], [], [], []
    for each in in_play:
        ways, fate, near = distances.of(state, each), fates[each.id], victory.CONTROL + each.radius
        rows.append(
            [
                0
                if victory.counts_for(state, each, objective.at)
                else max(0.3, ways.length(each.at, objective.at) - near)
                for objective in objectives
            ]
        )
        moves.append(errands.moves_left(state, each) * (0.5 if fate.is_engaged else 0.95))
        strides.append(fighters.move(each) * (0.7 if fate.is_engaged else 1))
        sign = _sign(each.seat, seat)
        bodies.append([sign * fate.lasts, *[sign * (fate.lasts + fate.health) / 2] * ROUNDS])
    inches, rounds = np.array(rows), np.arange(ROUNDS + 1 - state.round)
    # By round, fighter and objective: whether it can be there, and then whether it would choose to.
    reach = ((np.array(moves) + 1.7 * rounds[:, None]) * strides)[:, :, None]
    can = np.where(inches == 0, 1, np.clip((reach - inches) / 3 + 0.5, 0, 1) * (reach > 0))
    pull = can * np.exp(-inches / (1 + 0.6 * reach))
    there = np.where(reach > 0, can * pull / (pull.sum(axis=2, keepdims=True) + 1e-9), can)
    ahead = (there * np.array(bodies).T[: len(rounds), :, None]).sum(axis=1)
    ours = np.array([float(each.holder == seat) for each in objectives])
    theirs = np.array([float(each.holder == rival(seat)) for each in objectives])
    gain, loss = (state.victory_card.worth(side == state.attacker) for side in (seat, rival(seat)))
    total = 0.0
    for later, swing in enumerate(np.tanh(1.6 * ahead)):
        kept = 1 - np.abs(swing)
        ours, theirs = ours * kept + np.maximum(swing, 0), theirs * kept + np.maximum(-swing, 0)
        total += 0.85**later * float(gain * ours.sum() - loss * theirs.sum())
    return total


def _attrition(state: State, seat: Seat, fates: Fates) -> float:
    """This round's point, from -1 to 1."""
    wounds = state.sides[rival(seat)].wounds_lost - state.sides[seat].wounds_lost
    likely = sum(
        _sign(each.seat, seat) * each.profile.wounds * (1 - fates[each.id].lasts)
        for each in state.in_play
    )
    return tanh((wounds - likely) / (3 + sum(each.is_ready for each in state.fighters)))


def _kept(state: State, fate: Fate) -> float:
    """The chance, roughly, that it stands at the end."""
    if state.outcome:
        return 1
    share = min(1.0, (ROUNDS - state.round) / 2.5)
    return (1 - share) * fate.lasts + share * fate.health


def _hoard(state: State, seat: Seat, fates: Fates) -> float:
    carriers = [each for each in state.in_play if each.carrying]
    total = sum(_sign(f.seat, seat) * (0.3 + 0.7 * _kept(state, fates[f.id])) for f in carriers)
    free = [] if state.outcome else [f for f in state.in_play if treasure.can_carry(f)]
    races = sorted(
        (_walk(state, each, [token.at]) / max(1, each.profile.move), n, token.id)
        for n, each in enumerate(free)
        for token in state.treasure
    )
    # The nearest gets each, and those behind it have what chance is left.
    busy, lying = [0.0] * len(free), {token.id: 1.0 for token in state.treasure}
    for moves, n, token in races:
        is_late = state.round == ROUNDS and (moves > 0.3 or not free[n].is_ready)
        chance = 0 if is_late else 0.7 * exp(-max(0, moves + 1) / 5)
        chance *= (1 - busy[n]) * lying[token]
        busy[n], lying[token] = busy[n] + chance, lying[token] - chance
        total += 0.8 * chance * _sign(free[n].seat, seat)
    return _TREASURE * total - _chase(state, seat, [f for f in carriers if f.seat != seat])


def _survivors(state: State, fates: Fates) -> float:
    """How many defenders should be left."""
    return sum(_kept(state, fates[each.id]) for each in state.friends(rival(state.attacker)))


def _runners(state: State, fates: Fates) -> float:
    """How many defenders should get out."""
    total = float(sum(each.status == "left" for each in state.fighters))
    if state.outcome:
        return len(state.fighters) if state.outcome.winner != state.attacker else total
    for each in state.friends(rival(state.attacker)) if state.edge else ():
        inches = _walk(state, each, errands.exits(state.edge)) - 1
        spare = (ROUNDS - state.round) * 1.7 * each.profile.move - inches
        fate = fates[each.id]
        in_time = 0.5 + 0.35 * tanh(spare / 4) + 0.1 * tanh(spare / 20)
        total += in_time * (fate.lasts + fate.health) / 2
    return total
