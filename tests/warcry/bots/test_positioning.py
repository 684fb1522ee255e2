"""The standard bot among walls, doors, pits and bridges."""

import pytest

from tests.warcry.bots.playing import choice, walk
from tests.warcry.position import BOW, PIT, fighter, position
from undercroft.games.warcry import actions as do
from undercroft.games.warcry.rules import measuring

SHUT = {"walls": [(10, 0, 11, 3), (10, 5, 11, 19)], "sealed": [(10.25, 3, 10.75, 5)]}
CHASM = (14, 0, 17, 22)


@pytest.mark.parametrize("base", [25, 50])
def test_it_finds_its_way_out_of_a_dead_end(base):
    walls = [(10, 4, 11, 16), (4, 4, 10, 5), (4, 15, 10, 16)]
    game = position(a=fighter((8.5, 10), base=base), x=(13, 10), walls=walls)
    assert walk(game, "a", 6) == do.Attack("x")


def test_a_wide_base_squeezes_through_a_door():
    doors = {"walls": SHUT["walls"], "doors": SHUT["sealed"]}
    game = position(a=fighter((5, 7), base=60), x=(17, 7), **doors)
    assert walk(game, "a", 4) == do.Attack("x")


def test_it_walks_to_a_lever_and_pulls_it():
    game = position(a=(4, 4), x=(15, 4), features=[("lever", (9.6, 4.6))], **SHUT)
    assert walk(game, "a", 2) == do.Pull(0)


def test_it_leaves_a_lever_that_is_no_help():
    game = position(a=(8.4, 4), x=(3, 15), features=[("lever", (9.6, 4.6))], **SHUT)
    assert isinstance(choice(game, "a"), do.Move)


def test_it_walks_to_a_door_and_breaches_it():
    game = position(a=(4, 4), x=(15, 4), dice="4 4", **SHUT)
    game.activate("a").do(do.Move((6, 4)))
    assert walk(game, "a", 2) == do.Use("breach-door", 4)


def test_it_attacks_from_a_place_that_is_off_the_edge():
    game = position(a=(15.3, 6), x=(14.3, 10), pits=[PIT])
    assert walk(game, "a", 1) == do.Attack("x")
    assert not measuring.is_by_edge(game.state, game["a"])


def test_it_attacks_the_enemy_who_may_fall():
    assert choice(position(a=(13.6, 8), x=(12.1, 8), y=(15.1, 8), pits=[PIT]), "a") == do.Attack(
        "y"
    )


def test_it_crosses_a_weak_bridge_without_stopping_on_it():
    game = position(a=(11, 10), x=(27, 10), pits=[CHASM], weak=[(13.5, 9, 17.5, 11)])
    walk(game, "a", 2)  # a stop on the bridge would roll a die
    assert game["a"].at[0] > 17.5


def test_it_risks_a_weak_bridge_when_there_is_no_other_way():
    slow = fighter((13.4, 10), move=3)
    game = position(a=slow, x=(27, 10), pits=[CHASM], weak=[(13.5, 9, 17.5, 11)])
    assert choice(game, "a").to[0] > 16


def test_it_jumps_a_pit_that_has_no_way_round():
    assert choice(position(a=(13, 10), x=(25, 10), pits=[CHASM]), "a").to[0] > 17


def test_an_archer_shoots_and_moves_only_for_a_line_of_sight():
    archer = fighter((5, 5), weapons=(BOW,))
    assert choice(position(a=archer, x=(20, 5)), "a") == do.Attack("x")
    game = position(a=archer, x=(20, 5), walls=[(8, 0, 9, 7)])
    assert walk(game, "a", 1) == do.Attack("x")
