"""Distance, sight and routes on random maps, against brute force."""

from itertools import combinations, pairwise
from math import dist, inf
from random import Random

import pytest
import shapely

from tests.space import brute
from tests.space.brute import BOARD
from undercroft.space import batch, plane
from undercroft.space.course import Course
from undercroft.space.routing import Router
from undercroft.space.walls import Walls

AGREEMENT, BUDGET = 0.05, 8
RADII = [millimetres / 50.8 for millimetres in (25, 32, 40, 50)]


def error(found, expected):
    return 0 if found == expected else abs(found - expected)


def dungeon(seed, fighters=0):
    rng = Random(seed)
    rects, discs = brute.rectangles(rng, rng.randint(2, 6)), []
    for radius in rng.choices(RADII, k=fighters):
        discs.append((*brute.spot(rng, radius, rects, discs), radius))
    return rng, rects, discs, Walls(plane.welded(rects, BOARD), BOARD)


def distance_errors(seed):
    rng, rects, _, walls = dungeon(seed)
    start, *goals = (brute.spot(rng, 0, rects, []) for _ in range(12))
    expected = brute.lengths(brute.solid(rects), start, goals)
    at_once = walls.distances(start, batch.table(goals, 2))
    for goal, length, batched in zip(goals, expected, at_once, strict=True):
        found, ruler = walls.distance(start, goal), walls.way(start, goal)
        assert found == walls.distance(goal, start) == pytest.approx(batched)
        assert (plane.length_of(ruler) if ruler else inf) == pytest.approx(found)
        yield error(found, length)


def area_errors(seed):
    """The area may lie partly under walls."""
    rng, rects, _, walls = dungeon(seed)
    start, (area,) = brute.spot(rng, 0, rects, []), brute.rectangles(rng, 1)
    bare = shapely.box(*area).difference(brute.solid(rects).buffer(1e-3))
    if not bare.is_empty and not plane.holds(area, start):
        # A sliver that lies along a wall's face is part of it too.
        rim = shapely.box(*plane.grown(area, 3e-3)).difference(brute.solid(rects).buffer(1e-3))
        goals = shapely.get_coordinates(rim.segmentize(0.04)).tolist()
        expected = min(brute.lengths(brute.solid(rects), start, goals))
        yield error(walls.distance_to(start, area), expected)


def sightings(seed):
    """What is found for each pair, and whether brute force must see, and may."""
    _, rects, discs, walls = dungeon(seed, fighters=5)
    for a, b in combinations(discs, 2):
        screens = [(x, y, r / 2) for x, y, r in discs if (x, y, r) not in (a, b)]
        rounds = [shapely.Point(x, y).buffer(r) for x, y, r in screens]
        blocked = shapely.union_all([brute.solid(rects), *rounds])
        found = walls.sees(a, b, screens)
        assert found == walls.sees(b, a, screens)
        # Sampled lines can miss a chink, so an open one is looked for among thinner walls.
        is_plain = brute.sees(blocked, a, b, 16)
        yield found, is_plain, is_plain or (found and brute.sees(blocked.buffer(-0.02), a, b, 150))


def route_errors(seed):
    rng, rects, ((*start, radius), *discs), _ = dungeon(seed, fighters=5)
    start = tuple(start)
    voids = [v for v in brute.rectangles(rng, seed % 2) if plane.gap_to(v, start)]
    course = Course(radius, BOARD, plane.welded(rects, BOARD), tuple(discs), tuple(voids))
    router = Router(course, start, BUDGET + 1)
    goals = [brute.spot(rng, radius, rects, discs, voids) for _ in range(12)]
    blocked = brute.swollen(radius, rects, discs, voids)
    expected = brute.lengths(blocked, start, goals, BUDGET + 2)
    at_once, core = router.lengths(batch.table(goals, 2)), blocked.buffer(-1e-4)
    for goal, length, batched in zip(goals, expected, at_once, strict=True):
        path = router.path(goal)
        found = plane.length_of(path) if path else inf
        assert found == pytest.approx(batched)
        assert not any(course.blocker(a, b) for a, b in pairwise(path))
        assert not (path and shapely.LineString(path).intersects(core))
        if min(found, length) <= BUDGET:
            yield error(found, length)


@pytest.mark.rule("WC-WAL-5", "WC-WAL-7", "WC-WAL-8")
def test_distances_agree_with_brute_force_both_ways():
    assert max(e for seed in range(25) for e in distance_errors(seed)) < AGREEMENT


@pytest.mark.rule("WC-WAL-9")
def test_distances_to_areas_agree_with_brute_force():
    assert max(e for seed in range(8) for e in area_errors(seed)) < AGREEMENT


@pytest.mark.rule("WC-GEN-6", "WC-WAL-4")
def test_sight_agrees_with_brute_force_both_ways():
    every = [each for seed in range(12) for each in sightings(seed)]
    assert all(must <= found <= may for found, must, may in every)
    assert {found for found, _, _ in every} == {True, False}


@pytest.mark.rule("WC-MOV-2")
def test_routes_are_legal_and_agree_with_brute_force():
    # The last two have a goal only a hair along a curve.
    seeds = (*range(6), 37, 165)
    assert max(e for seed in seeds for e in route_errors(seed)) < AGREEMENT


def test_the_region_drawn_is_where_routes_reach():
    for seed in range(4):
        _, rects, ((x, y, radius), *discs), _ = dungeon(seed, fighters=5)
        router = Router(Course(radius, BOARD, plane.welded(rects, BOARD), tuple(discs)), (x, y), 5)
        points, region = batch.lattice(BOARD, 0.5), router.region()
        reached = router.lengths(points) < inf
        assert shapely.contains_xy(region.buffer(0.15), points[reached]).all()
        assert not shapely.contains_xy(region.buffer(-0.15), points[~reached]).any()


@pytest.mark.parametrize("degrees", range(1, 16, 2))
def test_a_way_round_a_base_in_contact_does_not_double_back(degrees):
    turn = shapely.affinity.rotate(shapely.LineString([(5.8, 6), (8.2, 6)]), degrees)
    start, goal = turn.coords
    path = Router(Course(0.6, BOARD, discs=((7, 6, 0.6),)), start, 5).path(goal)
    assert plane.length_of(path) == pytest.approx(dist(start, goal) * 1.5708, abs=0.03)


@pytest.mark.parametrize(("slack", "fits"), [(0, True), (0.004, True), (-0.001, False)])
def test_a_way_is_found_through_a_gap_that_only_just_fits(slack, fits):
    pair = ((7, 6, 0.6), (7 + (2.4 + slack) * 0.6, 6 + (2.4 + slack) * 0.8, 0.6))
    assert bool(Router(Course(0.6, BOARD, discs=pair), (6, 7.2), 4).path((8.4, 5.5))) == fits
