"""The exact chances, against counting every throw."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from tests.advanced.base import TABLES
from tests.advanced.position import Script, position
from undercroft.games.advanced import actions as do
from undercroft.games.advanced import events as ev
from undercroft.games.advanced import odds, tables
from undercroft.games.advanced.rules import melee, surprise, wounds
from undercroft.games.advanced.state import Band

FACES = range(1, 13)


def counted(dice, toughness, most):
    """Die by die, until `most` Wounds are certain."""
    chances, throws = Counter(), Counter({(dice, 0): Fraction(1)})
    while throws:
        (left, wounds), chance = throws.popitem()
        if not left or wounds == most:
            chances[wounds] += chance
            continue
        for face in FACES:
            is_wound = face == 12 or face >= toughness
            throws[left - (face != 12), wounds + is_wound] += chance / 12
    return dict(chances)


@pytest.mark.parametrize(("dice", "toughness"), list(product((0, 1, 4), (1, 7, 12, 14))))
def test_wounds(dice, toughness):
    chances = counted(dice, toughness, 5)
    assert odds.wounds(dice, toughness, 5) == chances
    for count in range(6):
        assert odds.inflicts(dice, toughness, count) == sum(
            chances.get(n, 0) for n in range(count, 6)
        )
    mean = sum(count * chance for count, chance in odds.wounds(dice, toughness, 16).items())
    assert odds.mean_wounds(dice, toughness) == pytest.approx(mean, abs=1e-9)


def test_one_die():
    for needed in range(-1, 16):
        assert odds.at_least(needed) * 12 == sum(face >= needed for face in FACES)
        assert odds.at_most(needed) * 12 == sum(face <= needed for face in FACES)


@pytest.mark.parametrize(("weapon", "skill"), list(product(("sword", "halberd"), (8, 12))))
def test_hitting_agrees_with_the_referee(weapon, skill):
    two_handed, hits = weapon == "halberd", 0
    needed = max(2, 13 - skill)
    for face in FACES:
        game = position("Hw").equip("H", "halberd")
        game["H"].stats["ws"], game["w"].stats["t"] = skill, 12
        game.last = table = Script(f"{face} 3x12")
        melee.attack(game.state, table, game["H"], game.resolved(do.Attack("H", "w", weapon)))
        hits += game.told(ev.Tested)[0].passed
    assert odds.hit(needed, two_handed) == Fraction(hits, 12)


def test_wounds_agree_with_the_referee():
    """Two dice, and the dice that 12s add, as far as can make a difference below 3 Wounds."""
    target = position("Hw")["w"]
    target.stats["t"] = 7
    dealt, throws = Counter(), [((), 2)]
    while throws:
        so_far, dice = throws.pop()
        for faces in product(FACES, repeat=dice):
            rolls, chance = (*so_far, faces), Fraction(1, 12 ** sum(map(len, (*so_far, faces))))
            if sum(each.count(12) for each in rolls) >= 3:
                dealt[3] += chance
            elif 12 in faces:
                throws.append((rolls, faces.count(12)))
            else:
                table = Script(" ".join(str(face) for each in rolls for face in each))
                dealt[min(3, wounds.roll_damage(table, None, target, 2))] += chance
                table.finish()
    assert dealt == odds.wounds(2, 7, 3)


def test_tables():
    for table in TABLES.values():
        throws = list(product(FACES, repeat=table.dice))
        tally = Counter(tables.look_up(table.rows, sum(throw)) for throw in throws)
        assert odds.results(table) == {key: Fraction(n, len(throws)) for key, n in tally.items()}


@pytest.mark.rule("AHQ-EX-1", "AHQ-EX-2")
def test_the_examples():
    assert odds.hit(5) == Fraction(2, 3)
    assert odds.inflicts(4, 7, 3) == Fraction(431, 1152)
    assert odds.mean_wounds(1, 7) == Fraction(6, 11)


@pytest.mark.rule("AHQ-EX-6")
@pytest.mark.parametrize(("drawing", "chance"), [("E.w", "89/144"), ("H.w", "13/24")])
def test_the_chance_of_surprise(drawing, chance):
    known = position(drawing).known
    scripts = (Script(f"{ours} {theirs}") for ours, theirs in product(FACES, FACES))
    wins = sum(
        surprise.heroes_win(known, each, [Band(monsters=known.monsters)]) for each in scripts
    )
    assert Fraction(wins, 144) == Fraction(chance)
