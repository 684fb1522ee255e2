"""Casting, and each spell."""

import msgspec
import pytest

from tests.advanced.base import SPELLS
from tests.advanced.position import QUIET, position
from undercroft.games.advanced import actions as do
from undercroft.games.advanced import events as ev

rule = pytest.mark.rule
R, K, F, P, D = "red-dragon-dust", "silver-key", "fire-dust", "phoenix-feather", "dragon-tooth"


def knowing(spell, drawing, **more):
    game = position(drawing, master=True, **more).equip("W", D)
    if SPELLS[spell].components:
        game["W"].spells.append(spell)
    else:
        game.equip("W", f"scroll-of-{spell}")
    return game


def reading(spell, target=""):
    return do.Cast("W", spell, target, item=f"scroll-of-{spell}")


def can_move(game, name, x):
    return game.refusal(do.Move(name, (x, 0))) is None


@pytest.mark.parametrize(
    ("spell", "components", "price"),
    [
        pytest.param("dragon-armour", (R,), 0, marks=rule("AHQ-MAG-3")),
        pytest.param("open-window", (K,), 0, marks=rule("AHQ-MAG-4")),
        pytest.param("flames-of-death", (F,), 0, marks=rule("AHQ-MAG-5")),
        pytest.param("flames-of-the-phoenix", (P,), 0, marks=rule("AHQ-MAG-6")),
        pytest.param("bright-key", (K,), 250, marks=rule("AHQ-MAG-7")),
        pytest.param("flaming-hand", (R,), 175, marks=rule("AHQ-MAG-8")),
        pytest.param("flight", (R,), 100, marks=rule("AHQ-MAG-9")),
        pytest.param("swift-wind", (F,), 150, marks=rule("AHQ-MAG-10")),
        pytest.param("power-of-the-phoenix", (P, D), 200, marks=rule("AHQ-MAG-11")),
        pytest.param("still-air", (P,), 150, marks=rule("AHQ-MAG-12")),
        pytest.param("inferno-of-doom", (F, D), 200, marks=rule("AHQ-MAG-13")),
        pytest.param("courage", (K,), 100, marks=rule("AHQ-MAG-14")),
    ],
)
def test_components_and_prices(spell, components, price):
    assert (SPELLS[spell].components, SPELLS[spell].price) == (components, price)


@rule("AHQ-MAG-1")
def test_a_wizard_starts_with_four_spells_and_uses_up_components():
    game = position("WH")
    first = {"dragon-armour", "open-window", "flames-of-death", "flames-of-the-phoenix"}
    assert set(game["W"].spells) == first
    assert game.refusal(do.Cast("W", "courage", "W")) == "AHQ-MAG-1"
    assert game.refusal(do.Cast("H", "dragon-armour", "W")) == "AHQ-MAG-1"
    game.cast("W", "dragon-armour", "H").next_turn()
    assert game.refusal(do.Cast("W", "dragon-armour", "H")) == "AHQ-MAG-1"


@rule("AHQ-MAG-1")
def test_two_components_bar_moving():
    inferno = do.Cast("W", "inferno-of-doom", square=(5, 0))
    game = knowing("inferno-of-doom", "W....w").move("W", (1, 0))
    assert game.refusal(inferno) == "AHQ-MAG-1"
    assert game.refusal(do.Cast("W", "flames-of-death", square=(5, 0))) is None
    game = knowing("inferno-of-doom", "W....w", options=["attack_then_move"]).do(inferno, "12 1x5")
    assert not can_move(game, "W", 1)
    assert not {F, D} & set(game["W"].gear)


@rule("AHQ-MAG-1", "AHQ-MAG-2")
def test_casting_takes_the_attack_or_the_exploration_action():
    game = position("HWw").cast("W", "dragon-armour", "H")
    assert game.refusal(do.Attack("W", "w")) == "AHQ-COM-1"
    assert game.refusal(do.Cast("W", "flames-of-death", square=(2, 0))) == "AHQ-COM-1"
    assert not can_move(position("HW.").cast("W", "dragon-armour", "H"), "W", 2)
    game = position("H.W").move("W", (1, 0))
    assert game.refusal(do.Cast("W", "dragon-armour", "H")) == "AHQ-EXP-2"


@rule("AHQ-MAG-3")
def test_dragon_armour_lasts_until_exploration():
    game = position("D.WHw", master=True)
    assert [game.refusal(do.Cast("W", "dragon-armour", n)) for n in "DW"] == ["AHQ-MAG-3"] * 2
    assert game.cast("W", "dragon-armour", "H").next_turn().next_turn().value("H", "t") == 10
    assert game.attack("H", "w", "9 7x4").value("H", "t") == 9


@rule("AHQ-MAG-4")
def test_open_window_shows_a_room_unnoticed_and_adds_three_to_surprise():
    game = position("..W+ ...|").cast("W", "open-window", dice="9 1 1", square=(2, 0))
    assert len(game.known.dungeon.tiles) == 2
    assert not game.next_turn().known.fight
    [surprise] = game.do(do.Open("W", (2, 0)), f"{QUIET} 4 7").told(ev.SurpriseRolled)
    assert (surprise.heroes, surprise.heroes_won) == ((4, 3), True)
    assert len(game.known.monsters) == 4


@rule("AHQ-MAG-4")
@pytest.mark.parametrize(
    ("drawing", "x", "refusal"),
    [("W" + "." * 12, 12, None), ("W" + "." * 13, 13, "AHQ-MAG-4"), ("W.+..", 3, "AHQ-RNG-6")],
)
def test_open_window_needs_the_door_near_and_in_sight(drawing, x, refusal):
    assert position(drawing + "+").refusal(do.Cast("W", "open-window", square=(x, 0))) == refusal


@rule("AHQ-MAG-5")
def test_flames_of_death_burn_all_under_the_template():
    game = position("W............w ..............")
    assert game.refusal(do.Cast("W", "flames-of-death", square=(12, 1))) == "AHQ-MAG-5"
    assert game.refusal(do.Cast("W", "flames-of-death", square=(11, 1))) is None
    game = position("W......Hc .....ww..")
    game.cast("W", "flames-of-death", dice="9,1x4 7,1x4 7,7,1x3", square=(6, 0))
    assert [game[name].wounds for name in ("H", "w", "w 2", "c")] == [3, 2, 1, 3]
    assert position("W..+.w").refusal(do.Cast("W", "flames-of-death", square=(4, 0))) == "AHQ-RNG-6"


@rule("AHQ-MAG-6")
@pytest.mark.parametrize(
    ("drawing", "target", "can"),
    [("WH", "H", 1), ("W.H", "W", 1), ("W.H", "H", 0), ("WH", "W", 0), ("wWH", "H", 0)],
)
def test_flames_of_the_phoenix(drawing, target, can):
    game = position(drawing).hurt("H", 0).hurt("W", 1)
    spell = do.Cast("W", "flames-of-the-phoenix", target)
    assert game.refusal(spell) == (None if can else "AHQ-MAG-6")
    assert not can or game.do(spell)[target].wounds == game[target].stats["w"]


@rule("AHQ-MAG-7")
@pytest.mark.parametrize(("dice", "doors"), [(4, 0), (5, 1)])
def test_the_bright_key(dice, doors):
    game = knowing("bright-key", "W.. ...")
    game.cast("W", "bright-key", dice=dice, square=(2, 0), wall="east")
    assert len(game.known.dungeon.exits) == doors


@rule("AHQ-MAG-7")
def test_the_bright_key_needs_no_roll_to_reach_a_known_section():
    game = knowing("bright-key", "W./.. ..|..").lay("room", (0, 2), 2, 3).lay("room", (2, 2), 2, 3)
    game.exit((3, 1), "south").exit((2, 3), "west")
    game.cast("W", "bright-key", square=(0, 1), wall="south")
    assert game.door((0, 1)).beyond == game.door((2, 3)).beyond


@rule("AHQ-MAG-7", "AHQ-GEN-9")
def test_the_bright_key_makes_no_door_onto_a_chest():
    game = knowing("bright-key", "W./.. ..|..").lay("room", (0, 2), 2, 3).lay("room", (2, 2), 2, 3)
    game.exit((3, 1), "south").exit((2, 3), "west").add("chest", (0, 2))
    keys = [do.Cast("W", "bright-key", square=(x, 1), wall="south") for x in (0, 1)]
    assert [game.refusal(each) for each in keys] == ["AHQ-GEN-9", None]


@rule("AHQ-MAG-7")
def test_the_bright_key_works_only_in_his_own_section():
    game = knowing("bright-key", "W./.. ..|..")
    assert game.refusal(do.Cast("W", "bright-key", square=(3, 0), wall="east")) == "AHQ-MAG-7"


@rule("AHQ-MAG-8")
def test_the_flaming_hand_works_from_the_next_turn():
    game = knowing("flaming-hand", "WL").cast("W", "flaming-hand").end()
    assert game.attack("L", "W", "1 10 7")["L"].wounds == 4
    assert game.end().attack("W", "L", "10 3")["L"].wounds == 1


@rule("AHQ-MAG-9")
def test_flight_drives_a_model_that_has_not_moved():
    game = knowing("flight", "HW.w" + "." * 16).cast("W", "flight", "w", 4, [(17, 0)])
    assert max(game.offered()) == game.where("w") == (17, 0)
    assert game.end().refusal(do.Move("w", (16, 0))) == "AHQ-COM-3"
    game = knowing("flight", "W.H..w").move("H", (3, 0))
    assert game.refusal(do.Cast("W", "flight", "H")) == "AHQ-MAG-9"


@rule("AHQ-MAG-9")
def test_a_friends_ward_does_not_stop_flight():
    game = knowing("flight", "W.H...").equip("H", "amulet-of-warding")
    assert game.cast("W", "flight", "H", 12, [(5, 0)]).where("H") == (5, 0)


@rule("AHQ-MAG-10")
@pytest.mark.parametrize(("monster", "usual", "swift"), [(".", 12, 18), ("w", 6, 12)])
def test_swift_wind(monster, usual, swift):
    game = knowing("swift-wind", f"H{'.' * 20}{monster} WDE{'.' * 19}")
    game.cast("W", "swift-wind", dice=3, answers=["H", "W"])
    assert [game[name].is_under("swift") for name in "HWDE"] == [True, True, False, False]
    for event in game.told(ev.StatusGained):
        assert msgspec.json.decode(msgspec.json.encode(event), type=ev.StatusGained) == event
    assert [can_move(game, "H", x) for x in (swift, swift + 1)] == [True, False]
    game.next_turn()
    assert [can_move(game, "H", x) for x in (usual, usual + 1)] == [True, False]
    assert game["W"].is_under("swift")


@rule("AHQ-MAG-11")
def test_power_of_the_phoenix():
    def after_a_death():
        game = knowing("power-of-the-phoenix", "W.Hw").hurt("H", 1).equip("W", P, D)
        return game.end().attack("w", "H", "9 9,9,1").end()

    spell = do.Cast("W", "power-of-the-phoenix", "H")
    hero = after_a_death().do(spell, 9)["H"]
    assert (hero.life, hero.wounds, hero.wielding) == ("alive", 4, "sword")
    assert after_a_death().do(spell, 10)["H"].life == "gone"
    assert after_a_death().next_turn().refusal(spell) == "AHQ-MAG-11"
    unseen = knowing("power-of-the-phoenix", "W+Hw").hurt("H", 1).equip("W", P, D)
    assert unseen.end().attack("w", "H", "9 9,9,1").end().refusal(spell) == "AHQ-RNG-6"


@rule("AHQ-MAG-12")
def test_still_air_holds_one_section_for_a_turn():
    game = knowing("still-air", "c.WH/w..").cast("W", "still-air", square=(5, 0)).end()
    assert game.refusal(do.Attack("w", "H")) == "AHQ-MAG-12"
    assert (can_move(game, "w", 5), can_move(game, "c", 1)) == (False, True)
    assert can_move(game.end().end(), "w", 5)


@rule("AHQ-MAG-12")
def test_a_monsters_still_air_holds_the_heroes_next_phase():
    game = position("H..v", master=True).end()
    game["v"].spells = ["still-air"]
    [event] = game.cast("v", "still-air", square=(0, 0)).told(ev.StatusGained)
    assert msgspec.json.decode(msgspec.json.encode(event), type=ev.StatusGained) == event
    assert not can_move(game.end(), "H", 1)
    assert can_move(game.next_turn(), "H", 1)


@rule("AHQ-MAG-13")
@pytest.mark.parametrize(("face", "dice"), [(9, 7), (10, 5)])
def test_inferno_of_doom(face, dice):
    game = knowing("inferno-of-doom", "W...w")
    game.cast("W", "inferno-of-doom", dice=f"{face} 1x{dice}", square=(4, 0))
    assert len(game.told(ev.DamageRolled)[0].dice) == dice


@rule("AHQ-MAG-14")
@pytest.mark.parametrize("target", "WH")
def test_courage(target):
    game = knowing("courage", "WH.D.w")
    assert game.refusal(do.Cast("W", "courage", "D")) == "AHQ-MAG-14"
    assert game.cast("W", "courage", target).next_turn().value(target, "br") == 12


@rule("AHQ-MAG-15")
def test_choke_slows_and_kills_after_three_turns():
    game = knowing("choke", "W...w.c").do(reading("choke", "w")).end()
    assert [can_move(game, "w", x) for x in (3, 2)] == [True, False]
    assert game.refusal(do.Run("w"))
    assert not game.end().next_turn().next_turn().is_dead("w")
    assert game.next_turn().is_dead("w")


@rule("AHQ-MAG-15")
def test_choke_ends_with_the_caster():
    game = knowing("choke", "HcW..w").do(reading("choke", "w")).end().attack("c", "W", "9 6x4")
    assert not game["w"].is_under("choking")


@rule("AHQ-MAG-16", "AHQ-MAG-17", "AHQ-MON-5")
def test_the_warpweaver_casts_each_of_its_spells_once():
    game = position("H..v" + "." * 13, master=True).end()
    assert game.refusal(do.Cast("v", "fireball", square=(16, 0))) == "AHQ-MAG-16"
    assert game.cast("v", "fireball", dice="9,1x4", square=(0, 0))["H"].wounds == 3
    game.end().end()
    assert game.refusal(do.Cast("v", "fireball", square=(0, 0))) == "AHQ-MAG-1"
    game.move("v", (1, 0)).cast("v", "flaming-skull").end(9)
    assert game.refusal(do.Attack("H", "v")) == "AHQ-COM-11"


@rule("AHQ-MAG-18")
def test_lightning_bolt():
    game = knowing("lightning-bolt", "W...........w c............")
    bolt = reading("lightning-bolt", "w")
    assert game.put("w", (12, 1)).refusal(bolt) == "AHQ-MAG-18"
    assert game.put("w", (12, 0)).put("c", (5, 0)).refusal(bolt) == "AHQ-RNG-6"
    assert game.put("c", (12, 1)).do(bolt, "7,1x5")["w"].wounds == 2
