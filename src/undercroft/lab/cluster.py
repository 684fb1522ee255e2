"""A Dask cluster as the crew. Its scheduler hands a lost worker's games to another."""

import logging
import re
import threading
import time
from collections.abc import Callable
from importlib.metadata import version
from math import inf
from typing import Any

from undercroft.core.files.problems import BadInput
from undercroft.core.files.text import quoted
from undercroft.lab.crew import Lost, Task

PATIENCE = 10.0  # seconds for the scheduler to answer, and again for its first worker to come
_RECOUNT = 2.0
_ADDRESS = re.compile(r"((tcp|tls)://)?([\w.-]+|\[[\w:.]+\]):\d{1,5}", re.ASCII)

_one_at_a_time = threading.Lock()


class Cluster:
    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            message = "it needs Dask, which is not installed: pip install dask distributed"
            raise BadInput("--scheduler", message) from None
        for name in ("distributed", "distributed.client"):  # we say what went wrong
            logging.getLogger(name).setLevel(logging.CRITICAL)
        if not _ADDRESS.fullmatch(address):
            raise BadInput("--scheduler", f"expected tcp://HOST:PORT, but found {quoted(address)}")
        connect: Callable[..., Any] = distributed.Client
        try:
            self._client = connect(address, timeout=PATIENCE, set_as_default=False)
        except (OSError, ValueError, RuntimeError) as error:
            cause = "is `dask scheduler` running there?" if isinstance(error, OSError) else error
            message = f"no scheduler answers at {quoted(address)}; {cause}"
            raise BadInput("--scheduler", message) from None
        try:
            self._client.wait_for_workers(1, timeout=PATIENCE)
        except TimeoutError:
            self.close()
            message = f"it has no workers; start one with `dask worker {address}`"
            raise BadInput("--scheduler", message) from None
        self._size, self._counted = 1, -inf
        self._version = version("undercroft")

    @property
    def size(self) -> int:
        """Workers come and go."""
        if time.monotonic() - self._counted > _RECOUNT:
            self._size, self._counted = max(1, len(self._client.nthreads())), time.monotonic()
        return self._size

    def submit(self, work: Callable[..., Any], *arguments: Any) -> Task:
        return _Task(self._client.submit(_undercroft, self._version, work, *arguments, pure=False))

    def close(self) -> None:
        self._client.close()


class _Task:
    def __init__(self, future: Task) -> None:
        self._future = future

    def result(self, timeout: float | None = None) -> Any:
        from distributed import KilledWorker

        try:
            return self._future.result(timeout)
        except KilledWorker:  # the scheduler has tried several, and more tries could leave none
            raise Lost("one worker after another was killed while playing the same games") from None


def _undercroft(wanted: str, work: Callable[..., Any], *arguments: Any) -> Any:
    if (found := version("undercroft")) != wanted:
        raise BadInput("--scheduler", f"a worker has Undercroft {found}, but this is {wanted}")
    with _one_at_a_time:  # the games' caches are not made for threads
        return work(*arguments)
