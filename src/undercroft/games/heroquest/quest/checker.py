"""What is wrong with a quest. One with no error can be set up and played to an end."""

from collections.abc import Iterator

from undercroft.core.problems import Problem
from undercroft.core.text import amount
from undercroft.games.heroquest.quest.checks import goals, limits, names, placing
from undercroft.games.heroquest.quest.checks.finding import errors_in
from undercroft.games.heroquest.quest.schema import Quest

MAX_PROBLEMS = 100


def check(quest: Quest) -> list[Problem]:
    """Errors first. Each stage relies on the ones before, and runs only if they found none."""
    problems = sorted(_findings(quest), key=lambda problem: problem.level != "error")
    if (extra := len(problems) - MAX_PROBLEMS) > 0:
        more = f"{amount(extra, 'more problem')} {'is' if extra == 1 else 'are'} not listed"
        return [*problems[:MAX_PROBLEMS], Problem("warning", "file", more)]
    return problems


def _findings(quest: Quest) -> Iterator[Problem]:
    for stage in ((limits.sizes,), (names.check, limits.squares), (placing.check,), (goals.check,)):
        found = [problem for examine in stage for problem in examine(quest)]
        yield from found
        if errors_in(found):
            return
