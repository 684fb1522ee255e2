"""Pits, falls and bridges."""

from fractions import Fraction
from itertools import product
from math import dist

import pytest

from tests.warcry.position import BOW, BRIDGE, PIT, begin, fighter, position
from undercroft.games.warcry import actions as do
from undercroft.games.warcry import events as ev
from undercroft.games.warcry.scenario.schema import Bridge, Terrain

R, FAR, MIDDLE = 16 / 25.4, (28, 20), (17.5, 10)
rule = pytest.mark.rule


def by_the_pit(a, x=FAR, **more):
    return position(a=a, x=x, **{"pits": [PIT]} | more)


def shot_at(x, dice, answers=(), **land):
    return by_the_pit(fighter((8, 10), weapons=(BOW,)), x, **land).attack("a", "x", dice, answers)


@rule("WC-FAL-1", "WC-MOV-6", "WC-PIT-3", "WC-EX-8")
def test_a_jump_over_a_pit_ends_in_impact():
    games = [by_the_pit((15, 6)).move("a", (20, 6), face) for face in range(1, 7)]
    assert [game["a"].damage for game in games] == [3, 1, 1, 0, 0, 0]
    assert [type(event) for event in games[0].last.events] == [ev.Moved, ev.Rolled, ev.Damaged]


@rule("WC-PIT-4", "WC-FAL-3", "WC-EX-8")
def test_a_carrier_jumps_short_and_is_down():
    game = by_the_pit(fighter((15, 6), carrying=True)).activate("a")
    assert game.refusal(do.Move((18.01, 6))) == "WC-MOV-1"
    assert game.move("a", (18, 6), "2 1", [(15, 6)]).is_down("a")


@rule("WC-MOV-5", "WC-PIT-1", "WC-PIT-4", "WC-PIT-8")
def test_the_base_may_overhang_but_not_its_centre():
    game = by_the_pit((15, 6)).move("a", (16, 9), via=((16, 6),))
    assert not game.is_down("a")
    assert game.move("a", (16.01, 9)).is_down("a")


@rule("WC-PIT-4")
def test_there_is_no_standing_on_the_seam_between_two_pits():
    assert (
        by_the_pit((15, 9), pits=[(16, 4, 19, 9), (16, 9, 19, 16)]).move("a", (17, 9)).is_down("a")
    )


@rule("WC-MOV-6")
def test_a_jump_is_straight():
    game = by_the_pit((15.5, 6)).activate("a")
    assert game.refusal(do.Move((19.5, 6), via=((17.5, 7),))) == "WC-MOV-6"


@rule("WC-PIT-8")
def test_two_jumps_in_an_action_are_one_roll():
    game = by_the_pit(fighter((15.5, 6), move=8)).move("a", (15.5, 6), "1", via=((19.5, 6),))
    assert game["a"].damage == 3


@rule("WC-BRG-1", "WC-BRG-9")
def test_a_bridge_is_floor_and_the_referee_prefers_it_to_a_jump():
    game = by_the_pit(fighter((15, 8), move=6), bridges=[BRIDGE]).move("a", (20, 8))
    assert (game.told(ev.Moved)[0].how, game.rolled()) == ("move", [])
    assert game.move("a", (15, 8), "4", straight=True).rolled() == ["impact"]


@rule("WC-FAL-2", "WC-PIT-5", "WC-PIT-6", "WC-EX-9")
def test_attacked_within_half_an_inch_of_a_pit_it_falls_on_a_one():
    downs = [shot_at((14.9, 6), f"1 {face}").is_down("x") for face in range(1, 7)]
    assert downs == [True] + [False] * 5
    assert shot_at((14.9, 6), "4 1").is_down("x")
    assert shot_at((14.8, 6), "1").rolled() == ["attack"]
    assert shot_at((15.5 - R, 6), "1 2").rolled() == ["attack", "fall"]
    assert shot_at((15.49 - R, 6), "1").rolled() == ["attack"]


@rule("WC-FAL-2")
def test_a_flier_does_not_fall():
    for carrying in (False, True):
        assert shot_at(fighter((14.9, 6), "fly", carrying=carrying), "1").rolled() == ["attack"]


@rule("WC-BRG-1", "WC-BRG-2", "WC-EX-9")
@pytest.mark.parametrize("land", [{}, {"pits": [(17.4, 4, 19, 16)]}])
def test_a_fall_from_a_bridge_is_the_end(land):
    at = (15.6, 10) if land else MIDDLE  # the first is far from the pit, but by the long edge
    assert shot_at(at, "1 1", bridges=[BRIDGE], **land).is_down("x")
    assert not shot_at(at, "1 2", bridges=[BRIDGE], **land).is_down("x")


@rule("WC-BRG-1")
def test_only_the_long_edges_of_a_bridge_are_platform_edges():
    land = {"bridges": [(12, 8, 20, 12)], "pits": [(17, 4, 19, 16)]}
    assert shot_at((14.5, 8.5), "1 2", **land).rolled() == ["attack", "fall"]
    assert shot_at((12.5, 10), "1", **land).rolled() == ["attack"]


@rule("WC-FAL-3", "WC-FEA-9", "WC-FAL-2")
def test_in_an_open_battle_the_opponent_says_where_it_falls():
    game = shot_at(MIDDLE, "1 1", [(17.5, 12)], bridges=[BRIDGE], pits=[], dungeon=False)
    assert (game["x"].at, game["x"].damage, game.last.questions[-1][0]) == ((17.5, 12), 0, "red")
    assert {"17.5,12.5", "18,10", "19,11.5"}.isdisjoint(game.offered())
    assert max(dist(MIDDLE, [*map(float, at.split(","))]) for at in game.offered()) == 2


@rule("WC-FAL-3")
def test_with_nowhere_to_fall_it_stays():
    heaps = [("stash", (14, 11, 21, 14)), ("stash", (14, 6, 21, 9))]
    game = shot_at(MIDDLE, "1 1", bridges=[BRIDGE], pits=[], dungeon=False, features=heaps)
    assert (game["x"].at, game["x"].status) == (MIDDLE, "in")


@rule("WC-BRG-5", "WC-BRG-7", "WC-BRG-9")
@pytest.mark.parametrize("marks", [(), ("fly",)])
def test_a_metal_bridge_weakens_and_then_collapses(marks):
    game = by_the_pit(fighter((15, 10), *marks), bridges=[BRIDGE]).move("a", MIDDLE, "1")
    assert game.state.terrain.bridges[0].weakened
    assert game.move("a", (18, 10), "1").is_down("a")
    assert not game.state.terrain.bridges


@rule("WC-BRG-5", "WC-BRG-7", "WC-BRG-9")
def test_a_disengage_or_a_bonus_move_strains_a_bridge_too():
    game = by_the_pit((15, 10), x=(13.5, 10), weak=[BRIDGE]).disengage("a", MIDDLE, "1")
    assert game.is_down("a")
    game = by_the_pit((15, 10), bridges=[BRIDGE], dice="4x4", options=("before_2025",))
    assert game.use("a", "reckoning", 4).move("a", MIDDLE, "1").state.terrain.bridges[0].weakened


@rule("WC-EX-10", "WC-BRG-5", "WC-BRG-7")
@pytest.mark.parametrize(
    ("kind", "chances"),
    [("weak", "1/6 11/36 91/216 671/1296"), ("bridges", "0 1/36 2/27 19/144")],
)
def test_the_chances_of_a_collapse(kind, chances):
    def after(before, face):
        if before == "gone":
            return before
        game = by_the_pit((15, 10), **{before: [BRIDGE]}).move("a", MIDDLE, face)
        left = game.state.terrain.bridges
        return "gone" if not left else "weak" if left[0].weakened else "bridges"

    turns = {key: after(*key) for key in product(("bridges", "weak", "gone"), range(1, 7))}
    fates = [kind]
    for chance in chances.split():
        fates = [turns[fate, face] for fate in fates for face in range(1, 7)]
        assert Fraction(fates.count("gone"), len(fates)) == Fraction(chance)


@rule("WC-BRG-8", "WC-PIT-9")
def test_all_on_a_falling_bridge_go_down_in_the_order_that_the_mover_sets():
    carrier = fighter((19.2, 10), carrying=True)
    game = by_the_pit((14, 10), x=carrier, b=(15.4, 11), y=FAR, weak=[BRIDGE], initiative="blue")
    game.move("a", (16.5, 9.5), "1  1 2", ["x", (20, 10)])
    assert [each.who for each in game.told(ev.TakenDown)] == ["x", "a"]
    assert [seat for seat, _ in game.last.questions] == ["red", "blue"]
    assert game["b"].status == "in"


@rule("WC-BRG-8", "WC-BRG-9")
def test_where_the_bridge_was_is_pit_at_once():
    game = by_the_pit((15, 10), x=(20, 10), y=FAR, weak=[BRIDGE]).move("a", (16.5, 10), "1")
    assert game.move("x", (15, 10), "6").rolled() == ["impact"]
    assert game.move("x", MIDDLE).is_down("x")


@rule("WC-BRG-8")
def test_no_order_is_asked_for_if_nobody_on_the_bridge_carries_treasure():
    game = by_the_pit((14, 10), x=(19.2, 10), y=FAR, b=(3, 3), weak=[BRIDGE])
    assert not game.move("a", (16.5, 9.5), "1").last.questions
    assert game.is_down("a") and game.is_down("x")


@rule("WC-BRG-6", "WC-TWI-3")
@pytest.mark.parametrize(("twist", "metal"), [("none", False), ("rotten-bridges", True)])
def test_which_bridges_start_weakened(twist, metal):
    bridges = (Bridge(area=BRIDGE), Bridge(area=(15.5, 13, 19.5, 14.5), wooden=True))
    game = begin(terrain=Terrain(pits=(PIT,), bridges=bridges), twist=twist)
    assert [bridge.weakened for bridge in game.state.terrain.bridges] == [metal, True]
