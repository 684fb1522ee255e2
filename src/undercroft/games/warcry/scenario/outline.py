"""A scenario's entry in `undercroft check --json`."""

from typing import Any

from undercroft.games.warcry.scenario.schema import Scenario


def outline(scenario: Scenario) -> dict[str, Any]:
    return {"name": scenario.name, "monsters": [], "doors": []}
