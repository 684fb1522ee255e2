"""Checking a user's file in stages."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from undercroft.core.files.problems import Problem

MAX_PROBLEMS = 100

T = TypeVar("T")
Stage = Sequence[Callable[[T], Iterable[Problem]]]


def in_stages(subject: T, *stages: Stage[T]) -> list[Problem]:
    """Errors first. Each stage relies on the ones before, and runs only if they found none."""
    errors: list[Problem] = []
    others: list[Problem] = []
    for stage in stages:
        for problem in (each for examine in stage for each in examine(subject)):
            (errors if problem.level == "error" else others).append(problem)
            if len(errors) > MAX_PROBLEMS:  # finding the nearest word is slow
                break
        if errors:
            break
    problems = errors + others
    if len(problems) > MAX_PROBLEMS:
        problems[MAX_PROBLEMS:] = [Problem("warning", "file", "more problems are not listed")]
    return problems
