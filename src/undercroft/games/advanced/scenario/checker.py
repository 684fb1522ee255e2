"""What is wrong with a scenario. One with no error can be set up and played to an end."""

from itertools import islice

from undercroft.core.problems import Problem
from undercroft.games.advanced.scenario.checks import ending, limits, names, rows
from undercroft.games.advanced.scenario.schema import Scenario

MAX_PROBLEMS = 100
_STAGES = ((limits.sizes,), (names.check, rows.check), (ending.goods, ending.quest, ending.unmet))


def check(scenario: Scenario) -> list[Problem]:
    """Errors first. Each stage relies on the ones before, and runs only if they found none."""
    problems: list[Problem] = []
    for stage in _STAGES:
        # Finding the nearest word is slow, so a hopeless file is not examined to its end.
        problems += islice((p for examine in stage for p in examine(scenario)), MAX_PROBLEMS + 1)
        if any(problem.level == "error" for problem in problems):
            break
    problems.sort(key=lambda problem: problem.level != "error")
    if len(problems) > MAX_PROBLEMS:
        problems[MAX_PROBLEMS:] = [Problem("warning", "file", "more problems are not listed")]
    return problems
