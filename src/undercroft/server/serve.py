"""Listen, open the browser, and serve until interrupted."""

import errno
import gc
import socket
import sys
import threading
import webbrowser
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import uvicorn
from starlette.types import ASGIApp

from undercroft.core.files.problems import BadInput
from undercroft.server.app import create_app
from undercroft.server.data.store import Store
from undercroft.server.gate import connections, links
from undercroft.server.gate.guard import is_loopback
from undercroft.server.gate.limits import LIMITS, Limits
from undercroft.server.play.messages import MAX_BYTES
from undercroft.server.server_lock import Address, Held, ServerLock

DEFAULT_PORT = 8426
_PORTS_TRIED = 20


def serve(
    host: str, port: int | None, data: Path | None, open_browser: bool, page: str = ""
) -> None:
    """With no `port`, the default one or the next that is free."""
    store = Store(data)
    with ExitStack() as stack:
        holding = stack.enter_context(closing(ServerLock(store.folder)))
        try:
            with holding.starting():
                app = create_app(store, host)
                listener = stack.enter_context(listen(host, port))
                port = listener.getsockname()[1]
                origin = links.origin(links.EVERYWHERE.get(host, host), port)
                holding.announce(address := Address(origin, app.state.host_path))
        except Held as held:
            return _open_the_other(held.address, store.folder, host, open_browser, page)
        print(f"Undercroft is at {_link(address, page)}  (Ctrl+C stops it)", flush=True)
        if not is_loopback(host):
            _explain_sharing(links.origin(links.outward(host), port) + app.state.join_path)
        print(f"Games are saved in {store.folder}", flush=True)
        if fault := app.state.guests_fault:
            print(f"No guest can be invited, and no old link works. {fault}", flush=True)
        if open_browser:
            link = _link(address, page)
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
        with suppress(KeyboardInterrupt), closing(app.state.playtests):
            run(app, listener)
    return print("Undercroft has stopped. Every game is saved; start it again to play on.")


def _link(address: Address, page: str) -> str:
    return address.origin + (f"/{page}" if page else address.host_path)


def _open_the_other(
    address: Address | None, folder: Path, host: str, open_browser: bool, page: str
) -> None:
    if not address:
        raise BadInput(str(folder), "another Undercroft is serving it; use that one, or stop it")
    print(f"Undercroft is at {_link(address, page)}  (it was running already)", flush=True)
    if not is_loopback(host) and address.host_path == "/":
        raise BadInput(str(folder), "the Undercroft that serves it is not shared; stop it first")
    if open_browser:
        webbrowser.open(_link(address, page))


def run(app: ASGIApp, listener: socket.socket) -> None:
    """For a process that does nothing else."""
    connections.make_room(LIMITS)
    gc.freeze()
    web_server(app).run([listener])


def _explain_sharing(link: str) -> None:
    print("Keep that link to yourself: whoever has it can play and remove your games.")
    print(f"\nFriends on your network can join the game that you open, at {link}")
    with suppress(UnicodeError):  # not every terminal has the block characters
        links.print_code(link)


def web_server(app: ASGIApp, limits: Limits = LIMITS) -> uvicorn.Server:
    # Each message sent must win the interpreter back from a table's thread; 5 ms is the default.
    sys.setswitchinterval(0.001)
    # Scenes are many small objects with no cycles, and a full collection stops every table.
    gc.set_threshold(50_000, 20, 20)
    config = uvicorn.Config(
        app,
        log_level="warning",
        lifespan="off",
        ws="websockets-sansio",
        ws_max_size=MAX_BYTES,
        ws_per_message_deflate=False,  # it costs 300 KB a socket, and saves nothing on a LAN
        http=connections.limited(limits),
        backlog=connections.WAITING,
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
            # Windows keeps whole ranges of ports.
            is_reserved = isinstance(error, PermissionError) and port is None
            if getattr(error, "errno", None) != errno.EADDRINUSE and not is_reserved:
                raise BadInput(f"{host}:{candidate}", f"cannot listen there ({error})") from error
        else:
            # Connections inherit it; without it each small message waits on the last one's receipt.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise BadInput(f"{host}:{ports[0]}", "the port is in use; choose another with --port")
