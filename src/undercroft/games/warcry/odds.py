"""Exact chances, for previews, bots and the command line. Each is worked out once."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any

import icepool

from undercroft.games.warcry.rules.attacks import CRITICAL
from undercroft.games.warcry.rules.effects import BREACH_NEEDS
from undercroft.games.warcry.rules.harm import IMPACT
from undercroft.games.warcry.rules.reactions import SUCCEEDS_ON, counter_damage

Chances = Mapping[int, Fraction]


def _chances(die: Any) -> Chances:
    return {int(outcome): Fraction(count, die.denominator()) for outcome, count in die.items()}


@lru_cache(maxsize=4096)
def damage(
    attacks: int, hits_on: int, hit: int, critical: int, take_cover: bool = False
) -> Chances:
    """Of one attack action (WC-ATK-4, WC-ATK-5, WC-REA-4)."""
    best = icepool.Die(
        [hit if take_cover and face >= SUCCEEDS_ON else critical for face in range(1, 7)]
    )
    one = icepool.Die(
        [best if face == CRITICAL else hit * (face >= hits_on) for face in range(1, 7)]
    )
    return _chances(attacks @ one)


@lru_cache(maxsize=4096)
def counter(attacks: int, hits_on: int, before_2025: bool = False) -> Chances:
    """To the attacker (WC-REA-3)."""
    one = icepool.Die([icepool.Vector((int(f == 1), int(f < hits_on))) for f in range(1, 7)])
    return _chances(
        (attacks @ one).map(
            lambda ones, misses: counter_damage(ones, misses, before_2025), star=True
        )
    )


@lru_cache(maxsize=1)
def impact() -> Chances:
    return _chances(icepool.Die([IMPACT.get(face, 0) for face in range(1, 7)]))


@lru_cache(maxsize=4096)
def breach(strength: int, value: int) -> Fraction:
    return at_least(_chances(value @ icepool.Die([0, 1, 1, 1, 1, 1])), BREACH_NEEDS - strength)


@lru_cache(maxsize=4096)
def push(toughness: int, theirs: int) -> Fraction:
    return at_least(_chances(icepool.d6 - icepool.d6), theirs - toughness + 1)


def at_least(chances: Chances, amount: int) -> Fraction:
    return sum((chance for outcome, chance in chances.items() if outcome >= amount), Fraction())


def mean(chances: Chances) -> Fraction:
    return sum((outcome * chance for outcome, chance in chances.items()), Fraction())
