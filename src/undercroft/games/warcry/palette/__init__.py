"""Warcry in the editor."""

from collections.abc import Iterator, Mapping, Sequence
from math import dist
from typing import Any

from undercroft.core.files.document import Document, Path, append, drop, get
from undercroft.core.files.problems import BadInput
from undercroft.core.screen.chart import FloorPlan
from undercroft.core.screen.palette import Handle, Label, Section, Spot, Stage, Tool, handle
from undercroft.core.screen.scene import Cell, Point
from undercroft.games.warcry.battlefield import HEIGHT
from undercroft.games.warcry.catalogue import Catalogue
from undercroft.games.warcry.palette import building, joints, labels
from undercroft.games.warcry.palette.joints import Joints
from undercroft.games.warcry.scenario.checks import limits
from undercroft.games.warcry.scenario.schema import VERSION, Scenario, Terrain
from undercroft.games.warcry.scene.chart import sound
from undercroft.games.warcry.scene.shapes import to_board
from undercroft.space import plane

_UNTITLED = "Untitled dungeon"
_LISTS = ("walls", "pits", "doors", "bridges", "features")
_MAKES = {"doors": "sealed", "bridges": "wooden"}  # what tells each pair of tools apart
_YES = (True, "true")  # as a tool gives it, and as a form does
_WALL, _PIT = ("Tap a wall.",), ("Tap a pit.",)
_SITES = {"wall": "Tap a wall.", "door": "Tap a door.", "by-door": "Tap by a sealed door."}
_TOOLS = (
    Tool("walls", "Wall", "wall", "Terrain", ("Drag along the wall.",), "box"),
    Tool("doors", "Door", "gate-open", "Terrain", _WALL),
    Tool("doors:sealed", "Sealed door", "gate-sealed", "Terrain", _WALL),
    Tool("pits", "Pit", "lava-pit", "Terrain", ("Drag from corner to corner.",), "box"),
    Tool("bridges", "Metal bridge", "bridge-metal", "Terrain", _PIT),
    Tool("bridges:wooden", "Wooden bridge", "bridge-wooden", "Terrain", _PIT),
)


def _area(document: Document, path: Path) -> list[float]:
    if len(path) != 3 or path[1] not in _LISTS:
        raise BadInput("", "That is no piece of terrain.")
    return joints.area_of(get(document, path))


def _tapped(terrain: Document, key: str, at: Point) -> int | None:
    """The piece of this list that is there. A door is thin, so a tap beside it counts."""
    areas = joints.areas(terrain, key)
    if key != "doors":
        return next((n for n, a in enumerate(areas) if plane.holds(building.rect(a), at)), None)
    doorways = [plane.centred(plane.middle(building.rect(area)), 2, 2) for area in areas]
    return next((n for n, doorway in enumerate(doorways) if plane.holds(doorway, at)), None)


class DungeonPalette:
    noun = "dungeon"
    boards = ""
    step = building.GRAIN
    sections: Sequence[Section] = (
        Section("battle", "Battle"),
        Section("map", "On the map", tuple(f"terrain.{key}" for key in _LISTS)),
    )

    excess = staticmethod(limits.excess)

    def __init__(self, content: Catalogue) -> None:
        self._known = content

    def label(self, document: Document, kind: str, key: str, table: Document) -> Label | None:
        return labels.label(self._known, document, key, table)

    def sentence(self, document: Document, kind: str, path: Path) -> str:
        return labels.sentence(self._known, document, path)

    def _joints(self, document: Document) -> Joints:
        return Joints(document["terrain"], self._known.feature_kinds)

    def blank(self) -> Scenario:
        return Scenario(version=VERSION, game="warcry", name=_UNTITLED, terrain=Terrain())

    def tools(self, scenario: Scenario) -> Sequence[Tool]:
        features = (
            Tool(f"features:{k.id}", labels.titled(k), k.art or k.id, "Features", (prompt,))
            for k in self._known.features.values()
            for prompt in [_SITES.get(k.site, "Tap open floor.")]
        )
        return (*_TOOLS, *features)

    def stages(self, scenario: Scenario) -> Sequence[Stage]:
        terrain = scenario.terrain
        return [
            Stage("Walls", bool(terrain.walls), "drag to draw walls", "walls"),
            Stage("Doors", bool(terrain.doors), "put doors in the walls", "doors"),
            Stage("Title", scenario.name != _UNTITLED, "give it a title", field="name"),
        ]

    def unused(self, document: Document, board: int) -> Sequence[Cell]:
        return ()

    def handles(self, scenario: Scenario, plan: FloorPlan) -> Iterator[Handle]:
        for key in _LISTS:
            for n, piece in enumerate(getattr(scenario.terrain, key)):
                west, south, east, north = sound(getattr(piece, "area", piece))
                box = west, HEIGHT - north, east - west, north - south
                fills = key == "doors" or (
                    key == "features" and self._known.feature(piece.kind).site == "door"
                )
                is_hung = fills and scenario.terrain.dungeon
                yield handle(("terrain", key, n), box, turns=not is_hung)

    def use(self, document: Document, tool: str, spots: Sequence[Spot]) -> Path:
        terrain, (key, _, sort) = document["terrain"], tool.partition(":")
        at, end = to_board(spots[0].at), to_board(spots[-1].at)
        if dist(at, end) < building.GRAIN and (n := _tapped(terrain, key, at)) is not None:
            if key in _MAKES:
                terrain[key][n][_MAKES[key]] = bool(sort)
                self.follow(document, ("terrain", key, n, _MAKES[key]), None)
            return "terrain", key, n
        entry: object
        match key:
            case "walls":
                entry = building.wall(terrain, at, end)
            case "pits":
                entry = building.pit(at, end)
            case "doors":
                entry = {"area": building.doorway(terrain, at), "sealed": bool(sort)}
            case "bridges":
                entry = {"area": building.bridge(terrain, at, bool(sort)), "wooden": bool(sort)}
            case _:
                kind = self._known.feature(sort)
                entry = {"kind": kind.id, "area": building.feature(terrain, at, kind)}
        return append(document, ("terrain", key), entry)

    def move(self, document: Document, path: Path, start: Point, end: Point) -> None:
        terrain, area = document["terrain"], _area(document, path)
        grain = 0.25 if path[1] == "features" else building.GRAIN
        dx, dy = building.snap(end[0] - start[0], grain), building.snap(start[1] - end[1], grain)
        areas = [area, *self._joints(document).carried(str(path[1]), area)]
        if self._joints(document).is_in_gap(str(path[1]), area):
            x, y = plane.middle(building.rect(area))
            building.wall_up(terrain, joints.gap(area))
            building.rehang(areas, building.doorway(terrain, (x + dx, y + dy)))
        else:
            building.shift(areas, dx, dy)

    def turn(self, document: Document, path: Path) -> None:
        area = _area(document, path)
        building.turn([area, *self._joints(document).carried(str(path[1]), area)])

    def remove(self, document: Document, path: Path) -> None:
        if len(path) == 3 and path[1] in _LISTS:
            self._joints(document).remove(str(path[1]), _area(document, path))
        else:
            drop(document, path)

    def follow(self, document: Document, path: Path, old: Any) -> None:
        """A bridge's width goes with its make, and a feature's size with its kind."""
        table = get(document, path[:-1])
        if path[-1] == "wooden":
            building.resize(table["area"], None, 1.5 if table.get("wooden") in _YES else 2)
        elif path[-1] == "kind" and table["kind"] in self._known.features:
            building.resize(table["area"], *self._known.features[table["kind"]].size)

    def pick(self, document: Document, path: Path, spot: Spot, several: bool) -> None:
        raise BadInput("", "A battlefield has no squares.")

    def fresh(self, document: Document, kind: str, path: Path) -> Document:
        return {}

    def verbs(self, kind: str) -> Mapping[str, Sequence[str]]:
        return {}

    def readings(self, document: Document, path: Path) -> Sequence[Path]:
        return ()
