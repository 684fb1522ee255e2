"""What the rules forbid, mostly beside the nearest thing that they allow."""

import pytest

from tests.advanced.dungeon.springing import underfoot
from tests.advanced.position import position, square
from undercroft.games.advanced import actions as do
from undercroft.games.advanced.rules import gear, rooms
from undercroft.games.advanced.state import Armed

rule = pytest.mark.rule


def path(*xs):
    return do.Move("H", (xs[-1], 0), tuple((x, 0) for x in xs))


def with_pile(drawing, owner="", **goods):
    """It lies on (1, 0)."""
    game = position(drawing)
    gear.drop(game.known, square((1, 0)), 0, goods, owner)
    return game, game.known.piles[0].id


@rule("AHQ-EXP-2", "AHQ-COM-6")
def test_a_named_path_is_held_to_the_same_limits_as_any_move():
    game = position("H" + "." * 13)
    assert [game.refusal(path(*range(1, end))) for end in (13, 14)] == [None, "AHQ-EXP-2"]
    assert game.refusal(do.Move("H", (3, 0), ((1, 0),))) == "AHQ-EXP-2"
    game = position("H... ..w.")
    assert [game.refusal(path(*xs)) for xs in ((1, 2), (1, 2, 3))] == [None, "AHQ-COM-6"]


@rule("AHQ-COM-6", "AHQ-COM-8")
def test_running_is_for_combat_and_for_one_whose_move_is_free():
    run = do.Run("H")
    assert position("H..w").refusal(run) is None
    assert position("H...").refusal(run) == "AHQ-COM-8"
    assert position("H..w").afflict("H", "choking").refusal(run) == "AHQ-COM-8"
    assert position("H..w").move("H", (2, 0)).refusal(run) == "AHQ-COM-6"


@rule("AHQ-COM-1")
@pytest.mark.parametrize(
    "deed", [do.ChangeArmour("H"), do.SearchTreasure("H"), do.OpenChest("H", "chest")]
)
def test_there_is_no_time_in_combat_for_armour_searches_or_chests(deed):
    assert position("HC. ... ...").refusal(deed) is None
    assert position("HC. ... ..w").refusal(deed) == "AHQ-COM-1"


@rule("AHQ-COM-1")
def test_using_a_hazard_takes_the_attacks_place():
    game = position("H.. ... ..w").add("grate", (1, 0)).equip("H", "rope")
    assert game.do(do.Use("H", "grate", "rope")).refusal(do.Run("H")) == "AHQ-COM-1"


@rule("AHQ-EXP-7", "AHQ-TRE-4")
def test_a_chest_is_opened_once_and_from_beside_it():
    opening = do.OpenChest("H", "chest")
    assert position("H. .C").refusal(opening) == position("H.C").refusal(opening) == "AHQ-EXP-7"
    assert position("HC").do(opening, "5 5 5").refusal(opening) == "AHQ-TRE-4"


@rule("AHQ-EXP-7")
def test_a_model_finishes_its_turn_once():
    game = position("HD")
    assert game.do(do.EndTurn("H")).refusal(do.EndTurn("H")) == "AHQ-EXP-7"


@rule("AHQ-HTH-6")
def test_a_monster_with_no_damage_dice_does_not_attack():
    game = position("Hw", master=True).end()
    assert game.refusal(do.Attack("w", "H")) is None
    rooms.alter(game["w"], stat="dice", to=0)
    assert game.refusal(do.Attack("w", "H")) == "AHQ-HTH-6"


@rule("AHQ-EXP-3", "AHQ-COM-9")
def test_only_a_shut_door_is_opened_and_only_an_open_one_is_shut_by_a_hero():
    assert position("H/.").refusal(do.Open("H", (0, 0))) == "AHQ-EXP-3"
    assert position("H+.").refusal(do.Shut("H", (0, 0))) == "AHQ-COM-9"


@rule("AHQ-TRAP-1", "AHQ-TRAP-22", "AHQ-SPOT-4", "AHQ-GEN-13")
def test_a_deed_needs_its_pit_its_trap_or_its_stairs():
    assert position("H..").refusal(do.Climb("H", (1, 0))) == "AHQ-TRAP-1"
    assert position("H..").refusal(do.Leap("H", (1, 0), (2, 0))) == "AHQ-TRAP-22"
    assert position("H.O.").refusal(do.Leap("H", (2, 0), (3, 0))) == "AHQ-TRAP-22"
    assert position("HC").refusal(do.Disarm("H", "chest")) == "AHQ-SPOT-4"
    assert position("HC").refusal(do.TakeStairs("H", "chest")) == "AHQ-GEN-13"


@rule("AHQ-TRAP-2")
def test_each_lifter_is_able_and_counts_once_and_together_they_are_strong_enough():
    def refusal(*helpers):
        return game.refusal(do.Lift("H", "portcullis", helpers))

    game = underfoot(position("..DH.. ......"), "portcullis")
    assert refusal("D") is None
    assert refusal() == refusal("H") == refusal("D", "D") == "AHQ-TRAP-2"
    game.hurt("D", 0)
    assert refusal("D") == "AHQ-TRAP-2"


@rule("AHQ-EQ-9", "AHQ-EQ-10", "AHQ-HEN-5")
def test_he_wields_only_a_weapon_that_he_has_and_heals_only_a_hurt():
    game = position("HM").equip("H", "healing-potion").equip("M", "halberd")
    for item in ("halberd", "shield", "sword"):
        assert game.refusal(do.Wield("H", item)) == "AHQ-EQ-10"
    assert game.refusal(do.Wield("M", "halberd")) == "AHQ-HEN-5"
    assert game.refusal(do.Drink("H", "healing-potion")) == "AHQ-EQ-9"


@rule("AHQ-EQ-10", "AHQ-HERO-9", "AHQ-EXP-2")
def test_he_gives_what_he_has_to_one_who_can_take_it():
    game = position("HD EW").hurt("E", 0)
    game["H"].gold, game["D"].gold = 60, 200
    gifts = [game.refusal(do.Give("H", "D", gold=gold)) for gold in (-1, 0, 50, 51, 61)]
    assert gifts == ["AHQ-EQ-10", "AHQ-EQ-10", None, "AHQ-HERO-9", "AHQ-EQ-10"]
    for to, item in (("E", "sword"), ("H", "sword"), ("D", "rope")):
        assert game.refusal(do.Give("H", to, item)) == "AHQ-EQ-10"
    assert position("HW").refusal(do.Give("H", "W", "chain")) == "AHQ-EXP-2"


@rule("AHQ-HERO-9", "AHQ-EXP-2", "AHQ-COM-5")
def test_he_picks_up_what_lies_beside_him_and_loots_no_body_in_combat():
    game, pile = with_pile("H..D", plate=1, rope=1)
    assert game.refusal(do.PickUp("H", pile, "rope")) is None
    for who, *items in (("D", "rope"), ("H", "spikes"), ("H", "plate", "sword")):
        assert game.refusal(do.PickUp(who, pile, *items)) == "AHQ-HERO-9"
    assert game.refusal(do.PickUp("H", pile, "plate", "chain")) == "AHQ-EXP-2"
    game, pile = with_pile("H..w", owner="hero-2", rope=1)
    assert game.refusal(do.PickUp("H", pile)) == "AHQ-COM-5"


@rule("AHQ-KO-2")
def test_he_carries_one_who_lies_beside_him():
    game = position("HD EW")
    assert game.refusal(do.Carry("H", "D")) == "AHQ-KO-2"
    game.hurt("D", 0).hurt("E", 0).hurt("W", 0)
    assert game.refusal(do.Carry("H", "W")) == "AHQ-KO-2"
    assert game.do(do.Carry("H", "D")).next_turn().refusal(do.Carry("H", "E")) == "AHQ-KO-2"


@rule("AHQ-EQ-6", "AHQ-RNG-1")
def test_he_shoots_at_enemies_with_what_shoots_and_reloads_standing_still():
    game = position("H.w ... E.D").equip("H", "spear")
    assert game.refusal(do.Shoot("H", "w", "spear")) is None
    assert game.refusal(do.Shoot("H", "E", "spear")) == "AHQ-RNG-1"
    assert game.refusal(do.Shoot("H", "w", "sword")) == "AHQ-EQ-6"
    assert position("Hw").refusal(do.Shoot("H", "w", "sword")) == "AHQ-EQ-6"
    assert game.refusal(do.Shoot("H", "w", "spear", "keen-arrow")) == "AHQ-EQ-6"
    assert game.refusal(do.Reload("H")) == "AHQ-EQ-6"
    assert game.afflict("H", "unloaded").refusal(do.Reload("H")) is None
    assert game.move("H", (0, 1)).refusal(do.Reload("H")) == "AHQ-EQ-6"


@rule("AHQ-DC-1", "AHQ-DC-7")
def test_the_game_master_arms_only_a_counter_that_he_holds_and_once():
    def refusal(*when, **aim):
        return game.refusal(do.Arm(Armed(*when, **aim)), "master")

    game = position("H..w", master=True)
    assert refusal("chest") == "AHQ-DC-1"
    game.deal("trap", "trap", "fate").do(do.Arm(Armed("chest")), seat="master")
    assert refusal("chest") == refusal("square") == "AHQ-DC-1"
    assert (refusal("death", monster="H"), refusal("death", monster="w")) == ("AHQ-DC-7", None)
