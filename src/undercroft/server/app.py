"""The web application, put together. Only the routes that docs/commands.md lists are public."""

import mimetypes
import secrets
from collections.abc import Callable

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from undercroft.core.problems import BadInput
from undercroft.server.data.barracks import Barracks
from undercroft.server.data.bin import Bin
from undercroft.server.data.register import Register
from undercroft.server.data.store import Store
from undercroft.server.editor.routes import Editor
from undercroft.server.gate.access import Access, Keys
from undercroft.server.gate.guard import Guard, is_loopback
from undercroft.server.gate.limits import LIMITS, Limits
from undercroft.server.pages import odds, reference
from undercroft.server.pages.builder import Builder
from undercroft.server.pages.exports import Exports
from undercroft.server.pages.front import Front
from undercroft.server.pages.importing import Importing
from undercroft.server.pages.joining import Joining
from undercroft.server.pages.replay import Replays
from undercroft.server.pages.safekeeping import Safekeeping
from undercroft.server.pages.setup import SetupPages
from undercroft.server.pages.surprise import Surprise
from undercroft.server.pages.table import TablePage
from undercroft.server.play.hall import Hall
from undercroft.server.playtests.jobs import Playtests
from undercroft.server.playtests.pages import PlaytestPages
from undercroft.server.web import trouble

# Windows may have these registered as plain text, and a browser would then refuse them.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")
mimetypes.add_type("image/svg+xml", ".svg")


def create_app(
    store: Store,
    host: str = "127.0.0.1",
    seeds: Callable[[], int] = lambda: secrets.randbits(63),
    limits: Limits = LIMITS,
) -> Starlette:
    """`seeds` gives each new game its seed. A route is the host's unless `Access` lists it."""
    register, keys = Register(store.folder, store.has_game), Keys(store.folder)
    bin_ = Bin(store, register)
    bin_.tidy()
    hall = Hall(store, register, host, limits)
    setup, playtests = SetupPages(store, hall, seeds), Playtests()
    app = Starlette(
        routes=[
            *Front(store, hall, bin_).routes(),
            *Importing(store).routes(),
            *Safekeeping(store, bin_).routes(),
            *setup.routes(),
            *Surprise(store, setup, seeds).routes(),
            *TablePage(store, hall).routes(),
            *Joining(store, register, hall, keys, limits).routes(),
            *Replays(store).routes(),
            *reference.routes(),
            *odds.routes(),
            *Builder(Barracks(store.folder)).routes(),
            *Exports(store).routes(),
            *Editor(store).routes(),
            *PlaytestPages(store, playtests).routes(),
            Mount("/static", StaticFiles(packages=[("undercroft.server", "static")])),
        ],
        middleware=[
            Middleware(Guard, host=host),
            Middleware(Access, register, keys, limits, shared=not is_loopback(host)),
        ],
        exception_handlers={BadInput: trouble, 404: trouble, 500: trouble},
    )
    app.state.host_path = "/" if is_loopback(host) else f"/host/{register.host_token()}"
    app.state.join_path = f"/join/{register.lobby}"
    app.state.guests_fault = register.fault
    app.state.playtests = playtests
    return app
