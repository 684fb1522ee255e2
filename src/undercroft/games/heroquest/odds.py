"""Exact chances, for previews, bots and the command line. Each is worked out once."""

from fractions import Fraction
from functools import cache
from typing import Any

import icepool

from undercroft.core.engine.odds import Chances, Dial, Odds, Spread, at_least, chances_of, mean
from undercroft.core.screen.message import say
from undercroft.games.heroquest.dice import (
    BLACK_SHIELD,
    BREAKS_ON,
    COMBAT_DIE,
    SAVES_ON,
    SKULL,
    WHITE_SHIELD,
)


def _showing(face: int, dice: int) -> Any:
    return dice @ icepool.Die([int(each == face) for each in COMBAT_DIE.faces])


@cache
def damage(attack: int, defend: int, on_hero: bool, one_damage: bool = False) -> Chances:
    """Body Points lost to one attack (HQ-FIGHT-4, HQ-FIGHT-6, HQ-OPT-2)."""
    shields = _showing(WHITE_SHIELD if on_hero else BLACK_SHIELD, defend)
    return chances_of((_showing(SKULL, attack) - shields).clip(0, 1 if one_damage else None))


@cache
def spell_damage(points: int, save: int) -> Chances:
    """HQ-CAST-4."""
    saved = save @ icepool.Die([int(face >= SAVES_ON) for face in range(1, 7)])
    return chances_of((points - saved).clip(0, None))


@cache
def breaking(mind: int) -> Fraction:
    """That one roll ends a spell (HQ-CAST-4)."""
    return at_least(chances_of(mind @ icepool.Die([int(f == BREAKS_ON) for f in range(1, 7)])), 1)


def holding(mind: int) -> Fraction:
    """That a spell outlasts one roll to break it. With no Mind, there is no roll."""
    return 1 - breaking(mind) if mind else Fraction(1)


@cache
def movement(dice: int) -> Chances:
    return chances_of(dice @ icepool.d6)


def _attack(attack: int, defend: int, defender: int, one_damage: int, health: int) -> Spread:
    chances = damage(attack, defend, bool(defender), bool(one_damage))
    return Spread(chances, mean(chances))


ODDS = Odds(
    (
        Dial("attack", say("Attack dice"), 0, 20, 3),
        Dial("defend", say("Defence dice"), 0, 20, 2),
        Dial("defender", say("Defender"), 0, 1, 0, (say("a monster"), say("a hero"))),
        Dial("one_damage", say("Damage"), 0, 1, 0, (say("one for each skull"), say("one at most"))),
        Dial("health", say("Body Points left"), 1, 99, 2),
    ),
    say("Body Points"),
    "HQ-FIGHT-4",
    _attack,
)
