"""Places and routes on a scene, in the words of someone leaning over a real board."""

from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise
from math import atan2, dist, floor, pi

from undercroft.core.screen.scene import Floor, Point, Prop, Region, Shape, Token

_WINDS = ("east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east")
_NEAR = 1.1  # from a figure's centre to the edge of what it stands by


def name(shape: Floor | Prop | Token | Region) -> str:
    """A title's second part tells one piece from another ('Door, open'); a third does not."""
    own = shape.name if isinstance(shape, Token) else ""
    return own or ", ".join(shape.title.split(", ")[:2])


def route(points: Sequence[Point], *, gridless: bool) -> str:
    """'3 north, 2 east'. Legs that run the same way are added together."""
    legs = [leg for leg in pairwise(points) if dist(*leg) >= 0.05]
    parts = []
    for wind, run in groupby(legs, lambda leg: _wind(*leg)):
        if gridless:
            parts.append(f"{_inches(sum(dist(*leg) for leg in run))} {wind}")
        else:
            steps = sum(max(abs(b[0] - a[0]), abs(b[1] - a[1])) for a, b in run)
            parts.append(f"{round(steps)} {wind}")
    return ", ".join(parts)


def which(token: Token, shapes: Sequence[Shape]) -> str:
    """Its name, and what tells it from others of that name: 'Orc by the table'."""
    own = name(token)
    twins = [s for s in shapes if isinstance(s, Token) and name(s) == own and s.id != token.id]
    return f"{own} {_apart(token, twins, shapes) or '(marked)'}" if twins else own


def among(token: Token, twins: Sequence[Token], shapes: Sequence[Shape], *, gridless: bool) -> str:
    """What tells it from these where nothing can be marked: 'by the table', '2 north of Elf'."""
    plainly = "" if gridless else _from_a_landmark(token, shapes)
    return _apart(token, twins, shapes) or plainly or place(token, shapes, gridless=gridless)


def _apart(token: Token, twins: Sequence[Token], shapes: Sequence[Shape]) -> str:
    marks = [s for s in shapes if isinstance(s, Prop) and s.title and not s.notional]
    for mark in sorted(marks, key=lambda each: _gap(token.centre, each)):
        alike = [each for each in marks if _noun(each) == _noun(mark)]
        shared = any(_gap(twin.centre, each) <= _NEAR for twin in twins for each in alike)
        if _gap(token.centre, mark) <= _NEAR and not shared:
            return f"by the {_noun(mark)}"
    for axis, sign, wind in ((1, -1, "north"), (1, 1, "south"), (0, -1, "west"), (0, 1, "east")):
        if all(sign * (token.centre[axis] - twin.centre[axis]) > 0.5 for twin in twins):
            return f"furthest {wind}"
    return ""


def place(shape: Floor | Prop | Token, shapes: Sequence[Shape], *, gridless: bool) -> str:
    """Where it goes among these shapes; "" if only the picture can say."""
    if isinstance(shape, Floor):
        return _joining(shape, shapes)
    if gridless:
        return _from_the_edges(shape.centre, shapes)
    x, y = shape.centre
    floors = sorted((s for s in shapes if isinstance(s, Floor)), key=lambda each: not each.tone)
    touched = {(floor(x + dx), floor(y + dy)) for dx in (-0.1, 0.1) for dy in (-0.1, 0.1)}
    ground = next((each for each in floors if touched.intersection(each.cells)), None)
    if ground and (ground.tone or ground.title):
        room = ground.name or section(ground, shapes)
        return _in_room(shape, ground) + f" ({room})" * bool(room)
    return _from_a_landmark(shape, shapes)


def section(ground: Floor, shapes: Sequence[Shape]) -> str:
    """'room 2': those of a kind are numbered in the order that they are laid."""
    alike = [s.id for s in shapes if isinstance(s, Floor) and _noun(s) == _noun(ground)]
    return f"{_noun(ground)} {alike.index(ground.id) + 1}" if ground.title else ""


def square(point: Point) -> str:
    """On a printed board, where there is nothing nearer to count from."""
    return f"row {floor(point[1]) + 1} from the north, square {floor(point[0]) + 1} from the west"


def box(shape: Floor | Prop | Token) -> tuple[float, float, float, float]:
    """Left, top, right and bottom."""
    if isinstance(shape, Floor):
        xs, ys = zip(*shape.cells, strict=True)
        return min(xs), min(ys), max(xs) + 1, max(ys) + 1
    (x, y), (width, height) = shape.centre, _size(shape)
    return x - width / 2, y - height / 2, x + width / 2, y + height / 2


def _size(shape: Prop | Token) -> Point:
    if isinstance(shape, Token):
        return shape.diameter, shape.diameter
    return shape.size[::-1] if shape.degrees % 180 == 90 else shape.size


def _wind(start: Point, end: Point) -> str:
    return _WINDS[round(atan2(end[1] - start[1], end[0] - start[0]) * 4 / pi) % 8]


def _inches(length: float) -> str:
    return f'{round(length, 1):g}"'


def _noun(shape: Prop | Floor) -> str:
    return shape.title.split(",")[0].split(":")[0].lower().removeprefix("the ")


def _gap(point: Point, prop: Prop) -> float:
    left, top, right, bottom = box(prop)
    return dist(point, (min(max(point[0], left), right), min(max(point[1], top), bottom)))


def _in_room(shape: Prop | Token, room: Floor) -> str:
    """Counted from the nearer wall each way."""
    walls, (x, y) = box(room), shape.centre
    own = box(shape)
    north, south, west, east = (
        max(round(gap), 0)
        for gap in (own[1] - walls[1], walls[3] - own[3], own[0] - walls[0], walls[2] - own[2])
    )
    down, first = min((north, "north"), (south, "south"))
    across, second = min((west, "west"), (east, "east"), key=lambda each: each[0])
    if y in (walls[1], walls[3]):
        return f"in the {first} wall, {_along(across, second)}"
    if x in (walls[0], walls[2]):
        return f"in the {second} wall, {_along(down, first)}"
    if not down and not across:
        return f"in the {first}-{second} corner"
    if not down:
        return f"against the {first} wall, {_along(across, second)}"
    if not across:
        return f"against the {second} wall, {_along(down, first)}"
    return f"{_nth(down)} row from the {first}, {_along(across, second)}"


def _along(gap: int, wind: str) -> str:
    return f"{_nth(gap)} square from the {wind}" if gap else f"at its {wind} end"


def _nth(gap: int) -> str:
    return f"{gap + 1}{({1: 'nd', 2: 'rd'}).get(gap, 'th')}"


def _from_a_landmark(shape: Prop | Token, shapes: Iterable[Shape]) -> str:
    heroes = [s for s in shapes if isinstance(s, Token) and s.friendly and s.id != shape.id]
    if isinstance(shape, Token) and shape.friendly:  # they may be waiting to be put down too
        heroes = []
    nearest = min(heroes, key=lambda each: dist(each.centre, shape.centre), default=None)
    if not nearest:
        return ""
    (x, y), (to_x, to_y) = nearest.centre, shape.centre
    # A door stands half a square off, in the wall.
    down, across = int(round(to_y - y, 1)), int(round(to_x - x, 1))
    way = route(((0, 0), (0, down), (across, down)), gridless=False)
    side = "in the wall " if bool(to_x % 1) != bool(to_y % 1) else ""
    return side + (f"{way} of {name(nearest)}" if way else f"by {name(nearest)}")


def _from_the_edges(point: Point, shapes: Iterable[Shape]) -> str:
    grounds = (s for s in shapes if isinstance(s, Region) and s.kind in ("paving", "earth"))
    corners = [corner for ground in grounds for ring in ground.rings for corner in ring]
    if not corners:
        return ""
    (xs, ys), (x, y) = zip(*corners, strict=True), point
    down, first = min((abs(y - min(ys)), "north"), (abs(max(ys) - y), "south"))
    across, second = min((abs(x - min(xs)), "west"), (abs(max(xs) - x), "east"))
    return f"centre {_inches(down)} from the {first} edge, {_inches(across)} from the {second}"


def _joining(new: Floor, shapes: Sequence[Shape]) -> str:
    """Beside the last section laid before it that it touches."""
    said = ""
    for other in (each for each in shapes if isinstance(each, Floor)):
        if other.id == new.id:
            break
        for dx, dy in ((0, -1), (0, 1), (-1, 0), (1, 0)):
            if any((x + dx, y + dy) in new.cells for x, y in other.cells):
                said = f"{_wind((0, 0), (dx, dy))} of {section(other, shapes)}"
    return said
