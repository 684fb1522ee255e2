"""The quoted chances: against the worked examples, and against every roll played out."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from msgspec.structs import replace

from tests.warcry.battle.places import HERE, east
from tests.warcry.position import BASE, BOW, DOORWAY, JAMBS, PIT, SWORD, fighter, position
from undercroft.core.engine.odds import at_least, mean
from undercroft.games.warcry import odds

rule = pytest.mark.rule
PILLAR = [("pillar", (7.5, 5))]


def played(dice, result):
    """The chance of each result, over every roll of so many dice."""
    rolls = Counter(tuple(sorted(faces)) for faces in product(range(1, 7), repeat=dice))
    chances = Counter()
    for faces, count in rolls.items():
        chances[result(" ".join(map(str, faces)))] += Fraction(count, 6**dice)
    return dict(chances)


def out_of_216(counts):
    return {dealt: Fraction(count, 216) for dealt, count in counts.items()}


@rule("WC-EX-12")
def test_an_even_attack():
    chances = played(3, lambda d: position(a=HERE, x=east(0)).attack("a", "x", d)["x"].damage)
    expected = out_of_216({0: 27, 1: 54, 2: 36, 3: 35, 4: 36, 5: 12, 6: 9, 7: 6, 9: 1})
    assert chances == expected == odds.damage(3, 4, 1, 3)
    assert mean(chances) == Fraction(5, 2)


@rule("WC-EX-13")
def test_the_same_in_cover():
    def dealt(dice):
        a = fighter(HERE, weapons=(replace(SWORD, range=3),))
        return position(a=a, x=(9, 5), features=PILLAR).attack("a", "x", dice)["x"].damage

    expected = out_of_216({0: 64, 1: 48, 2: 12, 3: 49, 4: 24, 5: 3, 6: 12, 7: 3, 9: 1})
    assert played(3, dealt) == expected == odds.damage(3, 5, 1, 3)
    assert mean(expected) == 2


@rule("WC-EX-14")
def test_counter():
    def taken(dice, options=()):
        game = position(a=HERE, x=east(0), options=options)
        return game.attack("a", "x", dice, answers=["counter"])["a"].damage

    expected = out_of_216({0: 81, 1: 44, 2: 27, 3: 64})
    assert played(3, taken) == expected == odds.counter(3, 4, *BASE.abilities["counter"].effects)
    assert mean(expected) == Fraction(145, 108)
    assert played(3, lambda dice: taken(dice, ("before_2025",))) == odds.counter(
        3, 4, *BASE.abilities["older-counter"].effects
    )


@rule("WC-EX-15")
def test_a_take_down_in_one_action():
    def is_down(dice):
        a = fighter(HERE, weapons=(replace(SWORD, attacks=4, damage=(2, 5)),))
        return position(a=a, x=fighter(east(0), toughness=3)).attack("a", "x", dice).is_down("x")

    chance = at_least(odds.damage(4, 3, 2, 5), 10)
    assert played(4, is_down)[True] == Fraction(31, 144) == chance


def test_take_cover():
    chances = Counter()
    for faces in product(range(1, 7), repeat=2):
        for ducks in product(range(1, 7), repeat=faces.count(6)):
            a = fighter(HERE, weapons=(replace(BOW, attacks=2),))
            game = position(a=a, x=(12, 5), features=PILLAR)
            game.attack("a", "x", " ".join(map(str, faces + ducks)), answers=["take-cover"])
            chances[game["x"].damage] += Fraction(1, 6 ** len(faces + ducks))
    assert chances == odds.damage(2, 5, 1, 3, deflected_on=4)


def test_impact():
    def taken(dice):
        return position(a=(15, 6), x=HERE, pits=[PIT]).move("a", (20, 6), dice)["a"].damage

    assert played(1, taken) == odds.impact()


@rule("WC-EX-16")
@pytest.mark.parametrize(
    ("strength", "value", "chance"),
    [(4, 2, "25/36"), (4, 3, "25/27"), (3, 3, "125/216"), (3, 2, 0)],
)
def test_breach_door(strength, value, chance):
    def is_sealed(dice):
        a = fighter((9.5, 4), weapons=(replace(SWORD, strength=strength),))
        game = position(a=a, x=HERE, walls=JAMBS, sealed=[DOORWAY], dice=f"{value}x2")
        return game.use("a", "breach-door", value, dice=dice).state.terrain.doors[0].sealed

    assert 1 - played(value, is_sealed)[True] == Fraction(chance) == odds.breach(strength, value)


@rule("WC-EX-16")
@pytest.mark.parametrize(("toughness", "chance"), [(4, "5/12"), (5, "7/12"), (3, "5/18")])
def test_push_into_pit(toughness, chance):
    falls = 0
    for ours, theirs in product(range(1, 7), repeat=2):
        game = position(
            a=fighter((13.5, 6), toughness=toughness), x=(15, 6), pits=[PIT], dice="1x3"
        )
        falls += game.use("a", "push", 1, "x", f"{ours} {theirs}").is_down("x")
    assert Fraction(falls, 36) == Fraction(chance) == odds.push(toughness, 4)
