"""A limit on the work that one file's prose may take, beyond the limit on each sentence."""

from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass
from functools import wraps
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

MOST = 800_000  # steps of the parser, or their worth; a long quest takes a fifth of it


class _Exhausted(Exception):
    pass


@dataclass
class _Budget:
    left: int


_budget: ContextVar[_Budget | None] = ContextVar("budget", default=None)


def bounded(read: Callable[P, T]) -> Callable[P, T]:
    """A reader that takes too much is run again, and is then to parse nothing: see `is_spent`."""

    @wraps(read)
    def within(*args: P.args, **keys: P.kwargs) -> T:
        token = _budget.set(_Budget(MOST))
        try:
            return read(*args, **keys)
        except _Exhausted:
            return read(*args, **keys)
        finally:
            _budget.reset(token)

    return within


def spend(steps: int) -> None:
    if (budget := _budget.get()) and budget.left > 0:
        budget.left -= steps
        if budget.left <= 0:
            raise _Exhausted


def is_spent() -> bool:
    return (budget := _budget.get()) is not None and budget.left <= 0
