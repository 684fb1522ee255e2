"""Attacks, and the reactions to them."""

import pytest
from msgspec.structs import replace

from tests.warcry.battle.places import HERE, east, north
from tests.warcry.position import BOW, PIT, SWORD, fighter, position
from undercroft.games.warcry import actions as do
from undercroft.games.warcry import events as ev

rule = pytest.mark.rule
PILLAR = [("pillar", (9, 5))]


def armed(weapon=SWORD, **changes):
    return fighter(HERE, weapons=(replace(weapon, **changes),))


def refused(game, target="x", weapon=0):
    return game.activate("a").refusal(do.Attack(target, weapon))


@rule("WC-ATK-1")
@pytest.mark.parametrize(("gap", "legal"), [(3, False), (3.01, True), (8, True), (8.01, False)])
def test_the_target_is_within_range_and_beyond_the_minimum(gap, legal):
    game = position(a=armed(range=8, min_range=3), x=east(gap))
    assert refused(game) == (None if legal else "WC-ATK-1")


@rule("WC-ATK-1")
def test_the_target_is_a_visible_enemy_on_the_battlefield():
    game = position(a=armed(BOW), b=north(1), x=east(6), y=fighter(None), walls=[(8, 2, 9, 8)])
    assert refused(game) == "WC-GEN-5"
    assert {refused(game, name) for name in ("a", "b", "y", "nobody")} == {"WC-ATK-1"}


@rule("WC-ATK-1")
@pytest.mark.parametrize(("gap", "legal"), [(1, False), (1.01, True)])
def test_an_enemy_within_1_must_be_the_target(gap, legal):
    game = position(a=armed(range=2), x=east(2), y=north(gap))
    assert (refused(game) is None, refused(game, "y")) == (legal, None)
    assert (refused(position(a=armed(BOW), x=east(9), y=north(gap))) is None) == legal


@rule("WC-ATK-1")
def test_one_weapon_is_picked():
    game = position(a=fighter(HERE, weapons=(SWORD, replace(BOW, damage=(2, 7)))), x=east(5))
    assert {refused(game, weapon=n) for n in (-1, 0, 2)} == {"WC-ATK-1"}
    assert game.attack("a", "x", "6", weapon=1)["x"].damage == 7


@rule("WC-ATK-2")
@pytest.mark.parametrize(("reach", "melee"), [(3, True), (4, False)])
def test_a_range_over_3_makes_a_missile(reach, melee):
    game = position(a=armed(range=reach), x=east(2))
    game.attack("a", "x", "1 1 1", answers=["counter"] * melee)
    assert ("shoots" in game.line(game.told(ev.Attacked)[0]).text) != melee
    assert game["a"].damage == 3 * melee


@rule("WC-ATK-3")
@pytest.mark.parametrize(
    ("weapon", "gap", "friend", "legal"),
    [
        (BOW, 6, 1, False),
        (BOW, 6, 1.01, True),
        (BOW, 3, 1, True),
        (BOW, 3.01, 1, False),
        (replace(BOW, min_range=1), 3, 1, False),
        (replace(SWORD, range=3, min_range=1), 3, 1, True),
    ],
)
def test_no_shooting_into_a_fight_except_at_point_blank(weapon, gap, friend, legal):
    game = position(a=armed(weapon), x=east(gap), b=north(friend, east(gap)))
    assert refused(game) == (None if legal else "WC-ATK-3")


@rule("WC-ATK-4")
@pytest.mark.parametrize(("strength", "hits"), [(9, 3), (5, 3), (4, 2), (3, 1), (1, 1)])
def test_the_hit_table(strength, hits):
    game = position(a=armed(attacks=6, strength=strength), x=east(0))
    (told,) = game.attack("a", "x", "1 2 3 4 5 6").told(ev.Attacked)
    assert (told.hits, told.criticals, game["x"].damage) == (hits, 1, hits + 3)


@rule("WC-ATK-5")
def test_damage_adds_up_until_it_reaches_wounds_and_the_excess_is_lost():
    game = position(a=armed(damage=(2, 5)), x=east(0), y=north(0)).attack("a", "x", "4 5 6")
    assert (game["x"].damage, game.is_down("x")) == (9, False)
    game.attack("a", "x", "6 6 6")
    assert (game["x"].damage, game.is_down("x"), game["y"].damage) == (10, True, 0)
    exact = position(a=armed(damage=(2, 5)), x=east(0), y=(20, 20)).attack("a", "x", "6 6 1")
    assert exact.is_down("x")
    assert exact.refusal(do.Move(east(0))) is None


@rule("WC-ATK-7")
def test_the_order_of_an_attack():
    game = position(a=(13, 6), x=(14.9, 6), pits=[PIT])
    game.attack("a", "x", "6 1 1  1", answers=["counter"])
    assert [(type(each), each.who) for each in game.last.events] == [
        (ev.Declared, "a"),
        (ev.Reacted, "x"),
        (ev.Attacked, "a"),
        (ev.Damaged, "x"),
        (ev.Damaged, "a"),
        (ev.Rolled, "x"),
        (ev.TakenDown, "x"),
    ]


@rule("WC-ATK-7")
def test_a_counter_lands_though_its_maker_is_down():
    game = position(
        a=fighter(HERE, wounds=2), x=fighter(east(0), wounds=3), b=(20, 5), y=(20, 20)
    ).attack("a", "x", "6 1 4", answers=["counter"])
    assert game.is_down("x") and game.is_down("a")
    assert (game.state.activation, game.state.turn) == (None, "blue")


@rule("WC-REA-1")
@pytest.mark.parametrize(
    ("how", "may"),
    [({}, True), ({"activated": True}, False), ({"activated": True, "waiting": True}, True)],
)
def test_only_an_unactivated_or_waiting_fighter_reacts(how, may):
    game = position(a=HERE, x=fighter(east(0), **how)).attack("a", "x", "1 1 1")
    assert [seat for seat, _ in game.last.questions] == ["blue"] * may


@rule("WC-REA-1")
def test_one_reaction_to_an_action_and_it_is_no_ability():
    game = position(a=HERE, x=east(0), y=north(0), blue_dice="2 2")
    game.disengage("a", (3.5, 3.5), "3", answers=["y"])
    assert (len(game.last.questions), game.offered()) == (1, ("x", "y", "no"))
    assert (game["x"].reactions, game["y"].reactions) == (0, 1)
    assert game.do(do.Wait()).activate("y").refusal(do.Use("rush", 2)) is None


@rule("WC-REA-2")
@pytest.mark.parametrize("then", [do.Wait(), do.Attack("a")])
def test_after_one_reaction_a_fighter_has_one_action_and_cannot_start_waiting(then):
    game = position(a=HERE, x=east(0), b=(20, 20)).attack("a", "x", "4 4 4", answers=["counter"])
    game.do(do.Wait()).activate("x").do(then, "2 2 2" * isinstance(then, do.Attack))
    assert (game.state.turn, game["x"].is_ready) == ("red", False)
    game.end_round().do(do.SaveWild()).do(do.SaveWild()).do(do.ChooseStart(False))
    assert game.activate("x").state.activation.actions == 2


@rule("WC-REA-2")
@pytest.mark.parametrize(("waiting", "reactions"), [(False, 2), (True, 1)])
def test_reactions_can_use_up_the_whole_activation(waiting, reactions):
    x = fighter(east(0), activated=waiting, waiting=waiting)
    game = position(a=HERE, b=north(0, east(0)), x=x, y=(20, 20))
    game.attack("a", "x", "4 4 2", answers=["counter"])
    game.attack("a", "x", "4 4 2", answers=["counter"] * (reactions - 1))
    assert game["x"].reactions == reactions
    assert game.refusal(do.Activate("x")) == "WC-RND-6"
    assert not game.move("y", (21, 20)).do(do.Wait()).attack("b", "x", "2 2 2").last.questions


@rule("WC-REA-3")
@pytest.mark.parametrize(
    ("dice", "now", "before"),
    [("4 5 6", 0, 0), ("3 4 4", 0, 1), ("2 3 4", 1, 2), ("1 4 4", 2, 2), ("1 1 2", 3, 5)],
)
def test_counter(dice, now, before):
    for options, taken in (((), now), (("before_2025",), before)):
        game = position(a=HERE, x=east(0), options=options)
        assert game.attack("a", "x", dice, answers=["counter"])["a"].damage == taken
    assert position(a=HERE, x=east(0)).attack("a", "x", dice)["a"].damage == 0


@rule("WC-REA-4")
def test_take_cover_turns_criticals_into_hits_on_4_or_more():
    game = position(a=armed(BOW, attacks=4), x=(13, 5), features=PILLAR)
    game.attack("a", "x", "6 6 5 4  4 3", answers=["take-cover"])
    assert game.offered() == ("take-cover", "no")
    assert (game["x"].damage, game["x"].reactions) == (1 + 3 + 1, 1)


@rule("WC-REA-4")
def test_take_cover_needs_cover_a_missile_and_no_mount():
    bare = position(a=armed(BOW), x=(13, 5))
    mounted = position(a=armed(BOW), x=fighter((13, 5), "mount"), features=PILLAR, dungeon=False)
    for game in (bare, mounted):
        assert not game.attack("a", "x", "6").last.questions
    close = position(a=armed(range=3), x=(9, 5), features=[("pillar", (7.5, 5))])
    assert close.has_cover("a", "x")
    assert close.attack("a", "x", "2 2 2").offered() == ("counter", "no")


@rule("WC-REA-5")
@pytest.mark.parametrize(("dice", "taken"), [("3", 0), ("4 5", 5)])
def test_strike_them_down(dice, taken):
    game = position(a=HERE, x=east(1), y=north(1.01))
    game.disengage("a", (3, 3), dice, answers=["x"])
    assert (game.offered(), game["a"].damage, game["a"].at) == (("x", "no"), taken, (3, 3))


@rule("WC-REA-5")
def test_the_blow_comes_before_the_move_and_needs_sight():
    game = position(a=fighter(HERE, wounds=5), x=east(0)).disengage("a", (3, 5), "6 5", ["x"])
    assert game.is_down("a") and not game.told(ev.Moved)
    blind = position(
        a=fighter((5, 5), base=5), x=fighter((5.8, 5), base=5), walls=[(5.3, 4.7, 5.5, 5.3)]
    )
    assert blind.gap("a", "x") < 1
    assert not blind.disengage("a", (3, 5)).last.questions


@rule("WC-TWI-6")
@pytest.mark.parametrize(("twist", "needed"), [(None, 4), ("fatigue", 3)])
def test_fatigue_follows_a_move_until_the_round_ends(twist, needed):
    def hits_on(game):
        return game.attack("x", "a", "2 2 2").told(ev.Attacked)[0].hits_on

    game = position(a=(4, 5), x=east(0), twist=twist).move("a", HERE).do(do.Wait())
    assert hits_on(game) == needed
    game.end_round().do(do.SaveWild()).do(do.SaveWild()).do(do.ChooseStart(False))
    assert hits_on(game) == 4


@rule("WC-TWI-6")
def test_a_disengage_does_not_tire_and_toughness_stays_at_1():
    archer = fighter(east(0), weapons=(BOW,))
    game = position(a=HERE, x=archer, twist="fatigue").disengage("a", (3, 5)).do(do.Wait())
    assert game.attack("x", "a", "2").told(ev.Attacked)[0].hits_on == 4
    frail = position(
        a=armed(strength=1), x=fighter(east(0), toughness=1, moved=True), twist="fatigue"
    )
    assert frail.attack("a", "x", "2 2 2").told(ev.Attacked)[0].hits_on == 4


@rule("WC-GEN-8")
def test_what_adds_comes_before_what_subtracts():
    tired = fighter((13, 5), toughness=1, moved=True)
    game = position(a=armed(BOW, strength=1), x=tired, features=PILLAR, twist="fatigue")
    assert game.attack("a", "x", "2").told(ev.Attacked)[0].hits_on == 4  # 1 + 1 - 1
    game = position(a=fighter(HERE, move=4, carrying=True), x=(20, 20), dice="2 2")
    game.use("a", "rush", 2)  # 4 + 1 - 2, where the other order would give 3 + 1
    assert (game.refusal(do.Move((8, 5))), game.refusal(do.Move((8.1, 5)))) == (None, "WC-MOV-1")
