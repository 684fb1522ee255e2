"""The editor's tools, and what each adds to a design."""

from collections.abc import Iterator, Sequence
from itertools import count
from math import floor

import msgspec

from undercroft.core.files.document import Document, Path, append, document_of, get
from undercroft.core.files.problems import BadInput
from undercroft.core.screen.message import capital
from undercroft.core.screen.palette import Spot, Tool
from undercroft.core.screen.scene import Point
from undercroft.games.advanced import portraits
from undercroft.games.advanced.catalogue import Catalogue
from undercroft.games.advanced.dungeon.design import (
    FLIGHTS,
    LONGEST,
    OFFSETS,
    Design,
    Door,
    Piece,
    Section,
)
from undercroft.games.advanced.dungeon.tiles import Facing
from undercroft.games.advanced.scenario.checks import drawing
from undercroft.games.advanced.scenario.schema import filled_in
from undercroft.games.advanced.scene import chart
from undercroft.games.advanced.vocabulary.story import SIDE, XY

_FLOOR, _WALL = ("Tap the floor.",), ("Tap by a wall.",)
_DOORS = {
    "door": "Door",
    "entrance": "Entrance",
    "secret": "Secret door",
    "sealed": "Sealed door",
    "opening": "Opening",
}
_DRAG_A_ROOM = "Drag from corner to corner. On the overview, it gets a tab of its own."


def tools(catalogue: Catalogue) -> Iterator[Tool]:
    yield Tool("room", "Room", "floor-room", "Floor", (_DRAG_A_ROOM,), "box")
    yield Tool("passage", "Passage", "floor-passage", "Floor", ("Drag along it.",), "box")
    yield Tool("level", "New level", "stairs-out", "Floor", ())
    for kind, label in _DOORS.items():
        yield Tool(f"doors:{kind}", label, chart.DOORS[kind][0], "Doors", _WALL)
    yield Tool("features:prize", "Quest treasure", "item-prize", "Features", _FLOOR)
    placed = [id_ for id_, each in catalogue.hazards.items() if each.works not in drawing.UNPLACED]
    kinds = ["chest", *FLIGHTS, "pit", *(f"hazard:{id_}" for id_ in placed)]
    for kind in kinds:
        piece = msgspec.convert(_piece(kind, (0, 0)), Piece)
        name, art = capital(chart.piece_name(catalogue, piece)), chart.piece_art(catalogue, piece)
        yield Tool(f"features:{kind}", str(name), art, "Features", _FLOOR)
    for id_, monster in catalogue.monsters.items():
        art = portraits.profile(catalogue, monster)
        yield Tool(f"monsters:{id_}", monster.name, art, "Monsters", _FLOOR)
    for id_, trap in catalogue.traps.items():
        yield Tool(f"traps:{id_}", trap.name, trap.art or id_, "Traps", _FLOOR)
    prompt = ("Tap a square, a chest, a lever or a monster.",)
    yield Tool("triggers:", "Trigger", "trigger", "Events", prompt, once=True)
    yield Tool("triggers:enter", "On entering", "trigger", "Events", ("Tap a room.",), once=True)
    yield Tool("text", "Text to read", "note", "Events", ("Tap a room.",), once=True)


def square(point: Point) -> XY:
    x, y = (min(max(floor(each), 0), SIDE - 1) for each in point)
    return x, y


def typed(design: Document) -> Design:
    return msgspec.convert(design, Design)


def new_room(document: Document) -> Document:
    """Behind the first door, so that a trial comes to it at once."""
    taken = [each.get("name") for each in document.get("designs", ())]
    return {"name": next(name for n in count(1) if (name := f"Room {n}") not in taken), "after": 0}


def take_over(catalogue: Catalogue, design: Document) -> None:
    """What it has from a pack's design becomes its own, so that it can be changed."""
    if design.get("like") in catalogue.designs:
        design |= document_of(filled_in(typed(design), catalogue))
        del design["like"]


def use(catalogue: Catalogue, document: Document, tool: str, spots: Sequence[Spot]) -> Path:
    (key, _, kind), spot = tool.partition(":"), spots[0]
    if key == "level":
        return _new_level(document)
    if spot.board > 1:
        path: Path = ("designs", spot.board - 2)
    elif key in ("room", "passage"):
        path = append(document, ("designs",), new_room(document))
    else:
        raise BadInput("", "This is the overview. Open a design, or drag out a room to begin one.")
    take_over(catalogue, get(document, path))
    design, at = typed(get(document, path)), square(spot.at)
    if key in ("room", "passage"):
        return _lay(document, path, design, _section(key, at, square(spots[-1].at)))
    if key == "doors":
        return _hang(document, path, design, door_at(design, spot.at, kind))
    if (number := design.section_at(at)) is None:
        raise BadInput("", "That goes on the floor: draw a room there first.")
    match key:
        case "text":
            return *path, "sections", number, "text"
        case "triggers":
            trigger = {"when": kind or _occasion(catalogue, design, at), "at": [list(at)]}
            return append(document, (*path, key), trigger)
        case "features" if kind in FLIGHTS:
            last = design.sections[number].last
            at = min(at[0], last[0] - 1), min(at[1], last[1] - 1)
    if kind == "prize":
        for chest in (p for each in document["designs"] for p in each.get("features", ())):
            chest.pop("prize", None)
    entry = _piece(kind, at) if key == "features" else {"kind": kind, "at": list(at)}
    for place, other in enumerate(get(document, (*path, key)) or ()):
        if other["at"] == entry["at"]:  # a second tap changes what is there
            if other.get("kind") != "chest" or entry.get("kind") != "chest":
                other.clear()
            other |= entry
            return *path, key, place
    return append(document, (*path, key), entry)


def _piece(kind: str, at: XY) -> Document:
    if kind == "prize":
        return {"kind": "chest", "at": list(at), "prize": True}
    kind, _, hazard = kind.partition(":")
    return {"hazard": hazard, "at": list(at)} if hazard else {"kind": kind, "at": list(at)}


def _occasion(catalogue: Catalogue, design: Design, at: XY) -> str:
    kinds = [drawing.works(catalogue, each) for each in design.features if each.at == at]
    if any(each.at == at for each in design.monsters):
        return "death"
    return "use" if "device" in kinds else "open" if "chest" in kinds else "step"


def _new_level(document: Document) -> Path:
    """The first that has no design yet, or else a deeper one."""
    taken = [each.get("level", 1) for each in document.get("designs", ())]
    if not (depth := next((n for n in range(1, 10) if n not in taken), 0)):
        raise BadInput("", "Every level has a design already.")
    document["levels"] = max(depth, document.get("levels", 3))
    level = {
        "name": f"Level {depth}",
        "comes": "level",
        "level": depth,
        "sections": [{"kind": "passage", "at": [10, 12], "across": 2, "down": 2}],
        "features": [{"kind": "stairs-out", "at": [10, 12]}],
    }
    return append(document, ("designs",), level)


def _section(kind: str, start: XY, end: XY) -> Section:
    """A mere tap gives a small room, or a junction."""
    sizes = [min(max(abs(b - a) + 1, 2), LONGEST) for a, b in zip(start, end, strict=True)]
    if kind == "passage":
        sizes[sizes[0] >= sizes[1]] = 2
    elif start == end:
        sizes = [5, 5]
    x, y = (
        min(max(a - size + 1, 0) if a - b >= size - 1 else a, SIDE - size)
        for a, b, size in zip(start, end, sizes, strict=True)
    )
    return msgspec.convert(
        {"kind": kind, "at": (x, y), "across": sizes[0], "down": sizes[1]}, Section
    )


def _lay(document: Document, path: Path, design: Design, section: Section) -> Path:
    """A first room gets its entrance, and a passage joins those that it meets."""
    if any(design.section_at(at) is not None for at in section.squares):
        raise BadInput("", "Sections cannot overlap. Draw it beside the other.")
    made = append(document, (*path, "sections"), document_of(section))
    if not design.sections and design.comes != "level":
        middle = section.at[0] + section.across // 2, section.last[1]
        append(
            document, (*path, "doors"), document_of(Door(kind="entrance", at=middle, wall="south"))
        )
    passages = [each for each in design.sections if each.kind == section.kind == "passage"]
    for other in passages:
        for wall in OFFSETS:
            doors = (Door(at=at, wall=wall) for at in section.squares)
            if len(shared := [door.at for door in doors if other.holds(door.far[0])]) == 2:
                opening = Door(kind="opening", at=shared[0], wall=wall)
                append(document, (*path, "doors"), document_of(opening))
    return made


def door_at(design: Design, point: Point, kind: str) -> Door:
    """In the wall that is nearest."""
    x, y = square(point)
    found: list[tuple[float, XY, Facing]] = []
    for at in ((x + dx, y + dy) for dx, dy in ((0, 0), *OFFSETS.values())):
        for wall, (dx, dy) in OFFSETS.items() if design.section_at(at) is not None else ():
            if design.section_at((at[0] + dx, at[1] + dy)) != design.section_at(at):
                middle = at[0] + 0.5 + dx / 2, at[1] + 0.5 + dy / 2
                found.append((abs(middle[0] - point[0]) + abs(middle[1] - point[1]), at, wall))
    if not found:
        raise BadInput("", "A door goes in a wall: tap the edge of a room or a passage.")
    _, at, wall = min(found, key=lambda each: each[0])
    door = msgspec.convert({"kind": kind, "at": at, "wall": wall}, Door)
    sides = [{design.section_at(each) for each in side} for side in (door.near, door.far)]
    if len(sides[0]) > 1 or len(sides[1]) > 1:  # an opening, tapped on its second square
        back = tuple(2 * a - b for a, b in zip(*door.near, strict=True))
        door = msgspec.structs.replace(door, at=back) if min(back) >= 0 else door
    return door


def _hang(document: Document, path: Path, design: Design, door: Door) -> Path:
    """It takes the place of any that is there, and an entrance that of the old entrance."""
    table, side = get(document, path), {door.at, door.far[0]}
    kept = [
        each
        for each in design.doors
        if not side <= {*each.near, *each.far} and not each.kind == door.kind == "entrance"
    ]
    table["doors"] = list(map(document_of, kept))
    return append(document, (*path, "doors"), document_of(door))
