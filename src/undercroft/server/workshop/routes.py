"""The workshop's pages, and the edits that they send."""

from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from undercroft import games
from undercroft.core.files.problems import BadInput
from undercroft.formats.pack import images, reader, writer
from undercroft.server.data.pack_drafts import PackDrafts
from undercroft.server.data.store import Store, new_id, tidy_name
from undercroft.server.editor.edits import Add
from undercroft.server.editor.routes import STATUS, Held, cause_of
from undercroft.server.web import body_of, download, form_of, json_reply, page, status_of
from undercroft.server.workshop import (
    cards,
    changes,
    claiming,
    drafts,
    forms,
    portraits,
    saving,
    views,
)
from undercroft.server.workshop.changes import Change, Outcome
from undercroft.server.workshop.drafts import Draft
from undercroft.server.workshop.offers import Offers
from undercroft.server.workshop.outline import EntryOutline
from undercroft.server.workshop.views import Looking

_MAX_BODY = 2 * images.MAX_BYTES
_ON_A_PAGE = 9


class Asked(Struct, frozen=True):
    revision: str = ""  # the one that the tab's version was last saved as
    held: Held | None = None  # without it, the library's version is meant
    looking: Looking = Looking()
    edit: Change | None = None
    file: bool = False  # only send the tab's version as a file
    save: Literal["", "unchanged", "deleted", "apart"] = ""


class Workshop:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._packs = PackDrafts(store.folder)

    def routes(self) -> list[Route]:
        return [
            Route("/workshop", self._list),
            Route("/workshop", self._begin, methods=["POST"]),
            Route("/workshop/stand-in", self._claim, methods=["POST"]),
            Route("/workshop/{id}", self._show),
            Route("/workshop/{id}", self._edit, methods=["POST"]),
            Route("/workshop/{id}/revision", self._revision),
            Route("/workshop/{id}/pictures/{digest}", self._picture),
            Route("/workshop/{id}/export", self._export),
            Route("/workshop/{id}/cards", self._cards),
        ]

    def _list(self, request: Request) -> Response:
        rulesets = [each for each in map(games.ruleset, games.GAMES) if each.content]
        packs = [each for each in self._packs.library.kept() if each.pack]
        return page("workshop-start.html", rulesets=rulesets, packs=packs)

    async def _begin(self, request: Request) -> Response:
        form = await form_of(request)
        if form.get("game") not in games.GAMES or not games.ruleset(form["game"]).content:
            raise HTTPException(404)
        about = games.ruleset(form["game"]), tidy_name(form.get("name", ""))
        row = await run_in_threadpool(
            saving.begin, self._store, *about, form.get("once") or new_id()
        )
        return RedirectResponse(f"/workshop/{row}", 303)

    async def _claim(self, request: Request) -> Response:
        form = await form_of(request)
        about = form.get("quest", ""), form.get("monster", "")
        return RedirectResponse(await run_in_threadpool(claiming.address, self._store, *about), 303)

    def _stored(self, request: Request) -> Draft:
        return drafts.stored(self._store, request.path_params["id"])

    def _show(self, request: Request) -> Response:
        draft = self._stored(request)
        more_art = portraits.of_expansions(draft.ruleset)
        return page("workshop.html", draft=draft, more_art=more_art, most=images.MAX_BYTES)

    def _revision(self, request: Request) -> Response:
        return json_reply(saving.revision_of(self._store, request.path_params["id"]))

    def _picture(self, request: Request) -> Response:
        id_, digest = request.path_params["id"], request.path_params["digest"]
        row = self._packs.row(id_)
        content = self._packs.files(row).get(digest, b"")
        if not images.is_webp(content):
            raise HTTPException(404)
        headers = {"cache-control": "private, max-age=31536000, immutable"}
        return Response(content, 200, headers, "image/webp")

    def _export(self, request: Request) -> Response:
        """What is not finished is named first."""
        draft = self._stored(request)
        pack, left = draft.for_export(), _unfinished(draft)
        is_empty = not pack.scenarios and not any(table for _, table in pack.source.tables())
        if is_empty or (left and "anyway" not in request.query_params):
            return page("workshop-export.html", 409, draft=draft, left=left, is_empty=is_empty)
        reader.checked(pack, draft.others)
        return _file(draft)

    def _cards(self, request: Request) -> Response:
        draft, only = self._stored(request), request.query_params.get("only", "")
        shown, offers = portraits.Portraits(draft), Offers(draft)
        whole = (
            cards.card(EntryOutline(draft, section, key, offers), shown)
            for section in draft.sections
            for key in draft.work.entries.get(section, ())
            if only in ("", section, f"{section}.{key}")
        )
        every = [part for each in whole for part in [*each.split()] * max(each.copies, 1)]
        return page(
            "workshop-cards.html",
            draft=draft,
            only=only,
            pages=[every[n : n + _ON_A_PAGE] for n in range(0, len(every), _ON_A_PAGE)],
            more_art=portraits.of_expansions(draft.ruleset) + shown.markup,
        )

    async def _edit(self, request: Request) -> Response:
        try:
            asked = msgspec.json.decode(await body_of(request, "the edit", _MAX_BODY), type=Asked)
            return await run_in_threadpool(self._answer, request.path_params["id"], asked)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            return json_reply({"refusal": f"The edit cannot be read: {error}"}, 400)
        except BadInput as error:
            return json_reply({"refusal": cause_of(error)}, status_of(error))

    def _answer(self, id_: str, asked: Asked) -> Response:
        draft = drafts.opened(
            self._store, self._packs.row(id_), asked.held.text if asked.held else ""
        )
        revision = asked.revision if asked.held or asked.edit else draft.revision
        if asked.file:
            return _file(draft)
        if asked.save == "apart":
            return json_reply({"moved": f"/workshop/{saving.save_apart(draft)}"})
        outcome, refusal, looking = Outcome(draft), "", asked.looking
        try:
            outcome = changes.apply(draft, asked.edit) if asked.edit else outcome
        except BadInput as error:
            refusal = cause_of(error)
        standing = saving.save(outcome.draft, revision, asked.save == "deleted")
        if outcome.page is not None:
            looking = Looking(outcome.page)
        elif isinstance(asked.edit, Add):
            looking = replace(looking, touched=(*looking.touched, asked.edit.path))
        view = asdict(views.view(outcome.draft, looking, outcome.made))
        rest = {"refusal": refusal, "address": outcome.address}
        status = 400 if refusal else STATUS.get(standing.obstacle, 200)
        return json_reply(view | asdict(standing) | rest, status)


def _file(draft: Draft) -> Response:
    return download(writer.zipped(draft.for_export()), draft.work.name, ".zip", "application/zip")


def _unfinished(draft: Draft) -> list[tuple[str, str]]:
    """Each by name, with the cause."""
    faults = draft.playable.faults
    found = [
        (draft.name_of(*f[:2]) if f.key else draft.work.name, forms.in_plain_words(f))
        for f in faults
    ]
    quests = ((draft.quest_name(p), forms.quest_trouble(draft, p)) for p in draft.work.quests)
    return found + [(name, fault) for name, fault in quests if fault]
