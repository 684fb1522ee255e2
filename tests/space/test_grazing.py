from itertools import product

from tests.space.boards import boards
from undercroft.space.sight import Sight


def touches_a_corner(board, a, b):
    """Whether the line passes exactly through a grid point that something else touches."""
    (ax, ay), (bx, by) = a, b
    for x, y in product(range(min(ax, bx), max(ax, bx)), range(min(ay, by), max(ay, by))):
        if (2 * (x - ax) + 1) * (by - ay) == (2 * (y - ay) + 1) * (bx - ax):
            ring = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)]
            aside = ring[1::2] if (bx - ax) * (by - ay) > 0 else ring[::2]
            has_wall = not all(board.is_open(ring[n - 1], ring[n]) for n in range(4))
            if has_wall or (board.solid | board.figures) & set(aside):
                return True
    return False


def test_a_clear_line_grazes_just_where_it_touches_a_corner():
    answers = set()
    for board in boards(3):
        sight = Sight(board.grid, board.edges, board.mask(board.solid))
        figures = board.mask(board.figures)
        for a, b in product(board.cells, repeat=2):
            ends = board.grid.square(*a), board.grid.square(*b)
            if sight.sees(*ends, figures):
                answers.add(grazes := sight.grazes(*ends, figures))
                assert grazes == touches_a_corner(board, a, b), (a, b)
    assert answers == {True, False}
