"""What is wrong with a scenario. One with no error can be set up and played to an end."""

import re

from msgspec.structs import replace

from undercroft.core.files.checking import in_stages
from undercroft.core.files.problems import Problem
from undercroft.games.warcry.battlefield import HEIGHT
from undercroft.games.warcry.scenario.checks import floor, limits, pieces
from undercroft.games.warcry.scenario.schema import Scenario


def check(scenario: Scenario) -> list[Problem]:
    problems = in_stages(scenario, [limits.sizes], [limits.areas], [pieces.check], [floor.check])
    return [_located(scenario, problem) for problem in problems]


def _located(scenario: Scenario, problem: Problem) -> Problem:
    """With the middle of each piece that it names, as scenes have it: y runs down."""
    points = []
    for key, number in re.findall(r"(\w+?)s? #(\d+)", problem.where):
        piece = getattr(scenario.terrain, f"{key}s")[int(number) - 1]
        west, south, east, north = getattr(piece, "area", piece)
        points.append(((west + east) / 2, HEIGHT - (south + north) / 2))
    return replace(problem, at=tuple(points))
