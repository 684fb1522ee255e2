"""Places and routes on a scene, in the words of someone leaning over a real board."""

from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise
from math import atan2, dist, floor, pi
from operator import itemgetter

from undercroft.core.screen.message import Text, listed, say
from undercroft.core.screen.scene import Floor, Point, Prop, Region, Shape, Token

_EAST, _SOUTH, _WEST, _NORTH = say("east"), say("south"), say("west"), say("north")
_SOUTH_EAST, _SOUTH_WEST = say("south-east"), say("south-west")
_NORTH_WEST, _NORTH_EAST = say("north-west"), say("north-east")
_WINDS = _EAST, _SOUTH_EAST, _SOUTH, _SOUTH_WEST, _WEST, _NORTH_WEST, _NORTH, _NORTH_EAST
_CORNERS = {
    (_NORTH, _WEST): _NORTH_WEST,
    (_NORTH, _EAST): _NORTH_EAST,
    (_SOUTH, _WEST): _SOUTH_WEST,
    (_SOUTH, _EAST): _SOUTH_EAST,
}
_NEAR = 1.1  # from a figure's centre to the edge of what it stands by


def name(shape: Prop | Token) -> Text:
    return shape.name or shape.title


def route(points: Sequence[Point], *, gridless: bool) -> Text:
    """'3 north, 2 east'. Legs that run the same way are added together."""
    legs = [leg for leg in pairwise(points) if dist(*leg) >= 0.05]
    parts = []
    for wind, run in groupby(legs, lambda leg: _wind(*leg)):
        if gridless:
            parts.append(
                say('{inches}" {way}', inches=round(sum(dist(*leg) for leg in run), 1), way=wind)
            )
        else:
            steps = sum(max(abs(b[0] - a[0]), abs(b[1] - a[1])) for a, b in run)
            parts.append(say("{squares} {way}", squares=round(steps), way=wind))
    return listed(parts, ", ")


def with_tail(where: Text, token: Token) -> Text:
    if not token.tail:
        return where
    way = _wind((0, 0), token.tail)
    return listed([where, say("with its other half on the square to the {way}", way=way)], ", ")


def which(token: Token, shapes: Sequence[Shape]) -> Text:
    """Its name, and what tells it from others of that name: 'Orc by the table'."""
    own = name(token)
    twins = [s for s in shapes if isinstance(s, Token) and name(s) == own and s.id != token.id]
    if not twins:
        return own
    if where := _apart(token, twins, shapes):
        return say("{figure} {where}", figure=own, where=where)
    return say("{figure} (marked)", figure=own)


def among(token: Token, twins: Sequence[Token], shapes: Sequence[Shape], *, gridless: bool) -> Text:
    """What tells it from these where nothing can be marked: 'by the table', '2 north of Elf'."""
    plainly = "" if gridless else _from_a_landmark(token, shapes)
    return _apart(token, twins, shapes) or plainly or place(token, shapes, gridless=gridless)


def _apart(token: Token, twins: Sequence[Token], shapes: Sequence[Shape]) -> Text:
    marks = [s for s in shapes if isinstance(s, Prop) and s.landmark and not s.notional]
    for mark in sorted(marks, key=lambda each: _gap(token.centre, each)):
        alike = [each for each in marks if each.landmark == mark.landmark]
        shared = any(_gap(twin.centre, each) <= _NEAR for twin in twins for each in alike)
        if _gap(token.centre, mark) <= _NEAR and not shared:
            return say("by {thing}", thing=mark.landmark)
    for axis, sign, wind in ((1, -1, _NORTH), (1, 1, _SOUTH), (0, -1, _WEST), (0, 1, _EAST)):
        if all(sign * (token.centre[axis] - twin.centre[axis]) > 0.5 for twin in twins):
            return say("furthest {way}", way=wind)
    return ""


def place(shape: Floor | Prop | Token, shapes: Sequence[Shape], *, gridless: bool) -> Text:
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
        room, where = ground.name or section(ground, shapes), _in_room(shape, ground)
        return say("{where} ({room})", where=where, room=room) if room else where
    return _from_a_landmark(shape, shapes)


def section(ground: Floor, shapes: Sequence[Shape]) -> Text:
    """'room 2': those of a kind are numbered in the order that they are laid."""
    alike = [s.id for s in shapes if isinstance(s, Floor) and s.noun == ground.noun]
    number = alike.index(ground.id) + 1
    return say("{section} {number}", section=ground.noun, number=number) if ground.noun else ""


def square(point: Point) -> Text:
    """On a printed board, where there is nothing nearer to count from."""
    x, y = (floor(each) + 1 for each in point)
    return say("row {y} from the north, square {x} from the west", x=x, y=y)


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


def _wind(start: Point, end: Point) -> Text:
    return _WINDS[round(atan2(end[1] - start[1], end[0] - start[0]) * 4 / pi) % 8]


def _gap(point: Point, prop: Prop) -> float:
    left, top, right, bottom = box(prop)
    return dist(point, (min(max(point[0], left), right), min(max(point[1], top), bottom)))


def _in_room(shape: Prop | Token, room: Floor) -> Text:
    """Counted from the nearer wall each way."""
    walls, (x, y) = box(room), shape.centre
    own = box(shape)
    north, south, west, east = (
        max(round(gap), 0)
        for gap in (own[1] - walls[1], walls[3] - own[3], own[0] - walls[0], walls[2] - own[2])
    )
    down, first = (north, _NORTH) if north <= south else (south, _SOUTH)
    across, second = (west, _WEST) if west <= east else (east, _EAST)
    within, against = say("in the {side} wall, {along}"), say("against the {side} wall, {along}")
    if y in (walls[1], walls[3]):
        return within.given(side=first, along=_along(across, second))
    if x in (walls[0], walls[2]):
        return within.given(side=second, along=_along(down, first))
    if not down and not across:
        return say("in the {side} corner", side=_CORNERS[first, second])
    if not down:
        return against.given(side=first, along=_along(across, second))
    if not across:
        return against.given(side=second, along=_along(down, first))
    along = _along(across, second)
    return say("{nth} row from the {side}, {along}", nth=_nth(down), side=first, along=along)


def _along(gap: int, wind: Text) -> Text:
    if gap:
        return say("{nth} square from the {side}", nth=_nth(gap), side=wind)
    return say("at its {side} end", side=wind)


def _nth(gap: int) -> Text:
    return {1: say("2nd"), 2: say("3rd")}.get(gap) or say("{number}th", number=gap + 1)


def _from_a_landmark(shape: Prop | Token, shapes: Iterable[Shape]) -> Text:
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
    who = name(nearest)
    where = say("{route} of {who}", route=way, who=who) if way else say("by {who}", who=who)
    return say("in the wall {where}", where=where) if bool(to_x % 1) != bool(to_y % 1) else where


def _from_the_edges(point: Point, shapes: Iterable[Shape]) -> Text:
    grounds = (s for s in shapes if isinstance(s, Region) and s.kind in ("paving", "earth"))
    corners = [corner for ground in grounds for ring in ground.rings for corner in ring]
    if not corners:
        return ""
    (xs, ys), (x, y) = zip(*corners, strict=True), point
    down, first = min((abs(y - min(ys)), _NORTH), (abs(max(ys) - y), _SOUTH), key=itemgetter(0))
    across, second = min((abs(max(xs) - x), _EAST), (abs(x - min(xs)), _WEST), key=itemgetter(0))
    return say(
        'centre {down}" from the {first} edge, {across}" from the {second}',
        down=round(down, 1),
        first=first,
        across=round(across, 1),
        second=second,
    )


def _joining(new: Floor, shapes: Sequence[Shape]) -> Text:
    """Beside the last section laid before it that it touches."""
    said: Text = ""
    for other in (each for each in shapes if isinstance(each, Floor)):
        if other.id == new.id:
            break
        for dx, dy in ((0, -1), (0, 1), (-1, 0), (1, 0)) if other.noun else ():
            if any((x + dx, y + dy) in new.cells for x, y in other.cells):
                way = _wind((0, 0), (dx, dy))
                said = say("{way} of {section}", way=way, section=section(other, shapes))
    return said
