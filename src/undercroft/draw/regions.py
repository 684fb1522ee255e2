"""Areas of any form: the terrain of a board with no squares, and the marks laid over it."""

from undercroft.core.screen.scene import Region
from undercroft.draw.marks import outlined
from undercroft.draw.markup import element, group, place, stroke
from undercroft.draw.paints import BLOOD, FLAME, GLOW, INK

_LAYERS = {"paving": "floors", "earth": "floors", "lava": "floors", "masonry": "walls"}
# The wash and its opacity; then the edge's colour, width and dashes, which no two kinds share.
_MARKS: dict[str, tuple[str, float, str, float, str | None]] = {
    "reach": (GLOW, 0.22, GLOW, 2, None),
    "maybe": (GLOW, 0.07, GLOW, 1.5, "5 7"),
    "danger": ("url(#draw-hatch)", 1, BLOOD, 0.8, None),
    "target": (BLOOD, 0.1, BLOOD, 2.6, None),
    "choice": ("#9fdcff", 0.16, "#b8e6ff", 2, "12 6"),
    "goal": ("#f2cf6b", 0.04, "#c9ab58", 1.6, "0 8"),
    "zone": (BLOOD, 0.12, BLOOD, 1, "2 5"),
    "template": (FLAME, 0.28, FLAME, 2.4, "14 4 1 4"),
}


def layer(shape: Region) -> str:
    return _LAYERS.get(shape.kind, "highlights")


def region(shape: Region) -> str:
    path = "".join(f"M{'L'.join(map(place, ring))}z" for ring in shape.rings if ring)
    if shape.kind in _MARKS:
        wash, opacity, colour, width, dashes = _MARKS[shape.kind]
        body = _fill(path, wash, opacity) + outlined(path, colour, width, dashes)
        return group(shape.id, f"highlight highlight-{shape.kind}", body)
    paint = {"paving": _paving, "earth": _earth, "lava": _lava, "masonry": _masonry}[shape.kind]
    return group(shape.id, shape.kind, paint(path))


def _fill(path: str, paint: str, opacity: float = 1) -> str:
    return element("path", d=path, fill=paint, fill_opacity=opacity, fill_rule="evenodd")


def _halo(path: str, colour: str, opacity: float, *widths: float) -> str:
    """Strokes upon strokes stand in for a blur."""
    soft = {"stroke_linejoin": "round"}
    return "".join(stroke(path, colour, each, stroke_opacity=opacity, **soft) for each in widths)


def _paving(path: str) -> str:
    return _fill(path, "url(#draw-flags)") + _fill(path, "url(#draw-grain)")


def _earth(path: str) -> str:
    return _fill(path, "#574b39") + _fill(path, "url(#draw-grain)") * 2


def _lava(path: str) -> str:
    return "".join(
        (
            _halo(path, "#ff6a14", 0.055, 76, 62, 48, 36, 24, 14),
            _fill(path, "url(#draw-lava)"),
            _fill(path, "url(#draw-grain)"),
            _halo(path, "#3a0c04", 0.3, 14, 9),
            stroke(path, "#1d0f0a", 4),
        )
    )


def _masonry(path: str) -> str:
    return "".join(
        (
            element("g", _halo(path, "#000", 0.12, 26, 18, 11, 6), transform="translate(1 3)"),
            _fill(path, "url(#draw-bricks)"),
            _fill(path, "url(#draw-grain)"),
            stroke(path, INK, 2),
        )
    )
