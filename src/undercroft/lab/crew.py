"""Who plays the games: processes on this machine, or anything else that takes tasks."""

import multiprocessing
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from ctypes import c_bool
from typing import Any, Protocol, TypeVar

from undercroft import games
from undercroft.core.problems import BadInput
from undercroft.lab.plan import OWN, Plan, Run, play_run

T = TypeVar("T")
_TASK_SECONDS = 0.25  # long enough to hide the cost of a task, and short enough to show progress
_MOST_IN_A_TASK = 32
_TASKS_AHEAD = 8  # for each worker, so that one long game idles nobody
_MOST_ON_WINDOWS = 61  # its process pool refuses more
_GLANCE = 0.1  # seconds between looks at whether to stop

_called_off = c_bool(False)  # in a worker, shared with its parent


class Lost(Exception):
    """The crew can play no more."""


class Task(Protocol):
    def result(self, timeout: float | None = None) -> Any: ...


class Crew(Protocol):
    @property
    def size(self) -> int: ...

    def submit(self, work: Callable[..., Any], *arguments: Any) -> Task: ...


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def runs(crew: Crew, plan: Plan, stop: Callable[[], bool]) -> Iterator[Run]:
    """In order, so that a playtest cut short has no bias toward quick games."""
    tasks: deque[Task] = deque()
    given, each = 0, 1
    try:
        while not stop() and (tasks or given < plan.count):
            ahead = crew.size * _TASKS_AHEAD
            while given < plan.count and len(tasks) < ahead:
                size = max(1, min(each, (plan.count - given) // ahead))
                tasks.append(crew.submit(_play, plan, range(given + 1, given + size + 1)))
                given += size
            try:
                seconds, played = tasks[0].result(_GLANCE)
            except TimeoutError:
                continue
            tasks.popleft()
            each = min(_MOST_IN_A_TASK, int(_TASK_SECONDS * len(played) / max(seconds, 1e-6)))
            yield from played
    except BadInput:
        raise
    except Exception as error:
        raise Lost(f"the workers could not go on ({type(error).__name__}: {error})") from error


def _play(plan: Plan, numbers: range) -> tuple[float, list[Run]]:
    began, ruleset = time.perf_counter(), games.ruleset(plan.game).with_bots(OWN, plan.own_bots)
    played = [play_run(ruleset, plan, number, lambda: _called_off.value) for number in numbers]
    return time.perf_counter() - began, played


class Processes:
    """They stop within a decision of being closed, and never outlive their parent."""

    def __init__(self, size: int, *, polite: bool = False) -> None:
        # Forking a process that has threads can deadlock, and not every system can fork.
        context = multiprocessing.get_context("spawn")
        self.size = size = min(size, _MOST_ON_WINDOWS) if os.name == "nt" else size
        self._called_off = context.RawValue(c_bool, False)
        self._pool = ProcessPoolExecutor(size, context, _settle_in, (self._called_off, polite))

    def submit(self, work: Callable[..., T], *arguments: Any) -> Future[T]:
        with _deaf():
            return self._pool.submit(work, *arguments)

    def call_off(self) -> None:
        """End every game, begun or waiting. Other work can still be given."""
        self._called_off.value = True

    def close(self) -> None:
        self.call_off()
        self._pool.shutdown(cancel_futures=True)


@contextmanager
def _deaf() -> Iterator[None]:
    """A process that starts here does not hear Ctrl+C while it is still loading."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _settle_in(called_off: c_bool, polite: bool) -> None:
    global _called_off
    _called_off = called_off
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(AttributeError, OSError):  # Windows has no such thing
        os.nice(10 * polite)
    threading.Thread(target=_follow_the_parent, daemon=True).start()


def _follow_the_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
