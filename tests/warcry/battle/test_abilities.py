"""The universal and dungeon abilities."""

import pytest
from msgspec.structs import replace

from tests.warcry.battle.places import HERE, RADIUS, east, north
from tests.warcry.position import BOW, DOORWAY, JAMBS, PIT, SWORD, fighter, position
from undercroft.games.warcry import actions as do

rule = pytest.mark.rule
FAR, DOWN = (25, 15), fighter(None, status="down")
OLDER = ("before_2025",)


def refused(game, ability, face, target=""):
    return game.activate("a").refusal(do.Use(ability, face, target))


def reaches(game, inches):
    """Exactly so far."""
    x, y = game.state.actor.at
    tries = (do.Move((x + inches, y)), do.Move((x + inches + 0.05, y)))
    return [game.refusal(each) for each in tries] == [None, "WC-MOV-1"]


@rule("WC-ABL-1")
def test_an_ability_spends_a_whole_set_of_its_size_or_larger():
    game = position(a=HERE, x=FAR, dice="1 2 2 5 5 5", blue_dice="6 6")
    assert {refused(game, "rush", 1), refused(game, "rush", 6)} == {"WC-ABL-1"}
    assert refused(game, "onslaught", 2) == "WC-ABL-1"
    game.use("a", "rush", 5)
    assert [(each.face, each.size) for each in game.state.sides["red"].dice] == [(1, 1), (2, 2)]


@rule("WC-ABL-1")
@pytest.mark.parametrize("moves", [0, 1, 2])
def test_one_ability_before_or_after_either_action(moves):
    game = position(a=fighter(HERE, damage=5), x=FAR, dice="1 1 2 2")
    for n in range(moves):
        game.move("a", (6 + n, 5))
    assert game.use("a", "respite", 2)["a"].damage == 3
    assert game.refusal(do.Use("respite", 1), "red") == ("WC-ABL-1" if moves < 2 else "WC-RND-6")


@rule("WC-ABL-2")
def test_rush_lasts_for_the_activation():
    game = position(a=HERE, x=FAR, dice="4 4").use("a", "rush", 4)
    assert reaches(game, 6)
    assert reaches(game.move("a", (6, 5)), 6)
    game = position(a=HERE, x=FAR, dice="4 4").use("a", "rush", 4).do(do.Wait())
    assert reaches(game.activate("x").do(do.Wait()).activate("a"), 5)


@rule("WC-ABL-3")
@pytest.mark.parametrize(("damage", "left"), [(7, 3), (2, 0)])
def test_respite(damage, left):
    game = position(a=fighter(HERE, damage=damage), x=east(1.01), dice="4 4")
    assert game.use("a", "respite", 4)["a"].damage == left


@rule("WC-ABL-3")
def test_no_respite_beside_an_enemy_or_when_unhurt():
    for a, x in ((fighter(HERE, damage=3), east(1)), (HERE, FAR)):
        assert refused(position(a=a, x=x, dice="4 4"), "respite", 4) == "WC-ABL-3"


@rule("WC-ABL-4")
def test_onslaught_adds_a_die_to_each_melee_attack():
    a = fighter(HERE, weapons=(SWORD, BOW))
    game = position(a=a, x=east(0), dice="2 2 2").use("a", "onslaught", 2)
    assert game.attack("a", "x", "4x4").attack("a", "x", "4x4")["x"].damage == 8
    game = position(a=a, x=east(0), dice="2 2 2").use("a", "onslaught", 2)
    assert game.attack("a", "x", "4", weapon=1)["x"].damage == 1


def heroic(b, marks=("hero",), **more):
    return position(a=fighter(HERE, *marks), b=b, c=(5, 20), x=FAR, dice="2 2 2", **more)


@rule("WC-ABL-5")
def test_an_inspired_friend_may_go_next():
    def inspired():
        game = heroic(east(6)).use("a", "inspiring-presence", 2, "b")
        return game.move("a", (4, 5)).do(do.Wait())

    game = inspired()
    assert (game.state.turn, game.refusal(do.Activate("c"))) == ("red", "WC-ABL-5")
    assert game.move("b", (13, 5)).move("b", (14, 5)).state.turn == "blue"
    declined = inspired().do(do.Pass())
    assert declined.state.turn == "blue" and declined["b"].is_ready


@rule("WC-ABL-5")
def test_who_can_inspire_whom():
    for game in (
        heroic(east(6.01)),
        heroic(fighter(east(1), activated=True)),
        heroic(fighter(east(1), activated=True, waiting=True)),
        heroic(east(2), walls=[(6.5, 4, 7, 6)]),
    ):
        assert refused(game, "inspiring-presence", 2, "b") == "WC-ABL-5"
    assert refused(heroic(east(1)), "inspiring-presence", 2, "a") == "WC-ABL-5"
    assert refused(heroic(east(1), marks=()), "inspiring-presence", 2, "b") == "WC-ABL-1"


@rule("WC-ABL-6", "WC-RND-7")
def test_reckoning_moves_by_the_value_then_attacks_an_enemy_within_1():
    def used():
        a = fighter(HERE, weapons=(SWORD, BOW))
        return position(a=a, b=DOWN, x=east(2.5), dice="2x4").use("a", "reckoning", 2)

    game = used()
    assert reaches(game, 2)
    assert game.move("a", (7, 5)).attack("a", "x", "4 4 4").state.activation.actions == 2
    short = used().move("a", (6, 5)).attack("a", "x", "4", weapon=1)
    assert short.state.activation.actions == 1
    laden = position(a=fighter(HERE, carrying=True), b=DOWN, x=FAR, dice="6x4")
    assert reaches(laden.use("a", "reckoning", 6), 6)


@rule("WC-ABL-6")
def test_reckoning_needs_a_quad_and_half_the_warband_down():
    few = position(a=HERE, b=DOWN, c=fighter(None), x=FAR, y=DOWN, dice="2x4")
    assert refused(few, "reckoning", 2) == "WC-ABL-6"
    assert refused(position(a=HERE, b=DOWN, x=FAR, dice="2x3"), "reckoning", 2) == "WC-ABL-1"


@rule("WC-ABL-7")
def test_the_older_abilities():
    a = fighter(HERE, damage=5, weapons=(BOW,))
    game = position(a=a, x=east(9), dice="1 1 2 2 2 3x4", options=OLDER)
    assert (refused(game, "onslaught", 1), refused(game, "respite", 2)) == (None, None)
    assert refused(game, "respite", 1) == "WC-ABL-1"
    assert reaches(game.use("a", "reckoning", 3), 3)
    assert game.move("a", (6, 5)).attack("a", "x", "4").state.activation.actions == 2


def at_the_door(*marks, gap=1, weapons=(SWORD,), dice="3 3"):
    a = fighter((DOORWAY[0] - RADIUS - gap, 4), *marks, weapons=weapons)
    return position(a=a, x=FAR, walls=JAMBS, sealed=[DOORWAY], dice=dice)


@rule("WC-DAB-1")
@pytest.mark.parametrize(
    ("weapons", "dice", "opens"),
    [
        ((SWORD,), "2 1 2", True),
        ((SWORD,), "6 1 1", False),
        ((SWORD, replace(SWORD, strength=5)), "6 1 1", True),
        ((SWORD, replace(BOW, strength=9)), "6 1 1", False),
        ((BOW,), "6 6 6", False),
    ],
)
def test_breach_door(weapons, dice, opens):
    game = at_the_door(weapons=weapons).use("a", "breach-door", 3, dice=dice)
    assert game.state.terrain.doors[0].sealed != opens


@rule("WC-DAB-1")
def test_who_can_breach():
    assert refused(at_the_door(gap=1.01), "breach-door", 3) == "WC-DAB-1"
    for mark in ("nighthaunt", "wraith"):
        assert refused(at_the_door(mark), "breach-door", 3) == "WC-ABL-1"


@rule("WC-DAB-2")
@pytest.mark.parametrize(
    ("from_wall", "gap", "seen"), [(1, 6.01, False), (1, 6, True), (1.01, 6.01, True)]
)
def test_lurking_hides_from_distant_enemies_for_the_round(from_wall, gap, seen):
    wall = (0, 0, 5 - RADIUS - from_wall, 22)
    game = position(a=HERE, b=north(9), x=east(gap), walls=[wall], dice="1 1")
    assert game.sees("x", "a")
    game.use("a", "lurk", 1).do(do.Wait())
    assert (game.sees("x", "a"), game.sees("b", "a"), game.sees("a", "x")) == (seen, True, True)
    assert game.end_round().sees("x", "a")


def at_the_pit(edge=0.5, gap=1, toughness=4, dice="1 1 1", marks=()):
    x = (PIT[0] - RADIUS - edge, 6)
    a = fighter((x[0] - 2 * RADIUS - gap, 6), toughness=toughness)
    return position(a=a, x=fighter(x, *marks), y=FAR, pits=[PIT], dice=dice)


@rule("WC-DAB-3")
@pytest.mark.parametrize(
    ("toughness", "dice", "falls"),
    [(4, "4 3", True), (4, "3 3", False), (5, "3 3", True), (3, "4 3", False)],
)
def test_push_into_pit(toughness, dice, falls):
    game = at_the_pit(toughness=toughness).use("a", "push", 1, "x", dice)
    assert (game.is_down("x"), game.is_down("a")) == (falls, False)


@rule("WC-DAB-3")
def test_who_can_be_pushed():
    for game in (at_the_pit(edge=0.51), at_the_pit(gap=1.01)):
        assert refused(game, "push", 1, "x") == "WC-DAB-3"
    assert at_the_pit(marks=["fly"]).use("a", "push", 1, "x", "4 3").is_down("x")
    assert refused(at_the_pit(dice="1 1"), "push", 1, "x") == "WC-ABL-1"
