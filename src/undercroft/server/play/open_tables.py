"""The open tables, and the sockets that come to them and leave."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial

from starlette.concurrency import run_in_threadpool
from starlette.websockets import WebSocket

from undercroft.core.files.problems import BadInput
from undercroft.core.screen.message import Text, say, say_count
from undercroft.server.callers import Caller, caller_of
from undercroft.server.data.guests import GuestList
from undercroft.server.data.store import Store
from undercroft.server.gate.limits import Limits
from undercroft.server.play import messages
from undercroft.server.play.channel import Channel
from undercroft.server.play.client import Client
from undercroft.server.play.inviting import LeftBehind
from undercroft.server.play.seats import refuse
from undercroft.server.play.table import OpenTable, explain
from undercroft.server.play.table_runner import TableRunner
from undercroft.server.play.workers import Workers
from undercroft.server.web import LANGUAGE

_CROWD = 8  # with more tables open, slow scenes are drawn in a worker


class OpenTables:
    def __init__(self, store: Store, guest_list: GuestList, host: str, limits: Limits) -> None:
        self._store = store
        self._guest_list = guest_list
        self._host = host
        self._limits = limits
        self._workers = Workers()
        self._open: dict[str, TableRunner] = {}
        self._door = asyncio.Lock()

    async def attend(self, socket: WebSocket) -> None:
        await socket.accept()
        game, caller = socket.path_params["game"], caller_of(socket)
        channel = Channel(socket, self._limits, LANGUAGE.get())
        try:
            async with self._door:
                runner = await self._enter(game, caller)
                watching, port = "watch" in socket.query_params, socket.scope["server"][1]
                client = runner.table.new_client(caller, port, LANGUAGE.get(), watching=watching)
                runner.channels[client] = channel
        except Exception as error:
            channel.send(messages.Closed(explain(error).reason))
            return await channel.write()
        left_behind = self._turn_to(game) if caller.is_host and not watching else None
        writer = asyncio.create_task(channel.write())
        try:
            await runner.run(partial(runner.table.join, client, left_behind))
            async for message in channel.read():
                if isinstance(message, messages.Ping):
                    channel.send(messages.Pong())
                elif isinstance(message, messages.Shown):
                    client.has_shown(message.serial)
                    runner.play_on()
                else:
                    left_behind = runner.table.left_behind
                    await runner.run(partial(runner.table.receive, client, message))
                    if left_behind and caller.is_host and message == messages.Bring(wanted=True):
                        await self._bring(left_behind.game, game)
        finally:
            writer.cancel()
            await asyncio.shield(self._leave(game, runner, client))

    def present(self, game: str) -> set[str]:
        """Who has a screen at that game just now. Any thread may ask."""
        runner = self._open.get(game)
        return {client.caller.person for client in list(runner.channels)} if runner else set()

    async def knock(self, game: str) -> None:
        """A device has made a claim, which the host must be shown."""
        if runner := self._open.get(game):
            await runner.run(runner.table.introduce)

    def _turn_to(self, game: str) -> LeftBehind | None:
        last, self._guest_list.current = self._guest_list.current, game
        return self._open[last].table.stayers if last != game and last in self._open else None

    async def _bring(self, old: str, new: str) -> None:
        if runner := self._open.get(old):
            await runner.run(partial(runner.table.send_on, new))

    async def carry_on(self, old: str, new: str) -> None:
        """Guests, seats and links go on to the campaign's next game, and screens follow."""
        former = self._guest_list.latest(old)
        with suppress(BadInput):  # the host can invite them again
            await run_in_threadpool(self._guest_list.carry_on, old, new)
        if runner := self._open.get(old):
            await runner.run(runner.table.lead_on)
        if former not in (old, latest := self._guest_list.latest(new)):  # he has chosen otherwise
            await self._bring(former, latest)

    @asynccontextmanager
    async def closed(self, game: str) -> AsyncIterator[None]:
        """Its screens are turned out, and nobody opens a game until the block ends."""
        async with self._door:
            if runner := self._open.pop(game, None):
                await runner.close(say("This game has been removed."))
            if self._guest_list.current == game:
                self._guest_list.current = ""
            yield

    async def remove(self, game: str) -> None:
        async with self.closed(game):
            await run_in_threadpool(self._store.remove_game, game)

    async def _enter(self, game: str, caller: Caller) -> TableRunner:
        if reason := self._why_full(game, caller):
            raise refuse(reason)
        if game not in self._open:
            table = await run_in_threadpool(
                OpenTable, self._store, self._guest_list, game, self._host
            )
            self._open[game] = TableRunner(table, self._workers, lambda: len(self._open) > _CROWD)
        return self._open[game]

    def _why_full(self, game: str, caller: Caller) -> Text:
        """Guests cannot crowd the host out of a game that is open."""
        limits, runner = self._limits, self._open.get(game)
        if not runner and len(self._open) >= limits.tables:
            return say(
                "{most} games are open, which is the limit. Close one first.", most=limits.tables
            )
        if caller.is_host and runner and not any(c.caller.is_host for c in runner.channels):
            return ""
        callers = [client.caller for client in runner.channels] if runner else []
        if sum(len(each.channels) for each in self._open.values()) >= limits.sockets:
            return say("{most} screens are connected, which is the limit.", most=limits.sockets)
        if len(callers) >= limits.sockets_at_table:
            return say(
                "This table has {most} screens, which is the limit.", most=limits.sockets_at_table
            )
        if not caller.is_host and callers.count(caller) >= limits.sockets_of_guest:
            return say_count(
                "You have this game open {count} time, which is the limit.",
                "You have this game open {count} times, which is the limit.",
                limits.sockets_of_guest,
            )
        return ""

    async def _leave(self, game: str, runner: TableRunner, client: Client) -> None:
        await runner.run(partial(runner.table.leave, client))
        async with self._door:
            del runner.channels[client]
            if not runner.channels and self._open.get(game) is runner:
                del self._open[game]
                await runner.close()
                if not self._open:
                    self._workers.close()
