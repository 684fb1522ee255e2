"""The shortest way for a disc among rectangles and other discs.

Curves are rounded by polygons drawn outside them, so every way found passes the exact test of
`Course.blocker`, and is longer than the best by under 0.6% of its curved part.
"""

from functools import cached_property
from heapq import heappop, heappush
from math import cos, dist, inf, pi, sin

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from undercroft.space import batch, plane
from undercroft.space.batch import Flags, Floats
from undercroft.space.course import Course
from undercroft.space.plane import TOLERANCE, Disc, Point, Rect

_SIDES = 24
_ANGLES = (np.arange(_SIDES) + 0.5) * 2 * pi / _SIDES
_NORMALS = np.stack([np.cos(_ANGLES), np.sin(_ANGLES)], axis=1)
_OUTSIDE = 1 / cos(pi / _SIDES)
_GLANCING = sin(pi / _SIDES) + 1e-4
_WAYS = np.array([1.0, -1.0]).reshape(2, 1, 1)
_HALVINGS = 2.0 ** np.arange(1, 6).reshape(-1, 1)
_PATHS_KEPT = 64
_CLOSE = 0.5  # a way this near a curve's corner may leave it at any angle


def _inflated(rects: list[Rect], radius: float) -> tuple[list[Rect], list[Disc]]:
    boxes = [plane.grown(rect, *by) for rect in rects for by in ((radius, 0), (0, radius))]
    return boxes, [(*corner, radius) for rect in rects for corner in plane.corners(rect)]


def _glances(at: Floats, facing: Floats, goals: Floats) -> tuple[Floats, Flags]:
    """From each turning point (rows) to each goal: how far, and whether along its curve."""
    dx, dy = goals[:, 0] - at[:, :1], goals[:, 1] - at[:, 1:]
    spans = np.sqrt(dx * dx + dy * dy)
    return spans, np.abs(dx * facing[:, :1] + dy * facing[:, 1:]) <= _GLANCING * spans


class Router:
    """From one point, as far as `budget`."""

    def __init__(self, course: Course, start: Point, budget: float) -> None:
        self.course, self.start, self.budget = course, start, budget
        self._origin, self._paths = np.array(start), dict[Point, tuple[Point, ...]]()
        radius = course.radius
        near = budget + radius
        self._solids = [rect for rect in course.solids if plane.gap_to(rect, start) < near]
        self._voids = [rect for rect in course.voids if plane.gap_to(rect, start) < budget]
        self._climbs = [each for each in course.climbs if plane.gap_to(each[0], start) < near]
        self._discs = [
            (x, y, r + radius) for x, y, r in course.discs if dist((x, y), start) < near + r
        ]
        boxes, rounds = _inflated(self._solids, radius)
        self._boxes = batch.table(boxes + ([] if course.jumps else self._voids), 4)
        self._rounds = batch.table(
            [d for d in rounds if dist(d[:2], start) < near] + self._discs, 3
        )
        self._inner = plane.grown(course.board, -radius)
        climbed = _inflated([rect for rect, _ in self._climbs], radius)[1]
        self._curves = np.concatenate([self._rounds, batch.table(climbed, 3)])
        self._void_table = batch.table(self._voids, 4)

    def _free_run(self, starts: Floats, ends: Floats) -> Floats:
        return np.minimum(
            batch.entries(starts, ends, self._boxes), batch.strikes(starts, ends, self._rounds)
        )

    def _climb_runs(self, starts: Floats, ends: Floats, rect: Rect) -> Floats:
        boxes, rounds = _inflated([rect], self.course.radius)
        return np.minimum(
            batch.entries(starts, ends, batch.table(boxes, 4)),
            batch.strikes(starts, ends, batch.table(rounds, 3)),
        )

    def _costs(self, starts: Floats, ends: Floats) -> Floats:
        """Of straight stretches; infinite where one is blocked."""
        costs = np.where(self._free_run(starts, ends) >= 1, batch.lengths(ends - starts), inf)
        for rect, height in self._climbs:
            runs = self._climb_runs(starts, ends, rect)
            costs += height * ((runs > 0) & (runs < 1))  # at 0 it is up there already
        return costs

    def _on_board(self, points: Floats) -> Flags:
        return batch.on(points, self._inner)

    def _ramps(self, points: Floats, steps: int = 1) -> tuple[Floats, NDArray[np.intp]]:
        """Where the tangents meet a polygon, from those points that lie between it and its curve,
        as bases in contact do; and whose each is. Without them, such a way would double back.
        Further `steps` halve each tangent again and again, for what lies close by on the curve."""
        ratios = batch.apart(points, self._curves) / self._curves[:, 2]
        owners, curves = np.nonzero((ratios < _OUTSIDE) & (ratios > 1 - 10 * TOLERANCE))
        if not len(owners):
            return points[:0], owners
        x, y, radius = self._curves[curves].T
        dx, dy = points[owners, 0] - x, points[owners, 1] - y
        lean, side = np.arccos(np.minimum(1, 1 / (np.hypot(dx, dy) / radius))), 2 * pi / _SIDES
        touch = np.arctan2(dy, dx) + _WAYS * lean  # by way round, step and point
        half = _WAYS * (-_WAYS * touch % side) / _HALVINGS[:steps]
        reach, ramps = radius / np.cos(half), np.empty((*half.shape, 2))
        ramps[..., 0] = x + np.cos(touch + half) * reach
        ramps[..., 1] = y + np.sin(touch + half) * reach
        ramps, owners = ramps.reshape(-1, 2), np.concatenate([owners] * 2 * steps)
        fit = self._on_board(ramps) & ~batch.inside(ramps, self._void_table)
        return ramps[fit], owners[fit]

    def _pinches(self) -> list[Point]:
        """The middle of each gap between two curves that their polygons would close."""
        at, reach = self._rounds[:, :2], self._rounds[:, 2]
        apart, both = batch.apart(at, at), reach[:, None] + reach
        a, b = np.nonzero((apart >= both - TOLERANCE) & (apart < both * _OUTSIDE))
        a, b = a[a < b], b[a < b]
        return batch.points_of(at[a] + (at[b] - at[a]) * (reach[a] / both[a, b])[:, None])

    def _turning_points(self) -> tuple[Floats, Floats]:
        """Each with the way that its curve faces; (0, 0) where any turn may be made."""
        radius, quarter = self.course.radius, _SIDES // 4
        free = [self.start, *(end for line in self.course.squeezes for end in line)]
        free += [
            corner for void in self._voids for corner in plane.corners(plane.grown(void, 1e-4))
        ]
        free += self._pinches()
        free += batch.points_of(self._ramps(batch.table(free, 2), steps=5)[0])
        rects = self._solids + [rect for rect, _ in self._climbs]
        tips = batch.table([corner for rect in rects for corner in plane.corners(rect)], 2)
        round_tips = tips.repeat(quarter, 0).reshape(-1, _SIDES, 2) + _NORMALS * radius * _OUTSIDE
        discs = batch.table(self._discs, 3)[:, None]
        round_discs = discs[..., :2] + _NORMALS * discs[..., 2:] * _OUTSIDE
        at = np.concatenate([batch.table(free, 2), *round_tips, *round_discs])
        facing = np.concatenate([np.zeros((len(free), 2)), *[_NORMALS] * (len(rects) + len(discs))])
        near = (batch.lengths(at - self._origin) <= self.budget) & self._on_board(at)
        near[0] = True
        at, facing = at[near], facing[near]
        fit = (self._costs(at, at + 1e-9) < 1e-3) & ~batch.inside(at, self._void_table)
        fit[0] = True
        return at[fit], facing[fit]

    @cached_property
    def _graph(self) -> tuple[Floats, Floats, Floats, list[int]]:
        """The turning points, their facings, the length to each, and the one before each."""
        at, facing = self._turning_points()
        spans, glancing = _glances(at, facing, at)
        useful = glancing & glancing.T & (spans[0][:, None] + spans <= self.budget + TOLERANCE)
        useful[0] = True
        firsts, seconds = np.nonzero(useful & (spans > 0))
        costs = self._costs(at[firsts], at[seconds])
        onward: list[list[tuple[int, float]]] = [[] for _ in range(len(at))]
        for first, second, cost in zip(
            firsts.tolist(), seconds.tolist(), costs.tolist(), strict=True
        ):
            if cost < inf:
                onward[first].append((second, cost))
        if self.course.squeezes:
            self._add_squeezes(batch.points_of(at), onward)
        best, before, queue = [inf] * len(at), [0] * len(at), [(0.0, 0, 0)]
        while queue:
            length, node, last = heappop(queue)
            if best[node] == inf and length <= self.budget:
                best[node], before[node] = length, last
                for following, cost in onward[node]:
                    if best[following] == inf:
                        heappush(queue, (length + cost, following, node))
        return at, facing, np.array(best), before

    def _add_squeezes(self, at: list[Point], onward: list[list[tuple[int, float]]]) -> None:
        for a, b in self.course.squeezes:
            if a in at and b in at and not self.course.blocker(a, b):
                for first, last in ((a, b), (b, a)):
                    cost = dist(a, b) + sum(up for _, up in self.course.climbed(first, last))
                    onward[at.index(first)].append((at.index(last), cost))

    def _arrivals(self, goals: Floats) -> tuple[Floats, list[int]]:
        """The length to each goal, and the last turning point on the way."""
        straight, found = batch.lengths(goals - self._origin), self._costs(self._origin, goals)
        possible = (straight <= self.budget + TOLERANCE) & self._on_board(goals)
        lasts = np.zeros(len(goals), dtype=np.intp)
        if len(bent := np.nonzero(possible & (found > straight + TOLERANCE))[0]):
            at, facing, best, _ = self._graph
            spans, glancing = _glances(at, facing, goals[bent])
            useful = (glancing | (spans < _CLOSE)) & (
                best[:, None] + spans <= self.budget + TOLERANCE
            )
            nodes, places = np.nonzero(useful)
            totals = np.full(spans.shape, inf)
            if len(nodes):
                totals[nodes, places] = best[nodes] + self._costs(at[nodes], goals[bent][places])
            found[bent], lasts[bent] = totals.min(axis=0), totals.argmin(axis=0)
        return np.where(possible & (found <= self.budget + TOLERANCE), found, inf), lasts.tolist()

    def _by_ramps(self, goals: Floats) -> tuple[Floats, Floats, NDArray[np.intp], list[int]]:
        """Each ramp to a goal, the whole length by it, its goal, and the turning point before."""
        ramps, owners = self._ramps(goals)
        if not len(ramps):
            return ramps, np.zeros(0), owners, []
        lengths, lasts = self._arrivals(ramps)
        lengths += self._costs(ramps, goals[owners])
        return ramps, np.where(lengths <= self.budget + TOLERANCE, lengths, inf), owners, lasts

    def lengths(self, goals: Floats) -> Floats:
        """Infinite for those beyond the budget."""
        found = self._arrivals(goals)[0]
        straight = batch.lengths(goals - self.start)
        is_bent = (found > straight + TOLERANCE) & (straight <= self.budget)
        if len(bent := np.nonzero(is_bent & self._on_board(goals))[0]):
            _, lengths, owners, _ = self._by_ramps(goals[bent])
            np.minimum.at(found, bent[owners], lengths)
        return found

    def path(self, goal: Point) -> tuple[Point, ...]:
        """From the start to the goal, both included; () if it is beyond the budget."""
        if goal not in self._paths:  # a move is asked for twice: to be judged, and to be made
            if len(self._paths) == _PATHS_KEPT:
                self._paths.clear()
            self._paths[goal] = self._path(goal)
        return self._paths[goal]

    def _path(self, goal: Point) -> tuple[Point, ...]:
        goals, turns = batch.table([goal], 2), []
        (length,), (node,) = self._arrivals(goals)
        if length > dist(self.start, goal) + TOLERANCE and self._on_board(goals)[0]:
            ramps, lengths, _, lasts = self._by_ramps(goals)
            if lengths.min(initial=inf) < length:
                best = int(lengths.argmin())
                length, node, turns = lengths[best], lasts[best], [batch.points_of(ramps)[best]]
        if length == inf:
            return ()
        while node:
            at, _, _, before = self._graph
            turns.append((float(at[node, 0]), float(at[node, 1])))
            node = before[node]
        return (self.start, *reversed(turns), goal)

    def _rims(self, at: Floats, gone: Floats, angles: Floats) -> Floats:
        """How far the rest of the budget leads from each point, at each of its row of angles."""
        rays = np.stack([np.cos(angles), np.sin(angles)], axis=2)
        rays = (rays * (self.budget - gone)[:, None, None]).reshape(-1, 2)
        starts = np.repeat(at, angles.shape[1], axis=0)
        runs = self._free_run(starts, starts + rays)
        for rect, _ in self._climbs:
            runs = np.minimum(runs, self._climb_runs(starts, starts + rays, rect))
        ends: Floats = starts + rays * np.maximum(runs, 1e-4)[:, None]
        return ends.reshape(*angles.shape, 2)

    def region(self) -> BaseGeometry:
        """Where its centre can get to, closely enough to draw."""
        at, facing, best, before = self._graph
        reached, is_curve = best < self.budget, facing.any(axis=1)
        fans: list[BaseGeometry] = []
        for node in np.nonzero(reached & ~is_curve)[0].tolist():
            angles = np.linspace(0, 2 * pi, 96 if node else 360, endpoint=False)
            fans.append(shapely.Polygon(self._rims(at[[node]], best[[node]], angles[None])[0]))
        if len(curves := np.nonzero(reached & is_curve)[0]):
            # Each adds only the sliver that it brings into view.
            dx, dy = (at[curves] - at[np.array(before)[curves]]).T
            spread = np.arctan2(dy, dx)[:, None] + np.linspace(-2.5, 2.5, 11) * pi / _SIDES
            rims = self._rims(at[curves], best[curves], spread)
            fans.extend(np.ravel(np.array(shapely.polygons(np.hstack([at[curves, None], rims])))))
        if self._climbs and (left := self.budget - max(h for _, h in self._climbs)) > 0:
            fans.append(Router(self.course._replace(climbs=()), self.start, left).region())
        whole = shapely.union_all(shapely.make_valid(fans))
        return whole.intersection(shapely.box(*self._inner))
