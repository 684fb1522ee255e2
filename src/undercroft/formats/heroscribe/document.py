"""A HeroScribe file as it stands: its icons, dark squares and texts."""

import math
import re
from dataclasses import dataclass
from typing import Any

from undercroft.core.files.problems import BadInput
from undercroft.core.files.text import quoted
from undercroft.formats import markup, prose
from undercroft.formats.heroscribe import wanderer
from undercroft.formats.maps.icons import Icon
from undercroft.formats.markup import Element
from undercroft.formats.notes import Passage
from undercroft.formats.printed import BOARD
from undercroft.formats.report import Report
from undercroft.games.heroquest.board import Facing
from undercroft.games.heroquest.scenario.schema import XY
from undercroft.space.grid import Mask

LIMITS = {"object": 2000, "dark": 2000, "note": 500, "board": 25, "bridge": 500}
MAX_PROSE = 200_000  # characters, in all

ROTATIONS: dict[str, Facing] = {
    "downward": "south",
    "rightward": "east",
    "upward": "north",
    "leftward": "west",
}
_NUMBER = re.compile(r"[+-]?(\d{1,9}([.,]\d{0,30})?|[.,]\d{1,30})(e[+-]?\d{1,2})?", re.IGNORECASE)
_END = r"board ([0-9]), column ([0-9]{1,2}), row ([0-9]{1,2})"
_PASSAGE = re.compile(rf"A passage joins {_END} and {_END}\.")


@dataclass(frozen=True)
class Sheet:
    """What is drawn on one board."""

    dark: Mask
    icons: list[Icon]
    where: str
    is_printed: bool  # else the file names a board whose walls it does not give


@dataclass(frozen=True)
class Bridge:
    ends: tuple[tuple[int, XY], tuple[int, XY]]  # each with its board's place in the file, from 0
    where: str


@dataclass(frozen=True)
class Document:
    name: str
    speech: str
    notes: list[Passage]
    sheets: list[Sheet]
    bridges: list[Bridge]
    wanderer: dict[str, Any]  # how it differs from its kind, as our export tells


def parse(text: str, report: Report) -> Document:
    root = markup.parse(text)
    if root.tag != "quest":
        found = f"it begins with {quoted(root.tag)} and not with 'quest'"
        raise BadInput(f"line {root.line}", f"it is XML, but not a HeroScribe quest: {found}")
    if not (boards := _all(root, "board")):
        raise BadInput(f"line {root.line}", "the quest has no <board>")
    speech = "\n\n".join(map(prose.text_of, root.all("speech")))
    notes = [Passage(prose.text_of(note), f"line {note.line}") for note in _all(root, "note")]
    if len(speech) + sum(len(note.text) for note in notes) > MAX_PROSE:
        raise BadInput("file", f"its introduction and notes have over {MAX_PROSE:,} characters")
    sheets = [_sheet(root, board, report) for board in boards]
    bridges = [_bridge(each, _number(root, "width", "1")) for each in _all(root, "bridge")]
    bridges += filter(None, map(_written_bridge, notes))
    changes = next(filter(None, map(wanderer.changes, notes)), {})
    notes = [note for note in notes if not (_written_bridge(note) or wanderer.changes(note))]
    return Document(root.attributes.get("name", ""), speech, notes, sheets, bridges, changes)


def _sheet(root: Element, board: Element, report: Report) -> Sheet:
    dark = 0
    for each in _all(board, "dark"):
        dark |= BOARD.grid.box(
            *_square(each), _number(each, "width", "1"), _number(each, "height", "1")
        )
    icons = [_icon(each, report) for each in _all(board, "object")]
    name = (root.attributes | board.attributes).get("boardname", "").strip().casefold()
    return Sheet(dark, icons, f"line {board.line}", name in ("", "heroquest"))


def _bridge(element: Element, width: int) -> Bridge:
    """From a board to the one on its right, or below it. Boards are listed row by row."""
    column, row, along = (_number(element, name) - 1 for name in ("column", "row", "position"))
    near, where = row * width + column, f"line {element.line}"
    if element.attributes.get("orientation", "").strip().casefold() == "vertical":
        return Bridge(((near, (along, BOARD.grid.height - 1)), (near + width, (along, 0))), where)
    far = near + 1 if column + 1 < width else -1
    return Bridge(((near, (BOARD.grid.width - 1, along)), (far, (0, along))), where)


def _written_bridge(note: Passage) -> Bridge | None:
    """As our export tells of a passage that no <bridge> can hold."""
    if not (found := _PASSAGE.fullmatch(note.text.strip())):
        return None
    a, ax, ay, b, bx, by = (int(each) - 1 for each in found.groups())
    return Bridge(((a, (ax, ay)), (b, (bx, by))), note.where)


def _all(parent: Element, tag: str) -> list[Element]:
    found, most = list(parent.all(tag)), LIMITS[tag]
    if len(found) > most:
        raise BadInput(f"line {found[most].line}", f"there are more than {most:,} <{tag}> elements")
    return found


def _id(element: Element) -> str:
    return element.attributes.get("id", "").strip()


def _icon(element: Element, report: Report) -> Icon:
    if not _id(element):
        raise BadInput(f"line {element.line}", "an <object> has no id")
    x, y = _square(element)
    where = f"line {element.line}, {quoted(element.attributes['id'])} at [{x}, {y}]"
    rotation = element.attributes.get("rotation", "").strip().casefold() or "downward"
    if rotation not in ROTATIONS:
        message = "A piece has an unknown rotation, and is taken to point downward."
        report.warn(f"{where}, rotation {quoted(rotation)}", message)
    return Icon.of(_id(element), (x, y), ROTATIONS.get(rotation, "south"), where)


def _square(element: Element) -> XY:
    return _number(element, "left") - 1, _number(element, "top") - 1


def _number(element: Element, name: str, default: str | None = None) -> int:
    """To the nearest square, since authors nudge icons to make room for others."""
    given = element.attributes.get(name, default)
    if given is None:
        raise BadInput(f"line {element.line}", f"<{element.tag}> has no {name}")
    if not _NUMBER.fullmatch(given.strip()):
        cause = f"{name} of <{element.tag}> should be a number of squares, but is {quoted(given)}"
        raise BadInput(f"line {element.line}", cause)
    return math.floor(float(given.strip().replace(",", ".")) + 0.5)
