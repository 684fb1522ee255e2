"""How far it is across the dungeon, over many turns: round walls, and with a toll on each risk.

It is an estimate that ignores bases. The rules' own routers say what one move can reach.
"""

from functools import lru_cache
from math import dist

import numpy as np

from undercroft.core.engine.lazy import remembered
from undercroft.games.warcry.battlefield import BOARD
from undercroft.games.warcry.ground import Ground
from undercroft.games.warcry.rules import fighters, routes
from undercroft.games.warcry.state import Fighter, State
from undercroft.space import batch, plane
from undercroft.space.batch import Flags, Floats
from undercroft.space.plane import Point, Rect

# In inches: how far out of its way a fighter goes to avoid each.
BARRED, DEADLY, WEAK_BRIDGE, JUMP = 40.0, 8.0, 4.0, 3.0
_BERTH, _RUN_UP, _POSTS = 0.7, 0.7, 5


def crossings(starts: Floats, ends: Floats, rects: Floats) -> Flags:
    """Whether a segment passes through a rectangle: by rectangle, end and start."""
    start = np.ascontiguousarray(starts.T).reshape(2, 1, 1, -1)
    scale = 1 / (ends.T.reshape(2, 1, len(ends), 1) - start + 1e-12)
    meets = (rects.T.reshape(2, 2, len(rects), 1, 1) - start) * scale
    first, last = np.minimum(meets[0], meets[1]), np.maximum(meets[0], meets[1])
    enter, leave = np.maximum(first[0], first[1]), np.minimum(last[0], last[1])
    return np.asarray((enter < leave) & (enter < 1 - 1e-5) & (leave > 1e-5))


def screened(state: State, starts: Floats, ends: Floats) -> Flags:
    """Whether a wall lies between: by end and start."""
    both = np.concatenate([starts, ends]).T.copy()
    (x0, y0), (x1, y1) = both.min(axis=1).tolist(), both.max(axis=1).tolist()
    if not (walls := plane.meeting(state.ground.solids, (x0, y0, x1, y1))):
        return np.zeros((len(ends), len(starts)), dtype=np.bool_)
    return np.asarray(crossings(starts, ends, batch.table(walls, 4)).any(axis=0))


class Distances:
    """The ways between posts that stand off every corner."""

    def __init__(self, tolls: tuple[tuple[Rect, float], ...]) -> None:
        self._tolls = tolls
        self._rects = batch.table([rect for rect, _ in tolls], 4)
        self._prices = np.array([price for _, price in tolls])
        self._bridges = [n for n, (_, price) in enumerate(tolls) if price == WEAK_BRIDGE]
        corners = (c for rect, _ in tolls for c in plane.corners(plane.grown(rect, _BERTH)))
        posts = batch.table(list({(round(x), round(y)): (x, y) for x, y in corners}.values()), 2)
        on_board = batch.inside(posts, batch.table([plane.grown(BOARD, -0.5)], 4))
        self._posts = posts[on_board & ~batch.inside(posts, self._rects)]
        self._between = self._straight(self._posts, self._posts).copy()
        for via in range(len(self._posts)):
            through = self._between[:, via, None] + self._between[via]
            np.minimum(self._between, through, out=self._between)
        self._direct = remembered(self, Distances._direct_from, 512)
        self._round = remembered(self, Distances._round_to, 256)
        self._signposts = remembered(self, Distances._signposts_from, 64)
        self.length = remembered(self, Distances._length, 2048)

    def _straight(self, starts: Floats, ends: Floats) -> Floats:
        """From each start (rows) to each end, with the tolls."""
        crossed = crossings(starts, ends, self._rects)
        for place in self._bridges:  # whoever is on a bridge has paid for it
            crossed[place] &= ~batch.on(starts, self._tolls[place][0])
        tolls = self._prices @ crossed.reshape(len(crossed), len(ends) * len(starts))
        spans = np.hypot(ends[:, :1] - starts[:, 0], ends[:, 1:] - starts[:, 1])
        return np.asarray((spans + tolls.reshape(spans.shape)).T)

    def _direct_from(self, point: Point) -> Floats:
        return np.asarray(self._straight(np.array([point]), self._posts)[0])

    def _round_to(self, goal: Point) -> Floats:
        return np.asarray((self._between + self._direct(goal)).min(axis=1, initial=np.inf))

    def _length(self, start: Point, goal: Point) -> float:
        (x0, y0, x1, y1), toll = plane.span(start, goal), 0.0
        for r, price in self._tolls:
            if r[0] < x1 and r[2] > x0 and r[1] < y1 and r[3] > y0:
                toll += price * plane.crosses(r, start, goal)
        straight = dist(start, goal) + toll
        if not toll:
            return straight
        return float((self._direct(start) + self._round(goal)).min(initial=straight))

    def _signposts_from(self, start: Point, goal: Point) -> tuple[Floats, Floats]:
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
        return np.asarray((self._straight(points, posts) + left).min(axis=1))


def of(state: State, fighter: Fighter, gait: routes.Gait | None = None) -> Distances:
    gait = gait or routes.gait(fighter)
    leap = min(fighter.profile.move, fighters.move(fighter))
    return _on(state.ground, gait.flies, gait.floats, leap)


@lru_cache(maxsize=32)
def _on(land: Ground, flies: bool, floats: bool, move: int) -> Distances:
    terrain = land.terrain
    tolls = [] if floats else [(wall, BARRED) for wall in land.solids]
    if not flies:
        wide = [p for p in terrain.pits if min(p[2] - p[0], p[3] - p[1]) > move - _RUN_UP]
        for pit in land.pits:
            tolls.append((pit, BARRED if any(plane.overlaps(pit, p) for p in wide) else JUMP))
        tolls += [(bridge.area, WEAK_BRIDGE) for bridge in terrain.bridges if bridge.weakened]
        tolls += [(area, DEADLY) for area in land.deadly]
    return _with_tolls(tuple(tolls))


_with_tolls = lru_cache(maxsize=24)(Distances)
