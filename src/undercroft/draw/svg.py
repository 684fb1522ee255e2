"""A scene's shapes as SVG. Looks are set by attributes, so a picture needs no stylesheet."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import ceil, cos, floor, radians, sin
from typing import NamedTuple

from undercroft.core.screen.language import ENGLISH, Language
from undercroft.core.screen.scene import (
    BEDROCK,
    Floor,
    Highlight,
    Point,
    Prop,
    Region,
    Route,
    Shape,
    Token,
    Walls,
)
from undercroft.draw import marks, regions, symbols, terrain, tokens
from undercroft.draw.markup import UNIT, element, place
from undercroft.draw.paints import DEFS

__all__ = [
    "DEFS",
    "LAYERS",
    "UNIT",
    "Fragment",
    "bounds",
    "fragment",
    "layered",
    "picture",
    "plan",
]

LAYERS = ("fog", "floors", "props", "walls", "doors", "highlights", "routes", "tokens")


class Fragment(NamedTuple):
    layer: str
    svg: str


@lru_cache(maxsize=4096)
def fragment(shape: Shape, language: Language = ENGLISH) -> Fragment:
    """One `<g data-id>` element, and the layer that it belongs in."""
    shape = language.rendered(shape)
    match shape:
        case Floor() if shape.tone == BEDROCK:
            return Fragment("fog", terrain.bedrock(shape))
        case Floor():
            return Fragment("floors", terrain.floor(shape))
        case Walls():
            return Fragment("walls", terrain.walls(shape))
        case Prop() if shape.label:  # no figure may hide it
            return Fragment("tokens", terrain.prop(shape))
        case Prop():
            return Fragment("doors" if shape.on_wall else "props", terrain.prop(shape))
        case Token():
            return Fragment("tokens", tokens.token(shape))
        case Highlight():
            return Fragment("fog" if shape.kind == "fog" else "highlights", marks.highlight(shape))
        case Region():
            return Fragment(regions.layer(shape), regions.region(shape))
        case Route():
            return Fragment("routes", marks.route(shape))


def layered(shapes: Iterable[Shape]) -> str:
    """All of them, from the lowest layer up."""
    fragments = sorted(map(fragment, shapes), key=lambda each: LAYERS.index(each.layer))
    return "".join(each.svg for each in fragments)


def bounds(shapes: Iterable[Shape]) -> tuple[int, int, int, int]:
    """The whole squares that hold the shapes: x, y, width and height. One square if none."""
    boxes = [box for box in map(_box, shapes) if box] or [(0, 0, 0, 0)]
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    left, top = min(lefts), min(tops)
    return left, top, max(max(rights) - left, 1), max(max(bottoms) - top, 1)


@lru_cache(maxsize=8192)
def _box(shape: Shape) -> tuple[int, int, int, int] | None:
    if not (points := list(_extent(shape))):
        return None
    xs, ys = [round(x, 6) for x, _ in points], [round(y, 6) for _, y in points]
    return floor(min(xs)), floor(min(ys)), ceil(max(xs)), ceil(max(ys))


def _extent(shape: Shape) -> Iterator[Point]:
    match shape:
        case Floor() | Highlight():
            for x, y in shape.cells:
                yield from ((x, y), (x + 1, y + 1))
        case Walls():
            for segment in shape.segments:
                yield from segment
        case Region():
            for ring in shape.rings:
                yield from ring
        case Route():
            yield from shape.points
        case Prop(on_wall=False, centre=(x, y), size=(width, height)):
            along, across = (abs(part(radians(shape.degrees))) / 2 for part in (cos, sin))
            dx, dy = width * along + height * across, width * across + height * along
            yield from ((x - dx, y - dy), (x + dx, y + dy))
        case Prop() | Token():
            yield shape.centre


def picture(shapes: Iterable[Shape], art: str, frame: tuple[float, ...] = ()) -> str:
    """A whole SVG document. `art` is the text of the game's art file."""
    shapes = list(shapes)
    x, y, width, height = bounds(shapes)
    x0, y0, across, down = frame or (x - 0.5, y - 0.5, width + 1, height + 1)
    return element(
        "svg",
        element("defs", DEFS, symbols.inside(symbols.COMMON), art),
        layered(shapes),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"{place((x0, y0))} {place((across, down))}",
    )


@lru_cache(maxsize=4)
def plan(floors: tuple[Floor, ...]) -> str:
    """A small, flat map of these floors, a unit to the square; "" for none."""
    if not floors:
        return ""
    return element("svg", *map(terrain.flat, floors), viewBox=" ".join(map(str, bounds(floors))))
