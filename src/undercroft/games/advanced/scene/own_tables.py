"""A scenario's own dice tables, in the words of the log, for the rules reference."""

from collections.abc import Sequence

from undercroft.core.engine.events import Event
from undercroft.core.ruleset import OwnTable
from undercroft.core.screen.message import say
from undercroft.games.advanced import events as ev
from undercroft.games.advanced.catalogue import Catalogue
from undercroft.games.advanced.scenario.schema import Scenario, catalogue_of
from undercroft.games.advanced.scene import table_log
from undercroft.games.advanced.tables import DiceTable, rolls


def in_use(scenario: Scenario, events: Sequence[Event], called_for: str) -> list[OwnTable]:
    """Each is the game master's secret until it is first rolled on. A pack's own are among them."""
    used = {called_for, *(event.table for event in events if isinstance(event, ev.TableRolled))}
    catalogue, printed = catalogue_of(scenario), Catalogue.of().tables
    return [
        _worded(catalogue, table)
        for name, table in catalogue.tables.items()
        if name in used and (name in scenario.tables or table != printed.get(name))
    ]


def _worded(catalogue: Catalogue, table: DiceTable) -> OwnTable:
    said = {}
    for key in sorted(table.rows, key=lambda key: rolls(key).start):
        story, _ = table_log.story(catalogue, table, table.rows[key], say("The Hero"))
        said[key] = story or say(
            "{Result}.", result=table_log.routine(catalogue, table, table.rows[key])
        )
    return OwnTable(table.rule, table.noun(), f"{table.dice}D12".removeprefix("1"), said)
