"""Squares as numbers (y * width + x), sets of squares as bit masks, and walking between them."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from msgspec import Struct

Square = int
Mask = int

ANY_NUMBER = -1  # of steps: counting down from here never reaches 0


def mask_of(squares: Iterable[Square]) -> Mask:
    mask = 0
    for square in squares:
        mask |= 1 << square
    return mask


def union(masks: Iterable[Mask]) -> Mask:
    total = 0
    for each in masks:
        total |= each
    return total


def squares_in(mask: Mask) -> Iterator[Square]:
    """In reading order."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def first_in(mask: Mask) -> Square:
    return (mask & -mask).bit_length() - 1


def nth_in(mask: Mask, place: int) -> Square:
    """In reading order, counting from 0."""
    low, high, later = 0, mask.bit_length(), mask.bit_count() - place
    while high - low > 1:
        middle = (low + high) // 2
        if (mask >> middle).bit_count() >= later:
            low = middle
        else:
            high = middle
    return low


class Grid(Struct, frozen=True, cache_hash=True):
    width: int
    height: int

    def holds(self, x: int, y: int) -> bool:
        return 0 <= x < self.width and 0 <= y < self.height

    def square(self, x: int, y: int) -> Square:
        return y * self.width + x

    def xy(self, square: Square) -> tuple[int, int]:
        return square % self.width, square // self.width

    def box(self, x: int, y: int, width: int, height: int) -> Mask:
        """The part of a rectangle that lies on the grid."""
        left, right = max(x, 0), min(x + width, self.width)
        if left >= right:
            return 0
        row = (1 << right) - (1 << left)
        return sum(row << n * self.width for n in range(max(y, 0), min(y + height, self.height)))

    def open_edges(self) -> "Edges":
        """With no wall but the rim."""
        width, height = self.width, self.height
        return Edges(width, self.box(0, 0, width - 1, height), self.box(0, 0, width, height - 1))


class Edges(Struct, frozen=True, cache_hash=True):
    """Which sides can be crossed: the squares that are open to the east, and to the south."""

    width: int
    east: Mask
    south: Mask

    def beside(self, mask: Mask) -> Mask:
        """The squares one open side away from any of these."""
        east, south, width = self.east, self.south, self.width
        return (
            (mask & east) << 1 | mask >> 1 & east | (mask & south) << width | mask >> width & south
        )

    def by_sides(self, mask: Mask) -> list[Mask]:
        """The squares with one of these across 0, 1, 2, 3 and 4 of their open sides."""
        east, south, width = self.east, self.south, self.width
        a, b = (mask & east) << 1, mask >> 1 & east
        c, d = (mask & south) << width, mask >> width & south
        one, three = a | b | c | d, a & b & (c | d) | c & d & (a | b)
        two, four = a & b | c & d | (a | b) & (c | d), a & b & c & d
        return [~one, one ^ two, two ^ three, three ^ four, four]

    def joins(self, a: Square, b: Square) -> bool:
        if a > b:
            a, b = b, a
        if b - a == 1 and self.east >> a & 1:
            return True
        return b - a == self.width and self.south >> a & 1 == 1

    def opened(self, a: Square, b: Square) -> "Edges":
        """With the side between two neighbours open too."""
        low = 1 << min(a, b)
        if abs(a - b) == self.width:
            return Edges(self.width, self.east, self.south | low)
        return Edges(self.width, self.east | low, self.south)

    def rings(self, start: Mask, through: Mask) -> Iterator[Mask]:
        """The squares first reached after 0, 1, 2... steps."""
        ring, unseen = start, through & ~start
        while ring:
            yield ring
            ring = self.beside(ring) & unseen
            unseen ^= ring

    def within(self, start: Mask, through: Mask, steps: int) -> Mask:
        """The start, and all that is at most so many steps from it."""
        east, south, width = self.east, self.south, self.width
        ring, unseen = start, through & ~start
        while ring and steps:
            # `beside`, written out: this is the hottest loop of a playtest.
            across = (ring & east) << 1 | ring >> 1 & east
            ring = (across | (ring & south) << width | ring >> width & south) & unseen
            unseen ^= ring
            steps -= 1
        return start | through ^ unseen

    def flood(self, start: Mask, through: Mask) -> Mask:
        return self.within(start, through, ANY_NUMBER)

    def region(self, start: Mask, through: Mask) -> Mask:
        """As `flood`, but quicker when the same ground is asked about again and again."""
        near = start if start & through == start else start | self.beside(start)
        for part in _parts(self, through):
            if part & near:
                start |= part
        return start

    def nearest(self, start: Mask, through: Mask, wanted: Mask) -> Mask:
        """The wanted squares that tie for the shortest walk; 0 if none can be reached."""
        for ring in self.rings(start, through):
            if ring & wanted:
                return ring & wanted
        return 0


# For searches that come again: a figure's reach is wanted to list, to check and to plan a move.
around = lru_cache(maxsize=1024)(Edges.within)


@lru_cache(maxsize=256)
def _parts(edges: Edges, ground: Mask) -> tuple[Mask, ...]:
    """The pieces of this ground between which there is no walking."""
    parts = []
    while ground:
        parts.append(edges.flood(ground & -ground, ground))
        ground ^= parts[-1]
    return tuple(parts)
