"""How large a scenario may be. docs/formats.md states the same figures."""

from collections.abc import Iterator

from undercroft.core.files.problems import Problem
from undercroft.core.files.reading import inside
from undercroft.games.advanced.scenario.schema import Scenario

MAX_NAME, MAX_TEXT, MAX_LIST = 200, 20_000, 1_000  # characters
MAX_PROFILES, MAX_TABLES, MAX_ROWS, MAX_WORDS = 100, 100, 50, 20


def sizes(scenario: Scenario) -> Iterator[Problem]:
    for where, size, most, unit in _measures(scenario):
        if size > most:
            yield Problem("error", where, f"it has {size:,} {unit}; the limit is {most:,}")


def _measures(scenario: Scenario) -> Iterator[tuple[str, int, int, str]]:
    for most, keys in {
        MAX_NAME: ("name", "difficulty", "next", "prize"),
        MAX_TEXT: ("story", "ending"),
        MAX_LIST: ("supplies", "henchmen"),
    }.items():
        yield from ((key, len(getattr(scenario, key)), most, "characters") for key in keys)
    yield "options", len(scenario.options), MAX_WORDS, "entries"
    yield "characters", len(scenario.characters or ()), MAX_WORDS, "entries"
    yield "monsters", len(scenario.monsters), MAX_PROFILES, "entries"
    yield "tables", len(scenario.tables), MAX_TABLES, "entries"
    for key in scenario.monsters:
        yield inside("monsters", key[:60]), len(key), MAX_NAME, "characters"
    for name, rows in scenario.tables.items():
        where = inside("tables", name[:60])
        yield where, len(rows), MAX_ROWS, "rows"
        for key, result in rows.items():
            yield inside(where, f"row {key[:60]}"), len(result), MAX_LIST, "characters"
