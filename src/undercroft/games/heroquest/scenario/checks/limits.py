"""How large a quest may be, and the edges of the board."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from undercroft.core.content.effects import Effect
from undercroft.core.files.problems import Problem
from undercroft.core.files.reading import inside
from undercroft.games.heroquest.scenario import layout, script
from undercroft.games.heroquest.scenario.checks import plans
from undercroft.games.heroquest.scenario.checks.problems import error, numbered
from undercroft.games.heroquest.scenario.schema import Quest
from undercroft.space.grid import Grid

MAX_ENTRIES = 500  # of any list not named below
MAX_ENTRIES_OF = {"goals": 20, "starts": 20, "captives": 10, "items": 20, "spells": 20}
MAX_ENTRIES_OF |= {
    "boards": 8,
    "passages": 50,
    "options": 20,
    "if": 20,
    "harmed_by": 20,
    "immune_to": 20,
    "abilities": 20,
}
MAX_STEPS = 6_000  # of all the triggers together
MAX_DEPTH = 24  # of steps within steps
MAX_NAME = 200  # characters
MAX_TEXT = 20_000
_PROSE = ("story", "ending", "text", "map", "plan")


def sizes(quest: Quest) -> Iterator[Problem]:
    triggers = layout.triggers(quest)
    level: list[Effect] = [step for trigger in triggers for step in trigger.effects]
    for _ in range(MAX_DEPTH):
        level = [inner for step in level for inner in step.inner]
    if level:
        yield error("triggers", f"their steps are nested more than {MAX_DEPTH} deep")
    elif (count := sum(len(each.all_effects) for each in triggers)) > MAX_STEPS:
        yield error("triggers", f"they have {count:,} steps; the limit is {MAX_STEPS:,}")
    else:
        yield from _sizes(quest, "", "")


def of_part(grid: Grid, part: Struct) -> Iterator[Problem]:
    """Of what is not yet in a quest."""
    yield from _sizes(part, "", "")
    yield from _squares(grid, part, "")


def is_on_the_board(grid: Grid, part: Struct) -> bool:
    return not any(_squares(grid, part, ""))


def _sizes(value: Any, key: str, where: str) -> Iterator[Problem]:
    if isinstance(value, Struct):
        for name, part in script.keyed(value):
            yield from _sizes(part, name, inside(where, name))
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
    yield from (faults := list(plans.check(quest)))
    if not any(each.where.endswith("plan") for each in faults):  # else its size is not known
        yield from _squares(quest.board.grid, quest, "")


def _squares(grid: Grid, value: Any, where: str) -> Iterator[Problem]:
    match value:
        case Struct():
            for name, part in script.keyed(value):
                if name not in ("size", "rooms", "walls"):
                    yield from _squares(grid, part, inside(where, name))
        case (int(x), int(y)) if not grid.holds(x, y):
            edges = f"x runs from 0 to {grid.width - 1}, and y from 0 to {grid.height - 1}"
            yield error(where, f"[{x}, {y}] is off the board: {edges}")
        case tuple():
            for place, each in numbered(where, value):
                yield from _squares(grid, each, place)
