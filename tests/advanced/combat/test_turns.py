"""The combat turn: moves, death zones, doors, fear and how a fight ends."""

import pytest

from tests.advanced.position import position
from undercroft.games.advanced import actions as do
from undercroft.games.advanced import events as ev

KILL = "9 7,7,7,1"
EMPTY_ROOM = "1 1"  # its type, and no further doors


def can_move(game, name, to):
    return game.refusal(do.Move(name, to)) is None


@pytest.mark.rule("AHQ-COM-1", "AHQ-SLIP-4")
def test_a_hero_moves_up_to_his_speed_and_then_attacks_once():
    game = position("H.......w")
    assert [can_move(game, "H", (x, 0)) for x in (1, 6, 7)] == [True, True, False]
    game = position("H..w").move("H", (2, 0)).attack("H", "w", 2)
    assert game.refusal(do.Attack("H", "w")) == "AHQ-COM-1"
    assert game.refusal(do.Run("H")) == "AHQ-COM-1"


@pytest.mark.rule("AHQ-COM-1")
def test_the_players_choose_the_order():
    game = position("HwD").attack("D", "w", 2).attack("H", "w", "9 7,1,1,1")
    assert game["w"].wounds == 2


@pytest.mark.rule("AHQ-COM-1", "AHQ-COM-3", "AHQ-OPT-3")
@pytest.mark.parametrize("options", [(), ["attack_then_move"]])
def test_moving_after_an_attack(options):
    game = position("..Hw..", master=True, options=options).attack("H", "w", 2)
    assert can_move(game, "H", (0, 0)) == bool(options)
    game.end().attack("w", "H", 2)
    assert can_move(game, "w", (5, 0)) == bool(options)


@pytest.mark.rule("AHQ-OPT-3")
def test_nobody_moves_both_before_and_after():
    game = position("H.. .w.", options=["attack_then_move"]).equip("H", "spear")
    game.put("w", (2, 1)).move("H", (1, 0)).attack("H", "w", 2, weapon="spear")
    assert not can_move(game, "H", (0, 0))


@pytest.mark.rule("AHQ-COM-1", "AHQ-COM-2")
def test_a_door_takes_the_attacks_place_and_is_explored_when_the_phase_ends():
    game = position("w.D.H+ .....|", master=True).do(do.Open("H", (4, 0)))
    assert game.refusal(do.Run("H")) == "AHQ-COM-1"
    game.move("D", (1, 0))
    assert len(game.known.dungeon.tiles) == 1
    assert len(game.end(EMPTY_ROOM).known.dungeon.tiles) == 2


@pytest.mark.rule("AHQ-COM-3")
def test_a_monster_moves_up_to_its_speed_and_attacks_or_runs():
    game = position("H..........w.c", master=True)
    assert game.refusal(do.Move("w", (10, 0)), seat="master") == "AHQ-EXP-1"
    game.end().put("w", (12, 0))
    assert not can_move(game, "w", (1, 0))
    game.put("w", (11, 0)).move("w", (1, 0)).attack("w", "H", "9 9,1,1")
    assert game["H"].wounds == 3
    assert game.refusal(do.Attack("w", "H")) == "AHQ-COM-3"
    game = position("H..........w", master=True).end().do(do.Run("w"), 5).move("w", (1, 0))
    assert game.refusal(do.Attack("w", "H"))


@pytest.mark.rule("AHQ-COM-4", "AHQ-MON-2")
def test_only_a_sentry_opens_a_new_door():
    assert position("H..w+ ....|", master=True).end().refusal(do.Open("w", (3, 0))) == "AHQ-COM-4"
    game = position("H..s+ ....|", master=True).end().do(do.Open("s", (3, 0)))
    assert len(game.known.dungeon.tiles) == 1
    assert game.refusal(do.Run("s"))
    assert len(game.end(EMPTY_ROOM).known.dungeon.tiles) == 2


@pytest.mark.rule("AHQ-COM-5", "AHQ-SLIP-5")
def test_victory_brings_loot_a_new_leader_and_a_whole_exploration_turn():
    game = position("DHL" + "." * 11).hurt("L", 1).attack("H", "L", "9 8,1,1,1", ["D"])
    assert (game["H"].gold, game["H"].gear["magic-halberd"]) == (60, 1)
    assert (game.known.leader, game.known.fight) == (game["D"].id, None)
    assert can_move(game, "H", (13, 0))


@pytest.mark.rule("AHQ-COM-5", "AHQ-COM-9", "AHQ-COM-10")
def test_two_phases_unseen_are_an_escape_and_the_bodies_vanish():
    game = position("../Hw.c. ..|.....", master=True).hurt("c", 1).attack("H", "w", KILL)
    game.end().move("c", (6, 1)).end().move("H", (1, 0)).do(do.Shut("H", (1, 0)))
    assert game.refusal(do.Run("H")) == "AHQ-COM-1"
    assert game.next_turn().known.fight
    assert game.next_turn().told(ev.CombatEnded)[0].escaped
    assert (game["H"].gold, game["c"].wounds, game.known.fight) == (0, 3, None)
    game.do(do.Open("H", (1, 0)), 5).end("12 1")
    assert game.known.monsters == [game["c"]]


@pytest.mark.rule("AHQ-COM-10")
def test_being_seen_starts_the_count_again():
    game = position(".H+..w", master=True).next_turn().do(do.Open("H", (1, 0))).next_turn()
    assert game.do(do.Shut("H", (1, 0))).next_turn().known.fight


@pytest.mark.rule("AHQ-COM-10")
def test_leaving_a_death_zone_is_free_and_stairs_are_an_escape():
    game = position(">.....Hw ........").move("H", (1, 0))
    assert game.do(do.TakeStairs("H", "stairs-down")).told(ev.CombatEnded)[0].escaped


@pytest.mark.rule("AHQ-COM-6", "AHQ-SLIP-3")
def test_entering_an_enemys_death_zone_ends_a_move():
    game = position("H.... ..w..")
    assert can_move(game, "H", (2, 0))
    assert not can_move(game, "H", (3, 0))
    assert not can_move(game.move("H", (2, 0)), "H", (1, 0))
    assert can_move(position("H.....w ..D...."), "H", (4, 0))


@pytest.mark.rule("AHQ-COM-6")
def test_long_reach_adds_the_diagonals_and_no_move_is_diagonal():
    game = position("H.... ..L..")
    assert can_move(game, "H", (1, 0))
    assert not can_move(game, "H", (2, 0))
    assert game.refusal(do.Move("H", (1, 1), ((1, 1),))) == "AHQ-EXP-2"


@pytest.mark.rule("AHQ-COM-6")
def test_a_heros_zone_stops_a_monster():
    game = position("w.... ..H..", master=True).end()
    assert [can_move(game, "w", (x, 0)) for x in (2, 3)] == [True, False]


@pytest.mark.rule("AHQ-COM-7")
def test_a_zone_is_fixed_on_the_first_to_enter_until_he_leaves():
    game = position("D.... H.w..", master=True)
    assert not can_move(game, "D", (4, 0))
    assert can_move(game.move("H", (1, 1)), "D", (4, 0))
    assert not can_move(game.next_turn().move("H", (0, 1)), "D", (4, 0))


@pytest.mark.rule("AHQ-COM-7")
def test_a_zone_stays_fixed_when_a_second_enters():
    game = position("H.... D.w..").move("D", (1, 1)).move("H", (2, 0))
    assert game["w"].focus == game["D"].id
    assert can_move(game, "H", (4, 0))


@pytest.mark.rule("AHQ-COM-8")
@pytest.mark.parametrize(("face", "squares"), [(1, 6), (2, 8), (12, 18)])
def test_running(face, squares):
    game = position("H" + "." * 20 + "w").do(do.Run("H"), face)
    assert [can_move(game, "H", (x, 0)) for x in (squares, squares + 1)] == [True, False]


@pytest.mark.rule("AHQ-COM-8")
def test_no_door_is_moved_from_inside_a_death_zone():
    assert position("wH+.").refusal(do.Open("H", (1, 0))) == "AHQ-COM-8"
    assert position("wH/.").refusal(do.Shut("H", (1, 0))) == "AHQ-COM-8"


@pytest.mark.rule("AHQ-COM-9")
def test_a_pursuer_runs_and_reopens_the_door():
    game = position("H/" + "." * 13 + "w", master=True).do(do.Shut("H", (0, 0))).end()
    game.do(do.Run("w"), 3).move("w", (1, 0)).do(do.Open("w", (1, 0)))
    assert game.door((0, 0)).is_open


@pytest.mark.rule("AHQ-COM-11", "AHQ-MON-8")
def test_fear():
    game = position(".Wz.H", master=True).next_turn(8)
    deeds = do.Move("W", (0, 0)), do.Attack("W", "z"), do.Cast("W", "dragon-armour", "z")
    assert [game.refusal(each) for each in deeds] == ["AHQ-COM-11"] * 3
    game.next_turn(7)
    assert [game.refusal(each) for each in deeds] == [None] * 3


@pytest.mark.rule("AHQ-COM-11")
def test_henchmen_and_monsters_know_fear_too():
    game = position(".Mz.H", master=True).next_turn(8)
    assert game.refusal(do.Attack("M", "z")) == "AHQ-COM-11"
    game = position("Ww.c", master=True).afflict("W", "fearsome").end(7)
    assert game.refusal(do.Attack("w", "W")) == "AHQ-COM-11"
