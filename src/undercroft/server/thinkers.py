"""Slow bots think in other processes, so that they hold up neither people nor other tables."""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import suppress
from typing import Any

from undercroft import games
from undercroft.core.game import Decision
from undercroft.core.thought import Thought

SLOW_LEVELS = ("hard",)
_WORKERS = 2

_logger = logging.getLogger(__name__)


class Thinkers:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    async def decide(self, ruleset: str, thought: Thought) -> Decision[Any] | None:
        """None if that failed. The table then thinks for itself, and reports any fault."""
        if not self._pool:
            context = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(_WORKERS, context, _settle_in)
        try:
            return await asyncio.wrap_future(self._pool.submit(_decide, ruleset, thought))
        except Exception as error:
            _logger.warning("A bot's process failed: %r", error)
            if isinstance(error, BrokenExecutor):
                self.close()
            return None

    def close(self) -> None:
        if pool := self._pool:
            self._pool = None
            pool.shutdown(wait=False)


def _decide(ruleset: str, thought: Thought) -> Decision[Any]:
    return thought.decide(games.ruleset(ruleset))


def _settle_in() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(AttributeError, OSError):  # Windows has no such thing
        os.nice(10)
    threading.Thread(target=_die_with_the_server, daemon=True).start()


def _die_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
