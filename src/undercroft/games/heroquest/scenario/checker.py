"""What is wrong with a quest. One with no error can be set up and played to an end."""

from collections.abc import Iterator

from msgspec.structs import replace

from undercroft.core.files.problems import BadInput, Problem, errors_in
from undercroft.core.files.text import amount
from undercroft.games.heroquest.scenario import layout
from undercroft.games.heroquest.scenario.checks import (
    abilities,
    equipment,
    goals,
    hardships,
    instant,
    limits,
    monsters,
    names,
    oversights,
    passages,
    placing,
    terrain,
    triggers,
)
from undercroft.games.heroquest.scenario.checks.problems import (
    as_written,
    located,
    on_board,
)
from undercroft.games.heroquest.scenario.checks.reachability import Reachability
from undercroft.games.heroquest.scenario.schema import Goal, Quest
from undercroft.games.heroquest.scenario.survey import Survey

MAX_PROBLEMS = 100


def check(quest: Quest) -> list[Problem]:
    """Errors first. The map is examined only if the quest is small enough and makes sense."""
    problems = sorted(_findings(quest), key=lambda problem: problem.level != "error")
    listed = [as_written(quest, located(quest, problem)) for problem in problems[:MAX_PROBLEMS]]
    if (extra := len(problems) - MAX_PROBLEMS) > 0:
        more = f"{amount(extra, 'more problem')} {'is' if extra == 1 else 'are'} not listed"
        listed.append(Problem("warning", "file", more))
    return listed


def is_met_at_once(quest: Quest, goal: Goal) -> bool:
    """From every start. Of a draft that does not yet make sense, that is not known."""
    starts, aimed = layout.starts(quest), replace(quest, goals=(goal,))
    if not starts or any(limits.sizes(aimed)) or errors_in(_references(aimed)):
        return False
    return all(
        instant.Opening(aimed, quest.board.mask(*start.squares)).meets(goal) for start in starts
    )


def _findings(quest: Quest) -> Iterator[Problem]:
    yield from (oversize := list(limits.sizes(quest)))
    if oversize:
        return
    try:
        found = _references(quest)
    except BadInput as error:  # a pack is missing, or faulty
        yield error.problem
        return
    yield from found
    if errors_in(found):  # a slip of the pen need not hide what is wrong with the map
        found = _references(quest := names.respelt(quest))
    if not errors_in(found):
        yield from _map(quest)


def _references(quest: Quest) -> list[Problem]:
    return [
        *names.check(quest),
        *abilities.check(quest),
        *monsters.natures(quest),
        *limits.squares(quest),
        *passages.check(quest),
    ]


def _map(quest: Quest) -> Iterator[Problem]:
    """A misplaced piece does not hide what is out of reach, nor is it blamed twice."""
    placed = [*_each_board(quest), *placing.starts(quest), *_landings(quest)]
    yield from placed
    starts, floor = layout.starts(quest), Survey(quest).floor
    if len(placed) > MAX_PROBLEMS or not (
        starts and all(quest.board.mask(*s.squares) & floor for s in starts)
    ):
        return
    errors = [located(quest, each) for each in errors_in(placed)]
    blamed = {(each.board, point) for each in errors for point in each.at}
    for problem in _play(quest):
        places = {(problem.board, at) for at in problem.at}
        is_same_place = places and places <= blamed
        is_same_entry = any(f"{e.where},".startswith(f"{problem.where},") for e in errors)
        if not (is_same_place or is_same_entry):
            yield problem
    if not errors:
        yield from instant.check(quest)


def _each_board(quest: Quest) -> Iterator[Problem]:
    for number, board in enumerate(layout.boards(quest), 1):
        for problem in (
            *placing.check(board),
            *monsters.room(board),
            *triggers.check(board),
            *terrain.placed(board),
        ):
            yield on_board(number, problem)


def _landings(quest: Quest) -> Iterator[Problem]:
    return placing.landings(quest.passages, layout.boards(quest))


def _play(quest: Quest) -> Iterator[Problem]:
    outlooks = [
        Reachability(quest, quest.board.mask(*start.squares)) for start in layout.starts(quest)
    ]
    yield from goals.check(quest, outlooks)
    yield from equipment.check(quest, outlooks[0])
    yield from hardships.check(quest, outlooks)
    yield from oversights.check(quest, outlooks)
    yield from terrain.played(quest, outlooks)
