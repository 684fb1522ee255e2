"""The built-in dungeons keep to the sheet's sizes, and random play keeps bases apart."""

from itertools import combinations
from math import dist, inf
from random import Random

import pytest
import shapely

from tests.warcry.position import BASE, GAME, Script, fighter, position, terrain
from undercroft.games.warcry import actions as do
from undercroft.games.warcry.battlefield import BOARD, TUNNELS
from undercroft.games.warcry.ground import ground
from undercroft.games.warcry.scenario import library
from undercroft.games.warcry.scenario.checks import pieces
from undercroft.games.warcry.scenario.schema import Scenario
from undercroft.space import batch, plane
from undercroft.space.course import Course
from undercroft.space.routing import Router

MAPS = {name: each.terrain for name, each in library.built_in().items() if each.terrain.dungeon}
each_map = pytest.mark.parametrize("land", MAPS.values(), ids=MAPS)
rule = pytest.mark.rule


def size(rect):
    return sorted((rect[2] - rect[0], rect[3] - rect[1]))


def union(rects):
    return shapely.union_all([shapely.box(*rect) for rect in rects])


@rule("WC-SIZ-1", "WC-DOR-1")
@each_map
def test_doors_fill_gaps_two_wide(land):
    assert land.doors
    for door in land.doors:
        assert size(door.area) == [0.5, 2]
        assert shapely.box(*door.area).intersection(union(land.walls)).length == 1


@rule("WC-SIZ-2")
@each_map
def test_bridges_rest_on_both_banks(land):
    for bridge in land.bridges:
        width, length = size(bridge.area)
        assert width == (1.5 if bridge.wooden else 2)
        assert 4 <= length <= 6
        ends = shapely.get_parts(shapely.box(*bridge.area).difference(union(land.pits)))
        assert [end.area >= 0.5 * width for end in ends] == [True, True]


@rule("WC-SIZ-3")
@each_map
def test_walls_pits_and_corridors(land):
    assert all(1 <= size(wall)[0] <= 2 for wall in land.walls)
    assert all(2 <= size(pit)[0] <= 5 for pit in land.pits)
    floor = shapely.box(*BOARD).difference(union(land.walls))
    roomy = floor.buffer(-1.49, join_style="mitre").buffer(1.5, join_style="mitre")
    doorways = union(plane.grown(door.area, 1) for door in land.doors)
    assert floor.difference(roomy).difference(doorways).area < 0.01


def faults(**land):
    """What the checker says of the sizes in an author's map."""
    scenario = Scenario(version=1, game="warcry", name="Test", terrain=terrain(**land))
    return " ".join(problem.message for problem in pieces.check(scenario))


@rule("WC-SIZ-1")
@pytest.mark.parametrize("length", [1.9, 2, 2.1])
@pytest.mark.parametrize("depth", [0.4, 0.5, 0.6])
def test_the_checker_holds_a_door_to_its_size(length, depth):
    said = faults(doors=[(9, 9, 9 + length, 9 + depth)])
    assert ("WC-SIZ-1" in said) == ((length, depth) != (2, 0.5))


@rule("WC-SIZ-2")
def test_the_checker_holds_a_bridge_to_its_size():
    def is_refused(length=4, width=2, bank=0.5):
        bridge, pit = (9, 9, 9 + length, 9 + width), (9 + bank, 4, 12, 16)
        return "WC-SIZ-2" in faults(bridges=[bridge], pits=[pit])

    assert [is_refused(length) for length in (3.9, 4, 6, 6.1)] == [True, False, False, True]
    assert is_refused(width=1.9) and is_refused(width=2.1) and is_refused(bank=0.45)


@rule("WC-SIZ-3")
def test_the_checker_warns_of_walls_pits_and_corridors_of_other_sizes():
    def warns(key, west, *widths):
        return ["WC-SIZ-3" in faults(**{key: [(west, 5, west + n, 15)]}) for n in widths]

    assert warns("walls", 9, 0.9, 1, 2, 2.1) == [True, False, False, True]
    assert warns("pits", 9, 1.9, 2, 5, 5.1) == [True, False, False, True]
    assert warns("walls", 2.9, 1) + warns("walls", 3, 1) == [True, False]


@rule("WC-PLN-3")
@each_map
def test_with_doors_open_all_tunnels_connect_on_foot(land):
    mouths = [plane.nearest_in(plane.grown(BOARD, -0.7), plane.middle(t)) for t in TUNNELS.values()]
    course = Course(
        0.63, BOARD, plane.welded(land.walls, BOARD), voids=ground(land, BASE.feature_kinds).pits
    )
    assert Router(course, mouths[0], 200).lengths(batch.table(mouths, 2)).max() < inf


def scrum(seed, tries):
    """Fighters of all sizes try moves at random among random walls. Returns how many were made."""
    rng, walls, names, placed, made = Random(seed), [], "abcxyz", {}, 0
    for _ in range(5):
        x, y, (width, height) = rng.randint(0, 10), rng.randint(0, 10), rng.sample([1, 4], 2)
        walls.append((x, y, x + width, y + height))
    masonry = union(walls)
    while len(placed) < len(names):
        at = rng.uniform(1.5, 13), rng.uniform(1.5, 13)
        if masonry.distance(shapely.Point(at)) > 1.2 and all(
            dist(at, other["at"]) > 2.4 for other in placed.values()
        ):
            marks, base = rng.choice([(), (), ("fly",)]), rng.choice([25, 32, 40, 60])
            placed[names[len(placed)]] = fighter(at, *marks, base=base)
    game = position(walls=walls, **placed)
    for _ in range(tries):
        state, mover = game.state, game[rng.choice(names)]
        state.activation, state.turn, mover.activated = None, mover.seat, False
        game.activate(mover.id)
        to, turn = (
            (mover.at[0] + rng.uniform(-3, 3), mover.at[1] + rng.uniform(-3, 3)) for _ in "12"
        )
        action = rng.choice([do.Move, do.Move, do.Disengage])(to, rng.choice([(), (), (turn,)]))
        if not GAME.refusal(state, mover.seat, action):
            for each in state.in_play:
                each.activated = True  # so that nobody reacts
            GAME.apply(state, mover.seat, action, table := Script())
            made += 1
            assert masonry.distance(shapely.LineString(table.events[0].path)) > mover.radius - 1e-5
            for a, b in combinations(state.in_play, 2):
                assert dist(a.at, b.at) > a.radius + b.radius - 1e-5
    return made


@rule("WC-MOV-2")
def test_no_base_ever_overlaps_another_or_a_wall():
    assert sum(scrum(seed, 60) for seed in range(8)) > 60
