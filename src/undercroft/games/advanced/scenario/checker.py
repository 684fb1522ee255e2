"""What is wrong with a scenario."""

from undercroft.core.problems import Problem
from undercroft.games.advanced.scenario.schema import Scenario


def check(scenario: Scenario) -> list[Problem]:
    return []
