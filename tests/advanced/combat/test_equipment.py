"""Weapons, armour, supplies and the free things that are done with them."""

import pytest

from tests.advanced.base import ITEMS
from tests.advanced.position import position
from undercroft.games.advanced import actions as do
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.rules import models

rule = pytest.mark.rule


@pytest.mark.parametrize(
    ("weapons", "dice", "price", "long_reach", "two_handed"),
    [
        pytest.param("dagger", "11111234", 10, False, False, marks=rule("AHQ-EQ-1")),
        pytest.param("spear", "11112345", 10, True, False, marks=rule("AHQ-EQ-2")),
        pytest.param("sword axe warhammer", "11223456", 25, False, False, marks=rule("AHQ-EQ-3")),
        pytest.param("halberd", "11223456", 50, True, True, marks=rule("AHQ-EQ-4")),
        pytest.param(
            "two-handed-sword two-handed-axe", "11111567", 50, False, True, marks=rule("AHQ-EQ-5")
        ),
    ],
)
def test_hand_weapons_from_strength_one_to_eight(weapons, dice, price, long_reach, two_handed):
    for weapon in weapons.split():
        game = position("Hw. ..c", master=True).equip("H", weapon).put("c", (1, 1))
        assert (game.refusal(do.Attack("H", "c", weapon)) is None) == long_reach
        for strength, count in enumerate(dice, 1):
            game["H"].stats["s"] = strength
            game.attack("H", "w", f"9 1x{count}", weapon=weapon).next_turn()
        assert game.value("H", "t") == (8 if two_handed else 9)
        assert ITEMS[weapon].price == price


@rule("AHQ-EQ-7")
@pytest.mark.parametrize(
    ("armour", "changes", "price"),
    [
        ("shield", [1, -1, 0], 10),
        ("leather", [1, -1, -1], 25),
        ("chain", [2, -1, -2], 50),
        ("plate", [3, -2, -2], 200),
        ("mithril", [3, -1, -1], 400),
    ],
)
def test_armour(armour, changes, price):
    game = position("H.")
    hero = game["H"]
    hero.gear = {"sword": 1, armour: 1}
    assert [game.value("H", stat) - hero.stats[stat] for stat in ("t", "bs", "sp")] == changes
    assert ITEMS[armour].price == price


@rule("AHQ-EQ-6", "AHQ-EQ-8")
def test_prices():
    prices = {
        5: "rope",
        10: "spikes arrow bolt",
        20: "short-bow",
        25: "greek-fire rat-poison screech-bug bow "
        "red-dragon-dust silver-key fire-dust phoenix-feather dragon-tooth",
        40: "crossbow",
        50: "healing-potion long-bow",
    }
    for price, items in prices.items():
        assert {(ITEMS[item].sold, ITEMS[item].price) for item in items.split()} == {(True, price)}
    assert ITEMS["arrow"].bundle == ITEMS["bolt"].bundle == 6


@rule("AHQ-EQ-9")
def test_a_potion_heals_at_the_start_of_the_next_turn():
    game = position("H.w", master=True).hurt("H", 1).equip("H", "healing-potion")
    assert game.do(do.Drink("H", "healing-potion")).end()["H"].wounds == 1
    assert game.end()["H"].wounds == 4
    assert "healing-potion" not in game["H"].gear


@rule("AHQ-EQ-9")
def test_a_potion_does_not_raise_the_dead():
    game = position("DHw", master=True).hurt("H", 1).equip("H", "healing-potion")
    game.do(do.Drink("H", "healing-potion")).end().attack("w", "H", "9 9,9,1").end()
    assert game.is_dead("H")
    assert game["H"].wounds == 0
    game.equip("D", "healing-potion")
    assert game.refusal(do.Drink("D", "healing-potion", "H")) == "AHQ-EQ-9"


@rule("AHQ-EQ-10")
def test_bare_hands_have_one_die():
    game = position("Hw")
    del game["H"].gear["sword"]
    models.rearm(game["H"])
    assert game.attack("H", "w", "9 7").told(ev.DamageRolled)[0].dice == (7,)


@rule("AHQ-EQ-10")
def test_one_who_is_too_weak_for_his_weapon_has_one_die():
    game = position("Ew").equip("E", "two-handed-sword").do(do.Wield("E", "two-handed-sword"))
    assert models.damage_dice(game["E"]) == 1


@rule("AHQ-EQ-10")
def test_a_shield_does_not_count_with_a_bow_in_hand():
    game = position("H.w").equip("H", "bow").do(do.Wield("H", "bow"))
    assert (game.value("H", "t"), game.value("H", "bs")) == (8, 6)


@rule("AHQ-EQ-10")
def test_changing_drinking_and_giving_are_free_once_each_turn():
    game = position("DH.w E...", master=True).equip("H", "axe", *["strength-potion"] * 4)
    assert game.refusal(do.Give("H", "E", "axe")) == "AHQ-EQ-10"
    drink, give = do.Drink("H", "strength-potion"), do.Give("H", "D", "strength-potion")
    game.do(do.Wield("H", "axe")).do(drink).do(give)
    again = (do.Wield("H", "sword"), drink, give)
    assert [game.refusal(each) for each in again] == ["AHQ-EQ-10"] * 3
    assert game["D"].gear["strength-potion"] == 1
    game.move("H", (2, 0)).attack("H", "w", "2").next_turn().move("H", (1, 0))
    assert [game.refusal(each) for each in again] == [None] * 3
