"""Picking up, moving and removing what is drawn. A section takes its contents along."""

from collections.abc import Iterator
from math import floor
from typing import Any

from undercroft.core.files.document import Document, Path, document_of, drop, get, path_of, put
from undercroft.core.files.problems import BadInput
from undercroft.core.screen.chart import FloorPlan
from undercroft.core.screen.palette import Box, Handle, Spot, box_of, handle
from undercroft.core.screen.scene import Floor, Point, Prop, Token
from undercroft.games.advanced.dungeon.design import LONGEST
from undercroft.games.advanced.palette import tools
from undercroft.games.advanced.scenario.schema import Scenario
from undercroft.games.advanced.vocabulary.story import SIDE

_STANDING = ("doors", "features", "monsters", "traps")
_GRIP = 0.6  # squares, at the corner by which a section is resized
_Square = list[int]  # a document's own, to be changed in place


def handles(scenario: Scenario, plan: FloorPlan) -> Iterator[Handle]:
    """What a design has only from a pack's has none."""
    document = {"designs": [document_of(each) for each in scenario.designs]}
    for shape in plan.shapes:
        name, _, part = shape.id.partition(":")
        box: Box
        if get(document, path := path_of(name)) is None or part in ("walls", "prize", "mark"):
            continue
        if isinstance(shape, Floor):
            (left, top), (right, bottom) = shape.cells[0], shape.cells[-1]
            box = left, top, right - left + 1, bottom - top + 1
            if path[2:]:
                corner = right + 1 - _GRIP / 2, bottom + 1 - _GRIP / 2
                yield handle((*path, "across"), (*corner, _GRIP, _GRIP), path, kind="grip")
                yield handle(path, box, kind="area")
                continue
        elif isinstance(shape, Token):
            box = shape.centre[0] - 0.5, shape.centre[1] - 0.5, 1, 1
        elif isinstance(shape, Prop):
            box = box_of(shape)
        else:
            continue
        yield handle((*path, "at", int(part)), box, path) if part else handle(path, box)


def _squares_in(value: Any) -> Iterator[_Square]:
    """Every square that a trigger names, however deep."""
    if isinstance(value, list) and value and isinstance(value[0], int):
        yield value
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _squares_in(part)


def _shift(squares: list[_Square], dx: int, dy: int) -> None:
    if not all(0 <= x + dx < SIDE and 0 <= y + dy < SIDE for x, y in squares):
        raise BadInput("", "That is off the sheet.")
    for each in squares:
        each[:] = each[0] + dx, each[1] + dy


def move(document: Document, path: Path, start: Point, end: Point) -> None:
    if path[0] != "designs" or len(path) < 4:
        raise BadInput("", "Open the design to change it, or to give it another level.")
    table, entry = get(document, path[:2]), get(document, path)
    design, named = tools.typed(table), list(_squares_in(table.get("triggers", [])))
    dx, dy = (floor(b) - floor(a) for a, b in zip(start, end, strict=True))
    if path[2] == "triggers":
        _shift([entry] if isinstance(entry, list) else entry.get("at", []), dx, dy)
    elif path[2] == "sections" and path[4:]:
        section, sized = design.sections[int(path[3])], get(document, path[:4])
        for key, by in (("across", end[0] - start[0]), ("down", end[1] - start[1])):
            sized[key] = min(max(getattr(section, key) + round(by), 2), LONGEST)
        for door, drawn in zip(design.doors, table.get("doors", ()), strict=True):
            axis, key = (0, "across") if door.wall == "east" else (1, "down")
            if section.holds(door.at) and door.wall in ("east", "south"):
                drawn["at"][axis] += sized[key] - getattr(section, key)
    elif path[2] == "sections":
        section = design.sections[int(path[3])]
        parts = [each["at"] for key in _STANDING for each in table.get(key, ())]
        _shift(
            [entry["at"], *(at for at in parts + named if section.holds((at[0], at[1])))], dx, dy
        )
    elif path[2] == "doors":
        old = design.doors[int(path[3])]
        (ax, ay), (bx, by) = old.at, old.far[0]
        to = (ax + bx + 1) / 2 + end[0] - start[0], (ay + by + 1) / 2 + end[1] - start[1]
        new = tools.door_at(design, to, old.kind)
        put(document, path, document_of(new))
        for verb in _unsealings(table.get("triggers", [])):
            verb["at"] = list(new.at) if tuple(verb["at"]) in (old.at, old.far[0]) else verb["at"]
    else:
        own = [at for each in table.get("triggers", ()) for at in each.get("at", ())]
        _shift([entry["at"], *(at for at in own if at == entry["at"])], dx, dy)


def _unsealings(value: Any) -> Iterator[Document]:
    if isinstance(value, dict) and value.get("do") == "unseal":
        yield value
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _unsealings(part)


def turn(document: Document, path: Path) -> None:
    raise BadInput("", "That does not turn. The referee turns a whole room to fit the dungeon.")


def remove(document: Document, path: Path) -> None:
    """A section goes with all that stands in it, and the triggers that are only there."""
    if path[0] == "designs" and len(path) == 4 and path[2] == "sections":
        table = get(document, path[:2])
        design = tools.typed(table)
        section = design.sections[int(path[3])]
        for key in _STANDING:
            table[key] = [
                document_of(each)
                for each in getattr(design, key)
                if not section.holds(each.at)
                and not (key == "doors" and each.kind == "opening" and each.seen_from(section))
            ]
        table["triggers"] = [
            document_of(each)
            for each in design.triggers
            if not each.at or not all(map(section.holds, each.at))
        ]
    drop(document, path)


def pick(document: Document, path: Path, spot: Spot, several: bool) -> None:
    if path[0] != "designs" or path[1] != spot.board - 2:
        raise BadInput("", "Pick a square of its own design.")
    at = list(tools.square(spot.at))
    if not several:
        put(document, path, at)
        return
    squares = get(document, path) or []
    put(
        document,
        path,
        [each for each in squares if each != at] if at in squares else [*squares, at],
    )
