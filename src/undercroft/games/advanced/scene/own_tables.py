"""A scenario's own dice tables, in the words of the log, for the rules reference."""

from collections.abc import Sequence

from undercroft.core.events import Event
from undercroft.core.ruleset import OwnTable
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.scenario.schema import Scenario
from undercroft.games.advanced.scene import results
from undercroft.games.advanced.tables import TABLES, rolls


def in_use(scenario: Scenario, events: Sequence[Event], called_for: str) -> list[OwnTable]:
    """Each is the game master's secret until it is first rolled on."""
    used = {called_for, *(event.table for event in events if isinstance(event, ev.TableRolled))}
    return [_worded(scenario, name) for name in scenario.tables if name in used]


def _worded(scenario: Scenario, name: str) -> OwnTable:
    printed, rows = TABLES[name], scenario.tables[name]
    own = {kind: profile.name for kind, profile in scenario.monsters.items()}
    keys = sorted(rows, key=lambda key: rolls(key).start)
    said = {key: results.row(name, rows[key], own) for key in keys}
    return OwnTable(printed.rule, printed.name, f"{printed.dice}D12".removeprefix("1"), said)
