from random import Random

import pytest

from tests.advanced.designs.drawn import (
    PRIZE,
    enter,
    level,
    open_cell,
    played,
    read,
    say,
    trigger,
)
from tests.advanced.position import GAME, QUIET, position, scenario
from undercroft.core.engine.dice import Luck
from undercroft.core.match.corrections import AddFigure, RemoveFigure
from undercroft.games.advanced import actions as do
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.ruleset import RULESET
from undercroft.games.advanced.scene import progress
from undercroft.games.advanced.state import Armed

pytestmark = pytest.mark.rule("AHQ-X-2")

SLAY, RESCUE = {"kind": "slay", "monster": "warrior"}, {"kind": "rescue", "captive": "maiden"}
REACH, ESCAPE = {"kind": "reach", "place": "the cell"}, {"kind": "escape"}
MAIDEN, WAY_OUT = {"hazard": "maiden", "at": [8, 2]}, {"kind": "way-out", "at": [3, 1]}
GUARD = {"kind": "warrior", "at": [6, 0]}
KILL, TOWN = "9 9,9,9,1", "6,6"
CALM = {"solo-turn": {"1-12": "nothing"}, "solo-combat": {"1-12": "nothing"}}


def go_home(game, dice=""):
    for place, model in enumerate(game.known.party):
        game.put(model.id, (place, 0))
    return game.do(do.TakeStairs("H", (0, 0)), dice)


def listed(game):
    return [(str(each.text), each.status) for each in progress.aims(game.known)]


def test_slaying_all_that_are_drawn_wins_as_the_combat_ends():
    guards = [GUARD, GUARD | {"at": [8, 2]}]
    game = open_cell(enter(level(monsters=guards), "HD", [SLAY], reward=9), "12 1").end()
    game.put("warrior", (6, 0)).put("warrior 2", (4, 1)).put("D", (3, 1))
    game.attack("H", "warrior", KILL)
    assert listed(game) == [("Slay two Wickmoth Raiders. 1 to go.", "open")]
    game.attack("D", "warrior 2", KILL)
    assert game.known.outcome.reason == "goals" and game["H"].gold == 9 + 10


def test_another_of_its_kind_does_not_count():
    game = enter(level(monsters=[GUARD]), goals=[SLAY], tables={"wanderers": {"1-12": "warrior"}})
    game.end("12 1 12 1").end().put("warrior", (1, 0)).attack("H", "warrior", KILL)
    assert game.is_dead("warrior") and not game.known.outcome


def test_the_host_who_removes_the_quarry_has_met_the_goal():
    game = open_cell(enter(level(monsters=[GUARD]), goals=[SLAY]), "12 1").end()
    RULESET.corrector.apply(game.state, RemoveFigure(game["warrior"].id), game.last)
    assert game.known.outcome.winner == "heroes"


def test_a_room_is_reached_by_a_hero_and_not_by_a_henchman():
    game = open_cell(enter(level(), henchmen="sergeant"))
    assert not game.put("S", (5, 1)).put("H", (4, 0)).move("S", (7, 1)).known.outcome
    assert game.move("H", (6, 0)).known.outcome.reason == "goals"


def test_a_captive_with_no_guards_joins_and_must_be_led_out():
    game = open_cell(enter(level(features=[MAIDEN]), goals=[RESCUE]))
    assert listed(game) == [("Bring the Maiden out alive. In hand.", "open")]
    assert go_home(game).known.outcome.winner == "heroes"


def test_a_captive_at_the_foot_of_the_stairs_joins_behind_shut_doors():
    assert enter(level(features=[MAIDEN | {"at": [4, 2]}]), goals=[RESCUE])["maiden"].wanted


def test_a_captive_who_is_left_behind_loses_the_quest():
    game = open_cell(enter(level(features=[MAIDEN]), goals=[RESCUE])).do(do.Abandon("maiden"))
    assert (game.known.outcome.winner, game.known.outcome.reason) == ("master", "bereft")


def test_what_is_brought_home_stays_met_on_the_next_expedition():
    chest = PRIZE | {"at": [2, 0]}
    game = enter(level(features=[chest]), goals=[{"kind": "fetch"}, REACH]).put("H", (1, 0))
    go_home(game.do(do.OpenChest("H", "chest"), QUIET), TOWN)
    assert [status for _, status in listed(game)] == ["met", "open"] and not game.known.outcome
    assert open_cell(game.end()).move("H", (6, 0)).known.outcome.reason == "goals"


def test_an_escape_has_no_way_back_and_no_way_out_until_all_else_is_done():
    game = enter(level(features=[WAY_OUT]), goals=[REACH, ESCAPE])
    assert game.refusal(do.TakeStairs("H", (0, 0))) == "AHQ-X-2"
    assert game.put("H", (3, 1)).refusal(do.TakeStairs("H", (3, 1))) == "AHQ-X-2"
    assert not open_cell(game).move("H", (6, 0)).known.outcome
    game.move("H", (4, 1)).do(do.TakeStairs("H", (3, 1)))
    assert game.known.outcome.reason == "goals"


def test_the_turns_of_an_escape_are_counted_from_when_all_else_is_done():
    def hurried():
        goals = [REACH, ESCAPE | {"way": "back", "turns": 2}]
        game = enter(level(), goals=goals, triggers=[trigger("done", say("Run."))])
        open_cell(game.next_turn().next_turn().next_turn()).move("H", (6, 0))
        assert game.told(ev.CountBegan) and read(game) == ["Run."]
        return game.next_turn().next_turn()

    assert listed(hurried())[1][0] == "Then get out of the dungeon. 1 turn is left."
    assert go_home(hurried()).known.outcome.winner == "heroes"
    assert hurried().next_turn().known.outcome.reason == "late"


def test_what_is_not_drawn_is_in_the_last_quest_room_in_place_of_prize_and_character():
    goals = [SLAY | {"monster": "zombie"}, RESCUE, {"kind": "reach"}, ESCAPE]
    tables = {"quest-room": {"1-12": "nothing"}}
    game = position("H..+ ...|", goals=goals, levels=1, tables=tables, quest_room=False)
    game.put("H", (2, 0)).do(do.Open("H", (2, 0)), f"12 1 1 {QUIET} 12 1")
    assert [(each.kind, each.wanted) for each in game.known.monsters] == [("zombie", True)]
    assert game.feature("captive").wanted and game.feature("stairs-out").leads_out
    assert not game.feature("chest").prize and game.known.goals[2].sections


LEVER = trigger("use", {"do": "unseal", "at": [5, 0]}, at=[[2, 2]])
PUZZLES = {
    "slay": (level("secret", monsters=[GUARD]), [SLAY]),
    "rescue": (level(features=[MAIDEN], monsters=[GUARD]), [RESCUE]),
    "escape": (
        level("sealed", [{"hazard": "lever", "at": [2, 2]}, WAY_OUT], triggers=[LEVER]),
        [REACH, ESCAPE | {"turns": 5}],
    ),
}


@pytest.mark.parametrize("heroes", ["easy", "standard", "hard"])
@pytest.mark.parametrize("goal", PUZZLES)
def test_bots_of_every_level_find_their_way_to_each_goal(goal, heroes):
    design, goals = PUZZLES[goal]
    made = scenario(levels=1, designs=[design], goals=goals, tables=CALM)
    assert played(made, heroes=heroes, turns=30).known.outcome.reason == "goals"


def test_bots_go_no_deeper_while_a_goal_is_left_above():
    stairs = {"kind": "stairs-down", "at": [3, 1]}
    made = scenario(levels=2, designs=[level("secret", [stairs])], goals=[REACH], tables=CALM)
    known = played(made, turns=30).known
    assert known.outcome.reason == "goals" and len(known.dungeon.levels) == 1


def masters_choice(game, bot):
    game.known.phase = "master"
    chooser = RULESET.bot("master", bot)
    return chooser.choose(game.view("master"), "master", game.actions("master"), Luck(0)).action


@pytest.mark.parametrize("bot", ["standard", "hard"])
def test_the_game_master_keeps_fate_for_the_quarry_and_strikes_at_the_captive(bot):
    game = position("H.L.w .....", master=True, goals=[SLAY]).deal("fate")
    game["warrior"].wanted = True
    assert masters_choice(game, bot) == do.Arm(Armed("death", monster=game["warrior"].id))
    game = open_cell(enter(level(features=[MAIDEN]), "HW", [RESCUE], master=True)).end()
    RULESET.corrector.apply(game.state, AddFigure("warrior", (7.5, 1.5)), game.last)
    game.check().put("maiden", (8, 1)).put("W", (6, 1)).hurt("W", 1)
    assert masters_choice(game, bot) == do.Attack(game["warrior"].id, game["maiden"].id)


@pytest.mark.parametrize("bot", ["standard", "hard"])
def test_the_game_master_sends_wanderers_after_a_party_on_its_way_out(bot):
    game = enter(level(features=[WAY_OUT]), goals=[ESCAPE], master=True).deal("wandering")
    assert masters_choice(game, bot) == do.PlayCounter("wandering")
    assert not RULESET.invariants(GAME.imagine(game.view("H"), Random(0)))


@pytest.mark.parametrize("master", ["easy", "standard", "hard"])
def test_a_game_master_of_every_level_plays_out_a_quest_with_every_goal(master):
    design = level(features=[MAIDEN, WAY_OUT], monsters=[GUARD])
    made = scenario(levels=1, designs=[design], goals=[SLAY, RESCUE, REACH, ESCAPE])
    assert played(made, master=master, options=["master_seat"], turns=30).known.outcome
