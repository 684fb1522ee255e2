"""A scenario's own dice tables, in the words of the log, for the rules reference."""

from collections.abc import Sequence

from undercroft.core.engine.events import Event
from undercroft.core.ruleset import OwnTable
from undercroft.core.screen.english import upper_first
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.scenario.schema import Scenario
from undercroft.games.advanced.scene import results
from undercroft.games.advanced.state import Who
from undercroft.games.advanced.tables import TABLES, rolls

_ANYONE = Who("", "The Hero", "hero")


def in_use(scenario: Scenario, events: Sequence[Event], called_for: str) -> list[OwnTable]:
    """Each is the game master's secret until it is first rolled on."""
    used = {called_for, *(event.table for event in events if isinstance(event, ev.TableRolled))}
    return [_worded(scenario, name) for name in scenario.tables if name in used]


def _worded(scenario: Scenario, name: str) -> OwnTable:
    printed, rows = TABLES[name], scenario.tables[name]
    own = tuple((kind, profile.name) for kind, profile in scenario.monsters.items())
    said = {}
    for key in sorted(rows, key=lambda key: rolls(key).start):
        line = results.line(ev.TableRolled(name, (), rows[key], _ANYONE, own))
        said[key] = upper_first(line.text.removeprefix(f"{printed.name}: "))
    return OwnTable(printed.rule, printed.name, f"{printed.dice}D12".removeprefix("1"), said)
