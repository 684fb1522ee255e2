"""What is listed for a seat, in positions that seeded play seldom comes to."""

from itertools import product

import pytest

from tests.advanced.base import ITEMS, SPELLS
from tests.advanced.dungeon.springing import ROOM, SPOTTED, underfoot
from tests.advanced.position import position, square, xy
from undercroft.games.advanced import actions as do
from undercroft.games.advanced.rules import candidates, gear
from undercroft.games.advanced.state import Armed
from undercroft.games.advanced.vocabulary.terms import SCORES

rule = pytest.mark.rule


def listed(game, *kinds, seat=None):
    """All that is listed must be legal."""
    found = [action for action in game.actions(seat) if isinstance(action, kinds)]
    assert len(set(found)) == len(found)
    assert not [action for action in found if game.refusal(action, seat)]
    return set(found)


def these(game, *actions):
    return set(map(game.resolved, actions))


@rule("AHQ-EXP-3", "AHQ-COM-9")
def test_the_door_that_he_stands_at_may_be_opened_or_shut():
    for drawing, kind in (("H+.", do.Open), ("./H", do.Shut), ("H/.", do.Shut)):
        game = position(drawing)
        assert listed(game, do.Open, do.Shut) == these(game, kind("H", (0, 0)))
    assert not listed(position("H.+."), do.Open, do.Shut)


@rule("AHQ-TRE-1", "AHQ-TRE-3", "AHQ-EXP-2")
def test_searches_and_a_change_of_armour_are_for_exploration():
    kinds = do.SearchDoors, do.SearchTreasure, do.ChangeArmour
    game = position("H..+ ...| ...|")
    walls = (do.SearchDoors("H", wall) for wall in ("north", "south", "west"))
    assert listed(game, *kinds) == these(game, do.SearchTreasure("H"), do.ChangeArmour("H"), *walls)
    assert not listed(position("W.. ..."), *kinds) | listed(position("H..+ ...| ..w|"), *kinds)


@rule("AHQ-HTH-1", "AHQ-EQ-10")
def test_a_blow_is_listed_with_each_weapon_that_reaches():
    game = position("Hw. .c. ..s").equip("H", "spear", "rope")
    blows = do.Attack("H", "w"), do.Attack("H", "w", "spear"), do.Attack("H", "c", "spear")
    assert listed(game, do.Attack) == these(game, *blows)
    assert listed(game, do.Wield, do.Run) == these(game, do.Wield("H", "spear"), do.Run("H"))


@rule("AHQ-EQ-6", "AHQ-RNG-4")
def test_a_shot_is_listed_with_each_missile_up_to_the_weapons_range():
    game = position("E..w.... ........").equip("E", "axe", "keen-arrow", "bolt")
    bow = [do.Shoot("E", "w", "supple-long-bow", each) for each in ("arrow", "keen-arrow")]
    assert listed(game, do.Shoot) == these(game, do.Shoot("E", "w", "axe"), *bow)
    assert listed(game.put("w", (4, 0)), do.Shoot) == these(game, *bow)
    game.equip("E", "bolt").afflict("E", "unloaded")
    assert listed(game, do.Reload) == these(game, do.Reload("E"))


@rule("AHQ-COM-3")
def test_the_game_master_alone_is_offered_his_monsters_deeds_and_moves():
    game = position("H...g .L...", master=True)
    assert listed(game, do.Deed, do.EndPhase, seat="master") == set()
    game.end()
    assert listed(game, do.Attack, do.Shoot) == these(game, do.Attack("L", "H"), do.Shoot("g", "H"))
    assert {move.model for move in listed(game, do.Move)} == {game["g"].id, game["L"].id}
    assert list(game.actions("H")) == []


@rule("AHQ-HERO-10", "AHQ-EXP-9")
def test_each_seat_is_offered_its_own_model_and_may_call_on_the_others():
    game = position("H.D.E")
    for own in "HDE":
        assert listed(game, do.EndTurn, seat=own) == these(game, do.EndTurn(own))
        assert listed(game, do.Activate, seat=own) == these(
            game, *map(do.Activate, {*"HDE"} - {own})
        )
    assert list(game.do(do.EndTurn("H")).actions("H")) == []
    assert list(game.do(do.Concede()).actions("D")) == []


@rule("AHQ-DC-1")
def test_each_counter_is_offered_in_each_way_that_it_can_be_used():
    kinds = do.Arm, do.Unarm, do.PlayCounter
    game = position("H...a", master=True).deal("trap", "trap", "fate", "escape", "ambush").end()
    assassin, chest = game["a"].id, Armed("chest")
    rest = do.Arm(Armed("new-square")), do.Arm(Armed("death", monster=assassin))
    rest += do.PlayCounter("escape", assassin), do.PlayCounter("ambush")
    assert listed(game, *kinds) == {do.Arm(chest), *rest}
    assert listed(game.do(do.Arm(chest)), *kinds) == {do.Unarm(chest), *rest}


@rule("AHQ-KO-2", "AHQ-EQ-9", "AHQ-EQ-10")
def test_what_may_be_done_for_a_friend_beside_him():
    kinds = do.Drink, do.Carry, do.SetDown
    game = (
        position("DHE.W").equip("H", "healing-potion", "strength-potion").hurt("D", 0).hurt("W", 0)
    )
    doses = (do.Drink("H", potion, "D") for potion in ("healing-potion", "strength-potion"))
    assert listed(game, *kinds) == these(
        game, do.Drink("H", "strength-potion"), do.Carry("H", "D"), *doses
    )
    assert do.SetDown("hero-1") in listed(game.do(do.Carry("H", "D")).hurt("H", 1), *kinds)
    assert do.Drink("hero-1", "healing-potion") in listed(game, *kinds)
    game["H"].gold, game["E"].gold = 100, 200
    gifts = [do.Give("H", "E", item) for item in game["H"].gear if item != "chain"]
    assert listed(game, do.Give) == these(game, do.Give("H", "E", gold=50), *gifts)


@rule("AHQ-HERO-9")
@pytest.mark.parametrize("at", [(1, 1), (0, 1), (2, 1), (1, 0), (1, 2), (0, 0)])
def test_a_pile_on_his_square_or_beside_it_may_be_taken_or_swapped_with(at):
    game = position("... .H. ...")
    gear.drop(game.known, square(at), 5, {"great-shield": 1})
    pile = game.known.piles[0].id
    takings = do.PickUp("H", pile), do.PickUp("H", pile, "great-shield", "shield")
    assert listed(game, do.PickUp) == (these(game, *takings) if at != (0, 0) else set())


@rule("AHQ-TRAP-22", "AHQ-SPOT-4", "AHQ-HAZ-16")
def test_what_may_be_done_at_a_feature():
    game = position("HO. ...")
    assert listed(game, do.Leap, do.Climb) == these(
        game, *(do.Leap("H", (1, 0), to) for to in ((2, 0), (1, 1)))
    )
    game = position("HOD ...").move("H", (1, 0), "1").next_turn()
    assert listed(game, do.Leap, do.Climb) == these(
        game, do.Climb("H", (0, 0)), do.Climb("H", (1, 1))
    )
    game = underfoot(position(ROOM), "mantrap", spot=SPOTTED)
    assert listed(game, do.Disarm) == these(game, do.Disarm("H", "trap"))
    game = position("H. ..").add("rats", (1, 0), count=9).equip("H", "rat-poison", "greek-fire")
    assert listed(game, do.Use) == these(
        game, do.Use("H", "rats"), do.Use("H", "rats", "rat-poison")
    )
    game = position("HC")
    assert listed(game, do.OpenChest, do.Disarm) == these(game, do.OpenChest("H", "chest"))


@rule("AHQ-TRAP-2")
def test_a_portcullis_may_be_lifted_with_one_helper_or_with_more():
    game = underfoot(position("...DH... ....WE.M"), "portcullis")
    helpers = [tuple("DEW"[:n]) for n in (1, 2, 3)]
    lifts = (do.Lift("H", "portcullis", each) for each in helpers)
    assert listed(game, do.Lift, do.Hack) == these(game, do.Hack("H", "portcullis"), *lifts)


@rule("AHQ-GEN-13")
def test_stairs_are_listed_at_the_end_of_the_longest_chain():
    game = (
        position(">..... .HDEWM")
        .put("H", (2, 1))
        .put("D", (3, 1))
        .put("E", (4, 1))
        .put("W", (4, 0))
        .put("M", (5, 0))
    )
    assert listed(game, do.TakeStairs) == these(game, do.TakeStairs("H", "stairs-down"))
    assert not listed(position(">.H.........D ............."), do.TakeStairs)


def casts(game, spell):
    return {cast for cast in listed(game, do.Cast) if cast.spell == spell}


@rule("AHQ-MAG-5")
@pytest.mark.parametrize(("gap", "middles"), [(11, {10, 11, 12}), (13, {12}), (14, set())])
def test_a_template_is_listed_wherever_in_range_it_would_touch_an_enemy(gap, middles):
    game = position(f"W{'.' * 15} {'.' * (gap)}w{'.' * (15 - gap)}")
    aims = {xy(cast.square) for cast in casts(game, "flames-of-death")}
    assert {x for x, y in aims if y == 0} == middles
    anywhere = candidates.aims(game.known, game["W"], SPELLS["flames-of-death"], "")
    assert {xy(cast.square) for cast in anywhere} == {*product((gap - 1, gap, gap + 1), (0, 1))}


@rule("AHQ-MAG-5", "AHQ-HAZ-6")
def test_a_template_is_listed_on_vermin_near_by():
    game = position("W.....").add("bats", (3, 0))
    assert {xy(cast.square)[0] for cast in casts(game, "flames-of-death")} == {2, 3, 4}


@rule("AHQ-MAG-3", "AHQ-MAG-4", "AHQ-MAG-7", "AHQ-MAG-12", "AHQ-MAG-18")
def test_each_other_spell_is_listed_with_each_of_its_aims():
    game = position("WH...... ......w. D.......").equip(
        "W", "scroll-of-lightning-bolt", "scroll-of-still-air"
    )
    game = game.do(do.Activate("W"))
    assert {cast.target for cast in casts(game, "dragon-armour")} == {"hero-1"}
    assert game["w"].id in {cast.target for cast in casts(game, "lightning-bolt")}
    assert [xy(cast.square) for cast in casts(game, "still-air")] == [(6, 1)]
    for gap, count in ((12, 1), (13, 0)):
        assert len(casts(position(f"W{'.' * gap}+"), "open-window")) == count
    game = position("W..+ ...| ...|").equip("W", "scroll-of-bright-key")
    assert {cast.wall for cast in casts(game, "bright-key")} == {"north", "south", "west"}


def town(gold, drawing="<.HW ...."):
    game = position(drawing).afflict("W", "lost-leg").do(do.TakeStairs("H", "stairs-out"), "6,6")
    for hero in game.known.heroes:
        hero.gold = gold
    return game


@rule("AHQ-TOWN-4", "AHQ-TOWN-5", "AHQ-HEN-3")
@pytest.mark.parametrize("gold", [0, 49, 50, 99, 100, 199, 200, 250, 500, 1000])
def test_in_town_all_that_he_can_pay_for_is_listed(gold):
    game = town(gold)
    for who in "HW":
        deeds = [
            do.Cure(who, "lost-leg"),
            do.Lead(who),
            do.Give(who, "H", gold=gold),
            do.Give(who, "W", gold=gold),
        ]
        deeds += [kind(who, item) for kind in (do.Buy, do.Sell, do.Wield) for item in ITEMS]
        deeds += [do.Train(who, stat) for stat in SCORES] + [do.Learn(who, each) for each in SPELLS]
        deeds += [do.Hire(who, kind) for kind in ("man-at-arms", "sergeant")]
        legal = {deed for deed in these(game, *deeds) if not game.refusal(deed)}
        assert legal <= listed(game, do.Deed, seat=who)


@rule("AHQ-TOWN-5", "AHQ-TOWN-6", "AHQ-HEN-3")
def test_in_town_the_dead_and_the_hired_have_their_own_deeds():
    game = town(1000).do(do.Hire("H", "man-at-arms")).do(do.Hire("H", "man-at-arms"))
    game["W"].life, game["H"].gold = "dead", 1000
    dismissals = do.Dismiss("H", "M"), do.Dismiss("H", "M 2")
    assert listed(game, do.Raise, do.Promote, do.Dismiss, seat="H") == these(
        game, do.Raise("H", "W"), do.Promote("H"), *dismissals
    )
    assert listed(game, do.Deed, seat="W") == these(game, do.Replace("W"))
