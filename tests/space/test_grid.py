from collections import deque
from itertools import product
from random import Random

import pytest

from tests.space.boards import SIZES, board, boards
from undercroft.space.grid import Edges, Grid, first_in, mask_of, nth_in, squares_in


def distances(board, starts):
    """By a queue, a square at a time."""
    steps, queue = dict.fromkeys(starts, 0), deque(starts)
    while queue:
        x, y = here = queue.popleft()
        for there in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if board.is_open(here, there) and there not in board.solid and there not in steps:
                steps[there] = steps[here] + 1
                queue.append(there)
    return steps


def test_a_mask_gives_its_squares_back_in_reading_order():
    mask = mask_of([493, 0, 64, 7, 64])
    assert list(squares_in(mask)) == [0, 7, 64, 493]
    assert first_in(mask ^ 1) == 7
    assert list(squares_in(0)) == []
    assert [nth_in(mask, place) for place in range(4)] == [0, 7, 64, 493]


def test_squares_count_along_rows_from_the_top_left():
    grid = Grid(26, 19)
    assert (grid.square(3, 2), grid.xy(55)) == (55, (3, 2))
    assert grid.holds(0, 0) and grid.holds(25, 18)
    assert not any(grid.holds(*cell) for cell in [(-1, 0), (0, -1), (26, 0), (0, 19)])


def test_a_box_is_cut_off_at_the_rim():
    plain = board(4, 3, seed=0)
    for x, y, width, height in product(range(-2, 6), range(-2, 5), range(5), range(4)):
        inside = [(a, b) for a, b in plain.cells if x <= a < x + width and y <= b < y + height]
        assert plain.grid.box(x, y, width, height) == plain.mask(inside)


@pytest.mark.parametrize("size", SIZES)
def test_an_open_grid_has_no_wall_but_the_rim(size):
    plain = board(*size, seed=0, walls=0)
    assert plain.grid.open_edges() == plain.edges


def test_only_neighbours_with_an_open_side_are_joined():
    for each in boards(2):
        edges, square = each.edges, each.grid.square
        for a in each.cells:
            joined = [b for b in each.cells if each.is_open(a, b)]
            assert [b for b in each.cells if edges.joins(square(*a), square(*b))] == joined
            assert edges.beside(each.mask([a])) == each.mask(joined)


def test_opening_sides_one_by_one_builds_the_same_edges():
    for each in boards(2):
        edges = Edges(each.grid.width, 0, 0)
        for a, b in each.open_sides:
            edges = edges.opened(each.grid.square(*a), each.grid.square(*b))
        assert edges == each.edges


def test_reach_agrees_with_a_queue():
    rng = Random(1)
    for each in [*boards(12), board(26, 19, seed=1)]:
        edges, floor = each.edges, each.mask(set(each.cells) - each.solid)
        for _ in range(4):
            starts = rng.choices(each.cells, k=rng.randint(1, 2))
            start, steps = each.mask(starts), distances(each, starts)
            assert list(edges.rings(start, floor)) == [
                each.mask(cell for cell in steps if steps[cell] == count)
                for count in range(max(steps.values()) + 1)
            ]
            assert edges.flood(start, floor) == edges.region(start, floor) == each.mask(steps)
            for most in (0, 1, 3):
                near = [cell for cell in steps if steps[cell] <= most]
                assert edges.within(start, floor, most) == each.mask(near)

            wanted = rng.choices(each.cells, k=3)
            least = min((steps[cell] for cell in wanted if cell in steps), default=-1)
            ties = [cell for cell in wanted if steps.get(cell) == least]
            assert edges.nearest(start, floor, each.mask(wanted)) == each.mask(ties)
