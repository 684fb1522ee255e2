from fractions import Fraction
from functools import cache
from itertools import pairwise, product
from math import floor
from random import Random

from tests.space.boards import board, boards
from undercroft.space.grid import Edges, Grid, mask_of
from undercroft.space.sight import Sight, line, sight

HALF = Fraction(1, 2)
DIRECTIONS = [step for step in product((-1, 0, 1), repeat=2) if step != (0, 0)]


@cache
def crossed(dx, dy):
    """The squares whose insides the segment passes through, found by cutting it at each side."""
    cuts = {0, 1} | {(n + HALF) / length for length in (abs(dx), abs(dy)) for n in range(length)}
    middles = [(a + b) * HALF for a, b in pairwise(sorted(cuts))]
    return [(floor(HALF + t * dx), floor(HALF + t * dy)) for t in middles]


def can_step(board, a, b):
    if a[0] == b[0] or a[1] == b[1]:
        return board.is_open(a, b)
    return any(
        board.is_open(a, corner) and board.is_open(corner, b) and corner not in board.solid
        for corner in ((a[0], b[1]), (b[0], a[1]))
    )


def sees(board, a, b, opaque):
    cells = [(a[0] + x, a[1] + y) for x, y in crossed(b[0] - a[0], b[1] - a[1])]
    clear = not opaque.intersection(cells[1:-1])
    return clear and all(can_step(board, *pair) for pair in pairwise(cells))


def sight_on(board):
    return Sight(board.grid, board.edges, board.mask(board.solid))


def test_a_line_steps_through_the_squares_that_the_segment_crosses():
    for dx, dy in product(range(-12, 13), repeat=2):
        steps = [(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(crossed(dx, dy))]
        assert list(line(dx, dy)) == steps


def test_sight_agrees_with_geometry_and_is_the_same_both_ways():
    for each in boards(4):
        lines, figures, square = sight_on(each), each.mask(each.figures), each.grid.square
        for a, b in product(each.cells, repeat=2):
            expected = sees(each, a, b, each.solid | each.figures)
            assert lines.sees(square(*a), square(*b), figures) == expected, (a, b)
            assert lines.sees(square(*b), square(*a), figures) == expected, (b, a)


def test_a_field_holds_every_square_seen_and_no_other():
    for each in [*boards(4), board(26, 19, seed=3, walls=0.03, solid=0.03)]:
        lines = sight_on(each)
        for a in each.cells[:: 1 if len(each.cells) < 50 else 71]:
            seen = [b for b in each.cells if sees(each, a, b, each.solid)]
            assert lines.field(each.grid.square(*a)) == each.mask(seen), a


def test_a_ray_stops_at_a_wall_or_before_a_solid_square():
    for each in boards(2):
        lines = sight_on(each)
        for (x, y), (dx, dy) in product(each.cells, DIRECTIONS):
            ahead = [(x + dx * n, y + dy * n) for n in range(1, 9)]
            lit = [b for b in ahead if b not in each.solid and sees(each, (x, y), b, each.solid)]
            ray = lines.ray(each.grid.square(x, y), (dx, dy))
            assert [each.grid.xy(square) for square in ray] == lit


def test_a_corner_is_passed_unless_both_ways_round_are_shut():
    grid = Grid(2, 2)
    edges = grid.open_edges()
    assert Sight(grid, edges, 0b0010).sees(0, 3)
    assert Sight(grid, edges, 0).sees(0, 3, figures=0b0110)
    assert not Sight(grid, edges, 0b0110).sees(0, 3)


def test_an_opened_door_is_not_answered_from_the_cache_of_the_closed_one():
    grid, shut = Grid(2, 1), Edges(2, 0, 0)
    assert sight(grid, shut, 0).field(0) == 0b01
    assert sight(grid, shut.opened(0, 1), 0).field(0) == 0b11


def test_a_field_follows_each_small_change_to_the_map():
    each, rng = board(7, 6, seed=5, walls=0.4), Random(5)
    grid, edges, solid = each.grid, each.edges, each.mask(each.solid)
    squares, rim = range(len(each.cells)), grid.open_edges()
    for _ in range(40):
        flipped = [0, 0, 0]
        flipped[rng.randrange(3)] = 1 << rng.choice(squares)
        east, south = edges.east ^ flipped[0] & rim.east, edges.south ^ flipped[1] & rim.south
        edges, solid = Edges(grid.width, east, south), solid ^ flipped[2]
        lines = Sight(grid, edges, solid)
        for a in squares:
            assert lines.field(a) == mask_of(b for b in squares if lines.sees(a, b))
