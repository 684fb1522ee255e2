"""What is wrong with a quest. One with no error can be set up and played to an end."""

from collections.abc import Callable, Iterable, Iterator

from undercroft.core.problems import Problem
from undercroft.core.text import amount
from undercroft.games.heroquest.scenario import layout
from undercroft.games.heroquest.scenario.checks import (
    goals,
    limits,
    names,
    passages,
    placing,
    slips,
    triggers,
)
from undercroft.games.heroquest.scenario.checks.finding import errors_in, located, on_board
from undercroft.games.heroquest.scenario.checks.foresight import Foresight
from undercroft.games.heroquest.scenario.schema import Quest
from undercroft.games.heroquest.scenario.survey import mask

MAX_PROBLEMS = 100

Examine = Callable[[Quest], Iterable[Problem]]


def check(quest: Quest) -> list[Problem]:
    """Errors first. Each stage relies on the ones before, and runs only if they found none."""
    problems = sorted(_findings(quest), key=lambda problem: problem.level != "error")
    listed = [located(quest, problem) for problem in problems[:MAX_PROBLEMS]]
    if (extra := len(problems) - MAX_PROBLEMS) > 0:
        more = f"{amount(extra, 'more problem')} {'is' if extra == 1 else 'are'} not listed"
        listed.append(Problem("warning", "file", more))
    return listed


def _findings(quest: Quest) -> Iterator[Problem]:
    stages: tuple[tuple[Examine, ...], ...] = (
        (limits.sizes,),
        (names.check, limits.squares, passages.check),
        (_each_board, placing.starts, _landings),
        (_play,),
    )
    for stage in stages:
        found = [problem for examine in stage for problem in examine(quest)]
        yield from found
        if errors_in(found):
            return


def _each_board(quest: Quest) -> Iterator[Problem]:
    for number, board in enumerate(layout.boards(quest), 1):
        for problem in (*placing.check(board), *triggers.check(board)):
            yield on_board(number, problem)


def _landings(quest: Quest) -> Iterator[Problem]:
    return placing.landings(quest.passages, layout.boards(quest))


def _play(quest: Quest) -> Iterator[Problem]:
    outlooks = [Foresight(quest, mask(*start.squares)) for start in layout.starts(quest)]
    yield from goals.check(quest, outlooks)
    yield from slips.check(quest, outlooks)
