"""Sharing out a plan's games among processes, or anything else that takes tasks."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, Protocol

from undercroft import games
from undercroft.core.files.problems import BadInput
from undercroft.lab.plan import OWN, Crash, Plan, Run, game_seed, play_run
from undercroft.lab.processes import TRIES, WorkerDied, is_called_off

KILLS_ITS_WORKER = "the process that played it was killed each time, perhaps for lack of memory"
_TASK_SECONDS = 0.25  # long enough to hide the cost of a task, and short enough to show progress
_MOST_IN_A_TASK = 32
_TASKS_AHEAD = 8  # for each worker, so that one long game idles nobody
_GLANCE = 0.1  # seconds between looks at whether to stop
_MOST_FATAL = 3  # games running that kill their workers, before the rest are given up


class Lost(Exception):
    """The crew can play no more."""


class Task(Protocol):
    def result(self, timeout: float | None = None) -> Any:
        """May raise WorkerDied."""


class Crew(Protocol):
    @property
    def size(self) -> int: ...

    def submit(self, work: Callable[..., Any], *arguments: Any) -> Task: ...


class _Batch(NamedTuple):
    numbers: range
    task: Task
    attempt: int


def runs(crew: Crew, plan: Plan, stop: Callable[[], bool]) -> Iterator[Run]:
    """In order, so that a playtest cut short has no bias toward quick games."""

    def give(first: int, size: int, attempt: int) -> _Batch:
        numbers = range(first, first + size)
        return _Batch(numbers, crew.submit(_play, plan, numbers), attempt)

    batches: deque[_Batch] = deque()
    given, each, fatal = 0, 1, 0
    try:
        while fatal < _MOST_FATAL and not stop() and (batches or given < plan.count):
            ahead = crew.size * _TASKS_AHEAD
            while given < plan.count and len(batches) < ahead:
                size = max(1, min(each, (plan.count - given) // ahead))
                batches.append(give(given + 1, size, 1))
                given += size
            try:
                seconds, played = batches[0].task.result(_GLANCE)
            except TimeoutError:
                continue
            except WorkerDied:
                numbers, _, attempt = batches.popleft()
                if attempt < TRIES:  # singly, so that only a game that is to blame is lost
                    batches.extendleft(reversed([give(n, 1, attempt + 1) for n in numbers]))
                else:
                    fatal += 1
                    yield _fatal_run(plan, numbers[0])
                continue
            batches.popleft()
            each = min(_MOST_IN_A_TASK, int(_TASK_SECONDS * len(played) / max(seconds, 1e-6)))
            fatal = 0
            yield from played
    except (BadInput, Lost):
        raise
    except Exception as error:
        raise Lost(f"the workers could not go on ({type(error).__name__}: {error})") from error
    if fatal == _MOST_FATAL and (batches or given < plan.count):
        raise Lost("one game after another had its process killed")


def _play(plan: Plan, numbers: range) -> tuple[float, list[Run]]:
    began, ruleset = time.perf_counter(), games.ruleset(plan.game).with_bots(OWN, plan.own_bots)
    played = [play_run(ruleset, plan, number, is_called_off) for number in numbers]
    return time.perf_counter() - began, played


def _fatal_run(plan: Plan, number: int) -> Run:
    """Nothing says which of its stages was to blame."""
    lost = 1 if plan.kind == "campaign" else len(plan.stages)
    return Run(number, game_seed(plan.seed, number), (Crash(KILLS_ITS_WORKER),) * lost)
