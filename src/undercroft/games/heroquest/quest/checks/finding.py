"""How the stages word what they find."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from undercroft.core.problems import Problem
from undercroft.core.reading import entry

T = TypeVar("T")

_PLACES_SHOWN = 30


def error(where: str, message: str) -> Problem:
    return Problem("error", where, message)


def warning(where: str, message: str) -> Problem:
    """Players see the message, so it names no square, monster or treasure.

    Things on the map are placed by square: an imported file has no numbered entries.
    """
    return Problem("warning", where, message)


def errors_in(problems: Iterable[Problem]) -> bool:
    return any(problem.level == "error" for problem in problems)


def numbered(key: str, values: Iterable[T]) -> Iterator[tuple[str, T]]:
    """Each with its place in the file."""
    return ((entry(key, index), value) for index, value in enumerate(values))


def joined(places: Sequence[str]) -> str:
    more = len(places) - _PLACES_SHOWN
    return "; ".join(places[:_PLACES_SHOWN]) + (f"; and {more} more" if more > 0 else "")
