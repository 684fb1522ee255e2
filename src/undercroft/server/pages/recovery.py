"""The ways to get things back: the bin, a party's earlier states, and backups."""

import time
from contextlib import suppress

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from undercroft import games
from undercroft.core.files.problems import BadInput
from undercroft.core.screen.message import say
from undercroft.server.data import backup
from undercroft.server.data.bin import DAYS, Bin
from undercroft.server.data.pack_library import PackLibrary
from undercroft.server.data.parties import Parties
from undercroft.server.data.store import Missing, Store
from undercroft.server.data.warbands import Warbands
from undercroft.server.web import download, page


class Recovery:
    def __init__(self, store: Store, bin_: Bin) -> None:
        self._store = store
        self._bin = bin_
        self._parties = Parties(store)

    def routes(self) -> list[Route]:
        return [
            Route("/bin", self._show_bin),
            Route("/bin/empty", self._empty, methods=["POST"]),
            Route("/bin/{kind}/{id}/restore", self._restore, methods=["POST"]),
            Route("/bin/{kind}/{id}/purge", self._purge, methods=["POST"]),
            Route("/parties/{id}/states", self._show_states),
            Route("/parties/{id}/states/{state}", self._go_back, methods=["POST"]),
            Route("/files/{name}/replace", self._replace, methods=["POST"]),
            Route("/backup", self._back_up),
        ]

    def _show_bin(self, request: Request) -> Response:
        self._bin.tidy()
        return page("bin.html", contents=self._bin.contents(), days=DAYS, now=time.time())

    def _restore(self, request: Request) -> Response:
        self._bin.restore(request.path_params["kind"], request.path_params["id"])
        return RedirectResponse(f"/?restored={request.path_params['id']}", 303)

    def _purge(self, request: Request) -> Response:
        self._bin.purge(request.path_params["kind"], request.path_params["id"])
        return RedirectResponse("/bin", 303)

    def _empty(self, request: Request) -> Response:
        """Only of what the page showed, which may be an old one."""
        with suppress(ValueError):
            shown = float(request.query_params.get("shown", ""))
            for each in sorted(self._bin.contents(), key=lambda each: each.kind != "game"):
                if each.when <= shown:  # games first, as on a full disk they make room for the rest
                    self._bin.purge(each.kind, each.id)
        return RedirectResponse("/bin", 303)

    def _show_states(self, request: Request) -> Response:
        with suppress(BadInput):  # the front page says why
            self._parties.settle_all(self._store.games())
        party = self._parties.find(request.path_params["id"])
        states, ruleset = self._parties.states(party.id), games.ruleset(party.ruleset)
        return page("states.html", party=party, states=states, ruleset=ruleset)

    def _go_back(self, request: Request) -> Response:
        self._parties.go_back(request.path_params["id"], request.path_params["state"])
        return RedirectResponse(f"/?restored={request.path_params['id']}", 303)

    def _replace(self, request: Request) -> Response:
        files = self._store.library, self._parties.rows, Warbands(self._store.folder).rows
        for rows in (*files, PackLibrary(self._store.folder).rows):
            if rows.path.name == request.path_params["name"]:
                rows.replace_if_damaged()
                return RedirectResponse("/", 303)
        raise Missing("file", say("There is no such file."))

    def _back_up(self, request: Request) -> Response:
        data, report = backup.write(self._store)
        if report.problems and "anyway" not in request.query_params:
            return page("backup.html", 409, report=report)
        return download(data, time.strftime("undercroft-%Y-%m-%d"), ".zip", "application/zip")
