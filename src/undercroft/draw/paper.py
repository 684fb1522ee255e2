"""A board for a printer: pale floors and black walls, with its squares or inches numbered."""

from collections.abc import Iterable, Iterator, Sequence
from math import dist

from undercroft.core.screen.scene import BEDROCK, Floor, Point, Prop, Region, Shape, Token, Walls
from undercroft.draw import svg, terrain
from undercroft.draw.markup import UNIT, element, place, stamp, stroke, words

_SQUARE = f"h{UNIT}v{UNIT}h-{UNIT}z"
_GROUND = ("paving", "earth")
_FILLS = {**dict.fromkeys(_GROUND, "#fff"), "lava": "#f6c9a8", "masonry": "#9a9a9a"}
_ROCK = "#c6c6c6"
_INK = "#111"
_LABEL_RADIUS = 11
_CORNERS = (0.3, -0.3), (-0.3, -0.3), (0.3, 0.3), (-0.3, 0.3)


def board(shapes: Sequence[Shape], labels: Iterable[tuple[Point, str]], title: str) -> str:
    """It uses symbols and paints that the page must hold."""
    x, y, width, height = svg.bounds(s for s in shapes if isinstance(s, Floor | Region | Walls))
    drawn = sorted(shapes, key=_height)
    is_grid = any(isinstance(shape, Floor) for shape in shapes)
    return element(
        "svg",
        *map(_shape, drawn),
        *(_numbers(x, y, width, height) if is_grid else _inches(shapes)),
        *_labels(labels),
        viewBox=f"{place((x - 0.7, y - 0.7))} {place((width + 1.2, height + 1.2))}",
        role="img",
        aria_label=title,
    )


def fill(art: str) -> str:
    """The colour that stands for it, if it is printed as no picture."""
    return _ROCK if art.startswith("rock") else _FILLS.get(art, "")


def _is_rock(shape: Shape) -> bool:
    return isinstance(shape, Prop) and shape.art.startswith("rock")


def _height(shape: Shape) -> float:
    return svg.LAYERS.index(svg.fragment(shape).layer) - _is_rock(shape) / 2


def _shape(shape: Shape) -> str:
    match shape:
        case Floor():
            fill = "#fff" if shape.tone else "#ececec"  # so that corridors stand apart from rooms
            fill = _ROCK if shape.tone == BEDROCK else fill
            ground = element("path", d=stamp(shape.cells, _SQUARE), fill=fill, stroke="#c4c4c4")
            return ground + terrain.caption(shape, "#555")
        case Prop(centre=(x, y)) if _is_rock(shape):
            return element("path", d=f"M{place((x - 0.5, y - 0.5))}{_SQUARE}", fill=_ROCK)
        case Walls():
            path = "".join(f"M{place(a)}L{place(b)}" for a, b in shape.segments)
            return stroke(path, _INK, 4, stroke_linecap="square")
        case Region(kind=kind) if kind in _FILLS:
            path = "".join(f"M{'L'.join(map(place, ring))}z" for ring in shape.rings)
            return element("path", d=path, fill=_FILLS[kind], fill_rule="evenodd", stroke=_INK)
        case Token(centre=(x, y)):
            side = UNIT * 0.9
            left, top = x * UNIT - side / 2, y * UNIT - side / 2
            return element("use", href=f"#{shape.art}", x=left, y=top, width=side, height=side)
    return svg.fragment(shape).svg


def _numbers(left: int, top: int, width: int, height: int) -> Iterator[str]:
    for x in range(left, left + width):
        yield words(str(x), 13, x=(x + 0.5) * UNIT, y=(top - 0.25) * UNIT, fill="#555")
    for y in range(top, top + height):
        yield words(str(y), 13, x=(left - 0.38) * UNIT, y=(y + 0.62) * UNIT, fill="#555")


def _inches(shapes: Sequence[Shape]) -> Iterator[str]:
    """A faint line at each, numbered from the south-west corner as the rules and the files do."""
    ground = (each for each in shapes if isinstance(each, Region) and each.kind in _GROUND)
    left, top, width, height = svg.bounds(ground)
    bottom = top + height
    lines = [f"M{place((left + x, top))}v{height * UNIT}" for x in range(1, width)]
    lines += [f"M{place((left, top + y))}h{width * UNIT}" for y in range(1, height)]
    yield stroke("".join(lines), _INK, 1, opacity=0.15)
    for x in range(width + 1):
        yield words(str(x), 15, x=(left + x) * UNIT, y=(bottom + 1.3) * UNIT, fill="#555")
    for y in range(height + 1):
        yield words(str(y), 15, x=(left - 1.2) * UNIT, y=(bottom - y + 0.15) * UNIT, fill="#555")
    middle, caption = left + width / 2, "Inches, with north at the top"
    yield words(caption, 17, x=middle * UNIT, y=(top - 1.05) * UNIT, fill="#555")


def _labels(labels: Iterable[tuple[Point, str]]) -> Iterator[str]:
    """In the square's corners, so that what stands there still shows, and clear of each other."""
    taken: list[Point] = []

    def room(spot: Point) -> float:
        return min([2 * _LABEL_RADIUS, *(dist(spot, other) for other in taken)])

    for (left, top), text in labels:
        corners = (((left + dx) * UNIT, (top + dy) * UNIT) for dx, dy in _CORNERS)
        x, y = max(corners, key=room)
        taken.append((x, y))
        yield element(
            "circle", cx=x, cy=y, r=_LABEL_RADIUS, fill="#fff", stroke=_INK, stroke_width=1.5
        )
        yield words(text, 16 if len(text) == 1 else 11, x=x, y=y + 5.5, fill=_INK)
