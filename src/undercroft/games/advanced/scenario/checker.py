"""What is wrong with a scenario. One with no error can be set up and played to an end."""

from undercroft.core.files.checking import in_stages
from undercroft.core.files.problems import Problem
from undercroft.games.advanced.scenario.checks import limits, names, rows
from undercroft.games.advanced.scenario.schema import Scenario


def check(scenario: Scenario) -> list[Problem]:
    naming = names.check, rows.check
    return in_stages(scenario, [limits.sizes], naming, [names.monsters], [rows.ending, rows.unmet])
