"""A scenario's entry in `undercroft check --json`. It has no map until it is played."""

from typing import Any

from undercroft.games.advanced.scenario.schema import Scenario


def outline(scenario: Scenario) -> dict[str, Any]:
    return {
        "levels": scenario.levels,
        "profiles": list(scenario.monsters),
        "tables": list(scenario.tables),
    }
