"""Measuring round walls, and seeing past them."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations
from math import dist, inf, sqrt

import numpy as np

from undercroft.core.engine.lazy import remembered
from undercroft.space import batch, plane
from undercroft.space.batch import Floats
from undercroft.space.plane import TOLERANCE, Disc, Point, Rect


class Walls:
    """Of rectangles that are already welded."""

    def __init__(self, rects: Sequence[Rect], board: Rect) -> None:
        self.rects = tuple(rects)
        self._table = batch.table(rects, 4)
        every = dict.fromkeys(corner for rect in rects for corner in plane.corners(rect))
        self.corners = [
            corner
            for corner in every
            if plane.holds(board, corner) and not any(plane.holds(r, corner) for r in rects)
        ]
        self._corners = batch.table(self.corners, 2)
        self._direct = remembered(self, Walls._direct_from, 2048)
        self._round = remembered(self, Walls._round_from, 2048)
        self._onto = remembered(self, Walls._corners_to, 64)

    @cached_property
    def _between(self) -> Floats:
        """From each corner to each other, by the shortest way."""
        found = self._directly(self._corners)
        for via in range(len(found)):
            np.minimum(found, found[:, via, None] + found[via], out=found)
        return found

    def is_clear(self, a: Point, b: Point) -> bool:
        for rect in plane.meeting(self.rects, plane.span(a, b)):
            if plane.crosses(rect, a, b):
                return False
        return True

    def _directly(self, points: Floats) -> Floats:
        """From each point to each corner that it has a straight line to."""
        count = len(self.corners)
        starts, ends = np.repeat(points, count, axis=0), np.tile(self._corners, (len(points), 1))
        clear = batch.entries(starts, ends, self._table) >= 1
        return np.where(clear, batch.lengths(ends - starts), inf).reshape(len(points), count)

    def _direct_from(self, point: Point) -> Floats:
        start = np.array(point)
        clear = batch.entries(start, self._corners, self._table) >= 1
        return np.where(clear, batch.lengths(self._corners - start), inf)

    def _round_from(self, point: Point) -> Floats:
        """To every corner, by the shortest way."""
        return np.asarray((self._direct(point)[:, None] + self._between).min(axis=0, initial=inf))

    def distance(self, a: Point, b: Point) -> float:
        """Infinite if no way leads there."""
        a, b = min(a, b), max(a, b)  # so that rounding, too, is the same both ways
        if self.is_clear(a, b):
            return dist(a, b)
        return float((self._round(a) + self._direct(b)).min(initial=inf))

    def distances(self, a: Point, points: Floats) -> Floats:
        start = np.array(a)
        found = batch.lengths(points - start)
        if (bent := batch.entries(start, points, self._table) < 1).any():
            found[bent] = (self._round(a) + self._directly(points[bent])).min(axis=1, initial=inf)
        return found

    def way(self, a: Point, b: Point) -> tuple[Point, ...]:
        """The shortest line itself, for a ruler; () if there is none."""
        path, left = [a], self.distance(a, b)
        while left < inf and not self.is_clear(path[-1], b):
            steps = self._direct(path[-1])
            totals = np.where(steps > TOLERANCE, steps + self._round(b), inf)
            path.append(self.corners[int(totals.argmin())])
        return (*path, b) if left < inf else ()

    def _corners_to(self, rect: Rect) -> tuple[Floats, list[Point]]:
        """Straight from each corner to its nearest point; and where it runs in under a wall."""
        ends = np.clip(self._corners, rect[:2], rect[2:])
        clear = batch.entries(self._corners, ends, self._table) >= 1
        feet: list[Point] = []
        for wall in self.rects:
            part = (*plane.nearest_in(rect, wall[:2]), *plane.nearest_in(rect, wall[2:]))
            if plane.holds(wall, plane.middle(part)):
                feet += plane.corners(part)
        return np.where(clear, batch.lengths(ends - self._corners), inf), feet

    def distance_to(self, a: Point, rect: Rect) -> float:
        """To its nearest point."""
        if self.is_clear(a, nearest := plane.nearest_in(rect, a)):
            return dist(a, nearest)
        rest, feet = self._onto(rect)
        best = float((self._round(a) + rest).min(initial=inf))
        return min([best, *(self.distance(a, foot) for foot in feet)])

    def are_within(self, a: Rect, b: Rect, most: float) -> bool:
        """By their nearest points. The shortest way can be taken to touch some corner."""
        most += TOLERANCE
        return plane.gap_between(a, b) <= most and any(
            self.distance_to(point, a) + self.distance_to(point, b) <= most
            for point in (*plane.corners(a), *plane.corners(b), *self.corners)
            if plane.gap_to(a, point) + plane.gap_to(b, point) <= most
        )

    def sees(self, a: Disc, b: Disc, screens: Sequence[Disc] = ()) -> bool:
        """Whether any line joins the two discs past the walls and these other discs.

        If one does, so does one that touches two of the discs and corners, so only those are tried.
        """
        a, b = min(a, b), max(a, b)
        start, end, width = a[:2], b[:2], max(a[2], b[2])
        rects = plane.meeting(self.rects, plane.span(start, end, width))
        rects = [rect for rect in rects if plane.crosses(plane.grown(rect, width), start, end)]
        near = [d for d in screens if plane.gap_to_segment(d[:2], start, end) < width + d[2]]

        def is_open(first: Point, last: Point) -> bool:
            return not any(plane.crosses(rect, first, last) for rect in rects) and all(
                plane.gap_to_segment(d[:2], first, last) >= d[2] - TOLERANCE for d in near
            )

        if is_open(start, end):
            return True
        tips = dict.fromkeys(corner for rect in rects for corner in plane.corners(rect))
        pins = [(*tip, 0.0) for tip in tips if plane.gap_to_segment(tip, start, end) <= width]
        lines = (
            line for pair in combinations([a, b, *near, *pins], 2) for line in _tangents(*pair)
        )
        return any(span and is_open(*span) for span in (_span(line, a, b) for line in lines))


_Line = tuple[float, float, float]  # a unit normal, and the line's offset along it


def _tangents(a: Disc, b: Disc) -> Iterator[_Line]:
    if (apart := dist(a[:2], b[:2])) < TOLERANCE:
        return
    ux, uy = (b[0] - a[0]) / apart, (b[1] - a[1]) / apart
    for side in (1, -1) if a[2] and b[2] else (1,):
        lean = (side * b[2] - a[2]) / apart
        if abs(lean) <= 1:
            for across in (sqrt(1 - lean * lean), -sqrt(1 - lean * lean)):
                nx, ny = ux * lean - uy * across, uy * lean + ux * across
                yield nx, ny, nx * a[0] + ny * a[1] - a[2]


def _span(line: _Line, a: Disc, b: Disc) -> tuple[Point, Point] | None:
    """The part of the line that lies between the discs, if it meets both."""
    nx, ny, offset = line
    ends = []
    for (x, y, radius), other in ((a, b), (b, a)):
        off = nx * x + ny * y - offset
        if abs(off) > radius + TOLERANCE / 2:
            return None
        half = sqrt(max(0.0, radius * radius - off * off))
        half *= 1 if -ny * (other[0] - x) + nx * (other[1] - y) > 0 else -1
        ends.append((x - nx * off - ny * half, y - ny * off + nx * half))
    return ends[0], ends[1]
