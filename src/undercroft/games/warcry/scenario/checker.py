"""What is wrong with a scenario."""

from undercroft.core.problems import Problem
from undercroft.games.warcry.scenario.schema import Scenario


def check(scenario: Scenario) -> list[Problem]:
    return []
