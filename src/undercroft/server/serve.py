"""Listen, open the browser, and serve until interrupted."""

import errno
import socket
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path

import uvicorn
from starlette.types import ASGIApp

from undercroft.core.problems import BadInput
from undercroft.server.app import create_app
from undercroft.server.guard import is_loopback
from undercroft.server.messages import MAX_BYTES
from undercroft.server.store import Store

DEFAULT_PORT = 8426
_PORTS_TRIED = 20


def serve(host: str, port: int | None, data: Path | None, open_browser: bool) -> None:
    """With no `port`, the default one or the next that is free."""
    store = Store(data)
    with listen(host, port) as listener:
        shown = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        address = f"http://{f'[{shown}]' if ':' in shown else shown}:{listener.getsockname()[1]}/"
        print(f"Undercroft is at {address}  (Ctrl+C stops it)", flush=True)
        print(f"Games are saved in {store.folder}", flush=True)
        if not is_loopback(host):
            print("Anyone who can reach this machine can play and remove your games.", flush=True)
        if open_browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        with suppress(KeyboardInterrupt):
            web_server(create_app(store, host)).run([listener])


def web_server(app: ASGIApp) -> uvicorn.Server:
    config = uvicorn.Config(
        app,
        log_level="warning",
        lifespan="off",
        ws="websockets-sansio",
        ws_max_size=MAX_BYTES,
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=2,
    )
    return uvicorn.Server(config)


def listen(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    ports = range(DEFAULT_PORT, DEFAULT_PORT + _PORTS_TRIED) if port is None else [port]
    for candidate in ports:
        try:
            listener = socket.create_server((host, candidate), family=family)
        except (OSError, OverflowError, TypeError) as error:
            if getattr(error, "errno", None) != errno.EADDRINUSE:
                raise BadInput(f"{host}:{candidate}", f"cannot listen there ({error})") from error
        else:
            # Connections inherit it; without it each small message waits on the last one's receipt.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise BadInput(f"{host}:{ports[0]}", "the port is in use; choose another with --port")
