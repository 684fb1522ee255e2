"""The page on which a game is played, and the socket that brings it to life."""

from contextlib import closing

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route, WebSocketRoute

from undercroft.server.data import shelf
from undercroft.server.data.store import Store
from undercroft.server.play.hall import Hall
from undercroft.server.web import page


class TablePage:
    def __init__(self, store: Store, hall: Hall) -> None:
        self._store = store
        self._hall = hall

    def routes(self) -> list[BaseRoute]:
        return [
            Route("/games/{game}", self._show),
            WebSocketRoute("/games/{game}/socket", self._hall.attend),
        ]

    def _show(self, request: Request) -> Response:
        with closing(self._store.open_game(request.path_params["game"])) as save:
            label, ruleset = save.label, save.ruleset
        editor = shelf.editor_of(label.quest, ruleset) if label.is_trial else ""
        return page("table.html", game=save.id, name=label.name, ruleset=ruleset, editor=editor)
