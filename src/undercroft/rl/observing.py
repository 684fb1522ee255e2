"""A seat's scene and choices as numbers. docs/api.md has the layout."""

import zlib
from collections.abc import Sequence
from math import floor

import numpy as np
from numpy.typing import NDArray

from undercroft.api.sights import Action
from undercroft.core.screen.scene import Floor, Point, Prop, Region, Scene, Token, Walls
from undercroft.draw.letters import cells_in

SIDE = 64  # of the window round the focus, in squares or inches: any whole printed board fits
PLANES = ("floor", "wall-above", "wall-left", "door", "prop", "friend", "foe", "active")
SLOTS = 512  # for actions; the last turns to the next page, when there are more
FEATURES = ("kind", "choice", "has-place", "x", "y", "has-figure", "figure-x", "figure-y")
SIZE = len(PLANES) * SIDE * SIDE + SLOTS * len(FEATURES)
_FOOTING = {"paving": 1, "earth": 1, "lava": 0.5, "masonry": 0}

Floats = NDArray[np.float32]


def observation(scene: Scene, actions: Sequence[Action], kinds: Sequence[str]) -> Floats:
    """Every number is from 0 to 1."""
    x, y = scene.focus or (0, 0)
    corner = floor(x) - SIDE // 2, floor(y) - SIDE // 2
    figures = {shape.id: shape.centre for shape in scene.shapes if isinstance(shape, Token)}

    def placed(point: Point | None) -> tuple[float, ...]:
        return (1, *((point[n] - corner[n]) / SIDE for n in (0, 1))) if point else (0, 0, 0)

    rows = np.zeros((SLOTS, len(FEATURES)), np.float32)
    for row, action in zip(rows, actions, strict=False):
        kind = (kinds.index(action.kind) + 1) / len(kinds)
        choice = zlib.crc32(action.choice.encode()) / 2**32
        where = action.at or figures.get(action.target)
        row[:] = kind, choice, *placed(where), *placed(figures.get(action.figure))
    return np.concatenate([_planes(scene, corner).ravel(), rows.ravel()]).clip(0, 1)


def _planes(scene: Scene, corner: tuple[int, int]) -> Floats:
    planes = np.zeros((len(PLANES), SIDE, SIDE), np.float32)

    def mark(plane: str, point: Point, value: float = 1) -> None:
        x, y = floor(point[0]) - corner[0], floor(point[1]) - corner[1]
        if 0 <= x < SIDE and 0 <= y < SIDE:
            planes[PLANES.index(plane), y, x] = value

    for shape in scene.shapes:
        match shape:
            case Floor():
                for cell in shape.cells:
                    mark("floor", cell)
            case Region(kind=kind) if kind in _FOOTING:
                for cell in cells_in(shape):
                    mark("floor", cell, _FOOTING[kind])
            case Walls():
                for (x0, y0), (x1, y1) in map(sorted, shape.segments):
                    for step in range(round(x1 - x0 + y1 - y0)):
                        across = ("wall-above", (x0 + step, y0))
                        mark(*(across if y0 == y1 else ("wall-left", (x0, y0 + step))))
            case Prop():
                shade = (zlib.crc32(shape.art.encode()) % 255 + 1) / 255
                mark("door" if shape.on_wall else "prop", shape.centre, shade)
            case Token(health=(now, most)):
                mark("friend" if shape.friendly else "foe", shape.centre, now / max(most, 1))
                if shape.active:
                    mark("active", shape.centre)
    return planes
