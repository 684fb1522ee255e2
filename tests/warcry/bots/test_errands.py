"""The standard bot plays to each victory condition, from either role."""

from math import dist

import pytest

from tests.warcry.bots.playing import FAR, choice, walk
from tests.warcry.position import fighter, position
from undercroft.games.warcry import actions as do
from undercroft.games.warcry.rules import victory


@pytest.mark.parametrize(
    "card, attacker", [("hold", "red"), ("assault", "red"), ("assault", "blue")]
)
def test_it_takes_an_objective_and_stays(card, attacker):
    game = position(a=(3, 3), x=FAR, victory=card, attacker=attacker, objectives=[(4, 14)])
    assert walk(game, "a", 3) == do.Wait()
    assert victory.counts_for(game.state, game["a"], (4, 14))


def test_two_fighters_share_out_two_objectives():
    game = position(a=(12, 3), b=(10, 3), x=FAR, victory="hold", objectives=[(7, 4), (21, 4)])
    assert choice(game, "a").to[0] > 16


@pytest.mark.parametrize("enemy, leaves", [(FAR, True), ((4, 10), False)])
def test_it_guards_an_objective_only_when_it_is_threatened(enemy, leaves):
    game = position(a=(6, 4), x=enemy, victory="hold", objectives=[(5, 4), (20, 4)])
    game.state.objectives[0].holder = "red"
    walk(game, "a", 2)
    assert victory.counts_for(game.state, game["a"], (5, 4)) != leaves


def test_it_picks_up_treasure_and_keeps_it_from_the_enemy():
    game = position(a=(10, 10), x=(21, 10), victory="hoard", treasure=[(14, 10)])
    walk(game, "a", 1)
    assert game["a"].carrying
    assert dist(choice(game).to, (21, 10)) > dist(game["a"].at, (21, 10)) + 2


def test_it_hunts_a_carrier_before_a_nearer_enemy():
    game = position(a=(15, 10), x=(8, 10), y=fighter((24, 10), carrying=True), victory="hoard")
    assert choice(game, "a").to[0] > 19


def test_a_defender_breaks_off_and_escapes():
    game = position(a=(15, 14), x=(15, 12.5), victory="escape", attacker="blue", edge="N")
    assert isinstance(action := choice(game, "a"), do.Disengage)
    assert choice(game.do(action)).leave


def test_an_attacker_bars_the_tunnel_that_a_runner_needs():
    game = position(a=(22, 20), x=(15, 2), victory="escape", edge="N")
    walk(game, "a", 2)
    assert dist(game["a"].at, (15, 22)) < 2.5


def test_an_attacker_guards_the_corner_where_reserves_would_slip_out():
    game = position(a=(25, 16), x=(3, 2), y=fighter(None), victory="escape", edge="N")
    walk(game, "a", 2)
    assert dist(game["a"].at, (27, 22)) < 2.5


@pytest.mark.parametrize("attacker, closes", [("red", True), ("blue", False)])
def test_in_a_purge_the_attacker_closes_and_the_defender_keeps_away(attacker, closes):
    game = position(a=(15, 10), x=(23, 10), attacker=attacker)
    assert (dist(choice(game, "a").to, (23, 10)) < 8) == closes


def test_it_finishes_off_the_wounded():
    game = position(a=(5, 5), x=(6.5, 5), y=fighter((3.5, 5), damage=8), victory="attrition")
    assert choice(game, "a") == do.Attack("y")


def test_a_fighter_in_a_fight_is_activated_first():
    assert choice(position(a=(3, 20), b=(5, 5), c=(20, 3), x=(6.5, 5))) == do.Activate("b")
