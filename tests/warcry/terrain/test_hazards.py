"""What a move costs when it meets more than one hazard."""

from math import inf, nan

import pytest

from tests.warcry.battle.places import RADIUS
from tests.warcry.position import BRIDGE, DOORWAY, PIT, fighter, position
from undercroft.games.warcry import actions as do
from undercroft.games.warcry import events as ev
from undercroft.games.warcry.rules import measuring, movement

FAR = (28, 20)
EITHER_WAY = [
    lambda *at: at,
    lambda *at: (at[1], at[0], *at[:1:-1]),
]  # x for y, in points and areas
rule = pytest.mark.rule


@rule("WC-FEA-2", "WC-TER-2")
def test_the_caskets_curse_one_who_jumps_to_them_after_the_impact():
    game = position(a=(15, 6), x=FAR, pits=[PIT], features=[("caskets", (21, 5, 23, 7))])
    game.move("a", (20, 6), "2 1 4")
    assert (game.rolled(), game["a"].damage) == (["impact", "caskets", "harm"], 1 + 4)


@rule("WC-PIT-3", "WC-OBJ-4")
def test_a_flier_who_carries_treasure_must_jump_a_pit_and_suffers_the_impact():
    def crossing(dice, **fields):
        game = position(a=fighter((15, 6), "fly", move=7, **fields), x=FAR, pits=[PIT])
        return game.move("a", (20, 6), dice).told(ev.Moved)[0].how, game["a"].damage

    assert crossing("") == ("fly", 0)
    assert crossing("1", carrying=True) == ("jump", 3)


@rule("WC-TER-2")
def test_one_who_is_down_meets_no_further_hazard():
    features = [("collapsed-doorway", (11, 8, 12, 12)), ("collapsed-doorway", (13.5, 8, 14.5, 12))]
    land = {"features": [*features, ("caskets", (16, 11.2, 18, 12))], "bridges": [BRIDGE]}
    game = position(a=fighter((10, 10), move=12, wounds=2), b=(3, 3), x=FAR, **land)
    game.move("a", (16.5, 10), "2", straight=True)
    assert (game.rolled(), game.is_down("a")) == (["harm"], True)


@rule("WC-TWI-5")
@pytest.mark.parametrize("flip", EITHER_WAY)
@pytest.mark.parametrize(
    ("path", "passages"),
    [
        ([(9, 4), (11.2, 4)], 1),
        ([(13, 4), (10.8, 4)], 1),
        ([(9, 4), (10.9, 4)], 0),
        ([(13, 4), (11.1, 4)], 0),
        ([(9, 4), (12, 4), (9, 4.5)], 2),
        ([(9, 3), (13, 6.8)], 1),
        ([(9, 3.2), (13, 7)], 0),
        ([(9, 5), (13, 1.2)], 1),
        ([(9, 4.8), (13, 1)], 0),
    ],
)
def test_a_door_is_passed_each_time_that_the_centre_crosses_its_line(flip, path, passages):
    first, *via, last = (flip(*at) for at in path)
    game = position(a=fighter(first, move=9), x=FAR, doors=[flip(*DOORWAY)], twist="trapped-doors")
    game.move("a", last, "2 " * passages, via=tuple(via), straight=True)
    assert game.rolled() == ["door-trap"] * passages


@rule("WC-FAL-2", "WC-BRG-2")
@pytest.mark.parametrize("flip", EITHER_WAY)
@pytest.mark.parametrize(("gap", "is_by_edge"), [(0.5, True), (0.51, False)])
@pytest.mark.parametrize(("side", "inward"), [(8, 1), (12, -1)])
def test_either_long_side_of_a_bridge_is_an_edge(flip, gap, is_by_edge, side, inward):
    at = flip(10, side + inward * (RADIUS + gap))
    game = position(a=at, x=FAR, bridges=[flip(4, 8, 16, 12)])
    assert measuring.is_by_edge(game.state, game["a"]) == is_by_edge


@rule("WC-ATK-6")
@pytest.mark.parametrize("flip", EITHER_WAY)
@pytest.mark.parametrize("side", [1, -1])
@pytest.mark.parametrize(("millimetres", "has_cover"), [(0.49, True), (0.51, False)])
def test_cover_is_tested_on_a_line_a_millimetre_wide(flip, side, millimetres, has_cover):
    bottom, top = sorted((9 + side * millimetres / 25.4, 9 + side * 2))
    game = position(a=flip(4, 9), x=flip(14, 9), features=[("pillar", flip(8, bottom, 9, top))])
    assert game.has_cover("a", "x") == has_cover


@rule("WC-MOV-10", "WC-DAB-4")
def test_one_who_disengages_neither_floats_through_walls_nor_passes_fighters():
    game = position(a=(10, 10), x=(8.5, 10), walls=[(10.7, 0, 10.8, 22)]).activate("a")
    assert game.refusal(do.Disengage((12, 10))) == "WC-MOV-10"
    game = position(a=(10, 10), b=(11.3, 10), x=(8.5, 10)).activate("a")
    assert game.refusal(do.Disengage((12.9, 10), via=((11, 10),))) == "WC-MOV-2"


@rule("WC-OBJ-2")
def test_no_move_or_disengage_ends_on_treasure():
    game = position(a=(10, 10), x=(8.5, 10), treasure=[(12, 10)]).activate("a")
    assert game.refusal(do.Disengage((12, 10.5))) == "WC-OBJ-2"
    assert movement.end_refusal(game.state, game["a"], (12, 10.5)).rule == "WC-OBJ-2"


@rule("WC-OBJ-4")
@pytest.mark.parametrize("turns", [(), ((11, 10),), ((10.5, 10), (11, 10))])
def test_a_flier_may_cross_a_pit_before_it_picks_up_but_not_after(turns):
    def refusal(token):
        land = {"pits": [(12.5, 0, 13.5, 22)], "treasure": [(token, 11)]}
        game = position(a=fighter((10, 10), "fly", move=12), x=FAR, **land).activate("a")
        return game.refusal(do.Move((18, 10), via=(*turns, (14, 10)), take=1))

    assert (refusal(15), refusal(10.5)) == (None, "WC-OBJ-4")


@rule("WC-GEN-1")
@pytest.mark.parametrize("to", [(nan, 10), (10, nan), (inf, 10), (10, -inf)])
def test_a_move_to_no_point_of_the_board_is_refused_as_such(to):
    game = position(a=(10, 10), x=(8.5, 10)).activate("a")
    assert game.refusal(do.Move(to)) == game.refusal(do.Disengage(to)) == "WC-GEN-1"
