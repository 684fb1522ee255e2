"""Universal VTT: a picture of one board, with its walls and doors for a tabletop's lighting."""

import base64
import json
import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import resvg_py
from msgspec.structs import replace

from undercroft.core.ruleset import Ruleset
from undercroft.core.screen.scene import Point, Prop, Shape
from undercroft.draw import svg, symbols
from undercroft.games.heroquest.board import FACINGS
from undercroft.games.heroquest.scenario import layout
from undercroft.games.heroquest.scenario.schema import XY, Quest
from undercroft.games.heroquest.scenario.survey import Survey
from undercroft.games.warcry import battlefield
from undercroft.games.warcry.catalogue import catalogue_of
from undercroft.games.warcry.ground import ground
from undercroft.games.warcry.scenario.schema import Scenario
from undercroft.games.warcry.scene.shapes import to_screen
from undercroft.space.plane import Rect

PIXELS = 70  # to a square or an inch
_MOST_PIXELS = 4_200_000  # of one picture, so a large board has fewer to a square
_PICTURED = ("version", "game", "name", "packs", "sources", "map", "blocks", "pieces")
_BOARD = ("board_id", "plan", "size", "rooms", "walls")

Side = tuple[Point, Point]


class _Map(NamedTuple):
    scenario: Any  # with only what the picture shows
    size: tuple[int, int]
    walls: list[Sequence[Point]]
    doors: list[tuple[Side, bool]]  # each with whether it is shut
    losses: list[str]


def write(ruleset: Ruleset, scenario: Any, board: int) -> tuple[str, list[str]]:
    """The file, and what it cannot hold."""
    found = _map(scenario, board)
    assert ruleset.scenarios.chart
    shapes = ruleset.scenarios.chart(found.scenario).boards[0].shapes
    content = {
        "format": 0.3,
        "resolution": {
            "map_origin": _point((0, 0)),
            "map_size": _point(found.size),
            "pixels_per_grid": _pixels(found.size),
        },
        "line_of_sight": [list(map(_point, line)) for line in found.walls],
        "objects_line_of_sight": [],
        "portals": [_portal(*door) for door in found.doors],
        "lights": [],
        "environment": {"baked_lighting": True, "ambient_light": "ffffffff"},
        "image": _image(ruleset.for_scenario(scenario), shapes, found.size),
    }
    return json.dumps(content), found.losses


def losses(scenario: Any) -> list[str]:
    return _map(scenario, 1).losses


def _map(scenario: Any, board: int) -> _Map:
    return _quest(scenario, board) if isinstance(scenario, Quest) else _battlefield(scenario)


def _point(point: Point) -> dict[str, float]:
    return {"x": point[0], "y": point[1]}


def _portal(side: Side, is_shut: bool) -> dict[str, Any]:
    (x0, y0), (x1, y1) = side
    return {
        "position": _point(((x0 + x1) / 2, (y0 + y1) / 2)),
        "bounds": list(map(_point, side)),
        "rotation": math.atan2(y1 - y0, x1 - x0),
        "closed": is_shut,
        "freestanding": False,
    }


def _pixels(size: tuple[int, int]) -> int:
    return min(PIXELS, math.isqrt(_MOST_PIXELS // (size[0] * size[1])))


def _image(ruleset: Ruleset, shapes: Iterable[Shape], size: tuple[int, int]) -> str:
    """With no doors, since the tabletop opens and shuts its own."""
    still = [s for s in shapes if not (isinstance(s, Prop) and s.art.startswith(("door", "gate-")))]
    still = [each for each in still if each.id != "bedrock"]
    drawings = symbols.inside(ruleset.art) + symbols.of_packs(ruleset.catalogue)
    picture = svg.picture(still, drawings, frame=(0, 0, *size))
    pixels = _pixels(size)
    png = resvg_py.svg_to_bytes(
        picture, background="#0c0908", width=size[0] * pixels, height=size[1] * pixels
    )
    return base64.b64encode(png).decode()


def _between(a: XY, b: XY) -> Side:
    x, y = max(a[0], b[0]), max(a[1], b[1])
    return (x, y), (x, y + 1) if a[1] == b[1] else (x + 1, y)


def _quest(whole: Quest, number: int) -> _Map:
    quest, board = layout.boards(whole)[number - 1], whole.catalogue.on_board(number).board
    survey = Survey(quest)
    lit = board.everywhere & ~survey.rock & ~survey.blocks
    doors = [door for door in quest.doors if not door.secret and not door.hidden]
    gaps = [_between(door.a, door.b) for door in doors]
    sides = dict.fromkeys(
        _between((x, y), beyond)
        for x, y in board.points(lit)
        for dx, dy in FACINGS.values()
        if not board.mask(beyond := (x + dx, y + dy)) & board.walls.beside(board.mask((x, y))) & lit
    )
    walls = _joined(side for side in sides if side not in gaps)
    bare = Quest(
        **{key: getattr(quest, key) for key in (*_PICTURED, *_BOARD)},
        doors=tuple(replace(door, key="", locked=False, false=False) for door in doors),
    )
    losses = [*_losses(quest)]
    if whole.boards:
        losses.append(f"the other boards: this is board {number} of {1 + len(whole.boards)}")
    size = board.printed.grid.width, board.printed.grid.height
    return _Map(bare, size, [*walls], [(gap, True) for gap in gaps], losses)


def _losses(quest: Quest) -> Iterator[str]:
    if secret := [door for door in quest.doors if door.secret or door.hidden]:
        places = ", ".join(f"{list(door.a)} to {list(door.b)}" for door in secret)
        yield f"secret doors, which are plain wall: {places}"
    if any(door.open or door.key or door.locked or door.false for door in quest.doors):
        yield "which doors are open, locked or false: all are plain and shut"
    keys = ("monsters", "captives", "traps", "treasure", "notes", "triggers", "goals", "story")
    yield from (f"the {key}" for key in keys if getattr(quest, key))


def _joined(sides: Iterable[Side]) -> Iterator[Side]:
    """Those in a straight line, as one wall."""
    sides = list(sides)
    for axis in (0, 1):
        ends = {start: end for start, end in sides if start[axis] == end[axis]}
        for start in sorted(set(ends) - set(ends.values())):
            end = ends[start]
            while end in ends:
                end = ends[end]
            yield start, end


def _battlefield(scenario: Scenario) -> _Map:
    size = round(battlefield.WIDTH), round(battlefield.HEIGHT)
    terrain = scenario.terrain
    areas = ground(terrain, catalogue_of(scenario).feature_kinds).wall_areas
    walls = [*map(_outline, areas), _outline((0, 0, *size))]
    doors = [(_across(door.area), True) for door in terrain.doors if door.sealed]
    losses = ["the rules of pits, bridges and features, which are only pictures", "the battleplan"]
    if not all(door.sealed for door in terrain.doors):
        losses.append("open doors, which are gaps in the wall")
    return _Map(scenario, size, walls, doors, losses)


def _outline(area: Rect) -> Sequence[Point]:
    west, south, east, north = area
    corners = (west, south), (east, south), (east, north), (west, north), (west, south)
    return list(map(to_screen, corners))


def _across(area: Rect) -> Side:
    west, south, east, north = area
    x, y = (west + east) / 2, (south + north) / 2
    ends = ((west, y), (east, y)) if east - west > north - south else ((x, south), (x, north))
    return to_screen(ends[0]), to_screen(ends[1])
