"""An endless grid, worked on through windows that are small enough for bit masks."""

from collections.abc import Iterable, Iterator
from functools import cache

from msgspec import Struct

from undercroft.space.grid import Grid, Mask, Square, squares_in

STRIDE = 4096  # the grid's width; it has no last row
CHUNK = 16  # windows start on multiples of this, so that figures near each other share one


def spot(x: int, y: int) -> Square:
    return y * STRIDE + x


def xy(square: Square) -> tuple[int, int]:
    return square % STRIDE, square // STRIDE


def chunk_of(square: Square) -> int:
    return spot(square % STRIDE // CHUNK, square // STRIDE // CHUNK)


def distance(a: Square, b: Square) -> int:
    """Without diagonals."""
    return abs(a % STRIDE - b % STRIDE) + abs(a // STRIDE - b // STRIDE)


def span(a: Square, b: Square) -> int:
    """With diagonals."""
    return max(abs(a % STRIDE - b % STRIDE), abs(a // STRIDE - b // STRIDE))


@cache
def _column(width: int, height: int) -> Mask:
    return sum(1 << width * row for row in range(height))


class Box(Struct, frozen=True, array_like=True):
    """A rectangle of squares. As a window, it numbers its own squares from 0 for masks."""

    left: int
    top: int
    width: int
    height: int

    @classmethod
    def spanning(cls, a: Square, b: Square) -> "Box":
        (ax, ay), (bx, by) = xy(a), xy(b)
        return cls(min(ax, bx), min(ay, by), abs(ax - bx) + 1, abs(ay - by) + 1)

    @classmethod
    def around(cls, square: Square, radius: int) -> "Box":
        margin = -(-radius // CHUNK) * CHUNK
        x, y, side = square % STRIDE, square // STRIDE, 2 * margin + CHUNK
        return cls(x - x % CHUNK - margin, y - y % CHUNK - margin, side, side)

    @property
    def grid(self) -> Grid:
        return Grid(self.width, self.height)

    @property
    def first(self) -> Square:
        return spot(self.left, self.top)

    @property
    def last(self) -> Square:
        return spot(self.left + self.width - 1, self.top + self.height - 1)

    @property
    def centre(self) -> Square:
        return spot(self.left + self.width // 2, self.top + self.height // 2)

    def holds(self, square: Square) -> bool:
        x, y = square % STRIDE - self.left, square // STRIDE - self.top
        return 0 <= x < self.width and 0 <= y < self.height

    def overlaps(self, other: "Box") -> bool:
        return (
            self.left < other.left + other.width
            and other.left < self.left + self.width
            and self.top < other.top + other.height
            and other.top < self.top + self.height
        )

    def joined(self, other: "Box") -> "Box":
        """The smallest that holds both."""
        left, top = min(self.left, other.left), min(self.top, other.top)
        right = max(self.left + self.width, other.left + other.width)
        bottom = max(self.top + self.height, other.top + other.height)
        return Box(left, top, right - left, bottom - top)

    def all_squares(self) -> list[Square]:
        first = self.first
        return [first + y * STRIDE + x for y in range(self.height) for x in range(self.width)]

    def chunks(self) -> Iterator[int]:
        for y in range(self.top // CHUNK, (self.top + self.height - 1) // CHUNK + 1):
            for x in range(self.left // CHUNK, (self.left + self.width - 1) // CHUNK + 1):
                yield spot(x, y)

    def index(self, square: Square) -> int:
        """A square's own number in this window, which must hold it."""
        return (square // STRIDE - self.top) * self.width + square % STRIDE - self.left

    def square(self, index: int) -> Square:
        return (index // self.width + self.top) * STRIDE + index % self.width + self.left

    def bit(self, square: Square) -> Mask:
        """0 outside the window."""
        x, y = square % STRIDE - self.left, square // STRIDE - self.top
        return 1 << y * self.width + x if 0 <= x < self.width and 0 <= y < self.height else 0

    def mask(self, squares: Iterable[Square]) -> Mask:
        mask = 0
        for square in squares:
            mask |= self.bit(square)
        return mask

    def squares(self, mask: Mask) -> list[Square]:
        return [self.square(index) for index in squares_in(mask)]

    def cover(self, box: "Box") -> Mask:
        """The part of another box that lies in this window."""
        x, y = box.left - self.left, box.top - self.top
        width = min(x + box.width, self.width) - max(x, 0)
        height = min(y + box.height, self.height) - max(y, 0)
        if width <= 0 or height <= 0:
            return 0
        return ((1 << width) - 1) * _column(self.width, height) << max(y, 0) * self.width + max(
            x, 0
        )
