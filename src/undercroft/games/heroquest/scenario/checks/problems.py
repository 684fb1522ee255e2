"""How the stages word what they find."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import fields, replace

from undercroft.core.files.problems import Problem
from undercroft.core.files.reading import entry
from undercroft.games.heroquest.scenario.schema import XY, Quest

T = TypeVar("T")

_PLACES_SHOWN = 30
_IN_A_TRIGGER = re.compile(r"((?:boards #(\d+), )?triggers #(\d+), )(.*)")


def _points(squares: Iterable[XY]) -> tuple[tuple[float, float], ...]:
    return tuple((x + 0.5, y + 0.5) for x, y in dict.fromkeys(squares))


def error(where: str, message: str, at: Iterable[XY] = (), board: int = 1) -> Problem:
    return Problem("error", where, message, _points(at), board)


def warning(where: str, message: str, at: Iterable[XY] = ()) -> Problem:
    """Players see the message, so it names no square, monster or treasure.

    Things on the map are placed by square: an imported file has no numbered entries.
    """
    return Problem("warning", where, message, _points(at))


def on_board(number: int, problem: Problem) -> Problem:
    """From a board that was examined as a quest of its own."""
    if number == 1:
        return problem
    return replace(problem, where=f"{entry('boards', number - 2)}, {problem.where}", board=number)


def located(quest: Quest, problem: Problem) -> Problem:
    """With the squares of the innermost entry that it names and that has any."""
    if problem.at:
        return problem
    value: Any = quest
    squares: list[XY] = []
    board = problem.board
    for key, number in re.findall(r"(?:^|, )(\w+)(?: #(\d+))?", problem.where):
        names = {f.encode_name: f.name for f in fields(value)} if isinstance(value, Struct) else {}
        if key not in names:
            break
        value = getattr(value, names[key])
        if number:
            value = value[int(number) - 1]
            board = int(number) + 1 if key == "boards" else board
        squares = _own_squares(value) or squares
    return replace(problem, at=_points(squares), board=board)


def as_written(quest: Quest, problem: Problem) -> Problem:
    """With a place in a trigger as its author wrote it."""
    if not (found := _IN_A_TRIGGER.fullmatch(problem.where)):
        return problem
    head, board, number, rest = found.groups()
    places = (
        (quest.boards[int(board) - 1] if board else quest).triggers[int(number) - 1].origin.places
    )
    for end in reversed([each.start() for each in re.finditer(r", | [#(]|$", rest)]):
        if rest[:end] in places:
            return replace(problem, where=head + places[rest[:end]] + rest[end:])
    return problem


def _own_squares(value: Any) -> list[XY]:
    match value:
        case (int(x), int(y)):
            return [(x, y)]
        case tuple() if value and isinstance(value[0], tuple):
            return list(value[:_PLACES_SHOWN])
        case Struct():
            keys = ("at", "a", "b", "area", "squares", "to")
            parts = (getattr(value, key, None) for key in keys)
            return [at for part in parts if isinstance(part, tuple) for at in _own_squares(part)]
    return []


def numbered(key: str, values: Iterable[T]) -> Iterator[tuple[str, T]]:
    """Each with its place in the file."""
    return ((entry(key, index), value) for index, value in enumerate(values))


def joined(places: Sequence[str]) -> str:
    more = len(places) - _PLACES_SHOWN
    return "; ".join(places[:_PLACES_SHOWN]) + (f"; and {more} more" if more > 0 else "")
