"""The limit on connections, kept as each is made. uvicorn's own waits for a request."""

import asyncio
import sys
from contextlib import suppress

from uvicorn.protocols.http.h11_impl import H11Protocol

from undercroft.server.gate.limits import Limits

WAITING = 512  # accepted at a time, before any of them can be refused
_FILES_BESIDE = 1_000  # for the open games, and all else


def limited(limits: Limits) -> type[asyncio.Protocol]:
    reason = f"{limits.connections:,} connections are open, which is the limit."
    full = f"HTTP/1.1 503 Service Unavailable\r\ncontent-length: {len(reason)}\r\n\r\n{reason}"

    class Limited(H11Protocol):
        def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
            super().connection_made(transport)
            self._silence = self.loop.call_later(limits.silence, transport.close)
            if len(self.connections) > limits.connections:
                transport.write(full.encode())
                transport.close()

        def data_received(self, data: bytes) -> None:
            self._silence.cancel()
            super().data_received(data)

        def connection_lost(self, exc: Exception | None) -> None:
            self._silence.cancel()
            super().connection_lost(exc)

    return Limited


def make_room(limits: Limits) -> None:
    """A process may have as few as 256 files open, and each connection is one."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = limits.connections + WAITING + _FILES_BESIDE
        if 0 <= soft < wanted:  # below 0 is no limit
            with suppress(OSError, ValueError):
                most = wanted if hard < 0 else min(wanted, hard)
                resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
