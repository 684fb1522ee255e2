"""What stands in a disc's way, and the exact test of one straight stretch."""

from math import dist
from typing import Literal, NamedTuple

from undercroft.space import plane
from undercroft.space.plane import TOLERANCE, Disc, Point, Rect


class Course(NamedTuple):
    """All that one disc must mind."""

    radius: float
    board: Rect
    solids: tuple[Rect, ...] = ()
    discs: tuple[Disc, ...] = ()
    voids: tuple[Rect, ...] = ()  # for its centre alone
    jumps: bool = False  # it may cross voids, in a straight line
    climbs: tuple[tuple[Rect, float], ...] = ()  # crossed for so much more length
    squeezes: tuple[tuple[Point, Point], ...] = ()  # upright, lesser end first: it ignores solids

    def among(self, discs: tuple[Disc, ...]) -> "Course":
        """Quicker than `_replace`."""
        radius, board, solids, _, voids, jumps, climbs, squeezes = self
        return Course(radius, board, solids, discs, voids, jumps, climbs, squeezes)

    def blocker(self, a: Point, b: Point) -> Literal["edge", "solid", "disc", "void"] | None:
        radius, box = self.radius, plane.span(a, b, self.radius)
        if plane.gap_to(plane.grown(self.board, -radius), b) > TOLERANCE:
            return "edge"
        for rect in plane.meeting(self.solids, box):
            if plane.sweeps(rect, a, b, radius) and not self._is_squeeze(a, b):
                return "solid"
        x0, y0, x1, y1 = box
        for x, y, r in self.discs:
            is_near = x0 - r < x < x1 + r and y0 - r < y < y1 + r
            if is_near and plane.gap_to_segment((x, y), a, b) < radius + r - TOLERANCE:
                return "disc"
        for void in () if self.jumps else self.voids:
            if plane.crosses(void, a, b):
                return "void"
        return None

    def is_plain(self, a: Point, b: Point) -> bool:
        """Whether the straight line is open, with no squeeze and no climb."""
        return not (self.blocker(a, b) or self._is_squeeze(a, b) or self.climbed(a, b))

    def _is_squeeze(self, a: Point, b: Point) -> bool:
        """In line with one, and clear of solids wherever it runs on past the ends."""
        for first, last in self.squeezes:
            line, across = (*first, *last), 0 if first[0] == last[0] else 1
            if all(abs(end[across] - first[across]) <= TOLERANCE for end in (a, b)):
                stubs = [(end, plane.nearest_in(line, end)) for end in (a, b)]
                outer = [stub for stub in stubs if dist(*stub) > TOLERANCE]
                if not any(plane.sweeps(r, *s, self.radius) for r in self.solids for s in outer):
                    return True
        return False

    def climbed(self, a: Point, b: Point) -> list[tuple[Rect, float]]:
        """Those that it starts to climb on this stretch."""
        return [
            (rect, height)
            for rect, height in self.climbs
            if plane.sweeps(rect, a, b, self.radius) and not plane.sweeps(rect, a, a, self.radius)
        ]
