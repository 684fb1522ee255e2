"""The open tables and their sockets. A table's work runs in a thread, one piece at a time."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.websockets import WebSocket, WebSocketDisconnect

from undercroft.core.problems import BadInput
from undercroft.server.messages import MAX_BYTES, Closed, Output
from undercroft.server.store import Store
from undercroft.server.table import Guest, Table

_TOO_BIG = 1009


class _Open:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.lock = asyncio.Lock()
        self.lines: dict[Guest, asyncio.Queue[Output]] = {}
        self.removed = False

    async def run(self, work: Callable[[], None]) -> None:
        """Do the work, and then let bots and orders play as far ahead as they may."""
        async with self.lock:
            if self.removed:
                return
            await run_in_threadpool(work)
            self._deliver()
            while self.table.may_step:
                await run_in_threadpool(self.table.step)
                self._deliver()

    def _deliver(self) -> None:
        for guest, line in self.lines.items():
            for message in guest.outbox:
                line.put_nowait(message)
            guest.outbox.clear()


class Hall:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._open: dict[str, _Open] = {}
        self._door = asyncio.Lock()

    async def attend(self, socket: WebSocket) -> None:
        await socket.accept()
        game = socket.path_params["game"]
        try:
            opened = await self._enter(game)
        except BadInput as error:
            await _send(socket, Closed(str(error)))
            await socket.close()
            return
        guest, line = Guest(opened.table.match), asyncio.Queue[Output]()
        opened.lines[guest] = line
        writer = asyncio.create_task(_write(socket, line))
        try:
            await opened.run(lambda: opened.table.join(guest))
            while (data := await _read(socket)) is not None:
                await opened.run(partial(opened.table.receive, guest, data))
        finally:
            writer.cancel()
            await asyncio.shield(self._leave(game, opened, guest))

    async def remove(self, game: str) -> None:
        async with self._door:
            if opened := self._open.pop(game, None):
                async with opened.lock:
                    opened.removed = True
                    opened.table.close()
                for line in opened.lines.values():
                    line.put_nowait(Closed("This game has been removed."))
            await run_in_threadpool(self._store.remove_game, game)

    async def _enter(self, game: str) -> _Open:
        async with self._door:
            if game not in self._open:
                self._open[game] = _Open(await run_in_threadpool(Table, self._store, game))
            return self._open[game]

    async def _leave(self, game: str, opened: _Open, guest: Guest) -> None:
        async with opened.lock:
            opened.table.leave(guest)
            del opened.lines[guest]
            if not opened.lines and not opened.removed:
                del self._open[game]
                opened.table.close()


async def _read(socket: WebSocket) -> str | bytes | None:
    message = await socket.receive()
    if message["type"] != "websocket.receive":
        return None
    data: str | bytes = message.get("text") or message.get("bytes") or ""
    if len(data) > MAX_BYTES:
        await socket.close(_TOO_BIG, f"A message may have at most {MAX_BYTES} bytes.")
        return None
    return data


async def _write(socket: WebSocket, line: asyncio.Queue[Output]) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):  # it has gone, as the reader will find
        while True:
            await _send(socket, await line.get())


async def _send(socket: WebSocket, message: Output) -> None:
    await socket.send_text(msgspec.json.encode(message).decode())
