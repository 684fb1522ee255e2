"""The editor's page, and the edits that it sends."""

from typing import Literal
from urllib.parse import urlencode

import msgspec
from msgspec import Struct
from msgspec.structs import asdict
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from undercroft import games
from undercroft.core.files.document import Path, path_of
from undercroft.core.files.problems import BadInput
from undercroft.draw import symbols
from undercroft.formats.opening import MAX_BYTES
from undercroft.server.data import scenario_library
from undercroft.server.data.pack_library import PackLibrary
from undercroft.server.data.store import Missing, Store, new_id
from undercroft.server.editor import drafts, edits, saving, views
from undercroft.server.editor.drafts import Draft
from undercroft.server.editor.edits import Change, Restore, Set
from undercroft.server.editor.saving import Standing
from undercroft.server.editor.views import Looking
from undercroft.server.web import body_of, form_of, json_reply, page, status_of

STATUS = {"overtaken": 409, "deleted": 404, "disk": 507}


class Held(Struct, frozen=True):
    """The tab's own version."""

    game: str
    text: str
    before: str = ""  # as it was when typing began in the field that is being set


class Asked(Struct, frozen=True):
    revision: str = ""  # the one that the tab's version was last saved as
    held: Held | None = None  # without it, the library's version is meant
    looking: Looking = Looking()
    edit: Change | Restore | None = None
    trial: bool = False  # only draw what the edit would add
    art: bool = False  # only send the pictures of its packs
    # Save it though it is new and unchanged; though it was deleted; or as another quest.
    save: Literal["", "unchanged", "deleted", "apart"] = ""


class Editor:
    """A new quest is stored at its first change. Until then its address says what it starts as."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def routes(self) -> list[Route]:
        return [
            Route("/editor", self._open, methods=["POST"]),
            Route("/editor/{id}", self._show),
            Route("/editor/{id}", self._edit, methods=["POST"]),
            Route("/editor/{id}/revision", self._revision),
        ]

    async def _open(self, request: Request) -> Response:
        form = {**request.query_params, **await form_of(request)}
        return RedirectResponse(await run_in_threadpool(self._address, form), 303)

    def _address(self, form: dict[str, str]) -> str:
        if "quest" in form:
            if editor := scenario_library.find(self._store, form["quest"], unfinished=True).editor:
                return editor
            start = urlencode({"copy": form["quest"]})
        elif form.get("game") in games.GAMES:
            start = urlencode({"game": form["game"]})
        else:
            raise HTTPException(404)
        quest = saving.free_id(self._store, (form.get("once") or new_id()) + start)
        return f"/editor/{quest}?{start}"

    def _start(self, request: Request) -> Draft | None:
        query = request.query_params
        if "copy" in query:
            original = scenario_library.find(self._store, query["copy"], unfinished=True)
            packs = drafts.packs_in(self._store, original.ruleset.id)
            return drafts.copy(original.ruleset, original.scenario, packs)
        if (game := query.get("game")) is None:
            return None
        return drafts.blank(games.ruleset(game), drafts.packs_in(self._store, game))

    def _newest(self, request: Request) -> tuple[Draft, str]:
        """With its revision."""
        try:
            draft = saving.stored(self._store, request.path_params["id"])
        except Missing:
            if not (start := self._start(request)):
                raise
            return start, ""
        return draft, draft.revision

    def _show(self, request: Request) -> Response:
        (draft, _), ref = self._newest(request), scenario_library.own_ref(request.path_params["id"])
        pack = PackLibrary(self._store.folder).holding(request.path_params["id"])
        ruleset = games.ruleset(draft.ruleset.id)
        return page("editor.html", draft=draft, ruleset=ruleset, ref=ref, pack=pack)

    def _revision(self, request: Request) -> Response:
        return json_reply(saving.revision_of(self._store, request.path_params["id"]))

    async def _edit(self, request: Request) -> Response:
        try:
            data = await body_of(request, "the edit", 4 * MAX_BYTES)
            asked = msgspec.json.decode(data, type=Asked)
            return await run_in_threadpool(self._answer, request, asked)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            return json_reply({"refusal": f"The edit cannot be read: {error}"}, 400)
        except BadInput as error:
            return json_reply({"refusal": cause_of(error)}, status_of(error))

    def _answer(self, request: Request, asked: Asked) -> Response:
        quest, held, revision = request.path_params["id"], asked.held, asked.revision
        if held:
            draft = drafts.received(held.game, held.text, drafts.packs_in(self._store, held.game))
        else:
            draft, newest = self._newest(request)
            revision = revision if asked.edit else newest
        if asked.art:
            return json_reply({"art": symbols.of_packs(draft.ruleset.catalogue)})
        if asked.trial:
            return json_reply({"ghost": _ghost(draft, asked)})
        if asked.save == "apart":
            return json_reply({"moved": f"/editor/{saving.save_apart(self._store, quest, draft)}"})
        made: Path = ()
        refusal = ""
        try:
            if asked.edit:
                # What was typed on the way to a name must not count as a renaming.
                before = held and held.before
                start = drafts.received(draft.ruleset.id, before, draft.packs) if before else draft
                draft, made = _edited(start, asked.edit, asked.looking.board)
        except BadInput as error:
            refusal = cause_of(error)
        standing = self._save(request, draft, revision, asked)
        view = asdict(views.view(draft, asked.looking, made))
        status = 400 if refusal else STATUS.get(standing.obstacle, 200)
        return json_reply(view | asdict(standing) | {"refusal": refusal}, status)

    def _save(self, request: Request, draft: Draft, revision: str, asked: Asked) -> Standing:
        quest = request.path_params["id"]
        start = None if revision or asked.save else self._start(request)
        if start and start.scenario == draft.scenario:
            stored = saving.revision_of(self._store, quest)  # another tab may have begun it
            return Standing("", stored, "overtaken" if stored else "")
        return saving.save(self._store, quest, draft, revision, asked.save == "deleted")


def _edited(draft: Draft, edit: Change | Restore, board: int) -> tuple[Draft, Path]:
    if isinstance(edit, Restore):
        return drafts.received(draft.ruleset.id, edit.text, draft.packs), ()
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


def cause_of(error: BadInput) -> str:
    return str(error) if error.problem.where else error.problem.message
