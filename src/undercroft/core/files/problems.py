"""What is wrong with a user's file."""

from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct

from undercroft.core.screen.message import Text

MAX_FAULTS = 200  # that are told of at once


class Problem(Struct, frozen=True, omit_defaults=True):
    level: Literal["error", "warning", "info"]
    where: str
    message: str
    at: tuple[tuple[float, float], ...] = ()  # the scene's points to mark: a square's is its centre
    board: int = 1  # of `at`, counted from 1


class BadInput(Exception):
    """A file or a setting that cannot be used, with the place and the cause.

    One that a player meets gives its cause as a message, which pages show in his language.
    """

    def __init__(self, where: Text, message: Text) -> None:
        super().__init__(where, message)
        self.where, self.message = where, message
        self.problem = Problem("error", str(where), str(message))
        self.problems = [self.problem]  # with any others that were found at the same time

    def __str__(self) -> str:
        return f"{self.problem.where}: {self.problem.message}"


def errors_in(problems: Iterable[Problem]) -> list[Problem]:
    return [each for each in problems if each.level == "error"]


def expect_no_faults(faults: Sequence[BadInput]) -> None:
    """Raises the first, which carries them all."""
    if faults:
        every = dict.fromkeys(problem for each in faults for problem in each.problems)
        faults[0].problems = list(every)[:MAX_FAULTS]
        raise faults[0]


def expect_no_error(problems: Iterable[Problem]) -> None:
    for problem in problems:
        if problem.level == "error":
            raise BadInput(problem.where, problem.message)
