"""A passage joins two boards."""

from collections.abc import Iterator

from undercroft.core.files.problems import Problem
from undercroft.games.heroquest.scenario.checks.problems import error, numbered
from undercroft.games.heroquest.scenario.schema import Quest


def check(quest: Quest) -> Iterator[Problem]:
    count, taken = 1 + len(quest.boards), set()
    for where, passage in numbered("passages", quest.passages):
        if passage.a.board == passage.b.board:
            yield error(where, "a passage joins two boards; within one, use a teleport")
        for end in (passage.a, passage.b):
            if end.board > count:
                yield error(where, f"there is no board {end.board}")
            elif end in taken:
                yield error(where, f"another passage is at {list(end.at)}", [end.at], end.board)
            taken.add(end)
