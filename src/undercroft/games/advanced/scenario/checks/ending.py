"""That a roll for treasure comes to an end, and that the quest can."""

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter

from undercroft.core.files.problems import Problem
from undercroft.core.files.reading import inside
from undercroft.games.advanced.scenario.checks.limits import MAX_ROLLS
from undercroft.games.advanced.scenario.checks.rows import GOODS_TABLES
from undercroft.games.advanced.scenario.schema import Scenario
from undercroft.games.advanced.tables import TABLES, entries

_ROLLS_FOR = {"wand": 2, "scroll": 1, "dawnstone": 1}  # its spell, and its charges


def _results(scenario: Scenario, name: str) -> list[str]:
    return list(scenario.tables.get(name, TABLES[name].rows).values())


def goods(scenario: Scenario) -> Iterator[Problem]:
    lists = {name: list(map(entries, _results(scenario, name))) for name in GOODS_TABLES}
    calls = {
        name: [word for row in rows for _, word in row if word in lists]
        for name, rows in lists.items()
    }
    try:
        order = list(TopologicalSorter(calls).static_order())
    except CycleError as error:
        loop = error.args[1][::-1]
        where = inside("tables", next(name for name in loop if name in scenario.tables))
        yield Problem("error", where, f"these tables loop: {' to '.join(loop)}")
        return
    most = dict(_ROLLS_FOR)
    for name in order:
        most[name] = 1 + max(sum(n * most.get(word, 0) for n, word in row) for row in lists[name])
        if most[name] > MAX_ROLLS:
            message = f"one roll can lead to {most[name]:,} rolls; the limit is {MAX_ROLLS}"
            yield Problem("error", inside("tables", name), message)
            return


def quest(scenario: Scenario) -> Iterator[Problem]:
    """The door of AHQ-GEN-14 is no help, since a level need never run out of exits."""
    endless = "so the dungeon may never be finished"
    if "quest" not in _results(scenario, "room-type"):
        message = f"no row gives 'quest', the room with the quest treasure, {endless}"
        yield Problem("error", "tables, room-type", message)
    if {"one-door", "two-doors"}.isdisjoint(_results(scenario, "passage-features")):
        message = f"no row gives a door, and rooms lie behind doors, {endless}"
        yield Problem("error", "tables, passage-features", message)
    for name in ("solo-turn", "solo-combat", "tactics", "ranged-tactics"):
        if set(_results(scenario, name)) == {"wanderers"}:
            message = "every row brings wanderers, so the fighting may never stop"
            yield Problem("warning", inside("tables", name), message)


def unmet(scenario: Scenario) -> Iterator[Problem]:
    matrices = [name for name, table in TABLES.items() if table.gives == "monsters"]
    met = {
        word for name in matrices for row in _results(scenario, name) for _, word in entries(row)
    }
    met |= {*scenario.characters, scenario.changeling, scenario.undead, "statue", "witch"}
    for key in scenario.monsters:
        if key not in met:
            message = f"it is never met; put it in a row of {', '.join(matrices)}"
            yield Problem("warning", inside("monsters", key), message)
