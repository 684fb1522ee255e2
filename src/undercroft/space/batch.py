"""`plane`'s tests for many segments at once. Points are rows of x and y.

Inside, the many points lie along the last axis and the few shapes before it: numpy is several
times faster that way round.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from undercroft.space.plane import TOLERANCE, Disc, Point, Rect, grown

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

_INSET = np.array([TOLERANCE, TOLERANCE, -TOLERANCE, -TOLERANCE])


def table(rows: Sequence[Point | Disc | Rect], width: int) -> Floats:
    return np.array(rows, dtype=np.float64).reshape(-1, width)


def points_of(rows: Floats) -> list[Point]:
    return [(x, y) for x, y in rows.tolist()]


def lattice(area: Rect, step: float) -> Floats:
    xs, ys = (np.arange(np.ceil(area[n] / step), area[n + 2] / step + TOLERANCE) for n in (0, 1))
    points = np.empty((len(ys), len(xs), 2))
    points[..., 0], points[..., 1] = xs * step, ys[:, None] * step
    return points.reshape(-1, 2)


def lengths(vectors: Floats) -> Floats:
    return np.asarray(np.hypot(vectors[..., 0], vectors[..., 1]))


def _across(points: Floats) -> Floats:
    """By axis, shape and point."""
    return np.ascontiguousarray(points.T).reshape(2, 1, -1)


def _sides(rects: Floats) -> Floats:
    """By least or greatest, axis, shape and point."""
    return rects.T.reshape(2, 2, len(rects), 1)


def gaps(points: Floats, rects: Floats) -> Floats:
    """From each point (rows) to each rectangle (columns)."""
    at, sides = _across(points), _sides(rects)
    off = np.maximum(np.maximum(sides[0] - at, at - sides[1]), 0)
    off *= off
    return np.asarray(np.sqrt(off[0] + off[1]).T)


def apart(points: Floats, others: Floats) -> Floats:
    """From each point (rows) to each of the others, or to the centre of each disc (columns)."""
    off = _across(points) - others.T[:2, :, None]
    off *= off
    return np.asarray(np.sqrt(off[0] + off[1]).T)


def on(points: Floats, rect: Rect) -> Flags:
    """Inside it, or on its edge."""
    x, y = points[:, 0], points[:, 1]
    x0, y0, x1, y1 = grown(rect, TOLERANCE)
    return (x >= x0) & (x <= x1) & (y >= y0) & (y <= y1)


def inside(points: Floats, rects: Floats) -> Flags:
    if not len(rects):
        return np.zeros(len(points), dtype=np.bool_)
    at, sides = _across(points), _sides(rects + _INSET)
    within = (at > sides[0]) & (at < sides[1])
    return np.asarray((within[0] & within[1]).any(axis=0))


def entries(starts: Floats, ends: Floats, rects: Floats) -> Floats:
    """How far along each segment, from 0 to 1, it first enters a rectangle; 1 if it never does.

    One start may serve for all.
    """
    if not len(rects):
        return np.ones(len(ends))
    start = _across(starts)
    run = _across(ends) - start
    run[run == 0] = 1e-30
    meets = (_sides(rects + _INSET) - start) * (1 / run)
    first, last = np.minimum(meets[0], meets[1]), np.maximum(meets[0], meets[1])
    enter = np.maximum(np.maximum(first[0], first[1]), 0)
    enter[enter >= np.minimum(last[0], last[1])] = 1
    return np.asarray(enter.min(axis=0, initial=1.0))


def strikes(starts: Floats, ends: Floats, discs: Floats) -> Floats:
    """Likewise, for discs."""
    if not len(discs):
        return np.ones(len(ends))
    start, columns = _across(starts), discs.T[:, :, None]
    run, off = _across(ends) - start, columns[:2] - start
    dx, dy, px, py = run[0], run[1], off[0], off[1]
    squared = np.maximum(dx * dx + dy * dy, 1e-30)
    along = (px * dx + py * dy) / squared
    spare = along * along - (px * px + py * py - (columns[2] - TOLERANCE) ** 2) / squared
    half = np.sqrt(np.maximum(spare, 0))
    hit = (spare > 0) & (along + half > 0)
    return np.asarray(np.maximum(np.where(hit, along - half, 1.0).min(axis=0, initial=1.0), 0))
