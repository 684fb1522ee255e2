"""Exact chances, for previews, bots and the command line. Each is worked out once."""

from fractions import Fraction
from functools import lru_cache, partial

import icepool

from undercroft.core.engine.odds import Chances, Dial, Odds, Spread, at_least, chances_of, mean
from undercroft.core.screen.message import say
from undercroft.games.warcry.catalogue import Catalogue
from undercroft.games.warcry.rules.attacks import CRITICAL, hits_on
from undercroft.games.warcry.rules.effects import BREACH_NEEDS
from undercroft.games.warcry.rules.falling import IMPACT
from undercroft.games.warcry.vocabulary.verbs import Counter, Deflect


@lru_cache(maxsize=4096)
def damage(attacks: int, needed: int, hit: int, critical: int, deflected_on: int = 0) -> Chances:
    """Of one attack action (WC-ATK-4, WC-ATK-5, WC-REA-4)."""
    best = icepool.Die([hit if 0 < deflected_on <= face else critical for face in range(1, 7)])
    one = icepool.Die(
        [best if face == CRITICAL else hit * (face >= needed) for face in range(1, 7)]
    )
    return chances_of(attacks @ one)


@lru_cache(maxsize=4096)
def counter(attacks: int, needed: int, verb: Counter) -> Chances:
    """To the attacker (WC-REA-3)."""
    one = icepool.Die([icepool.Vector((int(f == 1), int(f < needed))) for f in range(1, 7)])
    return chances_of((attacks @ one).map(verb.damage, star=True))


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
    deflected_on: int,
    attacks: int,
    strength: int,
    hit: int,
    critical: int,
    toughness: int,
    take_cover: int,
    health: int,
) -> Spread:
    chances = damage(
        attacks, hits_on(strength, toughness), hit, critical, deflected_on * take_cover
    )
    return Spread(chances, mean(chances))


def calculator(content: Catalogue) -> Odds:
    """Its reaction is the first common one that deflects."""
    found = ((each, verb) for each in content.common if (verb := each.verb(Deflect)))
    reaction, verb = next(found, (None, Deflect()))
    names = (say("none"), reaction.noun()) if reaction else (say("none"),)
    dials = (
        Dial("attacks", say("Attacks"), 0, 20, 3),
        Dial("strength", say("Strength"), 1, 20, 4),
        Dial("hit", say("Damage of a hit"), 0, 20, 1),
        Dial("critical", say("Damage of a critical hit"), 0, 20, 3),
        Dial("toughness", say("Toughness"), 1, 20, 4),
        Dial("take_cover", say("Reaction"), 0, len(names) - 1, 0, names),
        Dial("health", say("Wounds left"), 1, 99, 8),
    )
    return Odds(dials, say("damage points"), "WC-ATK-4", partial(_attack, verb.needs))
