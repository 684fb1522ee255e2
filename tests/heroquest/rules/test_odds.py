"""The odds, against every way that the dice can fall and against the worked examples."""

from collections import Counter
from fractions import Fraction as Chance
from itertools import product

import pytest

from undercroft.core.engine.odds import at_least, mean
from undercroft.games.heroquest import odds

COMBAT, RED = "KKKWWB", range(1, 7)


def tally(results):
    counts = Counter(results)
    return {result: Chance(count, counts.total()) for result, count in counts.items()}


@pytest.mark.parametrize(("attack", "defend"), [(0, 1), (1, 0), (1, 3), (2, 2), (3, 2)])
@pytest.mark.parametrize(("on_hero", "shield"), [(True, "W"), (False, "B")])
def test_an_attack(attack, defend, on_hero, shield):
    throws = product(product(COMBAT, repeat=attack), product(COMBAT, repeat=defend))
    lost = [max(0, blow.count("K") - guard.count(shield)) for blow, guard in throws]
    assert odds.damage(attack, defend, on_hero) == tally(lost)
    assert odds.damage(attack, defend, on_hero, True) == tally(min(1, each) for each in lost)
    assert mean(odds.damage(attack, defend, on_hero)) == Chance(sum(lost), len(lost))


@pytest.mark.parametrize("dice", range(5))
def test_red_dice(dice):
    throws = list(product(RED, repeat=dice))
    assert odds.movement(dice) == tally(map(sum, throws))
    assert odds.breaking(dice) == Chance(sum(6 in each for each in throws), len(throws))
    for points in (1, 2, 3):
        lost = (max(0, points - each.count(5) - each.count(6)) for each in throws)
        assert odds.spell_damage(points, dice) == tally(lost)


def listed(chances):
    return " ".join(str(chances[lost]) for lost in sorted(chances))


def loses(amount, attack, defend, on_hero=False):
    return str(at_least(odds.damage(attack, defend, on_hero), amount))


@pytest.mark.rule("HQ-EX-4", "HQ-EX-6", "HQ-EX-7")
def test_the_chances_of_killing():
    assert (loses(1, 3, 2), loses(1, 1, 1)) == ("3/4", "5/12")
    assert (loses(1, 5, 4), loses(3, 5, 4)) == ("727/864", "6575/20736")
    assert loses(1, 1, 2) == "25/72"


@pytest.mark.rule("HQ-EX-5")
def test_an_orc_attacks_a_hero():
    assert loses(1, 3, 2, on_hero=True) == "5/8"
    assert listed(odds.damage(3, 2, True)) == "3/8 25/72 2/9 1/18"


@pytest.mark.rule("HQ-EX-8", "HQ-EX-9", "HQ-EX-14")
def test_a_ball_of_flame_breaking_free_and_a_falling_block():
    assert listed(odds.spell_damage(2, 2)) == "1/9 4/9 4/9"
    assert [str(odds.breaking(mind)) for mind in (2, 3, 4)] == ["11/36", "91/216", "671/1296"]
    assert listed(odds.damage(3, 0, True)) == "1/8 3/8 3/8 1/8"
