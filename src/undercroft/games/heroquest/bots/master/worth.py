"""What harm is worth to the Dark Master, from the exact odds. The unit is about a Body Point."""

from functools import cache, lru_cache
from math import sqrt

from undercroft.core.engine.odds import Chances
from undercroft.games.heroquest import odds

Spread = tuple[float, ...]  # the chances of losing 0, 1, 2... Body Points
UNHURT: Spread = (1.0,)
PER_POTION = 3  # the Body Points that one of healing counts as


def _spread(chances: Chances) -> Spread:
    return tuple(float(chances.get(lost, 0)) for lost in range(max(chances) + 1))


@cache
def blow(attack: int, defend: int, on_hero: bool, one_damage: bool) -> Spread:
    return _spread(odds.damage(attack, defend, on_hero, one_damage))


@cache
def blast(points: int, save: int) -> Spread:
    return _spread(odds.spell_damage(points, save))


def together(first: Spread, second: Spread) -> Spread:
    both = [0.0] * (len(first) + len(second) - 1)
    for a, chance in enumerate(first):
        for b, other in enumerate(second):
            both[a + b] += chance * other
    return tuple(both)


@lru_cache(maxsize=4096)
def volley(attacks: tuple[int, ...], defend: int, one_damage: bool) -> Spread:
    """Several attacks on one hero."""
    if not attacks:
        return UNHURT
    rest = volley(attacks[1:], defend, one_damage)
    return together(rest, blow(attacks[0], defend, True, one_damage))


def felling(spread: Spread, body: int) -> float:
    return sum(spread[body:])


def life(body: int) -> float:
    """The last points count most, and the very last most of all: so the weak are picked on."""
    return 4 + 4 * sqrt(body) if body > 0 else 0


@lru_cache(maxsize=4096)
def harm(spread: Spread, body: int) -> float:
    """To a hero with so much Body left."""
    return life(body) - sum(chance * life(body - lost) for lost, chance in enumerate(spread))


def sparing_harm(spread: Spread, body: int) -> float:
    """To one who would rather hit whoever can best bear it."""
    return sum(lost * chance for lost, chance in enumerate(spread)) * (body / 6) ** 2


@lru_cache(maxsize=4096)
def share_lost(spread: Spread, body: int) -> float:
    """How much of a monster it takes, from 0 to 1."""
    return sum(chance * min(lost, body) for lost, chance in enumerate(spread)) / max(body, 1)
