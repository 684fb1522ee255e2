"""Slow work is done in other processes, so that it holds up neither people nor other tables."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import Any, TypeVar

from undercroft import games
from undercroft.core.engine import processes
from undercroft.core.engine.game import Decision
from undercroft.core.engine.thought import Thought
from undercroft.core.match import saved
from undercroft.core.ruleset import Ruleset
from undercroft.core.screen.scene import Scene, Viewer
from undercroft.server.play import scene_cache

T = TypeVar("T")

SLOW_LEVELS = ("hard",)
_WORKERS = 2

_logger = logging.getLogger(__name__)


class Workers:
    """Bots and scenes have workers apart, so that no scene waits for a bot."""

    def __init__(self) -> None:
        self._pools: dict[Callable[..., Any], ProcessPoolExecutor] = {}

    async def decide(self, ruleset: str, thought: Thought) -> Decision[Any] | None:
        """None if that failed. The table then thinks for itself, and reports any fault."""
        return await self._ask(_WORKERS, _decide, ruleset, thought)

    async def draw(self, ruleset: Ruleset, state: bytes, viewer: Viewer) -> Scene | None:
        """Likewise."""
        return await self._ask(1, _draw, ruleset.id, ruleset.catalogue, state, viewer)

    async def _ask(self, workers: int, work: Callable[..., T], *arguments: Any) -> T | None:
        if work not in self._pools:
            self._pools[work] = processes.pool(workers, 15 if work is _decide else 5)
        try:
            return await asyncio.wrap_future(self._pools[work].submit(work, *arguments))
        except Exception as error:
            _logger.warning("A worker process failed: %r", error)
            if isinstance(error, BrokenExecutor):
                self.close()
            return None

    def close(self) -> None:
        while self._pools:
            self._pools.popitem()[1].shutdown(wait=False)


def _decide(ruleset: str, thought: Thought) -> Decision[Any]:
    return thought.decide(games.ruleset(ruleset))


def _draw(game: str, catalogue: Any, state: bytes, viewer: Viewer) -> Scene:
    ruleset = games.ruleset(game)
    if ruleset.content:
        ruleset = ruleset.content.bind(ruleset, catalogue)
    return scene_cache.scene(ruleset, saved.decode(state, ruleset.types.state), viewer)
