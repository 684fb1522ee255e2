"""A scenario as TOML."""

from undercroft.core.writing import dump
from undercroft.games.advanced.scenario.schema import Scenario


def write(scenario: Scenario) -> str:
    return dump(scenario)
