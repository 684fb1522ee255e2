"""How far it is across the dungeon, over many turns: round walls, and with a toll on each risk.

It is an estimate that ignores bases. The rules' own routers say what one move can reach.
"""

from functools import lru_cache
from math import dist

import numpy as np

from undercroft.games.warcry.catalogue import BOARD
from undercroft.games.warcry.ground import ground
from undercroft.games.warcry.rules import fighters, routes
from undercroft.games.warcry.scenario.schema import Terrain
from undercroft.games.warcry.state import Fighter, State
from undercroft.space import batch, plane
from undercroft.space.batch import Flags, Floats
from undercroft.space.plane import Point, Rect

# In inches: how far out of its way a fighter goes to avoid each.
BARRED, DEADLY, WEAK_BRIDGE, JUMP = 40.0, 8.0, 4.0, 3.0
_BERTH, _RUN_UP, _POSTS = 0.7, 0.7, 5


def crossings(starts: Floats, ends: Floats, rects: Floats) -> Flags:
    """Whether each segment passes through each rectangle (the last axis). The ends broadcast."""
    scale = 1 / (ends - starts + 1e-12)
    spans = []
    for axis in (0, 1):
        start, by = starts[..., axis, None], scale[..., axis, None]
        first, second = (rects[:, axis] - start) * by, (rects[:, axis + 2] - start) * by
        spans.append((np.minimum(first, second), np.maximum(first, second)))
    enter, leave = np.maximum(spans[0][0], spans[1][0]), np.minimum(spans[0][1], spans[1][1])
    return np.asarray(np.maximum(enter, 1e-5) < np.minimum(leave, 1 - 1e-5))


class Chart:
    """The ways between posts that stand off every corner."""

    def __init__(self, tolls: tuple[tuple[Rect, float], ...]) -> None:
        self._tolls = tolls
        self._rects = batch.table([rect for rect, _ in tolls], 4)
        self._prices = np.array([price for _, price in tolls])
        self._bridges = self._prices == WEAK_BRIDGE
        corners = (c for rect, _ in tolls for c in plane.corners(plane.grown(rect, _BERTH)))
        posts = batch.table(list({(round(x), round(y)): (x, y) for x, y in corners}.values()), 2)
        on_board = batch.inside(posts, batch.table([plane.grown(BOARD, -0.5)], 4))
        self._posts = posts[on_board & ~batch.inside(posts, self._rects)]
        self._between = self._straight(self._posts[:, None], self._posts)
        for via in range(len(self._posts)):
            through = self._between[:, via, None] + self._between[via]
            np.minimum(self._between, through, out=self._between)
        self._direct = lru_cache(maxsize=512)(self._direct_from)
        self._round = lru_cache(maxsize=256)(self._round_to)
        self.length = lru_cache(maxsize=2048)(self._length)

    def _straight(self, starts: Floats, ends: Floats) -> Floats:
        crossed = crossings(starts, ends, self._rects)
        if self._bridges.any():  # whoever is on a bridge has paid for it
            at, bridges = starts[..., None, :], self._rects[self._bridges]
            crossed[..., self._bridges] &= ((at < bridges[:, :2]) | (at > bridges[:, 2:])).any(-1)
        return np.asarray(batch.lengths(ends - starts) + crossed @ self._prices)

    def _direct_from(self, point: Point) -> Floats:
        return self._straight(np.array(point), self._posts)

    def _round_to(self, goal: Point) -> Floats:
        return np.asarray((self._between + self._direct(goal)).min(axis=1, initial=np.inf))

    def _length(self, start: Point, goal: Point) -> float:
        toll = sum(price for rect, price in self._tolls if plane.crosses(rect, start, goal))
        straight = dist(start, goal) + toll
        if not toll:
            return straight
        return float((self._direct(start) + self._round(goal)).min(initial=straight))

    def _signposts(self, start: Point, goal: Point) -> tuple[Floats, Floats]:
        """The goal and the posts most on the way to it, with what is left from each."""
        left = self._round(goal)
        best = np.argsort(self._direct(start) + left, kind="stable")[:_POSTS].tolist()
        onward = best[:1]
        while onward and len(onward) < _POSTS:
            totals = np.where(left < left[onward[-1]], self._between[onward[-1]] + left, np.inf)
            if totals.min() > left[onward[-1]] + 1e-6:
                break
            onward.append(int(np.where(totals <= totals.min() + 1e-6, left, -1).argmax()))
        chosen = list(dict.fromkeys(onward + best))
        return np.vstack([goal, self._posts[chosen]]), np.append(0.0, left[chosen])

    def lengths(self, points: Floats, start: Point, goal: Point) -> Floats:
        """To the goal, from many points within a move of `start`."""
        posts, left = self._signposts(start, goal)
        return np.asarray((self._straight(points[:, None], posts) + left).min(axis=1))


def chart(state: State, fighter: Fighter, gait: routes.Gait | None = None) -> Chart:
    gait = gait or routes.gait(fighter)
    leap = min(fighter.profile.move, fighters.move(fighter))
    return _chart_of(state.terrain, gait.flies, gait.floats, leap)


@lru_cache(maxsize=64)
def _chart_of(terrain: Terrain, flies: bool, floats: bool, move: int) -> Chart:
    land = ground(terrain)
    tolls = [] if floats else [(wall, BARRED) for wall in land.solids]
    if not flies:
        wide = [p for p in terrain.pits if min(p[2] - p[0], p[3] - p[1]) > move - _RUN_UP]
        for pit in land.pits:
            tolls.append((pit, BARRED if any(plane.overlaps(pit, p) for p in wide) else JUMP))
        tolls += [(bridge.area, WEAK_BRIDGE) for bridge in terrain.bridges if bridge.weakened]
        tolls += [(area, DEADLY) for area in land.deadly]
    return _chart(tuple(tolls))


_chart = lru_cache(maxsize=32)(Chart)
