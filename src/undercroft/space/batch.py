"""`plane`'s tests for many segments at once. Points are rows of x and y."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from undercroft.space.plane import TOLERANCE, Disc, Point, Rect

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]


def table(rows: Sequence[Point | Disc | Rect], width: int) -> Floats:
    return np.array(rows, dtype=np.float64).reshape(-1, width)


def points_of(rows: Floats) -> list[Point]:
    return [(x, y) for x, y in rows.tolist()]


def lattice(area: Rect, step: float) -> Floats:
    xs, ys = (np.arange(np.ceil(area[n] / step), area[n + 2] / step + TOLERANCE) for n in (0, 1))
    return np.stack(np.meshgrid(xs * step, ys * step), axis=-1).reshape(-1, 2)


def lengths(vectors: Floats) -> Floats:
    return np.asarray(np.hypot(vectors[..., 0], vectors[..., 1]))


def gaps(points: Floats, rects: Floats) -> Floats:
    """From each point (rows) to each rectangle (columns)."""
    at = points[:, None, :]
    return lengths(np.maximum(np.maximum(rects[:, :2] - at, at - rects[:, 2:]), 0))


def inside(points: Floats, rects: Floats) -> Flags:
    at = points[:, None, :]
    within = (at > rects[:, :2] + TOLERANCE) & (at < rects[:, 2:] - TOLERANCE)
    return np.asarray((within[..., 0] & within[..., 1]).any(axis=1))


def entries(starts: Floats, ends: Floats, rects: Floats) -> Floats:
    """How far along each segment, from 0 to 1, it first enters a rectangle; 1 if it never does."""
    enter, leave = np.zeros((1, 1)), np.ones((1, 1))
    for axis in (0, 1):
        start, run = starts[:, axis, None], (ends - starts)[:, axis, None]
        scale = 1 / np.where(run == 0, 1e-30, run)
        first = (rects[:, axis] + TOLERANCE - start) * scale
        second = (rects[:, axis + 2] - TOLERANCE - start) * scale
        enter = np.maximum(enter, np.minimum(first, second))
        leave = np.minimum(leave, np.maximum(first, second))
    return np.asarray(np.where(enter < leave, enter, 1.0).min(axis=1, initial=1.0))


def strikes(starts: Floats, ends: Floats, discs: Floats) -> Floats:
    """Likewise, for discs."""
    dx, dy = (ends - starts).T[:, :, None]
    px, py = discs[:, 0] - starts[:, 0, None], discs[:, 1] - starts[:, 1, None]
    squared = np.maximum(dx * dx + dy * dy, 1e-30)
    along = (px * dx + py * dy) / squared
    spare = along * along - (px * px + py * py - (discs[:, 2] - TOLERANCE) ** 2) / squared
    half = np.sqrt(np.maximum(spare, 0))
    hit = (spare > 0) & (along + half > 0)
    return np.asarray(np.where(hit, np.maximum(along - half, 0), 1.0).min(axis=1, initial=1.0))
