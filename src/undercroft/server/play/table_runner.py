"""An open table in time: its work runs in a thread, one piece at a time, and bots play between."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

from starlette.concurrency import run_in_threadpool

from undercroft.core.engine.game import Decision
from undercroft.core.engine.thought import Thought
from undercroft.core.screen.message import Text
from undercroft.server.play.channel import Channel
from undercroft.server.play.client import Client
from undercroft.server.play.messages import Closed
from undercroft.server.play.table import OpenTable
from undercroft.server.play.workers import SLOW_LEVELS, Workers

# Python runs one thread at a time, so more would only serve every table slowly. People's inputs
# have a queue of their own, and never wait behind what bots do at other tables.
_FOR_PEOPLE, _FOR_BOTS = ThreadPoolExecutor(1, "people"), ThreadPoolExecutor(1, "bots")


class TableRunner:
    def __init__(self, table: OpenTable, workers: Workers, is_crowded: Callable[[], bool]) -> None:
        """A quiet server draws its own scenes, which leaves their geometry at hand for previews."""
        self._is_crowded = is_crowded
        self.table = table
        self.channels: dict[Client, Channel] = {}
        self._workers = workers
        self._lock = asyncio.Lock()
        self._closed = False
        self._playing: asyncio.Task[None] | None = None

    async def run(self, work: Callable[[], None]) -> None:
        async with self._lock:
            await self._run(_FOR_PEOPLE, work)
        self.play_on()

    def play_on(self) -> None:
        """Let bots and orders play as far ahead as they may."""
        if not self._playing:
            self._playing = asyncio.create_task(self._play())

    async def close(self, reason: Text = "") -> None:
        async with self._lock:
            if not self._closed:
                self._closed = True
                await run_in_threadpool(self.table.close)
        for channel in self.channels.values():
            channel.send(Closed(reason))

    async def _run(self, clerk: ThreadPoolExecutor, work: Callable[[], None]) -> None:
        if self._closed:
            return
        await asyncio.get_running_loop().run_in_executor(clerk, work)
        for client, channel in self.channels.items():
            for message in client.outbox:
                channel.send(message)
            client.outbox.clear()

    async def _play(self) -> None:
        """While a worker is at it the table is free, and may have moved on by the end."""
        table, match = self.table, self.table.match
        pondered: Thought | None = None
        decision: Decision[Any] | None = None
        drawn = b""
        try:
            while True:
                async with self._lock:
                    if self._closed or not table.may_step:
                        return
                    thought, state = match.thought(), match.encoded
                    is_slow = thought and thought.level in SLOW_LEVELS and thought != pondered
                    may_send = not thought and state != drawn and self._is_crowded()
                    if not (viewer := table.slow_scene if may_send else None) and not is_slow:
                        ready = (pondered, decision) if pondered and decision else None
                        await self._run(_FOR_BOTS, partial(table.step, ready))
                        continue
                if thought:
                    decision = await self._workers.decide(match.ruleset.id, thought)
                    pondered = thought
                elif viewer:
                    drawn = state
                    if scene := await self._workers.draw(match.ruleset, state, viewer):
                        async with self._lock:
                            table.scene_cache.add(state, viewer, scene)
        finally:
            self._playing = None
