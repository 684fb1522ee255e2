"""One WebSocket: messages in, within the limits, and messages out, in order and in its language."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress

import msgspec
from starlette.websockets import WebSocket, WebSocketDisconnect

from undercroft.core.engine.game import Refusal
from undercroft.core.screen.language import Language
from undercroft.core.screen.message import Text, say
from undercroft.server.gate.limits import Allowance, Limits
from undercroft.server.play import messages
from undercroft.server.play.messages import MAX_BYTES, Closed, Denied, Output

_POLICY_VIOLATION, _TOO_BIG, _TRY_AGAIN = 1008, 1009, 1013
_decoder = msgspec.json.Decoder(messages.Input)


class _Envelope(msgspec.Struct):
    """What can be read of a refused message, so that its sender is not kept waiting."""

    type: str = ""
    id: str = ""


class Channel:
    def __init__(self, socket: WebSocket, limits: Limits, language: Language) -> None:
        self._language = language
        self._socket = socket
        self._limits = limits
        self._queue: asyncio.Queue[Output] = asyncio.Queue()
        self._overflowed = False

    def send(self, message: Output) -> None:
        """A client too far behind is cut off, and starts afresh when it comes back."""
        self._overflowed |= self._queue.qsize() >= self._limits.backlog
        if not self._overflowed:
            self._queue.put_nowait(message)

    async def write(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):  # it has gone, as `read` will find
            while not self._overflowed:
                message = self._language.rendered(await self._queue.get())
                await self._socket.send_text(msgspec.json.encode(message).decode())
                if isinstance(message, Closed):
                    await self._socket.close()
                    return
            await self._socket.close(_TRY_AGAIN, "This screen fell too far behind.")

    async def read(self) -> AsyncIterator[messages.Input]:
        allowance, excess = Allowance(self._limits), 0
        too_many = say("Too many messages; the limit is {rate} a second.", rate=self._limits.rate)
        while (event := await self._socket.receive())["type"] == "websocket.receive":
            data: str | bytes = event.get("text") or event.get("bytes") or ""
            if len(data) > MAX_BYTES:
                await self._hang_up(_TOO_BIG, f"A message may have at most {MAX_BYTES} bytes.")
                return
            try:
                message = _decoder.decode(data)
            except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
                message, fault = None, say("That message is malformed: {fault}", fault=str(error))
            if not allowance.spend():
                if (excess := excess + 1) > self._limits.burst:
                    await self._hang_up(_POLICY_VIOLATION, str(too_many))
                    return
                if not isinstance(message, messages.Shown):  # to drop that could stall the table
                    message, fault = None, too_many
            if message:
                yield message
            else:
                self._deny(data, fault)
            await asyncio.sleep(0)  # in a burst, `write` and the other tables need their turns

    def _deny(self, data: str | bytes, reason: Text) -> None:
        envelope = _Envelope()
        with suppress(msgspec.DecodeError, RecursionError, UnicodeError):
            envelope = msgspec.json.decode(data, type=_Envelope)
        self.send(Denied(Refusal("", reason), envelope.type, envelope.id))

    async def _hang_up(self, code: int, reason: str) -> None:
        with suppress(RuntimeError, WebSocketDisconnect):
            await self._socket.close(code, reason)
