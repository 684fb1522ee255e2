"""A HeroScribe file as it stands: its icons, dark squares and texts."""

import math
import re
from dataclasses import dataclass

from undercroft.core.problems import BadInput
from undercroft.core.text import quoted
from undercroft.formats import markup, prose
from undercroft.formats.markup import Element
from undercroft.formats.report import Report
from undercroft.games.heroquest.board import GRID, Facing
from undercroft.games.heroquest.quest.schema import XY
from undercroft.space.grid import Mask

LIMITS = {"object": 2000, "dark": 2000, "note": 500}
MAX_PROSE = 200_000  # characters, in all

_ROTATIONS: dict[str, Facing] = {
    "downward": "south",
    "rightward": "east",
    "upward": "north",
    "leftward": "west",
}
_NUMBER = re.compile(r"[+-]?(\d{1,9}([.,]\d{0,30})?|[.,]\d{1,30})(e[+-]?\d{1,2})?", re.IGNORECASE)


@dataclass(frozen=True)
class Icon:
    id: str  # in lower case
    at: XY  # its top left square, which may be off the board
    rotation: Facing
    where: str

    @property
    def is_turned(self) -> bool:
        return self.rotation in ("east", "west")

    @property
    def letter(self) -> str:
        return self.id[-1].upper() if re.fullmatch("letter[a-z]", self.id) else ""

    def squares(self, length: int) -> list[XY]:
        """Of a piece that lies along a row until it is turned."""
        x, y = self.at
        return [(x, y + n) if self.is_turned else (x + n, y) for n in range(length)]


@dataclass(frozen=True)
class Passage:
    text: str
    where: str


@dataclass(frozen=True)
class Document:
    name: str
    speech: str
    notes: list[Passage]
    dark: Mask
    icons: list[Icon]


def parse(text: str, report: Report) -> Document:
    root = markup.parse(text)
    if root.tag != "quest":
        found = f"it begins with {quoted(root.tag)} and not with 'quest'"
        raise BadInput(f"line {root.line}", f"this is not a HeroScribe quest: {found}")
    board = _board(root, report)
    speech = "\n\n".join(map(prose.text_of, root.all("speech")))
    notes = [Passage(prose.text_of(note), f"line {note.line}") for note in _all(root, "note")]
    if len(speech) + sum(len(note.text) for note in notes) > MAX_PROSE:
        raise BadInput("file", f"its introduction and notes have over {MAX_PROSE:,} characters")
    dark = 0
    for each in _all(board, "dark"):
        dark |= GRID.box(*_square(each), _number(each, "width", "1"), _number(each, "height", "1"))
    icons = [_icon(each, report) for each in _all(board, "object")]
    return Document(root.attributes.get("name", ""), speech, notes, dark, icons)


def _all(parent: Element, tag: str) -> list[Element]:
    found, most = list(parent.all(tag)), LIMITS[tag]
    if len(found) > most:
        raise BadInput(f"line {found[most].line}", f"there are more than {most:,} <{tag}> elements")
    return found


def _board(root: Element, report: Report) -> Element:
    boards = list(root.all("board"))
    if not boards:
        raise BadInput(f"line {root.line}", "the quest has no <board>")
    used = [board for board in boards if any(board.all("object"))] or boards[:1]
    chosen = next((board for board in used if _has_way_in(board)), used[0])
    for element in (root, chosen):
        name = element.attributes.get("boardname", "").strip()
        if name.casefold() not in ("", "heroquest"):
            cause = f"it is drawn on the board {quoted(name)}, and only HeroQuest's is known"
            raise BadInput(f"line {element.line}", cause)
    for board in used:
        if board is not chosen:
            message = "The quest covers several boards, and only the first is played."
            report.warn(f"line {board.line}", message)
    return chosen


def _has_way_in(board: Element) -> bool:
    return any(_id(each) in ("stairway", "doorin") for each in board.all("object"))


def _id(element: Element) -> str:
    return element.attributes.get("id", "").strip().casefold()


def _icon(element: Element, report: Report) -> Icon:
    if not _id(element):
        raise BadInput(f"line {element.line}", "an <object> has no id")
    x, y = _square(element)
    where = f"line {element.line}, {quoted(element.attributes['id'])} at [{x}, {y}]"
    rotation = element.attributes.get("rotation", "").strip().casefold() or "downward"
    if rotation not in _ROTATIONS:
        message = "A piece has an unknown rotation, and is taken to point downward."
        report.warn(f"{where}, rotation {quoted(rotation)}", message)
    return Icon(_id(element), (x, y), _ROTATIONS.get(rotation, "south"), where)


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
