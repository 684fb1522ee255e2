"""Highlights and routes. Each kind has a form of its own, so none relies on colour."""

from collections.abc import Callable
from itertools import pairwise
from math import atan2, degrees, dist

from undercroft.core.screen.scene import Cell, Highlight, Point, Route
from undercroft.draw.markup import UNIT, element, group, number, place, stamp, stroke, words
from undercroft.draw.paints import BLOOD, FLAME, GLOW, INK, scatter

Cells = tuple[Cell, ...]

_TILE = "m8 4h24q4 0 4 4v24q0 4-4 4h-24q-4 0-4-4v-24q0-4 4-4z"
_RING = "m.5 20a19.5 19.5 0 1 0 39 0a19.5 19.5 0 1 0-39 0"
_SIGHTS = "m20-2v6m0 32v6m-22-22h6m32 0h6"
_CORNERS = "m4 13v-9h9m14 0h9v9m0 14v9h-9m-14 0h-9v-9"
_STAR = "m20 11l2.4 6.6 6.6 2.4-6.6 2.4-2.4 6.6-2.4-6.6-6.6-2.4 6.6-2.4z"
_WASH = "m1 1h38v38h-38z"
_NOTCHES = "m2 2h6l-6 6zm36 0h-6l6 6zm0 36h-6l6-6zm-36 0h6l-6-6z"
_SIDES = {(0, -1): "h40", (1, 0): "m40 0v40", (0, 1): "m0 40h40", (-1, 0): "v40"}
_QUERY = "m15.5 16.5c0-6 9-6 9-.5c0 3.5-4.5 3.5-4.5 7m0 4.5v0"


def _tiles(cells: Cells, fill: str, opacity: float, **edge: str | float) -> str:
    return element("path", d=stamp(cells, _TILE), fill=fill, fill_opacity=opacity, **edge)


def outlined(path: str, colour: str, width: float, dashes: str | None = None) -> str:
    """With a dark edge, to show on any floor."""
    line = {"stroke_linecap": "round", "stroke_linejoin": "round", "stroke_dasharray": dashes}
    edge = stroke(path, INK, width + 2, stroke_opacity=0.6, **line)
    return edge + stroke(path, colour, width, **line)


def _reach(cells: Cells) -> str:
    return _tiles(cells, GLOW, 0.17, stroke=GLOW, stroke_opacity=0.75)


def _maybe(cells: Cells) -> str:
    return _tiles(cells, GLOW, 0.04, stroke=GLOW, stroke_opacity=0.65, stroke_dasharray="3 4")


def _danger(cells: Cells) -> str:
    return _tiles(cells, "url(#draw-hatch)", 1, stroke=BLOOD, stroke_opacity=0.7)


def _target(cells: Cells) -> str:
    return outlined(stamp(cells, _RING) + stamp(cells, _SIGHTS), BLOOD, 1.8)


def _choice(cells: Cells) -> str:
    return _tiles(cells, "#9fdcff", 0.18) + outlined(stamp(cells, _CORNERS), "#b8e6ff", 2)


def _goal(cells: Cells) -> str:
    star = element("path", d=stamp(cells, _STAR), fill="#f2cf6b", stroke=INK)
    return _tiles(cells, "#f2cf6b", 0.08) + star


def _zone(cells: Cells) -> str:
    """Faint, since a fight has many: a wash with a notch in each corner."""
    wash = element("path", d=stamp(cells, _WASH), fill="#e0140a", fill_opacity=0.26)
    return wash + element("path", d=stamp(cells, _NOTCHES), fill=BLOOD, fill_opacity=0.7)


def _template(cells: Cells) -> str:
    wash = element("path", d=stamp(cells, "h40v40h-40z"), fill=FLAME, fill_opacity=0.28)
    rim = "".join(
        stamp([(x, y) for x, y in cells if (x + dx, y + dy) not in cells], side)
        for (dx, dy), side in _SIDES.items()
    )
    return wash + outlined(rim, FLAME, 2.4)


def _fog(cells: Cells) -> str:
    """The ghost of a flagstone, in drifting mist."""
    banks = "".join(
        element(
            "circle",
            cx=(x + 0.5 + dx * scatter("drift", x, y, dx, dy)) * UNIT,
            cy=(y + 0.5 + dy * scatter("rise", x, y, dx, dy)) * UNIT,
            r=23,
            fill="url(#draw-mist)",
        )
        for x, y in cells
        for dx in (-0.4, 0.4)
        for dy in (-0.4, 0.4)
    )
    ghost = _tiles(cells, "#8a8378", 0.1, stroke="#b9b2a6", stroke_opacity=0.16)
    query = stroke(stamp(cells, _QUERY), "#d6d2ca", 2.2, stroke_opacity=0.6, stroke_linecap="round")
    return banks + ghost + query


def unused(name: str, cells: Cells) -> str:
    """For an author: floor that play cannot come to."""
    shade = element("path", d=stamp(cells, "h40v40h-40z"), fill=INK, fill_opacity=0.55)
    hatch = stroke(stamp(cells, "m0 20l20-20m0 40l20-20"), "#b9b2a6", 1, stroke_opacity=0.3)
    return group(name, "unused", shade, hatch)


_LOOKS: dict[str, Callable[[Cells], str]] = {
    "reach": _reach,
    "maybe": _maybe,
    "danger": _danger,
    "target": _target,
    "choice": _choice,
    "goal": _goal,
    "fog": _fog,
    "zone": _zone,
    "template": _template,
}


def highlight(shape: Highlight) -> str:
    return group(shape.id, f"highlight highlight-{shape.kind}", _LOOKS[shape.kind](shape.cells))


def route(shape: Route) -> str:
    """It ends in a ring for now, a diamond for later, an arrow for a shot, a bar for a ruler."""
    classes = f"route route-{shape.kind}"
    if len(shape.points) < 2:
        return group(shape.id, classes)
    *before, last = shape.points
    colour, width, dashes, head, short_by = {
        "now": (GLOW, 2.6, None, "m-7 0a7 7 0 1 0 14 0a7 7 0 1 0-14 0", 7),
        "later": ("#d8c9ab", 2.6, "0 7", "m-6 0l6-6 6 6-6 6z", 7),
        "shot": (BLOOD, 2, "7 5", "m-26-5l9 5-9 5", 19),
        "ruler": ("#b8e6ff", 2.4, None, "m0-8v16", 0.1),
    }[shape.kind]
    path = "M" + "L".join(map(place, (*before, _short_of(before[-1], last, short_by / UNIT))))
    angle = degrees(atan2(last[1] - before[-1][1], last[0] - before[-1][0]))
    turned = f"translate({place(last)}) rotate({number(angle)})"
    tip = element("g", outlined(f"M0 0{head}", colour, 2), transform=turned)
    label = _label(str(shape.label), _halfway(shape.points), colour) if shape.label else ""
    return group(shape.id, classes, outlined(path, colour, width, dashes), tip, label)


def _halfway(points: tuple[Point, ...]) -> Point:
    left = sum(dist(*leg) for leg in pairwise(points)) / 2
    for start, end in pairwise(points):
        if 0 < left <= dist(start, end):
            return _short_of(end, start, left)
        left -= dist(start, end)
    return points[0]


def _label(text: str, at: Point, colour: str) -> str:
    width = 9 * len(text) + 12
    box = {"x": -width / 2, "y": -11, "width": width, "height": 22, "rx": 11}
    return element(
        "g",
        element("rect", fill=INK, fill_opacity=0.9, stroke=colour, **box),
        words(text, 15, y=5.3, fill=colour),
        class_="label",
        transform=f"translate({place(at)})",
    )


def _short_of(start: Point, end: Point, gap: float) -> Point:
    part = gap / max(dist(start, end), gap)
    return end[0] + (start[0] - end[0]) * part, end[1] + (start[1] - end[1]) * part
