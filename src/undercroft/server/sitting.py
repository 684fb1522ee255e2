"""An open table in time: its work runs in a thread, one piece at a time, and bots play between."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any

from starlette.concurrency import run_in_threadpool

from undercroft.core.game import Decision
from undercroft.core.thought import Thought
from undercroft.server.client import Client
from undercroft.server.line import Line
from undercroft.server.messages import Closed
from undercroft.server.table import Table
from undercroft.server.thinkers import SLOW_LEVELS, Thinkers


class Sitting:
    def __init__(self, table: Table, thinkers: Thinkers) -> None:
        self.table = table
        self.lines: dict[Client, Line] = {}
        self._thinkers = thinkers
        self._lock = asyncio.Lock()
        self._closed = False
        self._playing: asyncio.Task[None] | None = None

    async def run(self, work: Callable[[], None]) -> None:
        async with self._lock:
            await self._run(work)
        self.play_on()

    def play_on(self) -> None:
        """Let bots and orders play as far ahead as they may."""
        if not self._playing:
            self._playing = asyncio.create_task(self._play())

    async def close(self, reason: str = "") -> None:
        async with self._lock:
            if not self._closed:
                self._closed = True
                await run_in_threadpool(self.table.close)
        for line in self.lines.values():
            line.send(Closed(reason))

    async def _run(self, work: Callable[[], None]) -> None:
        if self._closed:
            return
        await run_in_threadpool(work)
        for client, line in self.lines.items():
            for message in client.outbox:
                line.send(message)
            client.outbox.clear()

    async def _play(self) -> None:
        table = self.table
        pondered: Thought | None = None
        decision: Decision[Any] | None = None
        try:
            while True:
                async with self._lock:
                    if self._closed or not table.may_step:
                        return
                    thought = table.match.thought()
                    if not thought or thought.level not in SLOW_LEVELS or thought == pondered:
                        ready = (pondered, decision) if pondered and decision else None
                        await self._run(partial(table.step, ready))
                        continue
                # The table is free meanwhile, and may have moved on by the time he has decided.
                decision = await self._thinkers.decide(table.match.ruleset.id, thought)
                pondered = thought
        finally:
            self._playing = None
