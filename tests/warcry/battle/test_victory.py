"""Objectives and the six victory conditions. Red attacks, unless told otherwise."""

from math import dist, nan

import pytest

from tests.warcry.battle.places import HERE, RADIUS, east
from tests.warcry.battle.setting_up import deployed
from tests.warcry.position import BRIDGE, NEW_ROUND, PIT, fighter, position
from undercroft.core.engine.game import Outcome
from undercroft.games.warcry import actions as do

rule = pytest.mark.rule
FAR, DOWN, RESERVE = (25, 15), fighter(None, status="down"), fighter(None)
SIX = [(4, 4), (10.01, 4), (24, 4), (4, 18), (12, 18), (24, 18)]


def points(game):
    return tuple(side.score for side in game.state.sides.values())


def winner(victory, **more):
    """When round 5 ends."""
    outcome = position(round=5, victory=victory, **more).end_round("").state.outcome
    assert outcome.reason == victory
    return outcome.winner


def to_combat(game):
    return game.do(do.SaveWild()).do(do.SaveWild()).do(do.ChooseStart(True))


def place_all(game, seats, places):
    for seat, at in zip(seats, places, strict=True):
        game.do(do.PlaceMarker(at), NEW_ROUND * (at == places[-1]), seat=seat)
    assert game.state.round == 1


@rule("WC-OBJ-1")
@pytest.mark.parametrize(("gap", "holder"), [(3, "blue"), (3.01, "")])
def test_more_fighters_within_3_take_an_objective(gap, holder):
    y = (10, 10 + RADIUS + gap)
    game = position(a=fighter((10, 10), wounds=50), x=(12, 10), y=y, objectives=[(10, 10)])
    assert game.state.objectives[0].holder == ""
    assert game.end_round().state.objectives[0].holder == holder


@rule("WC-OBJ-1", "WC-VIC-1")
def test_an_objective_is_kept_and_scores_until_the_other_side_takes_it():
    game = position(a=(10, 10), x=FAR, objectives=[(10, 10), (11, 10), (25, 5)], victory="hold")
    assert points(game.end_round()) == (2, 0)
    game["x"].at = (10, 12)
    assert points(to_combat(game).end_round()) == (4, 0)
    game["a"].at, game["x"].at = HERE, FAR
    assert points(to_combat(game).end_round()) == (6, 0)
    game["x"].at = (10, 12)
    assert points(to_combat(game).end_round()) == (6, 2)
    assert to_combat(game).end_round("").state.outcome == Outcome("red", "hold")


@rule("WC-PLN-1")
def test_equal_points_are_a_draw():
    assert winner("hold", a=HERE, x=FAR, objectives=[HERE, FAR]) is None


@pytest.mark.parametrize(
    "victory",
    [
        pytest.param("hold", marks=rule("WC-VIC-1")),
        pytest.param("hoard", marks=rule("WC-VIC-3")),
    ],
)
@rule("WC-VIC-7")
def test_three_markers_each_by_turns_over_6_apart(victory):
    game = deployed(victory, attacker="blue")
    assert game.refusal(do.PlaceMarker(SIX[0]), "red")
    game.do(do.PlaceMarker(SIX[0]), seat="blue")
    assert game.refusal(do.PlaceMarker((10, 4))).startswith("WC-VIC")
    place_all(game, ["red", "blue", "red", "blue", "red"], SIX[1:])
    placed = game.state.treasure if victory == "hoard" else game.state.objectives
    assert [each.at for each in placed] == SIX
    assert len(game.state.treasure + game.state.objectives) == 6


@rule("WC-VIC-8")
def test_a_marker_goes_on_floor_off_bridges_and_over_3_from_the_edge():
    game = deployed("hold", pits=[PIT], bridges=[BRIDGE], walls=[(10, 0, 12, 8)])
    for at in ((3, 9), (27, 9), (8, 3), (8, 19), (17, 6), (17, 10), (11, 5), (nan, nan)):
        assert game.refusal(do.PlaceMarker(at)) == "WC-VIC-8"
    assert not game.refusal(do.PlaceMarker((3.01, 18.99)))


@rule("WC-VIC-8")
def test_with_no_legal_point_a_marker_goes_as_far_off_as_it_can():
    game = deployed("assault", pits=[(9, 2.5, 28, 19.5), (2.5, 9, 9, 19.5)])
    game.do(do.PlaceMarker((4, 4)))
    assert game.refusal(do.PlaceMarker((7, 7))) == "WC-VIC-2"
    assert not game.refusal(do.PlaceMarker((8.99, 8.99)))
    assert dist(game.do(game.actions()[0]).state.objectives[1].at, (9, 9)) < 0.75


@rule("WC-VIC-2")
def test_in_an_assault_the_defender_places_four_objectives_over_9_apart():
    game = deployed("assault").do(do.PlaceMarker((4, 4)), seat="blue")
    assert game.refusal(do.PlaceMarker((13, 4))) == "WC-VIC-2"
    place_all(game, ["blue"] * 3, [(13.01, 4), (4, 18), (24, 18)])


@rule("WC-VIC-2")
@pytest.mark.parametrize(("attacker", "scores"), [("red", (2, 1)), ("blue", (1, 2))])
def test_an_objective_is_worth_double_to_the_attacker(attacker, scores):
    more = {"a": HERE, "x": FAR, "objectives": [HERE, FAR], "attacker": attacker}
    assert points(position(victory="assault", **more).end_round()) == scores
    assert winner("assault", **more) == attacker


def hoarding(ending, treasure, **more):
    game = position(x=FAR, victory="hoard", round=ending, treasure=treasure, **{"a": HERE} | more)
    return game.end_round("1x6  1 2 3 4 5 6").do(do.SaveWild()).do(do.SaveWild())


@rule("WC-VIC-3")
@pytest.mark.parametrize(("ending", "removes"), [(2, False), (3, True), (4, True)])
def test_in_rounds_4_and_5_each_player_removes_a_treasure(ending, removes):
    game = hoarding(ending, SIX[1:4])
    if removes:
        game.do(do.RemoveTreasure(3), seat="blue").do(do.RemoveTreasure(1), seat="red")
    game.do(do.ChooseStart(True))
    assert [each.id for each in game.state.treasure] == ([2] if removes else [1, 2, 3])


@rule("WC-VIC-7", "WC-VIC-8")
def test_only_loose_treasure_is_removed():
    game = hoarding(3, SIX[1:2], a=fighter(HERE, carrying=True))
    assert game.actions() == [do.RemoveTreasure(1)]
    assert game.refusal(do.RemoveTreasure(2)) == "WC-VIC-7"
    assert game.do(do.RemoveTreasure(1)).do(do.ChooseStart(True))["a"].carrying


@rule("WC-VIC-3")
def test_more_carriers_win():
    a, x, y = (fighter(at, carrying=True) for at in (HERE, FAR, (25, 5)))
    assert winner("hoard", a=a, b=(9, 9), c=(9, 12), x=x, y=y) == "blue"
    assert winner("hoard", a=a, x=x) is None


@rule("WC-VIC-4", "WC-VIC-7")
@pytest.mark.parametrize(("wounds", "scores"), [(9, (1, 0)), (10, (0, 0)), (11, (0, 1))])
def test_attrition_counts_the_wounds_of_those_down_in_each_round(wounds, scores):
    a, x = fighter(HERE, wounds=wounds, damage=wounds - 1), fighter(east(0), damage=7)
    game = position(a=a, b=(5, 15), x=x, y=FAR, victory="attrition")
    game.attack("a", "x", "6 1 4", answers=["counter"])
    assert points(game.end_round()) == scores
    game.state.round = 5
    outcome = to_combat(game).end_round("").state.outcome
    assert (points(game), outcome.winner) == (scores, {9: "red", 11: "blue"}.get(wounds))


@rule("WC-VIC-5", "WC-VIC-7")
def test_purge_needs_half_the_defenders_down_counting_reserves():
    assert winner("purge", a=HERE, x=FAR, y=DOWN) == "red"
    assert winner("purge", a=HERE, b=DOWN, x=FAR, y=DOWN, z=RESERVE) == "blue"
    assert winner("purge", a=HERE, b=DOWN, x=FAR, attacker="blue") == "blue"
    assert winner("purge", a=HERE, x=FAR, attacker="blue") == "red"


def escaping(**more):
    return position(**{"a": (3, 3), "turn": "blue"} | more, victory="escape", edge="S")


@rule("WC-VIC-6")
def test_the_attacker_names_the_edge():
    game = deployed("escape")
    assert game.refusal(do.NameEdge("W"), "blue")
    assert game.do(do.NameEdge("W"), NEW_ROUND, seat="red").state.edge == "W"


@rule("WC-VIC-6")
def test_only_a_defender_leaves_and_by_a_tunnel_of_that_edge():
    game = escaping(x=(27, 4), y=FAR, z=RESERVE).activate("x")
    assert game.refusal(do.Move((27, 1.01 + RADIUS), leave=True)) == "WC-VIC-6"
    assert game.refusal(do.Move((29, 4), leave=True)) == "WC-VIC-6"
    assert game.move("x", (27, 1))["x"].status == "in"
    assert game.move("x", (27, 1 + RADIUS), leave=True)["x"].status == "left"
    assert game.activate("a").refusal(do.Move((3, 1), leave=True)) == "WC-VIC-6"


@rule("WC-VIC-6", "WC-VIC-7", "WC-VIC-9")
def test_the_defender_wins_the_moment_half_have_left():
    game = escaping(x=(27, 4), y=(15, 4), z=RESERVE).move("x", (27, 1), leave=True)
    assert not game.state.outcome
    game.activate("a").do(do.Wait()).move("y", (15, 1), leave=True)
    assert game.state.outcome == Outcome("blue", "escape")
    assert escaping(x=(27, 4), y=DOWN).move("x", (27, 1), leave=True).state.outcome
    gone = fighter(None, status="left")
    assert winner("escape", a=HERE, x=FAR, y=gone, z=DOWN, edge="S") == "red"


@rule("WC-VIC-6")
def test_it_is_the_defender_who_escapes_whatever_its_colour_or_initiative():
    game = position(a=(27, 4), b=HERE, x=FAR, victory="escape", edge="S", attacker="blue")
    assert game.move("a", (27, 1), leave=True).state.outcome == Outcome("red", "escape")


@rule("WC-VIC-9")
@pytest.mark.parametrize("victory", ["purge", "attrition", "escape"])
def test_the_battle_goes_on_to_round_5_with_one_side_gone(victory):
    game = position(a=HERE, x=fighter(east(0), wounds=1), victory=victory).attack("a", "x", "6 6 6")
    for _ in range(4):
        game.end_round().do(do.SaveWild()).do(do.SaveWild()).do(do.ChooseStart(False))
        assert (game.state.outcome, game.state.turn) == (None, "red")
    assert game.end_round("").state.outcome == Outcome("red", victory)
    assert game.state.round == 5
