"""The verbs, targets and conditions that a warband's own abilities are written in."""

import pytest

from tests.warcry.battle.places import HERE, east, north
from tests.warcry.position import BOW, PIT, SWORD, fighter, position
from undercroft.games.warcry import actions as do
from undercroft.games.warcry import events as ev

rule = pytest.mark.rule
FAR = (25, 15)
REACTION = {"cost": "reaction", "when": "targeted"}


def knowing(*effects, keys=None, **more):
    """Both sides have the ability "own", and red has a double of 5s and one of 2s."""
    own = {"name": "Own", "cost": "double", "effects": effects} | (keys or {})
    return position(**{"a": HERE, "x": east(0), "dice": "5 5 2 2"} | more, abilities={"own": own})


def on(side, **more):
    return {"target": {"side": side, **more}}


def modify(stat, amount, **more):
    return {"do": "modify", "stat": stat, "by": amount, **more}


def hurt(amount, **more):
    return {"do": "damage", "amount": amount, **more}


@rule("WC-GEN-9")
@rule("WC-RND-3")
@pytest.mark.parametrize(("amount", "dealt"), [(2, 2), ("value", 5), ("half-value", 3)])
def test_damage_by_an_amount(amount, dealt):
    assert knowing(hurt(amount), keys=on("foe")).use("a", "own", 5, "x")["x"].damage == dealt


def test_damage_by_dice():
    game = knowing(hurt(1, dice="value", hits_on=3, critical=4), keys=on("foe"))
    assert game.use("a", "own", 5, "x", "1 2 3 5 6")["x"].damage == 6
    game = knowing(hurt(2, dice=3), keys=on("foe"))
    assert game.use("a", "own", 5, "x", "3 4 6")["x"].damage == 4


def test_all_visible_enemies_in_range_and_an_effect_on_the_user():
    game = knowing(
        hurt(2),
        hurt(1, on="self"),
        keys=on("foe", all=True, within=3),
        b=(3, 5),
        x=east(3),
        y=north(3.01),
        z=(5, 2),
        walls=[(4.2, 3.4, 5.8, 3.6)],
    ).use("a", "own", 5)
    assert [game[name].damage for name in "abxyz"] == [1, 0, 2, 0, 0]
    assert knowing(hurt(2), keys=on("foe", all=True), x=FAR).activate("a").refusal(do.Use("own", 5))


def test_healing_friends_heals_the_user_too_and_tells_only_of_the_hurt():
    game = knowing(
        {"do": "heal", "amount": 3},
        keys=on("friend", all=True, within=2),
        a=fighter(HERE, damage=2),
        b=fighter(north(2), damage=5),
        c=(3, 5),
        x=fighter(east(0), damage=5),
    ).use("a", "own", 5)
    assert [(e.who, e.amount) for e in game.told(ev.Healed)] == [("a", 2), ("b", 3)]
    assert [game[name].damage for name in "abx"] == [0, 2, 5]


def test_a_friend_s_bonus_action_comes_at_once_and_costs_nobody_an_action():
    game = knowing({"do": "bonus", "action": "attack"}, keys=on("friend"), b=north(0), y=(5, 8))
    game.use("a", "own", 5, "b")
    assert game.state.actor is game["b"]
    game.attack("b", "y", "6 4 2")
    assert (game["y"].damage, game["b"].activated) == (4, False)
    assert (game.state.actor, game.state.activation.actions) == (game["a"], 2)


def test_bonus_actions_come_in_order_and_may_be_forgone():
    game = knowing(*({"do": "bonus", "action": deed} for deed in ("attack", "disengage", "move")))
    game.use("a", "own", 5).do(do.Pass()).disengage("a", (3, 5)).move("a", (3, 10))
    assert (game.state.activation.actions, game.state.activation.bonuses) == (2, [])


@rule("WC-ATK-4")
@pytest.mark.parametrize(
    ("stat", "dice", "dealt"),
    [
        ("attacks", "4x5", 5),
        ("strength", "3 3 2", 2),
        ("hit", "4 6 2", 6),
        ("critical", "4 6 2", 6),
    ],
)
def test_modifying_a_weapon(stat, dice, dealt):
    game = knowing(modify(stat, 2)).use("a", "own", 5)
    assert game.attack("a", "x", dice)["x"].damage == dealt


@rule("WC-GEN-9")
def test_modifiers_stack_and_stop_at_1_or_for_move_at_0():
    game = knowing(modify("attacks", 1), modify("attacks", 2)).use("a", "own", 5)
    assert game.attack("a", "x", "4x6")["x"].damage == 6
    stats = ("attacks", "strength", "hit", "critical", "move")
    game = knowing(*(modify(stat, -9) for stat in stats), x=fighter(east(0.5), toughness=1))
    game.use("a", "own", 5)
    assert (game.refusal(do.Move(HERE)), game.refusal(do.Move((5.1, 5)))) == (None, "WC-MOV-1")
    assert game.attack("a", "x", "4").attack("a", "x", "6")["x"].damage == 2


def test_what_lasts_for_an_action_waits_for_one_of_its_kind():
    a = fighter(HERE, weapons=(SWORD, BOW))
    once = modify("attacks", 1, until="used", weapons="melee")
    knowing(once, a=a).use("a", "own", 5).attack("a", "x", "2x4").attack("a", "x", "2x3")
    knowing(once, a=a).use("a", "own", 5).attack("a", "x", "2", weapon=1).attack("a", "x", "2x4")
    game = knowing(modify("move", 2, until="used"), x=FAR).use("a", "own", 5).move("a", (12, 5))
    assert game.refusal(do.Move((17.1, 5))) == "WC-MOV-1"


def test_what_lasts_for_the_round_outlives_the_activation_but_not_the_round():
    game = knowing(modify("toughness", 1, until="round-end")).use("a", "own", 5).do(do.Wait())
    assert game.attack("x", "a", "4 4 4")["a"].damage == 0
    game.end_round().do(do.SaveWild()).do(do.SaveWild()).do(do.ChooseStart(False))
    assert game.attack("x", "a", "4 4 4")["a"].damage == 3


@rule("WC-ABL-1")
@pytest.mark.parametrize("deed", ["move", "attack", "disengage", "use-abilities"])
def test_forbidding_an_action(deed):
    forbid = {"do": "grant", "trait": f"cannot-{deed}", "until": "round-end"}
    game = knowing(forbid, keys=on("foe"), x=east(0.5), blue_dice="1 1")
    game.use("a", "own", 5, "x").do(do.Wait()).activate("x")
    tries = {
        "move": do.Move(east(0.1)),
        "attack": do.Attack("a"),
        "disengage": do.Disengage(east(2)),
        "use-abilities": do.Use("rush", 1),
    }
    assert [name for name, action in tries.items() if game.refusal(action)] == [deed]


@rule("WC-ABL-1")
def test_an_effect_ends_with_the_activation_unless_it_lasts_the_round():
    game = knowing(modify("move", 1), modify("toughness", 1, until="round-end")).use("a", "own", 5)
    assert [each.stat for each in game.do(do.Wait())["a"].lastings] == ["toughness"]


def test_forbidding_reactions():
    game = knowing({"do": "grant", "trait": "cannot-react"}, keys=on("foe"))
    assert not game.use("a", "own", 5, "x").attack("a", "x", "1 1 1").last.questions


def test_granting_flight():
    game = knowing({"do": "grant", "trait": "fly"}, a=(15, 6), pits=[PIT])
    assert game.use("a", "own", 5).move("a", (20, 6)).told(ev.Moved)[0].how == "fly"


@rule("WC-ABL-8")
def test_a_raised_fighter_has_lost_its_effects_and_sits_the_phase_out():
    abilities = {
        "curse": {"name": "Curse", "cost": "double", **on("foe")}
        | {"effects": [modify("toughness", -3, until="round-end")]},
        "rise": {"name": "Rise", "cost": "double", **on("fallen")}
        | {"effects": [{"do": "raise", "amount": "value"}]},
    }
    game = position(
        a=HERE, b=fighter((9, 5), damage=9), x=(9, 7), y=(5, 9), z=FAR,
        turn="blue", dice="4 4", blue_dice="1 1", abilities=abilities,
    )  # fmt: skip
    game.use("x", "curse", 1, "b").attack("x", "b", "3 2 2").do(do.Wait())
    assert game.activate("a").refusal(do.Use("rise", 4, "x"))
    offered = game.use("a", "rise", 4, "b", answers=[(5, 7)]).offered()
    assert "5,7.5" not in offered and "7,7" not in offered
    game.do(do.Wait())
    assert (game["b"].at, game["b"].wounds_left) == ((5, 7), 4)
    assert game.state.sides["red"].wounds_lost == 10
    assert not game.attack("y", "b", "3 3 3").last.questions
    assert (game["b"].wounds_left, game.do(do.Wait()).refusal(do.Activate("b"))) == (4, "WC-RND-6")
    assert game.end_round()["b"].is_ready


def test_only_those_at_a_pit_s_edge_are_pushed():
    game = knowing(
        {"do": "push"}, keys=on("foe", all=True), a=(13.5, 6), x=(15, 6), y=(12, 6), pits=[PIT]
    )
    game.use("a", "own", 5, dice="6 1")
    assert (game.is_down("x"), game.is_down("y")) == (True, False)


def test_only_a_friend_who_has_not_activated_is_inspired():
    waiting = fighter((3, 5), activated=True, waiting=True)
    game = knowing({"do": "inspire"}, keys=on("friend", all=True), b=north(0), c=waiting)
    assert game.use("a", "own", 5).do(do.Wait()).state.inspired == "b"


def test_an_ability_that_needs_a_kill_can_follow_the_last_action():
    bonus = {"do": "bonus", "action": "move"}
    game = knowing(bonus, keys={"if": [{"has_killed": True}]}, y=FAR).attack("a", "x", "6 6 6")
    assert game.refusal(do.Use("own", 5))
    game.attack("a", "x", "6 6 6").use("a", "own", 5).move("a", (10, 5))
    assert game.state.turn == "blue"


@rule("WC-WAR-2")
@rule("WC-ABL-1")
@pytest.mark.parametrize(
    ("marks", "may"),
    [("a b c", True), ("a b d", True), ("a c", False), ("a b", False), ("a b c e", False)],
)
def test_runemarks_are_keys_to_abilities(marks, may):
    keys = {"runemarks": ["a", "b"], "any_of": ["c", "d"], "none_of": ["e"]}
    game = knowing(modify("move", 1), keys=keys, a=fighter(HERE, *marks.split()))
    assert (do.Use("own", 5) in game.activate("a").actions()) == may


@rule("WC-REA-1")
def test_a_warband_s_own_reaction_has_the_value_3_and_comes_before_the_roll():
    keys = on("foe") | REACTION
    game = knowing(hurt("value"), keys=keys).activate("a")
    assert game.refusal(do.Use("own", 5)) == "WC-ABL-1"
    game.attack("a", "x", "4 4 4", answers=["own"])
    assert (game["a"].damage, game["x"].damage, game["x"].reactions) == (3, 3, 1)
    game = knowing(hurt("value"), keys=keys, a=fighter(HERE, wounds=3))
    assert game.attack("a", "x", "", answers=["own"]).is_down("a")


def test_a_reaction_answers_one_kind_of_attack():
    game = knowing(
        modify("toughness", 1),
        keys=REACTION | {"if": [{"attack": "missile"}]},
        a=fighter(HERE, weapons=(SWORD, BOW)),
    )
    assert game.attack("a", "x", "2 2 2").offered() == ("counter", "no")
    assert game.attack("a", "x", "4", answers=["own"], weapon=1)["x"].damage == 0


def test_a_reaction_gives_the_attacker_no_free_action():
    game = knowing({"do": "bonus", "action": "attack"}, keys=on("foe") | REACTION)
    game.attack("a", "x", "2 2 2", answers=["own"])
    assert (game.state.activation.actions, game.state.activation.bonuses) == (1, [])
