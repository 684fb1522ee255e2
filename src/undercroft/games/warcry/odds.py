"""Exact chances, for previews, bots and the command line. Each is worked out once."""

from fractions import Fraction
from functools import lru_cache

import icepool

from undercroft.core.engine.odds import Chances, Dial, Odds, Spread, at_least, chances_of, mean
from undercroft.games.warcry.rules.attacks import CRITICAL, hits_on
from undercroft.games.warcry.rules.effects import BREACH_NEEDS
from undercroft.games.warcry.rules.falling import IMPACT
from undercroft.games.warcry.rules.reactions import SUCCEEDS_ON, counter_damage


@lru_cache(maxsize=4096)
def damage(attacks: int, needed: int, hit: int, critical: int, take_cover: bool = False) -> Chances:
    """Of one attack action (WC-ATK-4, WC-ATK-5, WC-REA-4)."""
    best = icepool.Die(
        [hit if take_cover and face >= SUCCEEDS_ON else critical for face in range(1, 7)]
    )
    one = icepool.Die(
        [best if face == CRITICAL else hit * (face >= needed) for face in range(1, 7)]
    )
    return chances_of(attacks @ one)


@lru_cache(maxsize=4096)
def counter(attacks: int, needed: int, before_2025: bool = False) -> Chances:
    """To the attacker (WC-REA-3)."""
    one = icepool.Die([icepool.Vector((int(f == 1), int(f < needed))) for f in range(1, 7)])
    return chances_of(
        (attacks @ one).map(
            lambda ones, misses: counter_damage(ones, misses, before_2025), star=True
        )
    )


@lru_cache(maxsize=1)
def impact() -> Chances:
    return chances_of(icepool.Die([IMPACT.get(face, 0) for face in range(1, 7)]))


@lru_cache(maxsize=4096)
def breach(strength: int, value: int) -> Fraction:
    return at_least(chances_of(value @ icepool.Die([0, 1, 1, 1, 1, 1])), BREACH_NEEDS - strength)


@lru_cache(maxsize=4096)
def push(toughness: int, theirs: int) -> Fraction:
    return at_least(chances_of(icepool.d6 - icepool.d6), theirs - toughness + 1)


def _attack(
    attacks: int,
    strength: int,
    hit: int,
    critical: int,
    toughness: int,
    take_cover: int,
    health: int,
) -> Spread:
    chances = damage(attacks, hits_on(strength, toughness), hit, critical, bool(take_cover))
    return Spread(chances, mean(chances))


ODDS = Odds(
    (
        Dial("attacks", "Attacks", 0, 20, 3),
        Dial("strength", "Strength", 1, 20, 4),
        Dial("hit", "Damage of a hit", 0, 20, 1),
        Dial("critical", "Damage of a critical hit", 0, 20, 3),
        Dial("toughness", "Toughness", 1, 20, 4),
        Dial("take_cover", "Reaction", 0, 1, 0, ("none", "Take Cover")),
        Dial("health", "Wounds left", 1, 99, 8),
    ),
    "damage points",
    "WC-ATK-4",
    _attack,
)
