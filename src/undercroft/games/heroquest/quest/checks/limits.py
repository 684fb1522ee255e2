"""How large a quest may be, and the edges of the board."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from undercroft.core.problems import Problem
from undercroft.core.reading import inside
from undercroft.core.text import amount
from undercroft.games.heroquest.board import GRID, PLAN
from undercroft.games.heroquest.quest.checks.finding import error, numbered
from undercroft.games.heroquest.quest.schema import Quest

MAX_ENTRIES = 500  # of any list not named below
MAX_ENTRIES_OF = {"goals": 20, "starts": 20, "captives": 10, "items": 20, "spells": 20}
MAX_NAME = 200  # characters
MAX_TEXT = 20_000
_PROSE = ("story", "ending", "text", "map")


def sizes(quest: Quest) -> Iterator[Problem]:
    return _sizes(quest, "", "")


def _sizes(value: Any, key: str, where: str) -> Iterator[Problem]:
    if isinstance(value, Struct):
        for field in value.__struct_fields__:
            yield from _sizes(getattr(value, field), field, inside(where, field))
    elif isinstance(value, str):
        most = MAX_TEXT if key in _PROSE else MAX_NAME
        if len(value) > most:
            yield error(where, f"it has {len(value):,} characters; the limit is {most:,}")
    elif isinstance(value, tuple):
        most = MAX_ENTRIES_OF.get(key, MAX_ENTRIES)
        if len(value) > most:
            yield error(where, f"it has {len(value):,} entries; the limit is {most}")
        else:
            for place, each in numbered(where, value):
                yield from _sizes(each, key, place)


def squares(quest: Quest) -> Iterator[Problem]:
    yield from _map(quest.map)
    yield from _squares(quest, "")


def _map(text: str) -> Iterator[Problem]:
    rows = text.split()
    if rows and len(rows) != GRID.height:
        yield error("map", f"it has {amount(len(rows), 'row')}, and the board has {GRID.height}")
        return
    for y, (row, printed) in enumerate(zip(rows, PLAN, strict=False)):
        if len(row) != GRID.width:
            length = amount(len(row), "square")
            yield error(f"map, row {y}", f"it has {length}, and needs {GRID.width}")
        elif wrong := [
            x for x in range(GRID.width) if row[x].upper() not in ("#", ".", printed[x])
        ]:
            x = wrong[0]
            yield error(
                f"map, row {y}",
                f"square [{x}, {y}] is {row[x]!r}; the walls are printed on the board, "
                f"so it must be {printed[x]!r} for floor or '#' for rock",
            )


def _squares(value: Any, where: str) -> Iterator[Problem]:
    match value:
        case Struct():
            for field in value.__struct_fields__:
                yield from _squares(getattr(value, field), inside(where, field))
        case (int(x), int(y)) if not GRID.holds(x, y):
            edges = f"x runs from 0 to {GRID.width - 1}, and y from 0 to {GRID.height - 1}"
            yield error(where, f"[{x}, {y}] is off the board: {edges}")
        case tuple():
            for place, each in numbered(where, value):
                yield from _squares(each, place)
