"""The web application, put together. Only the routes that docs/commands.md lists are public."""

import mimetypes
import secrets
from collections.abc import Callable

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from undercroft.core.files.problems import BadInput
from undercroft.server.data.bin import Bin
from undercroft.server.data.guests import GuestList
from undercroft.server.data.pack_library import PackLibrary
from undercroft.server.data.store import Store
from undercroft.server.data.warbands import Warbands
from undercroft.server.editor.routes import Editor
from undercroft.server.gate.access import Access, Keys
from undercroft.server.gate.guard import Guard, is_loopback
from undercroft.server.gate.languages import ChooseLanguage, Languages, english
from undercroft.server.gate.limits import LIMITS, Limits
from undercroft.server.pages import odds, reference
from undercroft.server.pages.answers import Answers
from undercroft.server.pages.books import Ordering
from undercroft.server.pages.builder import Builder
from undercroft.server.pages.exports import Exports
from undercroft.server.pages.front import Front
from undercroft.server.pages.importing import Importing
from undercroft.server.pages.joining import Joining
from undercroft.server.pages.recovery import Recovery
from undercroft.server.pages.replay import Replays
from undercroft.server.pages.setup import SetupPages
from undercroft.server.pages.surprise import Surprise
from undercroft.server.pages.table import TablePage
from undercroft.server.play.open_tables import OpenTables
from undercroft.server.playtests.jobs import Playtests
from undercroft.server.playtests.pages import PlaytestPages
from undercroft.server.web import trouble
from undercroft.server.workshop.routes import Workshop
from undercroft.server.workshop.trials import Trials

# Windows may have these registered as plain text, and a browser would then refuse them.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")
mimetypes.add_type("image/svg+xml", ".svg")


def create_app(
    store: Store,
    host: str = "127.0.0.1",
    seeds: Callable[[], int] = lambda: secrets.randbits(63),
    limits: Limits = LIMITS,
    language: ChooseLanguage = english,
) -> Starlette:
    """`seeds` gives each new game its seed. A route is the host's unless `Access` lists it."""
    guest_list, keys = GuestList(store.folder, store.has_game), Keys(store.folder)
    bin_ = Bin(store, guest_list)
    bin_.tidy()
    open_tables = OpenTables(store, guest_list, host, limits)
    setup, playtests = SetupPages(store, open_tables, seeds), Playtests()
    importing = Importing(store)
    app = Starlette(
        routes=[
            *Front(store, open_tables, bin_, importing.is_reading).routes(),
            *importing.routes(),
            *Ordering(store).routes(),
            *Recovery(store, bin_).routes(),
            *setup.routes(),
            *Surprise(store, setup, seeds).routes(),
            *TablePage(store, open_tables).routes(),
            *Joining(store, guest_list, open_tables, keys, limits).routes(),
            *Answers(store, guest_list, host).routes(),
            *Replays(store).routes(),
            *reference.routes(),
            *odds.routes(),
            *Builder(Warbands(store.folder), PackLibrary(store.folder)).routes(),
            *Exports(store).routes(),
            *Editor(store).routes(),
            *Workshop(store).routes(),
            *Trials(store, setup, seeds).routes(),
            *PlaytestPages(store, playtests).routes(),
            Mount("/static", StaticFiles(packages=[("undercroft.server", "static")])),
        ],
        middleware=[
            Middleware(Languages, language),
            Middleware(Guard, host=host),
            Middleware(Access, guest_list, keys, limits, shared=not is_loopback(host)),
        ],
        exception_handlers={BadInput: trouble, 404: trouble, 500: trouble},
    )
    app.state.host_path = "/" if is_loopback(host) else f"/host/{guest_list.host_token()}"
    app.state.join_path = f"/join/{guest_list.lobby}"
    app.state.guests_fault = guest_list.fault
    app.state.playtests = playtests
    return app
