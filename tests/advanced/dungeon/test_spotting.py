from fractions import Fraction

import pytest

from tests.advanced.base import TABLES, TRAPS
from tests.advanced.dungeon.springing import MISSED, ROOM, SHEET, SPOTTED, in_chest, underfoot
from tests.advanced.position import QUIET, position, square, xy
from undercroft.games.advanced import actions as do
from undercroft.games.advanced import events as ev
from undercroft.games.advanced import odds
from undercroft.games.advanced.rules import traps
from undercroft.games.advanced.state import Armed

rule = pytest.mark.rule


def stages(game):
    return [(event.trap, event.stage) for event in game.told(ev.Trapped)]


@rule("AHQ-TT-1", "AHQ-TT-2", "AHQ-TT-3", "AHQ-TT-4", "AHQ-TT-5", "AHQ-TT-6", "AHQ-TT-7")
@rule("AHQ-TT-8", "AHQ-TT-9", "AHQ-TT-10", "AHQ-TT-11", "AHQ-TT-12", "AHQ-TT-13", "AHQ-TT-14")
@rule("AHQ-SPOT-2")
@pytest.mark.parametrize("trap", SHEET)
def test_each_trap_is_spotted_and_disarmed_on_its_own_numbers(trap):
    room, chest, spot, disarm = SHEET[trap]
    games = [underfoot(position(ROOM), trap, spot=spot)] if room else []
    games += [in_chest(position("HC"), trap, spot=spot, then=QUIET)] if chest else []
    for game in games:
        assert stages(game) == [(trap, "found"), (trap, "spotted")]
        assert game.told(ev.Tested)[0].needed == spot
        action = do.Disarm("H", [*game.known.dungeon.features][-1])
        if disarm:
            assert game.do(action, disarm).told(ev.Tested)[0].needed == disarm
            assert stages(game) == [(trap, "disarmed")]
        else:
            assert game.refusal(action) == "AHQ-TT-1"


@rule("AHQ-SPOT-1", "AHQ-EX-10", "AHQ-SOLO-1", "AHQ-TRAP-5")
def test_a_trap_missed_by_one_goes_off():
    game = position(ROOM).end("1 2 7 5 9,1,1,1,1,1")
    assert stages(game) == [("crossfire", "found"), ("crossfire", "sprung")]
    assert game["H"].wounds == 3
    assert not game.known.dungeon.features


@rule("AHQ-EX-10")
@pytest.mark.parametrize(("hero", "chance"), [("H", Fraction(17, 36)), ("D", Fraction(23, 36))])
def test_the_chance_of_spotting_a_room_trap(hero, chance):
    game = position(hero)
    assert chance == sum(
        share * odds.at_least(traps.needed(game.known, game[hero], TRAPS[trap], disarming=False))
        for trap, share in odds.results(TABLES["room-trap"]).items()
    )


@rule("AHQ-SPOT-1")
def test_a_dwarf_adds_two_to_spot_and_to_disarm():
    game = in_chest(position("DC"), "shock", spot=6, who="D", then=QUIET)
    assert game.told(ev.Tested)[0].needed == 6
    game.do(do.Disarm("D", "chest"), 9)
    assert (game.told(ev.Tested)[0].needed, stages(game)) == (9, [("shock", "disarmed")])


@rule("AHQ-SPOT-2", "AHQ-SPOT-3", "AHQ-SPOT-5")
def test_a_spotted_trap_harms_nobody_and_bars_five_squares():
    game = underfoot(position("..... ..... ..HD. ..... ....."), "mantrap", spot=SPOTTED)
    barred = {(2, 2), (1, 2), (3, 2), (2, 1), (2, 3)}
    assert (game["H"].wounds, game["H"].lastings) == (4, [])
    assert barred.isdisjoint(map(game.where, "HD"))
    reached = {xy(action.to) for action in game.actions() if isinstance(action, do.Move)}
    assert len(reached) == 25 - 5 - 2 and barred.isdisjoint(reached)
    assert game.refusal(do.Move("H", (2, 1))) == "AHQ-SPOT-3"


@rule("AHQ-SPOT-3", "AHQ-SPOT-4")
def test_a_spotted_trap_bars_its_chest_until_it_is_disarmed():
    game = in_chest(position("HC"), "spike", spot=SPOTTED, then=QUIET)
    assert game.refusal(do.OpenChest("H", "chest")) == "AHQ-SPOT-3"
    game.do(do.Disarm("H", "chest"), 7).do(do.OpenChest("H", "chest"), f"5 {QUIET}")
    assert (game["H"].gold, game["H"].knack) == (50, 0)


@rule("AHQ-SPOT-4", "AHQ-SPOT-5")
def test_disarming_is_a_heros_action_from_beside_the_barred_squares():
    game = underfoot(position("....M ..... ..H.. ..... ....."), "mantrap", spot=SPOTTED)
    assert game.put("M", (4, 2)).refusal(do.Disarm("M", "trap")) == "AHQ-SPOT-4"
    assert game.put("H", (0, 0)).refusal(do.Disarm("H", "trap")) == "AHQ-SPOT-5"
    assert game.move("H", (0, 2)).refusal(do.Disarm("H", "trap")) == "AHQ-EXP-2"
    game.next_turn().do(do.Disarm("H", "trap"), 6)
    assert game.refusal(do.Move("H", (2, 2))) == "AHQ-EXP-2"
    assert game.next_turn().move("H", (2, 2)).where("H") == (2, 2)


@rule("AHQ-SPOT-4")
def test_a_natural_twelve_makes_later_disarming_easier_but_not_spotting():
    game = underfoot(position(ROOM), "mantrap", spot=SPOTTED).do(do.Disarm("H", "trap"), 12)
    assert underfoot(game.put("H", (2, 2)), "mantrap", spot=7).told(ev.Tested)[0].needed == 7
    assert game.do(do.Disarm("H", "trap"), 5).told(ev.Tested)[0].needed == 5
    game = underfoot(position(ROOM), "mantrap", spot=SPOTTED).do(do.Disarm("H", "trap"), 11)
    assert game["H"].knack == 0


@rule("AHQ-SPOT-4", "AHQ-SPOT-5")
@pytest.mark.parametrize(("face", "left"), [(5, 3), (1, 2)])
def test_failing_sets_it_off_on_him_and_a_one_costs_a_further_wound(face, left):
    game = underfoot(position(ROOM), "crossfire", spot=SPOTTED)
    game.do(do.Disarm("H", "trap"), f"{face} 1 9,1,1")
    assert (game["H"].wounds, game.features("trap")) == (left, [])


@rule("AHQ-SPOT-4")
@pytest.mark.parametrize(("trap", "dice"), [("fireball", "9 1x4"), ("gas", "7 1")])
def test_a_bungled_cloud_is_centred_on_the_bungler_though_he_stands_clear(trap, dice):
    game = underfoot(position(ROOM), trap, spot=SPOTTED).put("H", (0, 2))
    assert game.do(do.Disarm("H", "trap"), f"2 {dice}")["H"].wounds == 3


@rule("AHQ-SPOT-1")
def test_fate_buys_a_missed_spot():
    game = underfoot(position(ROOM, fate=2), "mantrap", spot=MISSED, answers=["yes"])
    assert (stages(game)[-1], game["H"].fate) == (("mantrap", "spotted"), 1)


@rule("AHQ-SPOT-5", "AHQ-OPT-5")
def test_a_spotted_pit_bars_its_own_square_or_by_option_takes_its_victim():
    game = underfoot(position(ROOM), "pit", spot=SPOTTED)
    assert game.where("H") in {(1, 2), (3, 2), (2, 1), (2, 3)}
    assert game.feature("pit").area == (square((2, 2)),)
    game = underfoot(position(ROOM, options=["pit_always_falls"]), "pit", "9", spot=SPOTTED)
    assert (game.where("H"), game["H"].wounds) == ((2, 2), 3)
    game = underfoot(position(ROOM, options=["pit_always_falls"]), "mantrap", spot=SPOTTED)
    assert stages(game)[-1] == ("mantrap", "spotted")


@rule("AHQ-SOLO-1", "AHQ-SLIP-6")
def test_the_solo_roll_brings_a_room_trap_on_a_random_hero_or_wanderers():
    for face in range(2, 12):
        assert not position("HD...").end(face).told(ev.Trapped)
    game = position("H...E").end("1 2 6 1 1x4")
    assert {(event.who.id, event.trap) for event in game.told(ev.Trapped)} == {
        ("hero-3", "mantrap")
    }
    game = position("H....").end("12 1 12 1")
    assert [monster.kind for monster in game.known.monsters] == ["warrior", "warrior"]


@rule("AHQ-SOLO-9")
def test_in_solo_play_a_chest_is_trapped_on_one_to_four():
    opening = do.OpenChest("H", "chest")
    assert position("HC").do(opening, f"4 5 12 {QUIET}").feature("chest").trap == "spike"
    assert position("HC").do(opening, f"5 5 {QUIET}")["H"].gold == 50


@rule("AHQ-SPOT-1")
def test_the_knocked_out_spot_nothing():
    game = position("H..D").hurt("H", 0).end("1 1 2  1 1x3")
    assert stages(game) == [("crossfire", "found"), ("crossfire", "sprung")]


@rule("AHQ-SPOT-1")
@pytest.mark.parametrize("dice", [f"2 {SPOTTED}", f"2 {MISSED} 1 1x3"])
def test_a_trap_in_the_floor_ends_his_move_spotted_or_not(dice):
    game = position("H..... .....D", master=True).deal("trap")
    game.do(do.Arm(Armed("square", (2, 0))), seat="master").move("H", (2, 0), dice)
    assert game.refusal(do.Move("H", (0, 1))) == "AHQ-EXP-2"


@rule("AHQ-TRE-4")
def test_a_chest_stays_shut_if_its_trap_fells_the_opener():
    game = in_chest(position("CH.D").hurt("H", 1), "crossfire", "1 9,1,1", then=QUIET)
    assert (game["H"].wounds, game.feature("chest").spent) == (0, False)
