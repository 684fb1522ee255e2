"""The page on which a game is played, and the socket that brings it to life."""

from contextlib import closing, suppress

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route, WebSocketRoute

from undercroft.core.files.problems import BadInput
from undercroft.core.match.match import Match
from undercroft.core.screen.message import say
from undercroft.server.data import scenario_library
from undercroft.server.data.store import Store
from undercroft.server.editor import steps
from undercroft.server.play.open_tables import OpenTables
from undercroft.server.web import json_reply, page, status_of


class TablePage:
    def __init__(self, store: Store, open_tables: OpenTables) -> None:
        self._store = store
        self._open_tables = open_tables

    def routes(self) -> list[BaseRoute]:
        return [
            Route("/games/{game}", self._show),
            Route("/games/{game}/steps", self._steps, methods=["POST"]),
            WebSocketRoute("/games/{game}/socket", self._open_tables.attend),
        ]

    async def _steps(self, request: Request) -> Response:
        """An edit to the steps that the host is about to carry out. It changes nothing."""
        try:
            asked = await steps.asked_by(request)
            return await run_in_threadpool(self._answer, request.path_params["game"], asked)
        except BadInput as error:
            return json_reply({"refusal": error.message}, status_of(error))

    def _answer(self, game: str, asked: steps.Asked) -> Response:
        with closing(self._store.open_game(game)) as save:
            match = Match(save.ruleset, save)
            scenario, _ = match.content()
        if not (notes := match.ruleset.notes):
            raise BadInput("", say("That cannot be done now."))
        board = notes.board(match.state)
        form = steps.StepsForm(match.ruleset, scenario, board, spoils=asked.spoils)
        return json_reply(form.answer(asked))

    def _show(self, request: Request) -> Response:
        with closing(self._store.open_game(request.path_params["game"])) as save:
            label, ruleset = save.label, save.ruleset
            with suppress(BadInput):  # the socket says what is wrong
                ruleset = Match(ruleset, save).ruleset
        editor = scenario_library.editor_of(label.quest, ruleset) if label.is_trial else ""
        return page("table.html", game=save.id, name=label.name, ruleset=ruleset, editor=editor)
