"""A whole scenario as its author sees it, secrets and all. It is drawn even if it is wrong.

A shape that stands for an entry of the scenario has that entry's path as its id, counted from 0:
`monsters.3`, `boards.0.doors.2`. Further shapes of one entry add `:` and a word.
"""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct

from undercroft.core.scene import Prop, Shape, Token


class Plan(Struct, frozen=True):
    """One board."""

    name: str
    shapes: tuple[Shape, ...]
    blank: tuple[Shape, ...]  # what the players may see of it before play


class Legend(Struct, frozen=True):
    art: str
    label: str
    count: int


class Chart(Struct, frozen=True):
    boards: tuple[Plan, ...]  # board 1 first
    key: tuple[Legend, ...]
    gridless: bool = False


def charted(boards: Iterable[Plan], gridless: bool = False) -> Chart:
    """With a line in the key for each picture and title."""
    boards = tuple(boards)
    drawn = Counter(
        (shape.art, shape.title)
        for board in boards
        for shape in board.shapes
        if isinstance(shape, Prop | Token)
    )
    return Chart(boards, tuple(Legend(*each, count) for each, count in drawn.items()), gridless)
