"""That its dice tables have one sound row for every roll, and let the quest come to an end."""

from collections.abc import Iterator

from undercroft.core.files.problems import Problem
from undercroft.core.files.reading import inside
from undercroft.core.files.text import unknown
from undercroft.games.advanced import faults
from undercroft.games.advanced.lists import entries
from undercroft.games.advanced.scenario.checks.names import errors
from undercroft.games.advanced.scenario.schema import Scenario, catalogue_of, own_designs
from undercroft.games.advanced.tables import Purpose
from undercroft.games.advanced.vocabulary.story import Bring

_BRINGING: tuple[Purpose, ...] = ("solo-turn", "solo-combat", "tactics", "ranged-tactics")


def check(scenario: Scenario) -> Iterator[Problem]:
    catalogue = catalogue_of(scenario)
    for name, rows in scenario.tables.items():
        if not (table := catalogue.tables.get(name)):
            yield Problem("error", "tables", unknown("table", name, catalogue.tables))
            continue
        where = inside("tables", name)
        yield from errors(where, faults.coverage(rows, table.dice))
        for key, result in table.rows.items():
            yield from errors(
                inside(where, f"row {key[:60]}"), faults.of_row(catalogue, table, result)
            )


def ending(scenario: Scenario) -> Iterator[Problem]:
    catalogue = catalogue_of(scenario)
    for name, cause in faults.of_tables(catalogue):
        yield Problem("error", inside("tables", name), cause)
    for table in map(catalogue.serving.__getitem__, _BRINGING):
        if set(table.rows.values()) == {"wanderers"}:
            message = "every row brings wanderers, so the fighting may never stop"
            yield Problem("warning", inside("tables", table.id), message)


def unmet(scenario: Scenario) -> Iterator[Problem]:
    catalogue = catalogue_of(scenario)
    matrices = [table for table in catalogue.serving.values() if table.monsters]
    met = {word for table in matrices for row in table.rows.values() for _, word in entries(row)}
    met |= set(catalogue.characters if scenario.characters is None else scenario.characters)
    for hazard in catalogue.hazards.values():
        undead = scenario.undead if hazard.works == "trapdoor" else None
        met |= {undead or hazard.monster, scenario.changeling or hazard.changeling}
    designs = own_designs(catalogue)
    met |= {goal.monster for goal in scenario.goals}
    met |= {guard.kind for design in designs for guard in design.monsters}
    for trigger in (*scenario.triggers, *(each for d in designs for each in d.triggers)):
        met |= {word for each in trigger.verbs(Bring) for _, word in entries(each.monsters)}
    for key in scenario.monsters:
        if key not in met:
            message = f"it is never met; put it in a row of {', '.join(t.id for t in matrices)}"
            yield Problem("warning", inside("monsters", key), message)
