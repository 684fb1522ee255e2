"""A board in characters, for a terminal: two to a square, the first of them its west wall."""

from collections.abc import Mapping, Sequence
from math import floor

from undercroft.core.screen.scene import Cell, Floor, Point, Prop, Region, Shape, Token, Walls
from undercroft.draw.svg import bounds

_GROUND = {"paving": ".", "earth": ".", "lava": "~", "masonry": "#"}
_SOLID = ("rock", "rubble")
_ORDER: dict[type, int] = {Walls: 1, Prop: 2, Token: 3}


def lines(shapes: Sequence[Shape], marks: Mapping[Point, str]) -> list[str]:
    """Each mark is one character, and stands over whatever else is on its square."""
    left, top, width, height = bounds(s for s in shapes if isinstance(s, Floor | Region))
    faces: dict[Cell, str] = {}
    walls: set[Cell] = set()
    for shape in sorted(shapes, key=lambda each: _ORDER.get(type(each), 0)):
        match shape:
            case Floor():
                faces |= dict.fromkeys(shape.cells, ".")
            case Region(kind=kind) if kind in _GROUND:
                faces |= dict.fromkeys(cells_in(shape), _GROUND[kind])
            case Walls():
                for (x0, y0), (x1, y1) in map(sorted, shape.segments):
                    walls |= {(round(x0), y) for y in range(round(y0), round(y1))}
                    under = ((x, round(y0) - 1) for x in range(round(x0), round(x1)))
                    faces |= dict.fromkeys(under, "_")
            case Prop(art=art) if art.startswith(_SOLID):
                faces[_cell(shape.centre)] = "#"
            case Token():
                (x, y), (dx, dy) = _cell(shape.centre), shape.tail or (0, 0)
                faces[x, y] = faces[x + dx, y + dy] = "o"
    for point, mark in marks.items():
        x, y = _cell(point)
        faces[min(max(x, left), left + width - 1), min(max(y, top), top + height - 1)] = mark
    return [
        "".join(
            ("|" if (x, y) in walls else " ") + faces.get((x, y), " ")
            for x in range(left, left + width + 1)
        ).rstrip()
        for y in range(top, top + height)
    ]


def _cell(point: Point) -> Cell:
    return floor(point[0]), floor(point[1])


def cells_in(region: Region) -> list[Cell]:
    """The squares whose centres an odd number of its rings enclose."""
    left, top, width, height = bounds([region])
    sides = [side for ring in region.rings for side in zip(ring, (*ring[1:], ring[0]), strict=True)]
    cells = []
    for y in range(top, top + height):
        crossings = [
            x0 + (y + 0.5 - y0) * (x1 - x0) / (y1 - y0)
            for (x0, y0), (x1, y1) in sides
            if (y0 > y + 0.5) != (y1 > y + 0.5)
        ]
        xs = range(left, left + width)
        cells += [(x, y) for x in xs if sum(x + 0.5 < each for each in crossings) % 2]
    return cells
