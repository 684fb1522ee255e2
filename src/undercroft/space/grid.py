"""Squares as numbers (y * width + x), sets of squares as bit masks, and walking between them."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

Square = int
Mask = int


def mask_of(squares: Iterable[Square]) -> Mask:
    mask = 0
    for square in squares:
        mask |= 1 << square
    return mask


def squares_in(mask: Mask) -> Iterator[Square]:
    """In reading order."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def first_in(mask: Mask) -> Square:
    return (mask & -mask).bit_length() - 1


class Grid(Struct, frozen=True):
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
        columns = range(max(x, 0), min(x + width, self.width))
        rows = range(max(y, 0), min(y + height, self.height))
        return mask_of(self.square(column, row) for row in rows for column in columns)

    def open_edges(self) -> "Edges":
        """With no wall but the rim."""
        width, height = self.width, self.height
        return Edges(width, self.box(0, 0, width - 1, height), self.box(0, 0, width, height - 1))


class Edges(Struct, frozen=True):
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

    def joins(self, a: Square, b: Square) -> bool:
        low, gap = min(a, b), abs(a - b)
        if gap == 1 and self.east >> low & 1:
            return True
        return gap == self.width and bool(self.south >> low & 1)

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

    def flood(self, start: Mask, through: Mask) -> Mask:
        return sum(self.rings(start, through))

    def nearest(self, start: Mask, through: Mask, wanted: Mask) -> Mask:
        """The wanted squares that tie for the shortest walk; 0 if none can be reached."""
        return next((ring & wanted for ring in self.rings(start, through) if ring & wanted), 0)
