"""The page from which a scenario is downloaded in each form."""

import re

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from undercroft.core.files.problems import BadInput
from undercroft.formats import exporting, sheet
from undercroft.server.data import scenario_library
from undercroft.server.data.store import Store
from undercroft.server.web import download, page

# The sheet holds its own styles.
_SHEET_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'self'; img-src 'self' data:;"
    " frame-ancestors 'none'"
)


class Exports:
    def __init__(self, store: Store) -> None:
        self._store = store

    def routes(self) -> list[Route]:
        return [
            Route("/export", self._choose),
            Route("/export/sheet", self._sheet),
            Route("/export/{form}", self._send),
        ]

    def _choose(self, request: Request) -> Response:
        quest = scenario_library.find(
            self._store, request.query_params.get("quest", ""), unfinished=True
        )
        forms = exporting.forms_of(quest.ruleset)
        sound = {} if quest.errors else forms
        losses, refusals = {}, {}
        for name in sound:
            try:
                losses[name] = exporting.losses(quest.scenario, name)
            except BadInput as error:
                refusals[name] = error.problem.message
        return page(
            "export.html",
            quest=quest,
            forms=sound or {"toml": forms["toml"]},
            losses=losses,
            refusals=refusals,
            boards=exporting.boards_of(quest.ruleset, quest.scenario),
        )

    def _sheet(self, request: Request) -> Response:
        quest = scenario_library.find(self._store, request.query_params.get("quest", ""))
        if "sheet" not in exporting.forms_of(quest.ruleset):
            raise BadInput(
                quest.ruleset.name, "its dungeons are rolled in play, so it has no sheets"
            )
        links = {"Edit": quest.editor} if quest.editor else {"Back": "/"}
        links["Export as a file"] = f"/export?quest={quest.ref}"
        text = sheet.write(quest.ruleset, quest.scenario, links)
        return HTMLResponse(text, headers={"content-security-policy": _SHEET_POLICY})

    def _send(self, request: Request) -> Response:
        name, board = request.path_params["form"], request.query_params.get("board", "1")
        if name not in exporting.FORMS or not re.fullmatch("[0-9]", board):
            raise HTTPException(404)
        ref, form = request.query_params.get("quest", ""), exporting.FORMS[name]
        quest = scenario_library.find(self._store, ref, unfinished=name == "toml")
        text, _ = exporting.export(quest.ruleset, quest.scenario, name, int(board))
        ending = form.endings[0] if board == "1" else f"-{board}{form.endings[0]}"
        return download(text, quest.cover.name, ending, form.media_type)
