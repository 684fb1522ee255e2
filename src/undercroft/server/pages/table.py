"""The page on which a game is played, and the socket that brings it to life."""

from contextlib import closing, suppress

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route, WebSocketRoute

from undercroft.core.files.problems import BadInput
from undercroft.core.match.match import Match
from undercroft.server.data import scenario_library
from undercroft.server.data.store import Store
from undercroft.server.play.open_tables import OpenTables
from undercroft.server.web import page


class TablePage:
    def __init__(self, store: Store, open_tables: OpenTables) -> None:
        self._store = store
        self._open_tables = open_tables

    def routes(self) -> list[BaseRoute]:
        return [
            Route("/games/{game}", self._show),
            WebSocketRoute("/games/{game}/socket", self._open_tables.attend),
        ]

    def _show(self, request: Request) -> Response:
        with closing(self._store.open_game(request.path_params["game"])) as save:
            label, ruleset = save.label, save.ruleset
            with suppress(BadInput):  # the socket says what is wrong
                ruleset = Match(ruleset, save).ruleset
        editor = scenario_library.editor_of(label.quest, ruleset) if label.is_trial else ""
        return page("table.html", game=save.id, name=label.name, ruleset=ruleset, editor=editor)
