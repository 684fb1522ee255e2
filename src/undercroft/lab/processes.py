"""Worker processes on this machine. One that is killed loses its own task alone, and is replaced.

The standard library's pool fails every task then, and cannot say which of them was to blame.
"""

import gc
import multiprocessing
import os
import pickle
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from ctypes import c_bool
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from typing import Any, TypeVar

T = TypeVar("T")
TRIES = 3  # of one piece of work, before it is blamed for its workers' deaths

# Forking a process that has threads can deadlock, and not every system can fork.
_CONTEXT = multiprocessing.get_context("spawn")
_called_off = c_bool(False)  # in a worker, shared with its parent


class WorkerDied(Exception):
    """It was killed, or ran out of memory, before its task was done."""


def is_called_off() -> bool:
    """For a worker to ask."""
    return _called_off.value


class Processes:
    """They stop within a decision of being closed, and never outlive their parent."""

    def __init__(self, size: int, *, polite: bool = False) -> None:
        self.size, self._polite = size, polite
        self._called_off = _CONTEXT.RawValue(c_bool, False)
        self._threads = ThreadPoolExecutor(size, initializer=_ignore_interrupts)
        self._workers: dict[int, _Worker] = {}  # by the thread that waits on each

    def submit(self, work: Callable[..., T], *arguments: Any) -> Future[T]:
        return self._threads.submit(self._call, work, arguments)

    def run(self, work: Callable[..., T], *arguments: Any) -> T:
        """For work that is safe to do again, as it is if its worker dies."""
        for _ in range(TRIES - 1):
            with suppress(WorkerDied):
                return self.submit(work, *arguments).result()
        return self.submit(work, *arguments).result()

    def call_off(self) -> None:
        """End every game, begun or waiting. Other work can still be given."""
        self._called_off.value = True

    def close(self) -> None:
        self.call_off()
        self._threads.shutdown(cancel_futures=True)
        for worker in self._workers.values():
            worker.pipe.close()
        for worker in self._workers.values():
            worker.process.join()

    def _call(self, work: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        task, thread = pickle.dumps((work, arguments)), threading.get_ident()
        worker = self._workers.get(thread)
        if not (worker and worker.process.is_alive()):
            worker = self._workers[thread] = _Worker(self._called_off, self._polite)
        try:
            worker.pipe.send_bytes(task)
            reply = worker.pipe.recv_bytes()
        except (EOFError, OSError):
            worker.pipe.close()
            self._workers.pop(thread).process.join()
            raise WorkerDied from None
        result, error = pickle.loads(reply)
        if error:
            raise error
        return result


class _Worker:
    def __init__(self, called_off: c_bool, polite: bool) -> None:
        self.pipe, far_end = _CONTEXT.Pipe()
        arguments = far_end, called_off, polite
        self.process = _CONTEXT.Process(target=_serve, args=arguments, daemon=True)
        with far_end:
            self.process.start()


def _ignore_interrupts() -> None:
    """A process that this thread starts does not hear Ctrl+C while it is still loading."""
    if hasattr(signal, "pthread_sigmask"):
        resource_tracker.ensure_running()  # starting it later would lift the mask
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})


def collect_seldom() -> None:
    """For a process that only plays: games make many small objects, and few cycles."""
    gc.set_threshold(50_000, 20, 20)


def _serve(pipe: Connection, called_off: c_bool, polite: bool) -> None:
    global _called_off
    _called_off = called_off
    collect_seldom()
    multiprocessing.current_process().daemon = False  # a caller's bot may start processes
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(AttributeError, OSError):  # Windows has no such thing
        os.nice(10 * polite)
    threading.Thread(target=_follow_the_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            pipe.send_bytes(_reply(pipe.recv_bytes()))


def _reply(task: bytes) -> bytes:
    try:
        work, arguments = pickle.loads(task)
        return pickle.dumps((work(*arguments), None))
    except Exception as error:
        return pickle.dumps((None, error))


def _follow_the_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
