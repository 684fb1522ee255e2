"""Points, discs and upright rectangles on a flat board. Touching is never overlapping."""

from collections.abc import Iterable, Sequence
from itertools import combinations, pairwise
from math import dist, hypot

Point = tuple[float, float]
Rect = tuple[float, float, float, float]  # the least x and y, then the greatest
Disc = tuple[float, float, float]  # x, y and radius

TOLERANCE = 1e-6
_SEAM = 0.005


def centred(at: Point, width: float, height: float) -> Rect:
    return at[0] - width / 2, at[1] - height / 2, at[0] + width / 2, at[1] + height / 2


def middle(rect: Rect) -> Point:
    return (rect[0] + rect[2]) / 2, (rect[1] + rect[3]) / 2


def is_wide(rect: Rect) -> bool:
    return rect[2] - rect[0] >= rect[3] - rect[1]


def grown(rect: Rect, by: float, by_y: float | None = None) -> Rect:
    by_y = by if by_y is None else by_y
    return rect[0] - by, rect[1] - by_y, rect[2] + by, rect[3] + by_y


def corners(rect: Rect) -> tuple[Point, ...]:
    """Anticlockwise from the greatest."""
    x0, y0, x1, y1 = rect
    return (x1, y1), (x0, y1), (x0, y0), (x1, y0)


def holds(rect: Rect, point: Point) -> bool:
    """Inside it, and not just on its edge."""
    return (
        rect[0] + TOLERANCE < point[0] < rect[2] - TOLERANCE
        and rect[1] + TOLERANCE < point[1] < rect[3] - TOLERANCE
    )


def nearest_in(rect: Rect, point: Point) -> Point:
    return min(max(point[0], rect[0]), rect[2]), min(max(point[1], rect[1]), rect[3])


def gap_to(rect: Rect, point: Point) -> float:
    (x0, y0, x1, y1), (x, y) = rect, point
    return hypot(
        x0 - x if x < x0 else x - x1 if x > x1 else 0, y0 - y if y < y0 else y - y1 if y > y1 else 0
    )


def gap_between(a: Rect, b: Rect) -> float:
    return hypot(
        a[0] - b[2] if a[0] > b[2] else b[0] - a[2] if b[0] > a[2] else 0,
        a[1] - b[3] if a[1] > b[3] else b[1] - a[3] if b[1] > a[3] else 0,
    )


def span(a: Point, b: Point, margin: float = 0) -> Rect:
    """The box round a segment. What is wholly outside it needs no closer look."""
    x0, x1 = (a[0], b[0]) if a[0] < b[0] else (b[0], a[0])
    y0, y1 = (a[1], b[1]) if a[1] < b[1] else (b[1], a[1])
    return x0 - margin, y0 - margin, x1 + margin, y1 + margin


def meeting(rects: Iterable[Rect], box: Rect) -> list[Rect]:
    x0, y0, x1, y1 = box
    return [r for r in rects if r[0] < x1 and r[2] > x0 and r[1] < y1 and r[3] > y0]


def overlaps(a: Rect, b: Rect) -> bool:
    return (
        a[0] < b[2]
        and b[0] < a[2]
        and min(a[2], b[2]) - max(a[0], b[0]) > TOLERANCE
        and min(a[3], b[3]) - max(a[1], b[1]) > TOLERANCE
    )


def without(rects: Iterable[Rect], holes: Iterable[Rect]) -> list[Rect]:
    left = list(rects)
    for hole in holes:
        left = [part for rect in left for part in _less(rect, hole)]
    return left


def _less(rect: Rect, hole: Rect) -> list[Rect]:
    if not overlaps(rect, hole):
        return [rect]
    x0, y0, x1, y1 = rect
    left, right = max(x0, hole[0]), min(x1, hole[2])
    parts = (
        (x0, y0, left, y1),
        (right, y0, x1, y1),
        (left, y0, right, hole[1]),
        (left, hole[3], right, y1),
    )
    return [p for p in parts if p[2] - p[0] > TOLERANCE and p[3] - p[1] > TOLERANCE]


def welded(rects: Sequence[Rect], board: Rect) -> tuple[Rect, ...]:
    """With every seam filled, so that no line runs between two that touch, or along the rim."""
    found = [
        (
            x0 - (x0 <= board[0] + TOLERANCE),
            y0 - (y0 <= board[1] + TOLERANCE),
            x1 + (x1 >= board[2] - TOLERANCE),
            y1 + (y1 >= board[3] - TOLERANCE),
        )
        for x0, y0, x1, y1 in rects
    ]
    for a, b in combinations(list(found), 2):
        if gap_between(a, b) <= TOLERANCE and not overlaps(a, b):
            seam = max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])
            thin_x, thin_y = seam[2] - seam[0] <= TOLERANCE, seam[3] - seam[1] <= TOLERANCE
            found.append(grown(seam, _SEAM * thin_x, _SEAM * thin_y))
    return tuple(found)


def crosses(rect: Rect, a: Point, b: Point) -> bool:
    """Whether the segment passes through its inside."""
    enter, leave = 0.0, 1.0
    for axis in (0, 1):
        low, high = rect[axis] + TOLERANCE, rect[axis + 2] - TOLERANCE
        start, end = a[axis], b[axis]
        if (start <= low and end <= low) or (start >= high and end >= high):
            return False
        if start != end:
            first, second = (low - start) / (end - start), (high - start) / (end - start)
            if first > second:
                first, second = second, first
            enter, leave = first if first > enter else enter, second if second < leave else leave
    return enter < leave


def nearest_along(point: Point, a: Point, b: Point) -> float:
    """How far from a to b the segment comes nearest to the point."""
    along = (point[0] - a[0]) * (b[0] - a[0]) + (point[1] - a[1]) * (b[1] - a[1])
    return min(dist(a, b), max(0.0, along / dist(a, b))) if a != b else 0.0


def gap_to_segment(point: Point, a: Point, b: Point) -> float:
    dx, dy, px, py = b[0] - a[0], b[1] - a[1], point[0] - a[0], point[1] - a[1]
    along = (px * dx + py * dy) / (dx * dx + dy * dy) if dx or dy else 0.0
    along = 0.0 if along < 0 else 1.0 if along > 1 else along
    return hypot(px - along * dx, py - along * dy)


def sweeps(rect: Rect, a: Point, b: Point, radius: float) -> bool:
    """Whether a disc overlaps the rectangle anywhere on its way from a to b."""
    if not crosses(grown(rect, radius), a, b):
        return False
    return (
        crosses(grown(rect, radius, 0), a, b)
        or crosses(grown(rect, 0, radius), a, b)
        or any(gap_to_segment(corner, a, b) < radius - TOLERANCE for corner in corners(rect))
    )


def toward(a: Point, b: Point, length: float) -> Point:
    part = length / dist(a, b) if a != b else 0.0
    return a[0] + (b[0] - a[0]) * part, a[1] + (b[1] - a[1]) * part


def length_of(path: Sequence[Point]) -> float:
    return sum(dist(a, b) for a, b in pairwise(path))


def cut(path: Sequence[Point], length: float) -> tuple[Point, ...]:
    """The first so many inches of a path."""
    kept = [path[0]]
    for a, b in pairwise(path):
        if dist(a, b) >= length:
            return (*kept, toward(a, b, length))
        kept.append(b)
        length -= dist(a, b)
    return tuple(kept)
