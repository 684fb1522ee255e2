"""The editor's page, and the edits that it sends."""

import msgspec
from msgspec import Struct
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from undercroft import games
from undercroft.core.document import Path, path_of
from undercroft.core.problems import BadInput
from undercroft.formats.opening import MAX_BYTES
from undercroft.server.data import shelf
from undercroft.server.data.store import Store
from undercroft.server.editor import drafts, edits, views
from undercroft.server.editor.drafts import Draft
from undercroft.server.editor.edits import Change, Restore, Set
from undercroft.server.editor.views import Looking
from undercroft.server.web import body_of, form_of, json_reply, page, status_of

_OVERTAKEN = (
    "This was changed in another tab, so your last change was not made. "
    "You now see the newer version; Undo brings yours back."
)


class Asked(Struct, frozen=True):
    revision: str = ""  # the version that the edit was meant for
    looking: Looking = Looking()
    edit: Change | Restore | None = None
    trial: bool = False  # only draw what the edit would add


class Editor:
    def __init__(self, store: Store) -> None:
        self._store = store

    def routes(self) -> list[Route]:
        return [
            Route("/editor", self._open, methods=["POST"]),
            Route("/editor/{id}", self._show),
            Route("/editor/{id}", self._edit, methods=["POST"]),
        ]

    async def _open(self, request: Request) -> Response:
        form = {**request.query_params, **await form_of(request)}
        if "quest" in form:
            kept = await run_in_threadpool(drafts.open_copy, self._store, form["quest"])
        elif form.get("game") in games.GAMES:
            kept = await run_in_threadpool(drafts.begin, self._store, games.ruleset(form["game"]))
        else:
            raise HTTPException(404)
        return RedirectResponse(f"/editor/{kept}", 303)

    def _show(self, request: Request) -> Response:
        kept = self._store.quest(request.path_params["id"])
        draft = drafts.read(kept.ruleset, kept.text)
        return page("editor.html", draft=draft, ruleset=draft.ruleset, ref=shelf.own_ref(kept.id))

    async def _edit(self, request: Request) -> Response:
        try:
            data = await body_of(request, "the edit", 2 * MAX_BYTES)
            asked = msgspec.json.decode(data, type=Asked)
            return await run_in_threadpool(self._answer, request.path_params["id"], asked)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            return json_reply({"refusal": f"The edit cannot be read: {error}"}, 400)
        except BadInput as error:
            return json_reply({"refusal": _cause(error)}, status_of(error))

    def _answer(self, quest: str, asked: Asked) -> Response:
        kept = self._store.quest(quest)
        draft, looking = drafts.read(kept.ruleset, kept.text), asked.looking
        if asked.trial:
            return json_reply({"ghost": _ghost(draft, asked)})
        if not asked.edit:
            return json_reply(views.view(draft, looking))
        if asked.revision == draft.revision:
            try:
                new, made = _edited(draft, asked.edit, looking.board)
            except BadInput as error:
                return json_reply(views.view(draft, looking, refusal=_cause(error)), 400)
            if new.text == draft.text or drafts.keep(self._store, kept, new):
                return json_reply(views.view(new, looking, made))
        kept = self._store.quest(quest)
        newer, looking = drafts.read(kept.ruleset, kept.text), Looking(looking.board)
        return json_reply(views.view(newer, looking, refusal=_OVERTAKEN), 409)


def _edited(draft: Draft, edit: Change | Restore, board: int) -> tuple[Draft, Path]:
    if isinstance(edit, Restore):
        return draft.restored(edit.text), ()
    outline = draft.outline()
    made = edits.apply(outline, draft.scenario, edit, board)
    try:
        return draft.changed(outline.document), made
    except BadInput as error:
        if isinstance(edit, Set) and outline.field(path := path_of(edit.path)):
            raise BadInput(outline.label(path).text, error.problem.message) from None
        raise


def _ghost(draft: Draft, asked: Asked) -> str:
    if not asked.edit or isinstance(asked.edit, Restore):
        return ""
    outline = draft.outline()
    try:
        edits.apply(outline, draft.scenario, asked.edit, asked.looking.board)
        return views.ghost(draft, draft.sketched(outline.document), asked.looking.board)
    except BadInput:
        return ""


def _cause(error: BadInput) -> str:
    return str(error) if error.problem.where else error.problem.message
