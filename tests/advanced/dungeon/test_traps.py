"""The traps that strike: darts, bolts, blades, gas, fire and spells."""

from fractions import Fraction

import pytest

from tests.advanced.dungeon.springing import (
    PARTY_SURPRISES,
    ROOM,
    in_chest,
    turns_with,
    underfoot,
)
from tests.advanced.position import QUIET, position, square, xy
from undercroft.games.advanced import actions as do
from undercroft.games.advanced import events as ev
from undercroft.games.advanced import odds
from undercroft.games.advanced.state import Armed

rule = pytest.mark.rule


def with_master(drawing, trap_dice, to, **more):
    """The first Hero steps on a trap counter."""
    game = position(drawing, master=True, **more).deal("trap")
    return game.do(do.Arm(Armed("new-square")), seat="master").move("H", to, trap_dice)


@rule("AHQ-TRAP-3")
def test_a_poison_dart_that_wounds_knocks_him_out_and_the_chest_stays_shut():
    assert in_chest(position("HC"), "poison-dart", "8")["H"].wounds == 4
    game = in_chest(position("HC D."), "poison-dart", "9", then=QUIET)
    assert (game["H"].wounds, game.is_dead("H"), game.feature("chest").spent) == (0, False, False)
    assert game.move("D", (1, 1)).do(do.OpenChest("D", "chest"), f"5 {QUIET}")["D"].gold == 50


@rule("AHQ-TRAP-5")
@pytest.mark.parametrize(("face", "bolts"), [(1, 1), (4, 1), (5, 2), (8, 2), (9, 3), (12, 3)])
def test_crossfire_is_three_dice_a_bolt(face, bolts):
    game = underfoot(position(ROOM), "crossfire", f"{face} 9 8x{3 * bolts - 1}")
    assert (game["H"].wounds, game.known.dungeon.features) == (3, {})


@rule("AHQ-TRAP-8", "AHQ-TRAP-16", "AHQ-EX-13")
def test_a_floor_mantrap_takes_a_leg():
    assert not underfoot(position(ROOM), "mantrap", "8x4")["H"].lastings
    game = underfoot(position("H" + "." * 12), "mantrap", "2,9,4,8")
    assert (game["H"].wounds, game.value("H", "sp")) == (3, 3)
    assert game.value("H", "t") == 8  # no shield
    assert game.equip("H", "halberd").refusal(do.Wield("H", "halberd")) == "AHQ-TRAP-16"
    assert game.refusal(do.Move("H", (9, 0))) and not game.refusal(do.Move("H", (8, 0)))
    assert position("E").afflict("E", "lost-leg").value("E", "sp") == 5
    assert odds.inflicts(4, 9, 1) == Fraction(65, 81)


@rule("AHQ-TRAP-8")
def test_a_chest_mantrap_takes_a_hand_which_no_potion_restores():
    game = in_chest(position("HC"), "mantrap", "9,1,1,1").equip("H", "healing-potion")
    game.do(do.Drink("H", "healing-potion")).next_turn()
    assert (game["H"].wounds, [e.status for e in game["H"].lastings]) == (4, ["lost-hand"])


@rule("AHQ-TRAP-8")
def test_fate_saves_the_limb_with_the_wound():
    game = underfoot(position(ROOM, fate=1), "mantrap", "9,1,1,1", answers=["no", "yes"])
    assert (game["H"].wounds, game["H"].lastings, game["H"].fate) == (4, [], 0)


@rule("AHQ-TRAP-13", "AHQ-TRAP-15")
def test_a_guillotine_takes_a_hand():
    assert not in_chest(position("EC"), "guillotine", "5,5", who="E")["E"].lastings
    game = in_chest(position("EC").equip("E", "halberd"), "guillotine", "6,5", who="E")
    assert (game["E"].wounds, game.value("E", "ws")) == (3, 5)
    for weapon in ("supple-long-bow", "halberd"):
        assert game.refusal(do.Wield("E", weapon)) == "AHQ-TRAP-15"


@rule("AHQ-TRAP-15")
def test_one_hand_casts_only_spells_of_one_component():
    game = position("W...w").equip("W", "dragon-tooth")
    game["W"].spells.append("inferno-of-doom")
    inferno = do.Cast("W", "inferno-of-doom", square=(4, 0))
    assert not game.refusal(inferno)
    assert game.afflict("W", "lost-hand").refusal(inferno) == "AHQ-TRAP-15"
    assert not game.refusal(do.Cast("W", "flames-of-death", square=(4, 0)))


@rule("AHQ-TRAP-9", "AHQ-TRAP-19")
@pytest.mark.parametrize(("dice", "left"), [("9,1,1 7", 3), ("9,1,1 8 8", 3), ("1,1,1 8 9", 0)])
def test_a_spike_is_poisoned_on_eight(dice, left):
    game = in_chest(position("HC D."), "spike", dice, then=f"5 {QUIET}" if left else QUIET)
    assert game["H"].wounds == left


@rule("AHQ-TRAP-10")
@pytest.mark.parametrize(
    ("armour", "dice"), [("leather", 5), ("chain", 10), ("plate", 10), ("mithril", 10)]
)
@pytest.mark.parametrize("is_worn", [True, False])
def test_a_shock_is_doubled_in_metal_armour(armour, dice, is_worn):
    game = position("HC")
    game["H"].gear, game["H"].armoured = {"sword": 1, armour: 1}, is_worn
    assert in_chest(game, "shock", f"11 1x{(dice if is_worn else 5) - 1}")["H"].wounds == 3


@rule("AHQ-TRAP-14")
def test_an_alarm_brings_wanderers():
    game = underfoot(position(ROOM), "alarm", f"3 {PARTY_SURPRISES}")
    assert [monster.kind for monster in game.known.monsters] == ["sentry"]


@rule("AHQ-TRAP-6", "AHQ-SLIP-2", "AHQ-EX-11")
def test_gas_thins_ring_by_ring_against_starting_toughness():
    game = underfoot(position("H..E .D.. ..W."), "gas", "6 8 8")
    chances = [odds.at_most(roll.needed) for roll in game.told(ev.Tested)[1:]]
    assert chances == [Fraction(6, 12), Fraction(8, 12), Fraction(8, 12)]
    assert [hero.wounds for hero in game.known.heroes] == [4, 4, 4, 3]
    game = underfoot(position("H..E .W.. ..D."), "gas", "7 9 8 1")
    assert [hero.wounds for hero in game.known.heroes] == [3, 4, 4, 2]
    assert odds.at_most(game.told(ev.Tested)[-1].needed) == Fraction(7, 12)


@rule("AHQ-TRAP-6", "AHQ-TRAP-19")
def test_gas_and_fire_stop_at_walls():
    assert underfoot(position("H|D .+."), "gas", "6")["D"].wounds == 4
    assert underfoot(position("H|D .+."), "fireball", "1x5")["D"].wounds == 4


@rule("AHQ-TRAP-17", "AHQ-SPOT-5")
def test_paralysing_gas_holds_him_for_three_turns():
    game = underfoot(position(ROOM), "gas", "7 6")
    assert (game["H"].wounds, game.refusal(do.Move("H", (0, 0)))) == (3, "AHQ-TRAP-17")
    assert turns_with(game, "H", "paralysed") == 3
    assert not game.refusal(do.Move("H", (0, 0)))


@rule("AHQ-TRAP-17")
def test_sickening_gas_halves_skills_and_slows():
    game = underfoot(position("H" + "." * 12), "gas", "7 7")
    assert [game.value("H", stat) for stat in ("ws", "bs", "s")] == [4, 3, 4]
    assert game.refusal(do.Move("H", (9, 0))) and not game.refusal(do.Move("H", (8, 0)))
    game = position("H.......w").afflict("H", "sickened")
    assert game.refusal(do.Move("H", (4, 0))) and not game.refusal(do.Move("H", (3, 0)))


@rule("AHQ-TRAP-17")
def test_maddening_gas_gives_him_to_the_game_master_without_attacks():
    game = with_master("H...D", "5 1 7 9", (1, 0)).next_turn()
    assert game.refusal(do.Move("H", (0, 0))) == "AHQ-TRAP-23"
    game.end(QUIET).move("H", (3, 0))
    assert game.refusal(do.Attack("H", "D"))
    assert turns_with(game.end(), "H", "maddened") == 5


@rule("AHQ-TRAP-17")
def test_the_worst_gases_burn_or_kill():
    assert underfoot(position(ROOM), "gas", "7 11 9,9 1x6")["H"].wounds == 2
    assert underfoot(position("H...D"), "gas", "7 12").is_dead("H")
    game = position("H...D").equip("H", "healing-potion")
    underfoot(game, "gas", "7 12", answers=["potion"])
    assert not game.is_dead("H") and "healing-potion" not in game["H"].gear


@rule("AHQ-TRAP-4", "AHQ-TRAP-19")
def test_a_fireball_burns_all_under_it_then_hunts_for_three_turns():
    game = underfoot(position("H.E .D. ..."), "fireball", "9 1x4 10 1x4")
    assert [hero.wounds for hero in game.known.heroes] == [3, 3, 4]
    game = underfoot(position("H" + "." * 30), "fireball", "1x5")
    assert xy(game.move("H", (10, 0)).next_turn().feature("fireball").at) == (8, 0)
    assert game.next_turn("9 1x4")["H"].wounds == 3
    assert game.next_turn("9 1x4")["H"].wounds == 2
    assert not game.next_turn().features("fireball")


@rule("AHQ-TRAP-4")
def test_a_game_master_steers_the_fireball_up_to_eight_squares():
    game = with_master("H........D..", "8 1 1x5", (1, 0)).next_turn()
    game.next_turn("10 1x4", answers=[(8, 0)])
    assert game.offered() == {(x, 0) for x in range(10)}
    assert (game["H"].wounds, game["D"].wounds) == (4, 3)


@rule("AHQ-TRAP-4")
def test_a_fireball_does_not_fly_through_a_wall():
    game = underfoot(position("H..|.. ...+.."), "fireball", "1x5").put("H", (4, 0))
    assert xy(game.next_turn().feature("fireball").at) == (2, 0)


@rule("AHQ-TRAP-11", "AHQ-TRAP-18", "AHQ-TRAP-19")
@pytest.mark.parametrize(("face", "dice"), [(1, 7), (2, 7), (3, 6), (4, 6), (9, 5), (12, 5)])
def test_a_magic_trap_strikes_all_round_the_victim(face, dice):
    each = f"11 1x{dice - 1}"
    game = in_chest(position(".HCE D..."), "magic", f"{face} {each} {each}")
    assert [hero.wounds for hero in game.known.heroes] == [3, 3, 4]


@rule("AHQ-TRAP-18", "AHQ-TRAP-19")
def test_a_traps_choke_kills_after_three_turns():
    game = underfoot(position("H...D"), "magic", "5")
    assert game.refusal(do.Move("H", (2, 0))) and not game.refusal(do.Move("H", (1, 0)))
    assert (turns_with(game, "H", "choking"), game.is_dead("H")) == (3, True)


@rule("AHQ-TRAP-19")
def test_a_potion_or_healing_magic_ends_a_traps_choke():
    game = underfoot(position("H...W"), "magic", "8").equip("H", "healing-potion")
    game.next_turn().next_turn().do(do.Drink("H", "healing-potion")).next_turn()
    assert not game.is_dead("H") and not game["H"].is_under("choking")
    game = underfoot(position("H...W"), "magic", "8").put("W", (1, 0))
    assert not game.cast("W", "flames-of-the-phoenix", "H")["H"].is_under("choking")


@rule("AHQ-TRAP-12", "AHQ-TRAP-23")
def test_the_mindstolen_attack_their_friends_in_the_gm_phase_for_six_turns():
    game = in_chest(position("CH..D"), "mindstealer", then=QUIET)
    assert game.refusal(do.Move("H", (2, 0))) == "AHQ-TRAP-23"
    for _ in range(6):
        assert game["H"].is_under("mindstolen") and not game.known.fight
        game.end(QUIET).proceed("7 1x4")
    assert (game.where("H"), game["H"].lastings) == ((3, 0), [])


@rule("AHQ-TRAP-23")
def test_a_lone_mindstolen_hero_has_not_lost():
    game = in_chest(position("CH."), "mindstealer", then=f"{QUIET} {QUIET}")
    assert (game.known.outcome, game.known.phase) == (None, "master")


@rule("AHQ-TRAP-12", "AHQ-SLIP-4")
@pytest.mark.parametrize(("helper", "is_held"), [("S", True), ("E", False)])
def test_triple_his_strength_restrains_him(helper, is_held):
    game = position(f".D. MH{helper} ...").afflict("H", "mindstolen").end(QUIET)
    assert game.known.phase == ("heroes" if is_held else "master")
    assert game["H"].at == square((1, 1))


@rule("AHQ-TRAP-12")
def test_nobody_strikes_back_when_a_mindstolen_friend_fumbles():
    game = position("HD").afflict("H", "mindstolen").end(QUIET).proceed("1")
    assert game.last.rolls == [("hero-1", "hit")]
