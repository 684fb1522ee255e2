"""The game master's dungeon counters."""

from collections import Counter

import pytest

from tests.advanced.position import QUIET, position
from undercroft.games.advanced import actions as do
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.dice import COUNTERS
from undercroft.games.advanced.state import Armed

WANDERING, AMBUSH, CHARACTER = map(do.PlayCounter, ("wandering", "ambush", "character"))


def holding(drawing, *counters):
    return position(drawing, master=True).deal(*counters)


def arm(game, *armed, **more):
    return game.do(do.Arm(Armed(*armed, **more)), seat="master")


@pytest.mark.rule("AHQ-DC-1")
def test_a_counter_is_drawn_in_secret_and_returns_when_played():
    game = holding("H....")
    assert sorted(Counter(game.hidden.pool).values()) == [4] * 6
    game.end(f"12 {COUNTERS.index('wandering')}")
    assert (game.view("master").hidden.hand, len(game.hidden.pool)) == (["wandering"], 23)
    assert (game.view("H").hidden, game.view("H").known.counters) == (None, 1)
    assert game.refusal(AMBUSH) == "AHQ-DC-1"
    game.do(WANDERING, "1 12 1")
    assert (game.hidden.hand, len(game.hidden.pool)) == ([], 24)


@pytest.mark.rule("AHQ-DC-1")
def test_counters_are_lost_with_the_expedition():
    game = arm(holding("<.H ...", "trap", "fate"), "chest").do(
        do.TakeStairs("H", "stairs-out"), "6 6"
    )
    assert (game.hidden.hand, game.hidden.armed, len(game.hidden.pool)) == ([], [], 24)


@pytest.mark.rule("AHQ-DC-2")
def test_a_trap_needs_a_square_that_nobody_has_entered():
    game = holding("H.....", "trap").move("H", (2, 0)).next_turn()
    assert game.refusal(do.Arm(Armed("square", (1, 0))), "master") == "AHQ-DC-2"
    assert not arm(game, "new-square").move("H", (0, 0)).told(ev.Trapped)
    game.move("H", (5, 0), "2 1 1 1,1,1")
    assert (game.where("H"), game.known.counters) == ((3, 0), 0)


@pytest.mark.rule("AHQ-DC-2")
def test_a_trap_waits_for_exploration_or_for_a_chest():
    assert not arm(holding("H...w", "trap"), "new-square").move("H", (2, 0)).told(ev.Trapped)
    game = arm(holding("HC. ... ...", "trap"), "chest").do(
        do.OpenChest("H", "chest"), f"9 12 {QUIET}"
    )
    assert game.told(ev.Trapped)[0].trap == "mindstealer"
    game = holding("HC. ... ...", "trap")
    game.feature("chest").tried = True
    assert not arm(game, "chest").do(do.OpenChest("H", "chest"), f"5 {QUIET}").told(ev.Trapped)


@pytest.mark.rule("AHQ-DC-3")
def test_wanderers_come_in_sight_and_as_far_off_as_possible():
    game = holding("H......+...", "wandering")
    assert game.refusal(WANDERING, "master")
    game.end(QUIET).do(WANDERING, "3 12 1")
    assert game.where("s") == (6, 0)
    assert holding("H..w", "wandering").end().refusal(WANDERING) == "AHQ-DC-3"


@pytest.mark.rule("AHQ-DC-4")
def test_one_ambush_each_combat_turn():
    assert holding("H..", "ambush").end(QUIET).refusal(AMBUSH) == "AHQ-DC-4"
    game = holding("Hw.....+..", "ambush", "ambush").end().do(AMBUSH, 3)
    assert game.where("s") == (6, 0)
    assert game.refusal(AMBUSH) == "AHQ-DC-4"
    assert game.end().end().refusal(AMBUSH) is None


@pytest.mark.rule("AHQ-DC-5", "AHQ-MON-17")
def test_characters_come_in_order_as_monsters_are_placed_and_only_once():
    game = holding("Hw.....", "ambush", *["character"] * 3).end()
    assert game.refusal(CHARACTER) == "AHQ-DC-5"
    game.do(AMBUSH, 3).do(CHARACTER, answers=[(2, 0)]).do(CHARACTER, answers=[(3, 0)])
    assert (game.where("warpweaver"), game.where("assassin")) == ((2, 0), (3, 0))
    assert game.refusal(CHARACTER) == "AHQ-MON-17"


@pytest.mark.rule("AHQ-DC-5", "AHQ-DC-6")
def test_a_character_escapes_and_is_the_first_to_return():
    game = holding("Hwa....", "escape", "ambush", "character").end()
    game.hidden.characters = ["warpweaver"]
    assert game.refusal(do.PlayCounter("escape", "w")) == "AHQ-DC-6"
    assert game.do(do.PlayCounter("escape", "a")).known.monsters == [game["w"]]
    game.do(AMBUSH, 3).do(CHARACTER, answers=[(2, 0)])
    assert game.known.monsters[-1].kind == "assassin"


@pytest.mark.rule("AHQ-MAG-15")
def test_choke_ends_when_its_caster_vanishes():
    game = holding("H.v.w", "escape").end()
    game["v"].spells.append("choke")
    assert game.cast("v", "choke", "H")["H"].is_under("choking")
    assert not game.do(do.PlayCounter("escape", "v"))["H"].is_under("choking")


@pytest.mark.rule("AHQ-DC-7")
def test_fate_saves_a_monster_once_from_the_turns_damage():
    game = arm(holding("HwD", "fate").hurt("w", 2), "death", monster="w")
    assert game.attack("H", "w", "9 7,1,1,1").attack("D", "w", "9 7x4")["w"].wounds == 2
    assert game.next_turn().attack("H", "w", "9 7x4").is_dead("w")
    game = arm(holding("wHw", "fate"), "death", monster="w 2")
    assert game.attack("H", "w", "9 7x4").is_dead("w")
