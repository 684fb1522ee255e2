"""The edges of abilities, activations and set-up, and what the log says of them."""

import pytest

from tests.warcry.battle.places import HERE, east, north
from tests.warcry.battle.setting_up import TRIO, deployed
from tests.warcry.position import BOW, DOORWAY, JAMBS, begin, fighter, position
from undercroft.core.content.statuses import Lasting
from undercroft.games.warcry import actions as do
from undercroft.games.warcry import events as ev
from undercroft.games.warcry.rules import fighters
from undercroft.games.warcry.state import Task

rule = pytest.mark.rule
FAR = (25, 15)
REACTION = {"cost": "reaction", "when": "targeted"}
DOWN = fighter(None, status="down")


def knowing(*effects, keys=None, **more):
    """Both sides have the ability "own", and red has a double of 5s and one of 2s."""
    own = {"name": "Own", "cost": "double", "effects": effects} | (keys or {})
    return position(**{"a": HERE, "x": east(0), "dice": "5 5 2 2"} | more, abilities={"own": own})


def boost(stat, by=1, until="used", **more):
    return Lasting(source="rush", until=until, stat=stat, by=by, **more)


@rule("WC-ABL-1")
def test_an_unknown_ability_and_a_reaction_cannot_be_used():
    game = knowing({"do": "heal", "amount": 1}, keys=REACTION).activate("a")
    assert {game.refusal(do.Use(name, 5)) for name in ("own", "unknown")} == {"WC-ABL-1"}


@rule("WC-ABL-1", "WC-ABL-2")
def test_the_log_cites_an_abilitys_own_rule_or_else_the_general_one():
    game = position(a=HERE, x=FAR, dice="5 5").use("a", "rush", 5)
    assert game.last.rules == ["WC-ABL-2"] * 2
    game = knowing({"do": "damage", "amount": 1}, keys={"target": {"side": "foe"}}).use(
        "a", "own", 2, "x"
    )
    used = ev.AbilityUsed("a", "own", 2, 2, "x")
    assert game.last.events == [used, ev.Damaged("x", 1, 9)]
    assert game.last.rules == ["WC-ABL-1"] * 2


@rule("WC-ABL-1")
@pytest.mark.parametrize(("dice", "dealt"), [("1 3", 0), ("1 4", 1)])
def test_an_abilitys_dice_are_logged_with_whether_they_hit(dice, dealt):
    game = knowing({"do": "damage", "amount": 1, "dice": 2}, keys={"target": {"side": "foe"}})
    game.use("a", "own", 5, "x", dice)
    assert (game["x"].damage, game.told(ev.Rolled)[0].happens) == (dealt, bool(dealt))
    assert game.last.stakes == [("", 4, False)]


@rule("WC-ABL-1")
def test_one_whom_an_effect_takes_down_is_spared_the_next():
    effects = {"do": "damage", "amount": 10}, {"do": "heal", "amount": 3}
    game = knowing(*effects, keys={"target": {"side": "foe"}}, y=FAR).use("a", "own", 5, "x")
    assert (game["x"].damage, game.told(ev.Healed)) == (10, [])


@rule("WC-GEN-9")
@pytest.mark.parametrize(
    ("effect", "kept"),
    [
        ({"do": "modify", "stat": "move", "by": "value"}, {"stat": "move", "by": 5}),
        ({"do": "grant", "trait": "cannot-attack"}, {"trait": "cannot-attack"}),
        ({"do": "status", "id": "floating"}, {"status": "floating"}),
    ],
)
def test_what_lasts_holds_only_what_its_verb_gives(effect, kept):
    (lasting,) = knowing(effect).use("a", "own", 5)["a"].lastings
    assert lasting == Lasting(source="own", until="activation-end", **kept)


def raising(amount, **more):
    fallen = {"b": DOWN, "c": fighter(None), "d": FAR, "y": DOWN, "x": (20, 5)}
    return knowing(
        {"do": "raise", "amount": amount}, keys={"target": {"side": "fallen"}}, **fallen | more
    )


@rule("WC-ABL-8")
@pytest.mark.parametrize("turn", ["red", "blue"])
def test_only_a_friend_who_is_down_is_raised_and_only_where_there_is_room(turn):
    user, friend, enemy = "aby" if turn == "red" else "xyb"
    game = raising(1, turn=turn, blue_dice="5 5").activate(user)
    for target in ("c", "d", enemy, "nobody"):
        assert game.refusal(do.Use("own", 5, target)) == "WC-ABL-1"
    assert do.Use("own", 5, friend) in game.actions()
    cell = [(0, 0, 4.3, 9), (5.7, 0, 9, 9), (0, 0, 9, 4.3), (0, 5.7, 9, 9)]
    assert raising(1, walls=cell).activate("a").refusal(do.Use("own", 5, "b")) == "WC-ABL-1"


@rule("WC-ABL-8")
@pytest.mark.parametrize(("amount", "left"), [(0, 1), (1, 1), (4, 4), (10, 10), (11, 10)])
def test_the_raised_come_back_with_some_wounds_and_no_activation(amount, left):
    game = raising(amount, twist="fatigue").use("a", "own", 5, "b", answers=[(7, 5)])
    assert (game["b"].wounds_left, game["b"].is_ready) == (left, False)
    assert fighters.toughness(game.state, game["b"]) == 4
    assert {"7,5", "3,5", "5,7", "5,3", "6.5,6.5"} <= {*game.offered()}
    assert {"7.5,5", "6,5", "7,6.5"}.isdisjoint(game.offered())


@rule("WC-RND-7")
@pytest.mark.parametrize("bonus", ["attack", "move", "disengage"])
def test_a_bonus_action_must_be_taken_or_forgone_before_any_other(bonus):
    game = knowing({"do": "bonus", "action": bonus}).use("a", "own", 5)
    deeds = {"attack": do.Attack("x"), "move": do.Move(HERE), "disengage": do.Disengage((2.5, 5))}
    for kind, action in deeds.items():
        assert game.refusal(action) == (None if kind == bonus else "WC-RND-7")


@rule("WC-RND-7")
def test_bonus_actions_come_in_order_each_with_its_own_distance():
    lapsing = {"do": "bonus", "action": "attack", "if_engaged": True}
    moves = [{"do": "bonus", "action": "move", "inches": inches} for inches in (2, 0, 7)]
    game = knowing(lapsing, *moves, x=FAR).use("a", "own", 5)
    for inches in (2, 5, 7):
        assert game.refusal(do.Move((5, 5.01 + inches))) == "WC-MOV-1"
        assert not game.refusal(do.Move((5, 5 + inches)))
        game.do(do.Pass())
    assert game.state.activation.actions == 2


@rule("WC-RND-7", "WC-ABL-1")
@pytest.mark.parametrize(
    ("effect", "target", "stops"),
    [
        ({"do": "modify", "stat": "toughness", "by": 1, "until": "round-end"}, "self", True),
        ({"do": "modify", "stat": "toughness", "by": 1}, "self", False),
        ({"do": "grant", "trait": "fly", "until": "used"}, "self", False),
        ({"do": "grant", "trait": "lurk", "until": "round-end"}, "self", False),
        ({"do": "grant", "trait": "lurk", "until": "round-end"}, "foe", True),
        ({"do": "damage", "amount": 1}, "foe", True),
    ],
)
def test_after_the_last_action_play_stops_only_for_an_ability_that_still_matters(
    effect, target, stops
):
    game = (
        knowing(effect, keys={"target": {"side": target}})
        .attack("a", "x", "1x3")
        .attack("a", "x", "1x3")
    )
    assert (game.state.turn == "red") == stops


@rule("WC-GEN-9")
def test_what_is_for_the_next_action_is_used_up_only_by_an_action_of_its_kind():
    def kept(name):
        return [each.stat or each.trait for each in game[name].lastings]

    held = [boost(stat) for stat in ("attacks", "move", "toughness", "hit")]
    held += [boost("missile-strength"), boost("", trait="fly")]
    held += [boost("toughness", until="round-end")]
    game = position(a=fighter(HERE, lastings=(*held,)), x=fighter(east(0), lastings=(*held,)))
    game.activate("a").state.activation.actions = 3
    game.attack("a", "x", "1x4")
    assert kept("a") == ["move", "toughness", "missile-strength", "fly", "toughness"]
    assert kept("x") == ["attacks", "move", "hit", "missile-strength", "fly", "toughness"]
    game.move("a", HERE)
    assert kept("a") == ["toughness", "missile-strength", "toughness"]


@rule("WC-GEN-8")
def test_no_characteristic_falls_below_1_but_move():
    stats = ("attacks", "strength", "hit", "critical", "toughness", "move")
    game = position(a=fighter(HERE, lastings=(*(boost(stat, -9) for stat in stats),)), x=FAR)
    weapon = fighters.weapon(game["a"], 0)
    assert (weapon.attacks, weapon.strength, weapon.damage) == (1, 1, (1, 1))
    assert (fighters.toughness(game.state, game["a"]), fighters.move(game["a"])) == (1, 0)


@rule("WC-DAB-1")
def test_one_with_no_melee_weapon_adds_nothing_to_breach_a_door():
    game = position(
        a=fighter((9.5, 4), weapons=(BOW,)), x=FAR, walls=JAMBS, sealed=[DOORWAY], dice="6 6"
    )
    game.use("a", "breach-door", 6, dice="2x6")
    assert game.told(ev.Rolled) == [ev.Rolled("a", "breach", (2,) * 6, True, 0)]


@rule("WC-ABL-1", "WC-REA-3")
@pytest.mark.parametrize(("turn", "user", "foe"), [("red", "a", "x"), ("blue", "x", "a")])
def test_either_side_may_use_what_needs_a_kill(turn, user, foe):
    keys, both = {"if": [{"has_killed": True}]}, {"b": north(5), "y": FAR, "blue_dice": "5 5"}
    game = knowing({"do": "heal", "amount": 1}, keys=keys, turn=turn, **both)
    assert game.attack(user, foe, "6 6 6").refusal(do.Use("own", 5)) == "WC-ABL-1"
    assert not game.attack(user, foe, "6 6 6").refusal(do.Use("own", 5))


@rule("WC-REA-1")
@pytest.mark.parametrize("name", ["brace", "ward"])
def test_a_warbands_own_reaction_takes_effect_whatever_its_name(name):
    own = {"name": "Own", **REACTION, "effects": [{"do": "heal", "amount": "value"}]}
    game = position(a=HERE, x=fighter(east(0), damage=5), abilities={name: own})
    game.attack("a", "x", "1x3", [name])
    assert game.last.log(ev.Reacted) == [("WC-REA-1", ev.Reacted("x", name))]
    assert game["x"].damage == 2


@rule("WC-RND-4", "WC-RND-5")
def test_the_log_tells_each_wild_die_and_who_seizes_the_initiative():
    game = position(a=HERE, x=FAR).end_round("1 2 3 4 5 5  1 2 3 4 4 4")
    assert game.told(ev.InitiativeTaken) == [ev.InitiativeTaken("red", seized=False)]
    assert game.do(do.UseWild(1)).told(ev.Chose) == [ev.Chose("red", "raise", "1")]
    game.do(do.UseWild(0))
    assert game.last.events == [ev.Chose("blue", "single"), ev.InitiativeTaken("blue", seized=True)]


@rule("WC-VIC-9")
@pytest.mark.parametrize(
    ("number", "victory"),
    [*enumerate(("hold", "assault", "hoard", "attrition", "purge", "escape"), 1)],
)
def test_the_end_cites_the_victory_condition(number, victory):
    game = position(a=HERE, x=FAR, round=5, victory=victory).end_round("")
    assert game.last.cited(ev.Ended) == [f"WC-VIC-{number}"]


@rule("WC-VIC-2", "WC-VIC-6")
def test_what_each_victory_condition_asks_at_set_up():
    def due(victory):
        return [(task.kind, task.seat) for task in deployed(victory).state.tasks]

    assert due("hold") == due("hoard") == [("marker", "red"), ("marker", "blue")] * 3
    assert (due("assault"), due("escape")) == ([("marker", "blue")] * 4, [("edge", "red")])


@rule("WC-PLN-1", "WC-ABL-7")
def test_the_set_up_tells_the_story_and_deals_the_abilities_of_the_rules_chosen():
    def onslaught(**more):
        return begin(forces=TRIO, **more)["red-1"].abilities["onslaught"].cost

    assert (onslaught(), onslaught(options=["before_2025"])) == ("triple", "double")
    assert begin(story="Down.").told(ev.Told) == [ev.Told("Down.")]
    assert begin().told(ev.Told) == []
    open_battle = begin(forces=TRIO, dungeon=False).state
    assert (open_battle.features_each, "lurk" in open_battle.fighters[0].abilities) == (0, False)
    assert [each.id for each in open_battle.warband("blue")] == ["blue-1", "blue-2", "blue-3"]


@rule("WC-DAB-1")
@pytest.mark.parametrize(
    ("verb", "side"), [("breach", "self"), ("breach", "foe"), ("push", "door")]
)
def test_only_a_breach_that_is_aimed_at_a_door_can_be_written(verb, side):
    game = knowing({"do": verb}, keys={"target": {"side": side}})
    assert "breach" in next(game["a"].abilities["own"].check())


@rule("WC-RND-6")
@pytest.mark.parametrize(
    ("first", "word", "turn"), [(True, "first", "red"), (False, "second", "blue")]
)
def test_the_log_tells_who_chose_to_start(first, word, turn):
    game = position(a=HERE, x=FAR, tasks=[Task("starter", "red")]).do(do.ChooseStart(first))
    assert (game.last.events, game.state.turn) == ([ev.Chose("red", word)], turn)


@rule("WC-RND-7")
def test_each_friend_has_the_distance_of_a_bonus_move_that_all_are_given():
    bonus = {"do": "bonus", "action": "move", "inches": 2}
    game = knowing(
        bonus, keys={"target": {"side": "friend", "within": 3, "all": True}}, b=east(1), x=FAR
    ).use("a", "own", 5)
    assert (game.refusal(do.Move((5, 7))), game.refusal(do.Move((5, 7.1)))) == (None, "WC-MOV-1")
