"""Seeded boards, described in plain sets for the brute-force answers."""

from dataclasses import dataclass
from random import Random

from undercroft.space.grid import Edges, Grid, mask_of

SIZES = [(1, 1), (1, 6), (6, 1), (2, 2), (5, 4), (4, 7), (8, 6)]


@dataclass
class Board:
    grid: Grid
    cells: list
    open_sides: set  # each a frozenset of two cells
    solid: set
    figures: set

    def mask(self, cells):
        return mask_of(self.grid.square(*cell) for cell in cells)

    def is_open(self, a, b):
        return frozenset((a, b)) in self.open_sides

    @property
    def edges(self):
        east = [(x, y) for x, y in self.cells if self.is_open((x, y), (x + 1, y))]
        south = [(x, y) for x, y in self.cells if self.is_open((x, y), (x, y + 1))]
        return Edges(self.grid.width, self.mask(east), self.mask(south))


def board(width, height, seed, walls=0.2, solid=0.12):
    rng = Random(seed)
    cells = [(x, y) for y in range(height) for x in range(width)]
    sides = [
        frozenset(((x, y), other))
        for x, y in cells
        for other in ((x + 1, y), (x, y + 1))
        if other[0] < width and other[1] < height
    ]
    return Board(
        Grid(width, height),
        cells,
        {side for side in sides if rng.random() >= walls},
        {cell for cell in cells if rng.random() < solid},
        {cell for cell in cells if rng.random() < 0.1},
    )


def boards(each):
    return [board(*size, seed) for size in SIZES for seed in range(each)]
