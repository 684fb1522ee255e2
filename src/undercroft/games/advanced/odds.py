"""Exact chances, for previews, bots and the command line. Each is worked out once."""

from fractions import Fraction
from functools import cache

import icepool

from undercroft.core.engine.odds import Chances, Dial, Odds, Spread, chances_of
from undercroft.core.screen.message import say
from undercroft.games.advanced import tables


def at_least(needed: int) -> Fraction:
    """On a D12."""
    return Fraction(max(0, min(12, 13 - needed)), 12)


def at_most(needed: int) -> Fraction:
    return 1 - at_least(needed + 1)


def hit(needed: int, two_handed: bool = False) -> Fraction:
    """Hand to hand. A fumble always misses (AHQ-HTH-5)."""
    return at_least(max(needed, 2 + two_handed))


@cache
def wounds(dice: int, toughness: int, most: int = 12) -> Chances:
    """From so many damage dice (AHQ-HTH-6, AHQ-HTH-7). The last key is `most` or more.

    A die that has added `most` others has made at least that many Wounds, so nothing is cut off.
    """
    one = icepool.Die([0])
    for _ in range(most):
        one = icepool.Die([*(int(face >= toughness) for face in range(1, 12)), one + 1])
    total = icepool.Die([0])
    for _ in range(dice):
        total = (total + one).clip(None, most)
    return {int(count): Fraction(ways, total.denominator()) for count, ways in total.items()}


def mean_wounds(dice: int, toughness: int) -> Fraction:
    return dice * at_least(min(toughness, 12)) * Fraction(12, 11)


@cache
def inflicts(dice: int, toughness: int, count: int) -> Fraction:
    """The chance of at least so many Wounds."""
    return wounds(dice, toughness, count).get(count, Fraction()) if count > 0 else Fraction(1)


@cache
def share_lost(dice: int, toughness: int, left: int, felling: float) -> float:
    """The share of the Wounds left that a bot expects to take, with `felling` added for all."""
    chances = wounds(dice, toughness, left)
    return float(sum(chance * (n / left + felling * (n == left)) for n, chance in chances.items()))


@cache
def _totals(dice: int) -> Chances:
    return chances_of(dice @ icepool.d12)


def results(table: tables.DiceTable) -> dict[str, Fraction]:
    chances = dict[str, Fraction]()
    for total, chance in _totals(table.dice).items():
        result = tables.look_up(table.rows, total)
        chances[result] = chances.get(result, Fraction()) + chance
    return chances


def _hit(dice: int, toughness: int, health: int) -> Spread:
    return Spread(wounds(dice, toughness, max(12, health)), mean_wounds(dice, toughness), dice > 0)


ODDS = Odds(
    (
        Dial("dice", say("Damage dice"), 0, 20, 4),
        Dial("toughness", say("Toughness"), 1, 20, 7),
        Dial("health", say("Wounds left"), 1, 30, 3),
    ),
    say("Wounds"),
    "AHQ-HTH-6",
    _hit,
    say("These chances are for blows that hit; the roll to hit comes first."),
)
