"""An endless grid, worked on through windows that are small enough for bit masks."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from msgspec import Struct

from undercroft.space.grid import Grid, Mask, Square

STRIDE = 4096  # the grid's width; it has no last row
CHUNK = 16  # windows start on multiples of this, so that figures near each other share one


def spot(x: int, y: int) -> Square:
    return y * STRIDE + x


def xy(square: Square) -> tuple[int, int]:
    return square % STRIDE, square // STRIDE


def chunk_of(square: Square) -> int:
    return square // (STRIDE * CHUNK) * STRIDE + square % STRIDE // CHUNK


def distance(a: Square, b: Square) -> int:
    """Without diagonals."""
    return abs(a % STRIDE - b % STRIDE) + abs(a // STRIDE - b // STRIDE)


def nearest(square: Square, others: Iterable[Square]) -> int:
    """The `distance` to the nearest of the others; 0 if there are none."""
    x, y, least = square % STRIDE, square // STRIDE, -1
    for other in others:
        gap = abs(x - other % STRIDE) + abs(y - other // STRIDE)
        if gap < least or least < 0:
            least = gap
    return least if least > 0 else 0


def nearness(squares: Iterable[Square], others: Sequence[Square]) -> dict[Square, int]:
    """`nearest`, for each of many squares."""
    if not others:
        return dict.fromkeys(squares, 0)
    spots, gaps = list(map(xy, others)), {}
    for square in squares:
        x, y, least = square % STRIDE, square // STRIDE, -1
        for a, b in spots:
            gap = (x - a if x > a else a - x) + (y - b if y > b else b - y)
            if gap < least or least < 0:
                least = gap
        gaps[square] = least
    return gaps


def span(a: Square, b: Square) -> int:
    """With diagonals."""
    across, down = abs(a % STRIDE - b % STRIDE), abs(a // STRIDE - b // STRIDE)
    return across if across > down else down


@lru_cache(maxsize=2048)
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
        return self.top * STRIDE + self.left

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

    def clipped(self, other: "Box") -> "Box":
        """The part that lies in another, which it must overlap."""
        left, top = max(self.left, other.left), max(self.top, other.top)
        right = min(self.left + self.width, other.left + other.width)
        bottom = min(self.top + self.height, other.top + other.height)
        return Box(left, top, right - left, bottom - top)

    def grown(self, by: int) -> "Box":
        return Box(self.left - by, self.top - by, self.width + 2 * by, self.height + 2 * by)

    def all_squares(self) -> list[Square]:
        first = self.first
        return [first + y * STRIDE + x for y in range(self.height) for x in range(self.width)]

    def chunks(self) -> list[int]:
        columns = range(self.left // CHUNK, (self.left + self.width - 1) // CHUNK + 1)
        rows = range(self.top // CHUNK, (self.top + self.height - 1) // CHUNK + 1)
        return [y * STRIDE + x for y in rows for x in columns]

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
        mask, left, top, width, height = 0, self.left, self.top, self.width, self.height
        for square in squares:
            x, y = square % STRIDE - left, square // STRIDE - top
            if 0 <= x < width and 0 <= y < height:
                mask |= 1 << y * width + x
        return mask

    def squares(self, mask: Mask) -> list[Square]:
        """In reading order."""
        found, width, first = [], self.width, self.top * STRIDE + self.left
        while mask:  # from the top, so that the mask gets shorter
            index = mask.bit_length() - 1
            mask ^= 1 << index
            found.append(first + index // width * STRIDE + index % width)
        found.reverse()
        return found

    def taken_from(self, other: "Box", mask: Mask) -> Mask:
        """Another window's mask, in this one's numbering."""
        return mask if other == self else self.mask(other.squares(mask))

    def cover(self, box: "Box") -> Mask:
        """The part of another box that lies in this window."""
        x, y = box.left - self.left, box.top - self.top
        if x < 0 or y < 0 or x + box.width > self.width or y + box.height > self.height:
            return self.cover(self.clipped(box)) if self.overlaps(box) else 0
        return ((1 << box.width) - 1) * _column(self.width, box.height) << y * self.width + x
