"""How likely each fighter is to last, given who could strike it this round and the next."""

from math import dist
from typing import NamedTuple

from undercroft.core.engine.table import Seat
from undercroft.games.warcry.battlefield import ROUNDS
from undercroft.games.warcry.bots import distances, errands, worth
from undercroft.games.warcry.rules import falling, fighters, measuring
from undercroft.games.warcry.state import Fighter, State

# How much of what a fighter could do is counted: the enemy moves next, and plans go astray.
_THEIRS, _OURS, _NEXT_ROUND = 0.85, 0.7, 0.35


class Fate(NamedTuple):
    lasts: float  # the chance that it sees the round out
    health: float  # what will be left of it a little later, from 0 to 1
    is_engaged: bool


def fates(state: State, seat: Seat) -> dict[str, Fate]:
    """Of all who stand, as that seat reckons them."""
    in_play = state.in_play
    now, soon = (dict.fromkeys((each.id for each in in_play), 0.0) for _ in range(2))
    engaged = {}
    for fighter in in_play:
        blows, engaged[fighter.id] = _blows(state, fighter, in_play)
        if not blows:
            continue
        if actions := errands.moves_left(state, fighter):
            target, damage = _choice(blows, actions)
            now[target.id] += damage * (_OURS if fighter.seat == seat else _THEIRS)
        if state.round < ROUNDS:
            target, damage = _choice(blows, 2)
            soon[target.id] += damage * _NEXT_ROUND
    found = {}
    for each in in_play:
        left, damage = each.wounds_left, now[each.id] + soon[each.id]
        share = max(left - damage, 0.2 * left) / each.profile.wounds
        health = _lasts(damage, left) * (0.45 + 0.55 * share)
        found[each.id] = Fate(_lasts(now[each.id], left), health, engaged[each.id])
    return found


def _lasts(damage: float, left: int) -> float:
    """The chance of living through blows that deal so much on average."""
    return 1 / (1 + 1.2 * (damage / left) ** 2)


_Blow = tuple[Fighter, int, float]  # a target, the moves that it takes first, the mean damage


def _choice(blows: list[_Blow], actions: int) -> tuple[Fighter, float]:
    target, moves, damage = max(
        blows, key=lambda b: (actions - b[1]) * b[2] * (1 + b[0].carrying) / (6 + b[0].wounds_left)
    )
    return target, (actions - moves) * damage


def _blows(state: State, fighter: Fighter, in_play: list[Fighter]) -> tuple[list[_Blow], bool]:
    """The attacks that it has within one move, and whether it is engaged."""
    at, stride = fighter.at, fighters.move(fighter)
    most = fighter.radius + stride + worth.reach(fighter)
    near = [e for e in in_play if e.seat != fighter.seat and dist(at, e.at) - e.radius <= most]
    if not near:
        return [], False
    engaged = measuring.engaged_with(state, fighter)
    ways, walls, blows = distances.of(state, fighter), state.ground.walls, []
    weapons = fighters.weapons(fighter)
    for enemy in engaged or near:
        gap, is_clear = worth.gap(fighter, enemy), bool(engaged) or walls.is_clear(at, enemy.at)
        for weapon in weapons:
            inches = worth.range_of(state, weapon)
            if gap > inches + stride or (engaged and weapon.min_range):
                continue
            moves = int(not is_clear or gap > inches or gap <= (weapon.min_range or -1))
            if moves and (weapon.is_melee or not is_clear):
                walk = ways.length(at, enemy.at) - fighter.radius - enemy.radius
                if walk > min(inches, 5) + stride:
                    continue
            blows.append((enemy, moves, worth.damage(state, weapon, enemy)))
    if engaged:  # a fall is as good as all its Wounds
        blows = [(e, 0, d + e.wounds_left / 6 * falling.may_fall(state, e)) for e, _, d in blows]
    return blows, bool(engaged)
