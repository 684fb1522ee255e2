"""Distance, sight and cover, among walls and doors."""

from math import hypot, inf

import pytest

from tests.warcry.position import BOW, DOORWAY, JAMBS, PIT, WALL, fighter, position
from undercroft.games.warcry import actions as do
from undercroft.games.warcry import events as ev
from undercroft.games.warcry.entries import Weapon
from undercroft.games.warcry.rules import measuring

R = 16 / 25.4
rule = pytest.mark.rule


def inches(length):
    return pytest.approx(length, abs=0.0005)


def archer(at, reach=20):
    return fighter(at, weapons=(Weapon(range=reach, attacks=1, strength=4, damage=(1, 3)),))


@rule("WC-GEN-3", "WC-EX-1")
def test_distance_is_between_the_nearest_points_of_the_bases():
    assert position(a=(3, 3), x=fighter((6, 7), base=40)).gap("a", "x") == inches(3.583)


@rule("WC-GEN-2", "WC-GEN-3")
@pytest.mark.parametrize(("over", "refused"), [(0, None), (5e-7, None), (1e-5, "WC-ATK-1")])
def test_within_includes_equality_to_a_millionth(over, refused):
    game = position(a=(3, 3), x=(4 + 2 * R + over, 3)).activate("a")
    assert game.refusal(do.Attack("x")) == refused


@rule("WC-WAL-4", "WC-WAL-5", "WC-WAL-7", "WC-EX-2")
def test_distance_goes_round_a_corner_that_hides():
    game = position(a=(9, 5), x=(12, 9.5), walls=[WALL])
    assert game.gap("a", "x") == game.gap("x", "a") == inches(4.402)
    assert not game.sees("a", "x")
    bare = position(a=(9, 5), x=(12, 9.5))
    assert (bare.gap("a", "x"), bare.sees("a", "x")) == (inches(4.148), True)


@rule("WC-WAL-5", "WC-EX-4")
def test_distance_goes_round_two_corners():
    assert position(a=(9, 6), x=(13, 6), walls=[WALL]).gap("a", "x") == inches(5.212)


@rule("WC-WAL-5", "WC-OBJ-3")
def test_distance_to_a_token_goes_round_too():
    places, grab = (
        {"a": (9.3, 4), "x": (25, 20), "treasure": [(10.9, 4)]},
        do.Move((9.35, 4), take=1),
    )
    assert position(**places).activate("a").refusal(grab) is None
    assert position(**places, walls=[(10, 0, 10.5, 8)]).activate("a").refusal(grab) == "WC-OBJ-3"


@rule("WC-WAL-7")
def test_the_way_round_serves_ranges_and_engagement():
    # Straight, these are 2.99 apart, and can see each other past the corner.
    places = {"a": archer((9.35, 7.2), reach=3), "x": (13.2, 9)}
    assert position(**places).activate("a").refusal(do.Attack("x")) is None
    game = position(**places, walls=[WALL]).activate("a")
    assert game.sees("a", "x")
    assert game.refusal(do.Attack("x")) == "WC-ATK-1"
    position(a=(9.37, 4), x=(11.63, 4), walls=[(10, 0, 11, 8)]).move("a", (5, 4))


@rule("WC-WAL-7", "WC-WAL-8")
@pytest.mark.parametrize(
    "land",
    [
        {"walls": [(10, 0, 12, 22)]},
        {"walls": [(10, 0, 12, 4), (10, 4, 12, 22)]},
        {"walls": [(10, 0, 11, 4), (11, 4, 12, 22)]},
        {"walls": [(10, 0, 12, 4), (10, 6, 12, 22)], "sealed": [(10.75, 4, 11.25, 6)]},
    ],
)
def test_nothing_runs_along_a_seam_or_the_rim(land):
    game = position(a=(9, 4), x=(13, 4), b=(9, R), y=(13, R), **land)
    assert game.gap("a", "x") == game.gap("b", "y") == inf
    assert not game.sees("a", "x")
    assert not game.sees("b", "y")


@rule("WC-WAL-8")
@pytest.mark.parametrize("x", [R, 30 - R])
def test_nor_along_the_west_or_east_rim(x):
    assert not position(a=(x, 9), x=(x, 13), walls=[(0, 10, 30, 12)]).sees("a", "x")


@rule("WC-WAL-9")
def test_distance_to_terrain_is_to_its_nearest_point_round_walls():
    game, area = position(a=(9, 7), x=(25, 20), walls=[WALL]), (12, 1, 14, 7.5)
    way = hypot(1, 1) + 2 + 0.5 - R
    assert measuring.near_area(game.state, game["a"], area, way)
    assert not measuring.near_area(game.state, game["a"], area, way - 0.01)


@rule("WC-GEN-5", "WC-GEN-6")
def test_a_third_fighter_hides_with_half_its_width():
    def sees_past(base):
        ends = {"a": fighter((3, 9), base=25), "x": fighter((13, 9), base=25)}
        return position(**ends, b=fighter((8, 9), base=base)).sees("a", "x")

    assert sees_past(49)
    assert not sees_past(51)


@rule("WC-GEN-5")
def test_nobody_sees_itself_or_attacks_the_unseen():
    game = position(a=archer((9, 4)), x=(13, 4), walls=[WALL]).activate("a")
    assert not game.sees("a", "a")
    assert game.refusal(do.Attack("x")) == "WC-GEN-5"


@rule("WC-GEN-6")
@pytest.mark.parametrize(("y", "seen"), [(8 - R + 0.01, True), (8 - R - 0.01, False)])
def test_a_sliver_of_each_base_is_enough(y, seen):
    assert position(a=(9, y), x=(13, y), walls=[WALL]).sees("a", "x") == seen


@rule("WC-GEN-6", "WC-PIT-8")
def test_pits_and_features_hide_nothing_and_bend_no_ruler():
    game = position(a=(9, 8), x=(21, 8), pits=[PIT], features=[("caskets", (13, 8))])
    assert game.sees("a", "x")
    assert game.gap("a", "x") == inches(12 - 2 * R)


@rule("WC-TWI-4")
@pytest.mark.parametrize(("gap", "seen"), [(6, True), (6.01, False)])
def test_gloom_hides_friend_and_foe_over_six_away(gap, seen):
    places = {"a": (3, 3), "x": (3 + 2 * R + gap, 3), "b": (3, 3 + 2 * R + gap)}
    game = position(**places, twist="gloom")
    assert game.sees("a", "x") == game.sees("x", "a") == game.sees("a", "b") == seen
    assert position(**places).sees("a", "x")


@rule("WC-ATK-6", "WC-WAL-2", "WC-EX-7")
def test_a_wall_at_the_attackers_elbow_covers_only_the_attacker():
    game = position(a=fighter((9.35, 7.4), weapons=(BOW,)), x=archer((14, 11.2)), walls=[WALL])
    assert game.gap("a", "x") == inches(4.747)
    assert game.attack("a", "x", "4")["x"].damage == 1
    assert game.do(do.Wait()).attack("x", "a", "4")["a"].damage == 0
    assert game.told(ev.Attacked)[0].hits_on == 5


@rule("WC-ATK-6")
def test_in_melee_even_the_nearest_obstacle_covers():
    pillar = ("pillar", (4, 0, 5, 4))
    assert position(a=(4.2, 3), x=(6.2, 3), features=[pillar]).has_cover("a", "x")
    assert not position(a=(4.2, 3), x=(6.6, 3), features=[pillar]).has_cover("a", "x")
    game = position(a=(4.2, 3), x=(6.2, 3), features=[pillar]).attack("a", "x", "4 4 5")
    assert (game["x"].damage, game["x"].profile.toughness) == (1, 4)


@rule("WC-ATK-6")
@pytest.mark.parametrize(("millimetres", "cover"), [(0.45, True), (0.55, False)])
def test_the_line_for_cover_is_a_millimetre_wide(millimetres, cover):
    y = 8 + millimetres / 25.4
    assert position(a=(7, y), x=(15, y), walls=[WALL]).has_cover("a", "x") == cover


@rule("WC-TER-1", "WC-FEA-8", "WC-FEA-10", "WC-SIZ-4", "WC-SIZ-6", "WC-FEA-5")
def test_which_features_give_cover():
    kinds = ["caskets", "stash", "collapsed-doorway", "pillar", "sewer", "lever", "breach"]
    games = [position(a=(3, 9), x=(13, 9), features=[(kind, (8, 9))]) for kind in kinds]
    assert [game.has_cover("a", "x") for game in games] == [True] * 4 + [False] * 3


@rule("WC-DOR-1", "WC-DOR-3", "WC-DOR-4", "WC-DOR-5", "WC-FEA-4", "WC-EX-5")
def test_opening_a_door_changes_distance_sight_and_paths_at_once():
    lever = ("lever", (10.25, 4.7))
    game = position(a=(9, 4), x=(13, 4), walls=JAMBS, sealed=[DOORWAY], features=[lever])
    assert (game.gap("a", "x"), game.sees("a", "x")) == (inches(8.986), False)
    assert game.activate("a").refusal(do.Move((11.7, 4))) == "WC-MOV-2"
    assert game.refusal(do.Move((13, 2.3))) == "WC-MOV-1"
    game.do(do.Pull(0))
    assert (game.gap("a", "x"), game.sees("a", "x")) == (inches(2.740), True)
    assert game.has_cover("a", "x")
    assert game.state.activation.actions == 1
    assert not game.move("a", (11, 4)).end_round().state.terrain.doors[0].sealed


@rule("WC-WAL-6", "WC-EX-6")
@pytest.mark.parametrize(("at", "holder"), [((11.5, 9), ""), ((9.5, 10.5), "red")])
def test_a_wall_keeps_a_fighter_from_an_objective(at, holder):
    game = position(a=at, x=(25, 20), walls=[WALL], objectives=[(9.5, 7)], victory="hold")
    assert game.end_round().state.objectives[0].holder == holder


@rule("WC-DOR-3", "WC-WAL-6")
@pytest.mark.parametrize(("door", "holder"), [("sealed", ""), ("doors", "red")])
def test_so_does_a_door_while_it_is_sealed(door, holder):
    land = {"walls": JAMBS, door: [DOORWAY], "objectives": [(9.5, 4)]}
    game = position(a=(12.5, 4), x=(25, 20), victory="hold", **land)
    assert game.end_round().state.objectives[0].holder == holder
