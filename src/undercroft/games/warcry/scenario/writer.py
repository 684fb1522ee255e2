"""A scenario as TOML."""

from undercroft.core.writing import dump
from undercroft.games.warcry.scenario.schema import Scenario


def write(scenario: Scenario) -> str:
    return dump(scenario)
