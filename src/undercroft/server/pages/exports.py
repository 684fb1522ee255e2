"""The page from which a scenario is downloaded in each form."""

import re

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from undercroft.core.text import slug
from undercroft.formats import exporting
from undercroft.server.data import shelf
from undercroft.server.data.store import Store
from undercroft.server.web import page

# The sheet holds its own styles, and nothing that runs.
_SHEET_POLICY = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'"


class Exports:
    def __init__(self, store: Store) -> None:
        self._store = store

    def routes(self) -> list[Route]:
        return [Route("/export", self._choose), Route("/export/{form}", self._send)]

    def _choose(self, request: Request) -> Response:
        quest = shelf.find(self._store, request.query_params.get("quest", ""), unfinished=True)
        forms = exporting.forms_of(quest.ruleset)
        sound = {} if quest.errors else forms
        return page(
            "export.html",
            quest=quest,
            forms=sound or {"toml": forms["toml"]},
            losses={name: exporting.losses(quest.scenario, name) for name in sound},
            boards=exporting.boards_of(quest.ruleset, quest.scenario),
        )

    def _send(self, request: Request) -> Response:
        name, board = request.path_params["form"], request.query_params.get("board", "1")
        if name not in exporting.FORMS or not re.fullmatch("[0-9]", board):
            raise HTTPException(404)
        ref, form = request.query_params.get("quest", ""), exporting.FORMS[name]
        quest = shelf.find(self._store, ref, unfinished=name == "toml")
        text, _ = exporting.export(quest.ruleset, quest.scenario, name, int(board))
        stem = re.sub(r"[^a-z0-9]+", "-", slug(quest.cover.name)).strip("-")[:80] or "quest"
        file = f"{stem}{f'-{board}' * (board != '1')}{form.endings[0]}"
        how = "inline" if name == "sheet" else "attachment"
        headers = {"content-disposition": f'{how}; filename="{file}"'}
        headers |= {"content-security-policy": _SHEET_POLICY} if name == "sheet" else {}
        return Response(text, 200, headers, form.media_type)
