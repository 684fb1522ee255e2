"""Hand-to-hand combat and damage dice."""

import pytest

from tests.advanced.position import position
from undercroft.games.advanced import actions as do
from undercroft.games.advanced import events as ev


def strikers(game):
    return [roll.who.id for roll in game.told(ev.Tested)]


@pytest.mark.rule("AHQ-HTH-1")
@pytest.mark.parametrize(
    ("drawing", "with_sword", "with_spear"),
    [
        ("Hw. ...", True, True),
        ("H.. .w.", False, True),
        ("H.w ...", False, False),
        ("H|w ./.", False, False),
        ("H+w .|.", False, False),
        ("H/w .|.", True, True),
        ("H|. .+w", False, False),
    ],
)
def test_a_target_is_adjacent_or_diagonal_for_a_long_weapon(drawing, with_sword, with_spear):
    game = position(drawing).equip("H", "spear")
    for weapon, can in (("", with_sword), ("spear", with_spear)):
        assert game.refusal(do.Attack("H", "w", weapon)) == (None if can else "AHQ-HTH-1")


@pytest.mark.rule("AHQ-HTH-1")
def test_a_friend_is_no_target():
    assert position("HDw").refusal(do.Attack("H", "D")) == "AHQ-HTH-1"


@pytest.mark.rule("AHQ-HTH-1", "AHQ-HTH-2")
@pytest.mark.parametrize(
    ("own", "theirs", "needed"),
    [(8, 6, 5), (6, 6, 7), (5, 7, 9), (2, 9, 10), (10, 6, 3), (12, 1, 2)],
)
def test_the_hit_table(own, theirs, needed):
    for face in {max(2, needed - 1), needed}:
        game = position("Hw")
        game["H"].stats["ws"], game["w"].stats["ws"] = own, theirs
        game.attack("H", "w", f"{face} 7,1,1,1" if face == needed else face)
        assert game.told(ev.Tested)[0].needed == needed
        assert game["w"].wounds == (2 if face == needed else 3)


@pytest.mark.rule("AHQ-HTH-3", "AHQ-HTH-4")
def test_criticals_and_fumbles_chain():
    game = position("Hw").attack("H", "w", "12 7,1,1,1  1  12 9,1,1  1  11 7,1,1,1")
    hero, warrior = game["H"], game["w"]
    assert strikers(game) == [hero.id, hero.id, warrior.id, warrior.id, hero.id]
    assert (hero.wounds, warrior.wounds) == (3, 1)


@pytest.mark.rule("AHQ-HTH-4")
@pytest.mark.parametrize(
    ("weapon", "dice", "blows"),
    [
        ("", "11 1x4", 1),
        ("", "2", 1),
        ("halberd", "11 1x4 3", 2),
        ("halberd", "10 1x4", 1),
        ("halberd", "2 3", 2),
        ("halberd", "3", 1),
    ],
)
def test_two_handed_weapons_widen_both_ends(weapon, dice, blows):
    game = position("Hw").equip("H", "halberd").attack("H", "w", dice, weapon=weapon)
    assert len(strikers(game)) == blows


@pytest.mark.rule("AHQ-HTH-5")
def test_a_fumble_misses_even_when_it_is_the_roll_needed():
    game = position("Hw").equip("H", "halberd")
    game["H"].stats["ws"] = 12
    game.attack("H", "w", "2 5", weapon="halberd")
    assert not game.told(ev.DamageRolled)


@pytest.mark.rule("AHQ-HTH-5")
def test_a_free_attack_needs_the_same_foe_and_a_conscious_striker_in_reach():
    assert len(strikers(position("wHw").attack("H", "w", "12 7,7,7,1"))) == 1
    game = position("H. .w").equip("H", "spear").attack("H", "w", "1", weapon="spear")
    assert len(strikers(game)) == 1
    game = position("Hw.D", master=True).hurt("H", 0).end()
    assert len(strikers(game.attack("w", "H", "1"))) == 1


@pytest.mark.rule("AHQ-HTH-6", "AHQ-SLIP-1")
def test_each_die_of_at_least_the_toughness_wounds():
    assert position("Hw").attack("H", "w", "5 6,7,11,1")["w"].wounds == 1


@pytest.mark.rule("AHQ-HTH-7", "AHQ-HTH-8")
def test_a_twelve_wounds_whatever_the_toughness_and_added_dice_add_more():
    game = position("Hw")
    game["w"].stats["t"] = 14
    game.attack("H", "w", "5 12,11,1,1 12 11")
    assert game["w"].wounds == 1


@pytest.mark.rule("AHQ-HTH-8")
def test_the_dice_of_spells_and_traps_are_the_same():
    game = position("W...L").cast("W", "flames-of-death", dice="12,1,1,1,1 12 8", square=(4, 0))
    assert game["L"].wounds == 1
    game = position("H..").end("1 6 1 12,1,1,1 9")
    assert game["H"].wounds == 2


@pytest.mark.rule("AHQ-EX-1", "AHQ-HTH-7")
def test_a_warrior_is_cut_down():
    game = position("Hw").attack("H", "w", "9 12,7,3,6 9")
    assert game.told(ev.Tested)[0].needed == 5
    assert game.told(ev.DamageRolled)[0].wounds == 3
    assert game.is_dead("w")


@pytest.mark.rule("AHQ-EX-3", "AHQ-MON-4")
def test_a_warlord_fumbles_with_his_halberd():
    game = position("DL", master=True).end().attack("L", "D", "2 12 8,5,2,11 3")
    assert game.told(ev.Tested)[0].needed == 7
    assert strikers(game) == [game["L"].id, game["D"].id, game["D"].id]
    assert game["L"].wounds == 2
