"""Slow answers about discs among walls, from Shapely's polygons and nothing of ours."""

from heapq import heappop, heappush
from math import cos, dist, inf, pi, sin

import numpy as np
import shapely

BOARD = (0, 0, 14, 12)


def rectangles(rng, count):
    """On a half-inch lattice, so that many touch each other or the edge."""
    found = []
    for _ in range(count):
        width, height = rng.sample([rng.randint(2, 4) / 2, rng.randint(4, 12) / 2], 2)
        x, y = (rng.randint(0, int(2 * room)) / 2 for room in (14 - width, 12 - height))
        found.append((x, y, x + width, y + height))
    return found


def solid(rects):
    """Grown by a hair, which joins whatever touches; then cored, so that grazing is no crossing."""
    rim = shapely.box(-1, -1, 15, 13).difference(shapely.box(*BOARD))
    whole = shapely.union_all([rim, *(shapely.box(*rect) for rect in rects)])
    return whole.buffer(1e-4, join_style="mitre")


def swollen(radius, rects, discs, voids=()):
    """Where the centre of a disc cannot be. Its curves err inward, by under 0.002."""
    parts = [solid(rects).buffer(radius - 2e-4, quad_segs=16), *(shapely.box(*v) for v in voids)]
    parts += [shapely.Point(x, y).buffer(radius + r - 1e-4, quad_segs=20) for x, y, r in discs]
    return shapely.union_all(parts)


def spot(rng, radius, rects, discs, voids=()):
    """A place for a disc: half the time, in contact with another or with a wall's corner."""
    tips = [(rect[i], rect[j], 0) for rect in rects for i in (0, 2) for j in (1, 3)]
    boxes = shapely.union_all([shapely.box(*rect) for rect in rects])
    while True:
        at = rng.uniform(0, 14), rng.uniform(0, 12)
        if radius and rng.random() < 0.6:
            (x, y, r), angle = rng.choice([*tips, *discs * 4]), rng.uniform(0, 2 * pi)
            at = x + (r + radius) * cos(angle), y + (r + radius) * sin(angle)
        point, least = shapely.Point(at), max(radius - 1e-9, 0.01)
        if (
            min(*at, 14 - at[0], 12 - at[1], boxes.distance(point)) >= least
            and all(dist(at, d[:2]) >= least + d[2] for d in discs)
            and not any(shapely.box(*void).intersects(point) for void in voids)
        ):
            return at


def lengths(blocked, start, goals, most=inf):
    """Dijkstra's method over every straight line between the polygons' outward corners."""
    rings = shapely.get_rings(shapely.get_parts(shapely.orient_polygons(blocked)))
    points = [start, *goals]
    for ring in rings:
        at = shapely.get_coordinates(ring)[:-1]
        (ax, ay), (bx, by) = (at - np.roll(at, 1, 0)).T, (np.roll(at, -1, 0) - at).T
        outward = at[ax * by > ay * bx].tolist()
        points += [p for p in outward if shapely.box(*BOARD).contains(shapely.Point(p))]
    at, core = np.array(points), blocked.buffer(-1e-5, join_style="mitre")
    shapely.prepare(core)
    best, known, queue = np.full(len(at), inf), np.zeros(len(at), bool), [(0.0, 0)]
    while queue and not known[1 : len(goals) + 1].all():
        length, node = heappop(queue)
        if not known[node]:
            known[node], best[node] = True, length
            totals = length + np.hypot(*(at - at[node]).T)
            ends = np.nonzero(~known & (totals < best) & (totals <= most))[0]
            lines = np.stack([np.broadcast_to(at[node], (len(ends), 2)), at[ends]], axis=1)
            for end in ends[~shapely.intersects(core, shapely.linestrings(lines))]:
                best[end] = totals[end]
                heappush(queue, (totals[end], end))
    return best[1 : len(goals) + 1].tolist()


def sees(blocked, a, b, count):
    """Whether any line is open, between so many points round each disc."""
    angles = np.linspace(0, 2 * pi, count, endpoint=False)
    ring = np.stack([np.cos(angles), np.sin(angles)], axis=1)
    starts, ends = (
        np.repeat(a[:2] + ring * a[2], count, 0),
        np.tile(b[:2] + ring * b[2], (count, 1)),
    )
    shapely.prepare(blocked)
    return not shapely.intersects(blocked, shapely.linestrings(np.stack([starts, ends], 1))).all()
