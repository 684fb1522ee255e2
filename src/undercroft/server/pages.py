"""The HTML pages, and the forms and uploads that they send."""

from collections.abc import Callable, Iterable
from contextlib import closing

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response

from undercroft import games
from undercroft.core.game import PERSON
from undercroft.core.problems import BadInput, Problem
from undercroft.draw import svg
from undercroft.formats import opening
from undercroft.server import reference, shelf, starting
from undercroft.server.barracks import Barracks, Kept
from undercroft.server.hall import Hall
from undercroft.server.store import Store
from undercroft.server.web import body_of, form_of, page, status_of


class Pages:
    def __init__(self, store: Store, hall: Hall, seeds: Callable[[], int]) -> None:
        self._store = store
        self._barracks = Barracks(store.folder)
        self._hall = hall
        self._seeds = seeds

    def front(self, request: Request) -> Response:
        library: list[shelf.Quest | shelf.Unreadable] = []
        kept: list[Kept] = []
        fault = ""
        try:
            library = shelf.imported(self._store)
            kept = self._barracks.kept()
        except BadInput as error:
            fault = str(error)
        saves = self._store.games().items()
        labels = [(game, label) for game, label in saves if not isinstance(label, BadInput)]
        return page(
            "front.html",
            rulesets=[games.ruleset(game) for game in games.GAMES],
            built_in=shelf.built_in(),
            library=[quest for quest in library if isinstance(quest, shelf.Quest)],
            unreadable=[quest for quest in library if isinstance(quest, shelf.Unreadable)],
            kept=kept,
            library_fault=fault,
            playing=[(game, label) for game, label in labels if not label.over],
            finished=[(game, label) for game, label in labels if label.over],
            damaged=[(game, str(error)) for game, error in saves if isinstance(error, BadInput)],
            fresh=request.query_params.getlist("imported"),
        )

    def setup(self, request: Request) -> Response:
        quest, form, _ = self._chosen(dict(request.query_params))
        return self._setup_page(quest, form)

    async def start(self, request: Request) -> Response:
        return await run_in_threadpool(self._start, await form_of(request))

    def _start(self, sent: dict[str, str]) -> Response:
        quest, form, party = self._chosen(sent)
        try:
            setup = starting.read_form(quest, form, party, self._barracks)
            game = starting.start(self._store, quest, setup, self._seeds())
        except BadInput as error:
            return self._setup_page(quest, form, str(error))
        return RedirectResponse(f"/games/{game}", 303)

    def _chosen(self, form: dict[str, str]) -> tuple[shelf.Quest, dict[str, str], str]:
        """The quest, its form and its party. After a game, an unfilled form is as that game's."""
        ref = form.get("quest", "")
        if "after" not in form:
            return shelf.find(self._store, ref), form, ""
        quest, setup = starting.sequel(self._store, form["after"], ref)
        if form.keys() <= {"quest", "after"}:
            form = form | starting.fill_form(quest.ruleset, setup)
        return quest, form, setup.party

    def table(self, request: Request) -> Response:
        with closing(self._store.open_game(request.path_params["game"])) as save:
            ruleset = games.ruleset(save.label.ruleset)
        return page("table.html", game=save.id, name=save.label.name, ruleset=ruleset)

    def rules(self, request: Request) -> Response:
        if request.path_params["ruleset"] not in games.GAMES:
            raise HTTPException(404)
        ruleset = games.ruleset(request.path_params["ruleset"])
        rules = reference.render(ruleset.reference.read_text(encoding="utf-8"))
        return page("rules.html", ruleset=ruleset, rules=rules)

    def board_style(self, request: Request) -> Response:
        return Response(svg.STYLESHEET, media_type="text/css")

    async def add_file(self, request: Request) -> Response:
        name = request.query_params.get("name", "the file")[:200]
        try:
            data = await body_of(request, "file", opening.MAX_BYTES)
            opened = await run_in_threadpool(opening.open_bytes, data, name, self._barracks.owned)
            if not opened.playable:
                return _problems(each for each in opened.problems if each.level == "error")
            if isinstance(opened, opening.OpenedForce):
                force = await run_in_threadpool(self._barracks.add, opened.ruleset, opened.force)
                notes = msgspec.to_builtins(opened.problems)
                return JSONResponse({"force": force, "problems": notes}, 201)
            quest = await run_in_threadpool(self._store.add_quest, opened)
        except BadInput as error:
            return _problems([error.problem], status_of(error))
        return JSONResponse({"quest": f"{shelf.LIBRARY}/{quest}"}, 201)

    def remove_quest(self, request: Request) -> Response:
        self._store.remove_quest(request.path_params["quest"])
        return RedirectResponse("/", 303)

    async def remove_game(self, request: Request) -> Response:
        await self._hall.remove(request.path_params["game"])
        return RedirectResponse("/", 303)

    def _setup_page(self, quest: shelf.Quest, form: dict[str, str], fault: str = "") -> Response:
        return page(
            "setup.html",
            400 if fault else 200,
            quest=quest,
            ruleset=quest.ruleset,
            fields=quest.ruleset.scenarios.form(quest.scenario),
            own=starting.own_forces(quest, self._barracks),
            form=form,
            fault=fault,
            person=PERSON,
            starting=starting,
        )


def _problems(problems: Iterable[Problem], status: int = 400) -> Response:
    return JSONResponse({"problems": msgspec.to_builtins(list(problems))}, status)
