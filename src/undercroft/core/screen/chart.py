"""A whole scenario as its author sees it, secrets and all. It is drawn even if it is wrong.

A shape that stands for an entry of the scenario has that entry's path as its id, counted from 0:
`monsters.3`, `boards.0.doors.2`. Further shapes of one entry add `:` and a word.
"""

from collections import Counter
from collections.abc import Iterable
from itertools import count, product
from string import ascii_uppercase

from msgspec import Struct

from undercroft.core.screen.message import Text
from undercroft.core.screen.scene import Point, Prop, Region, Shape, Token


class FloorPlan(Struct, frozen=True):
    """One board."""

    name: str
    shapes: tuple[Shape, ...]
    blank: tuple[Shape, ...]  # what the players may see of it before play
    number: int = 1


class Legend(Struct, frozen=True):
    art: str  # or the kind of a region, which is filled and has no picture
    label: Text
    count: int


class Chart(Struct, frozen=True):
    boards: tuple[FloorPlan, ...]  # board 1 first
    key: tuple[Legend, ...]
    gridless: bool = False


def charted(boards: Iterable[FloorPlan], gridless: bool = False) -> Chart:
    """With a line in the key for each picture and title."""
    boards = tuple(boards)
    drawn = Counter(
        (shape.kind if isinstance(shape, Region) else shape.art, shape.title)
        for board in boards
        for shape in board.shapes
        if isinstance(shape, Prop | Token | Region) and shape.title
    )
    return Chart(boards, tuple(Legend(*each, n) for each, n in drawn.items()), gridless)


class Clause(Struct, frozen=True):
    text: str
    depth: int = 0  # how far it is set in


class Remark(Struct, frozen=True):
    board: int
    at: tuple[Point, ...]  # none if it holds everywhere
    clauses: tuple[Clause, ...]


class Foe(Struct, frozen=True):
    art: str
    name: str
    numbers: dict[str, int]  # by heading, the same for every foe
    piece: str = ""  # the figure of a player's box that stands for it, if that has another name


class Briefing(Struct, frozen=True):
    """What a sound scenario's chart does not show."""

    goals: tuple[str, ...] = ()  # the players may read these
    remarks: tuple[Remark, ...] = ()
    roster: tuple[Foe, ...] = ()
    footnote: str = ""  # how to read the remarks


def lettered(remarks: Iterable[Remark]) -> dict[str, Remark]:
    """Those that have a place, with those of one place together: A to Z, then AA."""
    places: dict[tuple[int, tuple[Point, ...]], list[Clause]] = {}
    for remark in remarks:
        if remark.at:
            places.setdefault((remark.board, remark.at), []).extend(remark.clauses)
    letters = ("".join(each) for size in count(1) for each in product(ascii_uppercase, repeat=size))
    ordered = sorted(places, key=lambda place: (place[0], place[1][0][::-1]))
    return {
        letter: Remark(*place, tuple(places[place]))
        for place, letter in zip(ordered, letters, strict=False)
    }
