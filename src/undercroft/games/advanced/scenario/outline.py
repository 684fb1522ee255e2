"""A scenario's entry in `undercroft check --json`."""

from typing import Any

from undercroft.games.advanced.scenario.schema import Scenario, goals_of


def outline(scenario: Scenario) -> dict[str, Any]:
    return {
        "levels": scenario.levels,
        "profiles": list(scenario.monsters),
        "tables": list(scenario.tables),
        "designs": [design.name for design in scenario.designs],
        "goals": [{"kind": goal.kind} for goal in goals_of(scenario)],
    }
