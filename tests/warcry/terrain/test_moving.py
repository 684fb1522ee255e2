"""Walking, climbing, flying, floating and disengaging."""

from math import nan, sqrt

import pytest

from tests.warcry.position import DOORWAY, JAMBS, PIT, WALL, fighter, position
from undercroft.games.warcry import actions as do
from undercroft.games.warcry import events as ev

R, FAR = 16 / 25.4, (28, 20)
LONG_WALL, CASKETS = (10, 0, 12, 22), ("caskets", (7, 0, 9, 22))
rule = pytest.mark.rule


def acting(a, x=FAR, **more):
    return position(a=a, x=x, **more).activate("a")


def straight(to, **how):
    return do.Move(to, straight=True, **how)


def went(game):
    (moved,) = game.told(ev.Moved)
    return moved.how, pytest.approx(moved.inches, abs=0.01)


@rule("WC-MOV-1", "WC-MOV-2")
def test_a_move_is_the_length_of_the_centres_path():
    game = acting((3, 3))
    assert game.refusal(do.Move((6, 7.01))) == "WC-MOV-1"
    assert game.refusal(do.Move((6, 5.01), via=((6, 3),))) == "WC-MOV-1"
    assert went(game.move("a", (6, 5), via=((6, 3),))) == ("move", 5)
    assert game.move("a", (9, 9))["a"].at == (9, 9)
    for via in (((3, 3),) * 200, ((nan, 3),)):
        assert acting((3, 3)).refusal(do.Move((4, 3), via=via)) == "WC-MOV-2"


@rule("WC-GEN-1", "WC-GEN-2", "WC-MOV-1")
@pytest.mark.parametrize(("at", "corner"), [((2, 2), (R, R)), ((28, 20), (30 - R, 22 - R))])
def test_a_base_may_touch_the_edge_of_the_board(at, corner):
    game, out = acting(at, x=(15, 11)), 0.01 if at[0] > 15 else -0.01
    for beyond in ((corner[0] + out, corner[1]), (corner[0], corner[1] + out)):
        assert game.refusal(do.Move(beyond)) == "WC-MOV-1"
        assert game.refusal(do.Move(at, via=(beyond,))) == "WC-MOV-1"
    game.move("a", corner)


@pytest.mark.parametrize("bad", [(nan, 3), (3, float("inf")), (1e308, 1e308)])
def test_what_is_no_point_is_refused(bad):
    game = acting((3, 3), x=(4.5, 3))
    for action in (do.Move(bad), do.Move((3, 3), via=(bad,)), do.Disengage(bad)):
        assert game.refusal(action)


@rule("WC-GEN-2", "WC-MOV-1", "WC-MOV-2")
def test_bases_may_touch_but_not_overlap_or_pass_through():
    game = acting((3, 3), b=(5, 3))
    assert game.refusal(do.Move((5.01 - 2 * R, 3))) == "WC-MOV-2"
    assert game.refusal(do.Move((5 - 2 * R, 3))) is None
    assert game.refusal(straight((7, 3))) == "WC-MOV-2"
    assert went(game.move("a", (7, 3))) == ("move", 4.826)


@rule("WC-MOV-2", "WC-WAL-3", "WC-EX-3")
def test_the_whole_base_must_clear_a_corner():
    assert acting(fighter((9, 5), move=6), walls=[WALL]).refusal(do.Move((12, 9.5))) == "WC-MOV-1"
    game = acting(fighter((9, 5), move=7), walls=[WALL])
    assert game.refusal(do.Move((12, 9.5), via=((9.9, 8.1),))) == "WC-MOV-2"
    assert went(game.move("a", (12, 9.5))) == ("move", 6.186)


@rule("WC-MOV-2")
def test_the_referees_way_goes_round_a_pit_if_it_can():
    game = acting(fighter((6, 9), move=6), pits=[(8, 8, 9, 10)]).move("a", (11, 9))
    assert (went(game)[0], game.rolled()) == ("move", [])


@rule("WC-WAL-1", "WC-MOV-2")
@pytest.mark.parametrize("marks", [(), ("fly",)])
def test_a_base_may_end_touching_a_wall_or_an_obstacle_but_no_nearer(marks):
    game = acting(fighter((9, 4), *marks), walls=[WALL], features=[("stash", (5, 3, 7, 5))])
    for x, nearer in ((10 - R, 0.01), (7 + R, -0.01)):
        assert game.refusal(do.Move((x, 4))) is None
        assert game.refusal(do.Move((x + nearer, 4))) == "WC-MOV-2"


@rule("WC-WAL-1", "WC-WAL-3", "WC-WAL-7", "WC-DOR-3")
@pytest.mark.parametrize("marks", [(), ("fly",)])
def test_nobody_enters_climbs_or_flies_over_a_wall_or_a_sealed_door(marks):
    game = acting(fighter((9, 4), *marks, move=7, base=25), walls=JAMBS, sealed=[DOORWAY])
    assert game.refusal(do.Move((11, 1.5))) == "WC-MOV-2"
    assert game.refusal(straight((13, 4))) == game.refusal(straight((13, 1))) == "WC-MOV-2"
    assert game.refusal(do.Move((13, 4))) == "WC-MOV-1"


@rule("WC-MOV-3", "WC-MOV-4")
def test_an_engaged_fighter_may_circle_its_nearest_enemy_but_not_leave():
    game = acting((5, 5), x=(7, 5), y=(5, 2.8))
    assert game.refusal(do.Move((4.99, 5))) == "WC-MOV-3"
    assert game.refusal(do.Move((5.5, 5))) is None
    assert game.refusal(do.Move((7, 7))) is None
    assert acting((5, 5), x=(6.01 + 2 * R, 5)).refusal(do.Move((2, 5))) is None
    assert acting((5, 5), x=(6 + 2 * R, 5)).refusal(do.Move((2, 5))) == "WC-MOV-3"


@rule("WC-MOV-4")
def test_of_two_as_near_it_may_leave_neither():
    game = acting((5, 5), x=(7, 5), y=(5, 3))
    assert game.refusal(do.Move((7, 7))) == game.refusal(do.Move((3, 3))) == "WC-MOV-3"
    game.move("a", (5.3, 4.7))


@rule("WC-MOV-7", "WC-MOV-8", "WC-TER-1", "WC-SIZ-6")
@pytest.mark.parametrize("kind", ["stash", "caskets"])
def test_a_climb_costs_the_height_and_ends_on_the_floor(kind):
    game = acting(fighter((6, 9), move=6), features=[(kind, CASKETS[1])])
    assert game.refusal(do.Move((8, 9))) == game.refusal(do.Move((9.6, 9))) == "WC-MOV-2"
    assert game.refusal(do.Move((11.01, 9))) == game.refusal(straight((11.01, 9))) == "WC-MOV-1"
    assert game.refusal(do.Move((11, 9), via=((8, 9),))) is None
    assert went(game.move("a", (11, 9))) == ("climb", 6)
    game = acting(fighter((5, 9), move=14), features=[(kind, CASKETS[1])])
    assert went(game.move("a", (5, 9), via=((11, 9),))) == ("climb", 14)


@rule("WC-MOV-7")
def test_a_mount_does_not_climb():
    game = acting(fighter((6, 9), "mount", move=9), features=[CASKETS], dungeon=False)
    assert game.refusal(straight((11, 9))) == "WC-MOV-2"


@rule("WC-MOV-9", "WC-PIT-8", "WC-PIT-4")
def test_a_flier_passes_over_fighters_obstacles_and_pits_and_must_land():
    land = {"b": (11, 9), "features": [("stash", (14, 9))], "pits": [PIT]}
    game = acting(fighter((9, 9), "fly", move=11), **land)
    assert game.refusal(do.Move((11, 9))) == game.refusal(do.Move((14, 9))) == "WC-MOV-2"
    assert went(game.move("a", (20, 9))) == ("fly", 11)
    assert game.move("a", (18, 9)).is_down("a")
    assert acting(fighter((9, 9), move=11), **land).refusal(straight((20, 9))) == "WC-MOV-2"
    game = acting(fighter((9, 9), "fly"), b=(14, 9)).move("a", (12, 9))
    assert went(game.move("a", (16, 9))) == ("fly", 4)


@rule("WC-MOV-10")
def test_a_disengage_is_three_inches_to_over_one_from_every_enemy():
    assert acting((5, 5)).refusal(do.Disengage((3, 5))) == "WC-MOV-10"
    game = acting(fighter((5, 5), move=1), x=(7, 5), y=(5, 9), twist="fatigue")
    for to in ((1.99, 5), (6 - 2 * R, 5), (4, 7.5)):
        assert game.refusal(do.Disengage(to)) == "WC-MOV-10"
    assert game.refusal(do.Disengage((5.99 - 2 * R, 5))) is None
    assert went(game.disengage("a", (2, 5))) == ("disengage", 3)
    assert not game["a"].moved


@rule("WC-MOV-10")
@pytest.mark.parametrize(
    "bar", [{"pits": [(3, 0, 4, 22)]}, {"features": [("stash", (3, 0, 4, 22))]}, {"b": (3.5, 5)}]
)
def test_a_disengage_neither_jumps_climbs_nor_flies(bar):
    game = acting(fighter((5, 5), "fly"), x=(7, 5), **bar)
    assert game.refusal(do.Disengage((2.1, 5))) == "WC-MOV-10"
    assert game.refusal(do.Disengage((2.1, 5), via=((4.5, 5),)))


@rule("WC-DOR-1", "WC-DOR-2", "WC-DOR-5")
def test_an_open_door_bars_nobody_and_may_be_stood_in_or_disengaged_through():
    land = {"walls": JAMBS, "doors": [DOORWAY]}
    for mark in ("beast", "mount", "monster"):
        assert went(acting(fighter((9, 4), mark), **land).move("a", (13, 4))) == ("move", 4)
    acting((9, 4), **land).move("a", (11, 4))
    acting((10, 4), x=(8.5, 4), **land).disengage("a", (13, 4))


@rule("WC-TER-4", "WC-DOR-6")
def test_a_wide_base_passes_along_the_middle_of_a_door_and_ends_clear():
    game = acting(fighter((8, 4), base=100, move=6), walls=JAMBS, doors=[DOORWAY])
    assert game["a"].radius == pytest.approx(37.5 / 25.4)
    assert game.refusal(do.Move((11, 4))) == game.refusal(do.Move((13, 4))) == "WC-MOV-2"
    assert game.refusal(straight((13.9, 4.1))) == "WC-MOV-2"
    assert game.refusal(straight((14, 4))) is None
    just_clear = 12 + sqrt(game["a"].radius ** 2 - 1) + 0.01
    assert went(game.move("a", (just_clear, 4))) == ("move", just_clear - 8)
    assert went(game.move("a", (8, 4))) == ("move", just_clear - 8)


@rule("WC-DOR-6", "WC-FEA-1")
def test_a_wide_base_passes_a_narrow_breach_but_only_one_that_goes_right_through():
    big, breach = fighter((8, 9), base=75, move=12), ("breach", (10, 8.5, 12, 9.5))
    assert went(acting(big, walls=[LONG_WALL], features=[breach]).move("a", (14, 9))) == ("move", 6)
    game = acting(big, walls=[LONG_WALL, (12, 0, 13, 22)], features=[breach])
    assert game.refusal(straight((16, 9))) == "WC-MOV-2"
    assert game.refusal(do.Move((16, 9))) == "WC-MOV-1"


@rule("WC-DOR-6")
def test_squeezing_ignores_nothing_but_the_wall():
    big, land = fighter((8, 4), base=60, move=8), {"walls": JAMBS, "doors": [DOORWAY]}
    assert acting(big, b=(11, 4), **land).refusal(do.Move((14, 4))) == "WC-MOV-1"
    mount = fighter((8, 4), "mount", base=60, move=8)
    game = acting(mount, features=[("stash", DOORWAY)], **land)
    assert game.refusal(straight((15, 4))) == "WC-MOV-2"


@rule("WC-TER-4", "WC-FEA-9")
@pytest.mark.parametrize(
    ("door", "barred"), [("doors", ["mount", "monster"]), ("sealed", ["beast", "mount", "monster"])]
)
def test_whom_a_door_bars_in_an_open_battle(door, barred):
    for mark in ("hero", "beast", "mount", "monster"):
        game = acting(fighter((9, 4), mark), x=(16, 4), dungeon=False, **{door: [DOORWAY]})
        assert bool(game.refusal(straight((13, 4)))) == (mark in barred)
        assert game.has_cover("a", "x")
        assert mark != "hero" or bool(game.refusal(straight((11, 4)))) == (door == "sealed")
        assert game.sees("a", "x")


@rule("WC-TWI-5")
def test_each_passage_through_a_trapped_door_is_rolled_for():
    land = {"walls": JAMBS, "doors": [DOORWAY], "twist": "trapped-doors"}
    assert acting((9, 4), **land).move("a", (10.5, 4)).move("a", (13, 4), "2")["a"].damage == 0
    assert acting((10, 4), **land).move("a", (10, 4), "1 4 1 2", via=((12, 4),))["a"].damage == 6
    assert acting((10, 4), x=(8.5, 4), **land).disengage("a", (13, 4), "1 3")["a"].damage == 3
    assert not acting((9, 9), **land).move("a", (13, 9)).rolled()
    assert acting(fighter((9, 4), "fly"), **land).move("a", (13, 4), "1 3")["a"].damage == 3


@rule("WC-DAB-4", "WC-WAL-3")
@pytest.mark.parametrize("y", [1.5, 4])
def test_a_ghost_floats_through_walls_and_sealed_doors_for_one_activation(y):
    game = acting(fighter((9, y), "nighthaunt"), walls=JAMBS, sealed=[DOORWAY], dice="2 2 2")
    assert game.refusal(do.Move((13, y))) == "WC-MOV-1"
    assert game.use("a", "float", 2).refusal(do.Move((11, y))) == "WC-MOV-2"
    assert went(game.move("a", (13, y))) == went(game.move("a", (9, y))) == ("float", 4)
    assert not game["a"].lastings


@rule("WC-DAB-4")
def test_floating_takes_a_ghost_and_a_triple_and_ends_wholly_on_floor():
    assert acting((9, 4), dice="2 2 2").refusal(do.Use("float", 2)) == "WC-ABL-1"
    assert acting(fighter((9, 4), "wraith"), dice="2 2").refusal(do.Use("float", 2)) == "WC-ABL-1"
    game = acting(fighter((13, 6), "wraith"), pits=[PIT], dice="2 2 2").use("a", "float", 2)
    assert game.refusal(do.Move((15.5, 6))) == "WC-DAB-4"
    game.move("a", (16 - R, 6))


@rule("WC-DAB-4")
def test_a_ghost_does_not_float_as_it_disengages():
    game = acting(fighter((9.3, 4), "wraith"), x=(7.5, 4), walls=[(10, 0, 10.5, 8)], dice="2 2 2")
    assert game.use("a", "float", 2).refusal(do.Disengage((11.5, 4))) == "WC-MOV-10"
    assert game.refusal(do.Disengage((9.3, 6.5))) is None


@rule("WC-DAB-5")
def test_a_wall_run_passes_over_fighters_once_and_keeps_to_the_wall():
    game = acting(fighter((9, 4), "corvus-cabal"), b=(9, 6.5), walls=[LONG_WALL], dice="3 3")
    assert game.refusal(do.Move((9, 9))) == "WC-MOV-1"
    assert game.use("a", "wall-run", 3).refusal(straight((8.3, 8.5)))
    assert game.refusal(do.Move((9, 8.4), via=((8.3, 6.5),)))
    assert game.refusal(do.Move((9, 8.4), via=((8.4, 6.5),))) is None
    assert game.refusal(do.Move((9, 6.5))) == "WC-MOV-2"
    assert game.move("a", (9, 9)).refusal(do.Move((9, 4))) == "WC-MOV-1"


@rule("WC-DAB-5")
def test_a_wall_run_takes_the_runemark_and_a_wall_within_one():
    land, run = {"walls": [LONG_WALL], "dice": "3 3"}, do.Use("wall-run", 3)
    assert acting((9, 4), **land).refusal(run) == "WC-ABL-1"
    assert acting(fighter((9 - R, 4), "wall-runner"), **land).refusal(run) is None
    assert acting(fighter((8.99 - R, 4), "wall-runner"), **land).refusal(run) == "WC-DAB-5"
