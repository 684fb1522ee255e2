"""The standard bot's abilities, wild dice and reactions."""

import pytest

from tests.warcry.bots.playing import BOT, FAR, choice
from tests.warcry.position import BOW, PIT, fighter, position
from undercroft.core.engine.dice import Luck
from undercroft.core.engine.table import Question
from undercroft.games.warcry import actions as do
from undercroft.games.warcry.questions import MELEE, MISSILE, NO, PARTING, POINT
from undercroft.games.warcry.state import Task

SELF, ALL = {"side": "self"}, {"all": True}
FOE, FRIEND = {"side": "foe", "within": 3}, {"side": "friend", "within": 3}


def own(*effects, **more):
    return {"own": {"name": "Own", "cost": "double", "effects": effects, **more}}


def test_it_pushes_an_enemy_into_a_pit():
    game = position(a=(13.6, 8), x=(15.1, 8), pits=[PIT], dice="2 2 2")
    assert choice(game, "a") == do.Use("push", 2, "x")


def test_it_uses_onslaught_in_a_fight_and_rush_on_the_way():
    assert choice(position(a=(5, 5), x=(6.5, 5), dice="2 2 2"), "a") == do.Use("onslaught", 2)
    assert choice(position(a=(5, 5), x=FAR, dice="2 2 6 6"), "a") == do.Use("rush", 2)


def test_it_heals_with_its_highest_dice():
    game = position(a=fighter((5, 5), damage=6), x=FAR, dice="2 2 6 6")
    assert choice(game, "a") == do.Use("respite", 6)


def test_a_ghost_floats_through_a_wall():
    game = position(a=fighter((9, 4), "wraith"), x=(16, 4), walls=[(10, 0, 11, 19)], dice="2 2 2")
    assert (action := choice(game, "a")) == do.Use("float", 2)
    assert choice(game.do(action)).to[0] > 11


@pytest.mark.parametrize(
    "effect, target, aim",
    [
        ({"do": "damage", "amount": "value"}, FOE, "x"),
        ({"do": "damage", "dice": "value", "amount": 1}, FOE | ALL, ""),
        ({"do": "heal", "amount": 4}, FRIEND, "b"),
        ({"do": "bonus", "action": "attack"}, SELF, ""),
        ({"do": "modify", "stat": "hit", "by": 2}, SELF, ""),
        ({"do": "modify", "stat": "toughness", "by": -1}, FOE, "x"),
        ({"do": "modify", "stat": "toughness", "by": 1, "until": "round-end"}, FRIEND | ALL, ""),
        ({"do": "grant", "trait": "cannot-attack", "until": "round-end"}, FOE, "x"),
        ({"do": "raise", "amount": 5}, {"side": "fallen"}, "c"),
    ],
)
def test_it_judges_a_players_own_ability_by_its_verbs(effect, target, aim):
    friends = {"b": fighter((5, 7), damage=5), "c": fighter((1, 1), status="down", damage=10)}
    game = position(
        a=(5, 5), x=(6.5, 5), dice="4 4", abilities=own(effect, target=target), **friends
    )
    assert choice(game, "a") == do.Use("own", 4, aim)


def test_it_shuns_an_ability_that_costs_more_than_it_gains():
    effects = {"do": "bonus", "action": "attack"}, {"do": "damage", "amount": 9}
    assert choice(
        position(a=(5, 5), x=(6.5, 5), dice="4 4", abilities=own(*effects)), "a"
    ) == do.Attack("x")


@pytest.mark.parametrize("enemy, expected", [((8, 5), do.UseWild(6)), (FAR, do.SaveWild())])
def test_wild_dice_are_saved_for_the_fighting(enemy, expected):
    game = position(
        a=(5, 5), x=enemy, dice="1 2 3 4 5 6", phase="initiative", tasks=[Task("wild", "red")]
    )
    game.state.sides["red"].wild = 1
    assert choice(game) == expected


def answer(game, kind, answers, about):
    return BOT.answer(game.state, "blue", Question(kind, "", answers, about), Luck(0, 0))


@pytest.mark.parametrize("damage, expected", [(0, NO), (9, "counter")])
def test_it_counters_when_it_will_not_live_to_attack(damage, expected):
    game = position(a=(5, 5), x=fighter((6.5, 5), damage=damage)).activate("a")
    assert answer(game, MELEE, ("counter", NO), ("x", "a")) == expected


@pytest.mark.parametrize("critical, expected", [(3, NO), (20, "take-cover")])
def test_it_takes_cover_only_from_a_deadly_shot(critical, expected):
    bow = type(BOW)(range=20, attacks=3, strength=4, damage=(1, critical))
    game = position(a=fighter((5, 5), weapons=(bow,)), x=(25, 5), attacker="blue").activate("a")
    assert answer(game, MISSILE, ("take-cover", NO), ("x", "a")) == expected


@pytest.mark.parametrize("attacks, expected", [(1, "x"), (8, NO)])
def test_it_strikes_a_leaver_unless_its_action_is_worth_more(attacks, expected):
    sword = type(BOW)(range=1, attacks=attacks, strength=4, damage=(1, 3))
    game = position(a=(5, 5), x=fighter((6.5, 5), weapons=(sword,))).activate("a")
    assert answer(game, PARTING, ("x", NO), ("a",)) == expected


def test_it_drops_treasure_towards_its_friends():
    game = position(a=(5, 5), x=(10, 5), y=(15, 5))
    assert answer(game, POINT, ("9,5", "11,5", "10,6"), ("treasure", "x")) == "11,5"
