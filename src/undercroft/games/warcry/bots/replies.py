"""What the enemy could do to a fighter before it acts again, wherever it might stand."""

import numpy as np

from undercroft.games.warcry.battlefield import ROUNDS
from undercroft.games.warcry.bots import distances, errands, worth
from undercroft.games.warcry.rules import fighters
from undercroft.games.warcry.state import Fighter, State
from undercroft.space import batch
from undercroft.space.batch import Floats

_NEXT_ROUND = 0.4  # an attack then, against one now: we may well strike first
_DETOUR = 3.0  # inches, round a wall
_ELSEWHERE = 0.7  # of the harm that an enemy would do to a friend instead


def expected(state: State, fighter: Fighter, points: Floats) -> Floats:
    """The harm that it invites at each point, beyond what its friends would suffer anyway."""
    total, stride = np.zeros(len(points)), fighters.move(fighter)
    enemies = [
        each
        for each in state.enemies(fighter.seat)
        if worth.gap(fighter, each) <= stride + each.profile.move + worth.reach(each)
        and (each.is_ready or state.round < ROUNDS)
    ]
    if not enemies:
        return total
    discs = batch.table([each.disc for each in enemies], 3)
    gaps = batch.apart(points, discs).T - discs[:, 2:] - fighter.radius
    hidden = distances.screened(state, points, discs[:, :2])
    friends = [f for f in state.friends(fighter.seat) if f is not fighter]
    for enemy, gap, is_hidden in zip(enemies, gaps, hidden, strict=True):
        actions = errands.moves_left(state, enemy) if enemy.is_ready else 2
        is_pinned = any(worth.gap(enemy, each) <= 1 for each in friends)
        harm = np.zeros(len(points))
        for weapon in fighters.weapons(enemy):
            most = worth.range_of(state, weapon)
            attacks = actions * ((gap <= (1 if is_pinned else most)) & ~is_hidden)
            if not is_pinned:
                # From behind a wall it must come round it, and a shooter find a line.
                walk = np.where(is_hidden, _DETOUR + min(most, _DETOUR * 2) - 1, 0)
                attacks = np.maximum(
                    attacks, (actions - 1) * (gap + walk <= most + fighters.move(enemy))
                )
            if weapon.min_range:
                attacks = attacks * (gap > 1)
            harm = np.maximum(harm, attacks * worth.blow(state, weapon, fighter))
        anyway = max((_harm(state, enemy, actions, each) for each in friends), default=0)
        total += np.maximum(harm - _ELSEWHERE * anyway, 0) * (1 if enemy.is_ready else _NEXT_ROUND)
    return np.minimum(total, worth.life(fighter) + total / 10)


def _harm(state: State, enemy: Fighter, actions: int, friend: Fighter) -> float:
    """Walls apart, so shots from afar are left out."""
    beyond = worth.gap(enemy, friend) - min(worth.reach(enemy), 3)
    if beyond > enemy.profile.move:
        return 0
    return (actions - (beyond > 0)) * worth.best_blow(state, enemy, friend)
