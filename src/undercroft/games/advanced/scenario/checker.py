"""What is wrong with a scenario. One with no error can be set up and played to an end."""

from undercroft.core.content import branching
from undercroft.core.files.checking import in_stages
from undercroft.core.files.problems import Problem
from undercroft.games.advanced.scenario.checks import limits, names, rows, story
from undercroft.games.advanced.scenario.schema import Scenario


def check(scenario: Scenario) -> list[Problem]:
    return in_stages(
        scenario,
        [limits.sizes],
        [names.check, rows.check, story.names, branching.problems],
        [names.monsters, story.parts],
        [rows.ending, rows.unmet, story.ways],
    )
