"""The odds command, held against every way that the referee's own dice can fall."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from tests.heroquest.position import position

HEROQUEST = "odds heroquest --attack 3 --defend 2 --defender monster"
WARCRY = "odds warcry --attacks 3 --strength 4 --damage 1/3 --toughness 4"


def chances(undercroft, command):
    ran = undercroft(*command.split(), "--json")
    return {label: Fraction(chance) for label, chance in ran.json["damage"].items()}


def shares(weights):
    return {str(amount): Fraction(ways, weights.total()) for amount, ways in weights.items()}


def test_heroquests_are_what_the_referee_deals(undercroft):
    ways, lost = {"K": 3, "W": 2, "B": 1}, Counter()
    for a, b, c in product(ways, repeat=3):
        game = position("BX", X={"kind": "orc", "defend": 1, "body": 9})
        game.equip("barbarian", "shortsword")
        game.attack("orc", f"{a}{b} {c}" if "K" in (a, b) else a + b, weapon="shortsword")
        lost[9 - game["orc"].body] += ways[a] * ways[b] * ways[c]
    assert chances(undercroft, "odds heroquest --attack 2 --defend 1") == shares(lost)


def test_the_forms_in_the_manual(undercroft):
    assert undercroft(*WARCRY.split(), "--json").json["mean"] == "5/2"
    assert chances(undercroft, WARCRY)["0"] == Fraction(1, 8)
    assert chances(undercroft, HEROQUEST)["3"] == Fraction(25, 288)
    endless = chances(undercroft, "odds advanced --dice 4 --toughness 7")
    assert (endless["0"], list(endless)[-1], sum(endless.values())) == (Fraction(1, 16), "12+", 1)


def test_the_chance_of_a_kill_adds_up_over_attacks(undercroft):
    call = ["odds", "heroquest", "--attack", "1", "--defend", "0", "--health", "2"]
    assert undercroft(*call, "--json").json["kill"] == ["0", "1/4", "1/2"]
    assert "A kill within 2 attacks: 25%" in undercroft(*call).out


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (HEROQUEST.replace("3", "300"), "from 0 to 20"),
        (HEROQUEST.replace("monster", "dragon"), "monster"),
        (WARCRY.replace("1/3", "2"), "such as 1/3"),
        ("odds advanced --dice 2 --toughness 0", "from 1 to 20"),
    ],
)
def test_a_wrong_call_says_what_is_allowed(undercroft, command, words):
    ran = undercroft(*command.split())
    assert (ran.status, words in ran.err) == (2, True)
