"""Picking treasure up, carrying it and losing it."""

from math import dist

import pytest

from tests.warcry.position import BOW, BRIDGE, PIT, WALL, fighter, position
from undercroft.games.warcry import actions as do

R, FAR = 16 / 25.4, (28, 20)
rule = pytest.mark.rule


def acting(a, x=FAR, **more):
    return position(a=a, x=x, **more).activate("a")


def carrier(at, *marks, **fields):
    return fighter(at, *marks, carrying=True, **fields)


def lying(game):
    return [token.at for token in game.state.treasure]


def points(game):
    return {tuple(map(float, answer.split(","))) for answer in game.offered()}


@rule("WC-OBJ-2", "WC-OBJ-6")
def test_a_fighter_stands_on_an_objective_but_only_crosses_treasure():
    game = acting((3, 3), treasure=[(5, 3)], objectives=[(7, 3)])
    assert game.refusal(do.Move((5, 3))) == game.refusal(do.Move((5 - R, 3))) == "WC-OBJ-2"
    assert game.refusal(do.Move((4.99 - R, 3))) is None
    assert lying(game.move("a", (7, 3), straight=True)) == [(5, 3)]
    game = acting(carrier((3, 3)), b=(5, 3))
    assert [game.refusal(do.Drop((x - R, 3))) for x in (5.01, 4.99)] == ["WC-OBJ-5", None]


@rule("WC-OBJ-3")
def test_it_is_picked_up_in_passing_within_one():
    game = acting((3, 3), treasure=[(4.02, 4 + R), (4, 1.99 - R)])
    assert game.refusal(do.Move((6, 3), take=2)) == "WC-OBJ-3"
    assert game.move("a", (6, 3), take=1)["a"].carrying
    assert lying(game) == [(4, 1.99 - R)]


@rule("WC-OBJ-3", "WC-OBJ-4")
def test_it_is_picked_up_at_the_last_point_so_a_flier_first_clears_a_pit():
    game = acting(fighter((3, 3), "fly", move=9), pits=[(5, 1, 6, 3.5)], treasure=[(6, 4)])
    assert game.move("a", (9, 3), take=1)["a"].carrying


@rule("WC-OBJ-3")
@pytest.mark.parametrize(
    "a", [fighter((3, 3), "beast"), fighter((3, 3), "monster"), carrier((3, 3))]
)
def test_who_cannot_pick_it_up(a):
    assert acting(a, treasure=[(5, 4)]).refusal(do.Move((5, 3), take=1)) == "WC-OBJ-3"


@rule("WC-OBJ-4", "WC-OBJ-6")
@pytest.mark.parametrize(("move", "laden"), [(8, 6), (5, 3), (4, 3), (2, 2)])
def test_a_carrier_is_slower(move, laden):
    game = acting(carrier((3, 3), move=move))
    assert game.refusal(do.Move((3.01 + laden, 3))) == "WC-MOV-1"
    game.move("a", (3 + laden, 3))


@rule("WC-OBJ-4")
def test_the_burden_starts_at_the_pick_up():
    game = acting(fighter((3, 3), move=8), treasure=[(4, 4), (11, 4)])
    assert game.refusal(do.Move((9.01, 3), take=1)) == "WC-OBJ-4"
    assert game.refusal(do.Move((9, 3), take=1)) is None
    game.move("a", (11, 3), take=2)


@rule("WC-OBJ-4")
def test_a_carrier_neither_flies_nor_disengages():
    assert acting(carrier((3, 3)), x=(5, 3)).refusal(do.Disengage((1, 3))) == "WC-OBJ-4"
    over = do.Move((9, 3), straight=True)
    assert acting(carrier((3, 3), "fly", move=9), b=(7, 3)).refusal(over) == "WC-MOV-2"
    game = acting(fighter((3, 3), "fly", move=9), b=(7, 3), treasure=[(3, 4), (9, 4)])
    assert game.refusal(do.Move((9, 3), take=1)) == "WC-OBJ-4"
    game.move("a", (9, 3), take=2)
    game = acting(fighter((15, 6), "fly", move=9), pits=[PIT], treasure=[(14, 6)])
    assert game.refusal(do.Move((20, 6), take=1)) == "WC-OBJ-4"
    stash = [("stash", (17, 0, 18, 22))]
    game = acting(fighter((15, 6), "fly", move=9), features=stash, treasure=[(14, 6)])
    assert game.refusal(do.Move((20, 6), take=1)) == "WC-OBJ-4"


@rule("WC-OBJ-4")
def test_a_flier_that_has_picked_it_up_walks_on_round_a_corner():
    game = acting(fighter((9, 5), "fly", move=9), walls=[WALL], treasure=[(8, 5)])
    assert game.move("a", (12, 9.5), take=1)["a"].carrying


@rule("WC-OBJ-5")
def test_dropping_is_an_action_onto_visible_floor_within_one():
    game = acting(carrier((9, 4)), walls=[WALL])
    for at in ((7.99 - R, 4), (10.2, 4)):
        assert game.refusal(do.Drop(at)) == "WC-OBJ-5"
    assert lying(game.do(do.Drop((8 - R, 4)))) == [(8 - R, 4)]
    assert (game["a"].carrying, game.state.activation.actions) == (False, 1)
    assert game.refusal(do.Drop((9, 5))) == "WC-OBJ-5"
    by_the_corner = acting(carrier((9.37, 7.2)), walls=[WALL])
    assert by_the_corner.refusal(do.Drop((10.5, 8.01))) == "WC-OBJ-5"
    assert by_the_corner.refusal(do.Drop((10.2, 8.4))) is None


@rule("WC-OBJ-5")
def test_a_carrier_that_goes_down_drops_it_where_its_player_says():
    game = acting((3, 3), x=carrier((5, 3), wounds=1)).attack("a", "x", "4 1 1", [(6.5, 3)])
    assert (lying(game), game.last.questions[-1][0]) == ([(6.5, 3)], "blue")
    assert all(dist(point, (5, 3)) <= 1 + R for point in points(game))


@rule("WC-BRG-3", "WC-BRG-4", "WC-EX-11")
@pytest.mark.parametrize(("dice", "winner"), [("5 2", "red"), ("3 3 2 5", "blue")])
def test_dropped_on_a_bridge_it_goes_to_the_bank(dice, winner):
    game = acting(carrier((17.5, 10)), pits=[PIT], bridges=[BRIDGE])
    assert lying(game.do(do.Drop((17.5, 10)), dice, [(15.5, 11.5)])) == [(15.5, 11.5)]
    assert game.last.questions[-1][0] == winner
    assert points(game).isdisjoint({(14.5, 11.5), (15.5, 13.5), (15.5, 10)})
    assert {x for x, _ in points(game)} == {15, 15.5, 19.5, 20}
    assert (15.5, 13) in points(game)  # 2.98 from the base


@rule("WC-BRG-4")
def test_so_it_does_when_its_carrier_is_slain_there():
    land = {"pits": [PIT], "bridges": [BRIDGE]}
    game = acting((15.6, 10), x=carrier((17.5, 10), wounds=1), **land)
    game.attack("a", "x", "4 1 1  5 2", [(20, 12)])
    assert (lying(game), game.last.questions[-1][0]) == ([(20, 12)], "red")


@rule("WC-BRG-3", "WC-PIT-2")
def test_no_marker_lies_on_a_pit_a_bridge_or_the_line_between():
    from_bank = acting(carrier((15.4, 9)), pits=[PIT], bridges=[BRIDGE])
    for at in ((16.5, 8), (16.5, 9), (16.5, 9.5)):
        assert from_bank.refusal(do.Drop(at)) == "WC-OBJ-5"
    assert from_bank.refusal(do.Drop((15.5, 8))) is None


@rule("WC-PIT-7")
def test_lost_in_a_pit_it_lands_by_that_pit():
    game = acting(carrier((15, 6)), pits=[PIT, (11, 4, 13.5, 16)])
    game.move("a", (16.5, 6), "1 6", [(15, 8)])
    assert (lying(game), game.last.questions[-1][0]) == ([(15, 8)], "blue")
    assert all(x >= 15 and dist((x, y), (16.5, 6)) <= 3 + R for x, y in points(game))


@rule("WC-PIT-9")
def test_a_fall_or_a_push_loses_it_likewise():
    places = {"a": fighter((13, 6), weapons=(BOW,)), "x": carrier((15, 6)), "pits": [PIT]}
    fell = position(**places).attack("a", "x", "1  1  6 1", [(15.5, 9)])
    pushed = position(**places, dice="2x3").use("a", "push", 2, "x", "6 1  6 1", [(15.5, 9)])
    assert lying(fell) == lying(pushed) == [(15.5, 9)]


@rule("WC-OBJ-7", "WC-PIT-9")
def test_with_no_legal_point_it_goes_to_the_nearest_floor_round_walls():
    land = {"pits": [(10, 2, 20, 20)], "walls": [(9, 0, 10, 22)]}
    game = acting(carrier((20.5, 11), move=12), **land).move("a", (11, 11), "6 1")
    assert [dist(at, (11, 11)) for at in lying(game)] == [9.5]
