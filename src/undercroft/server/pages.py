"""The HTML pages, and the forms and uploads that they send."""

import time
from collections.abc import Callable, Iterable
from contextlib import closing
from typing import Any
from urllib.parse import parse_qsl

import jinja2
import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response

from undercroft import games
from undercroft.core.game import PERSON
from undercroft.core.problems import BadInput, Problem
from undercroft.core.text import amount
from undercroft.draw import svg, symbols
from undercroft.formats import opening
from undercroft.server import reference, shelf, starting
from undercroft.server.hall import Hall
from undercroft.server.store import Missing, Store

MAX_FORM_BYTES = 16_384


class TooLarge(BadInput):
    pass


def _ago(then: float) -> str:
    seconds = time.time() - then
    for unit, length in (("day", 86_400), ("hour", 3_600), ("minute", 60)):
        if (count := int(seconds // length)) > 0:
            return f"{amount(count, unit)} ago"
    return "just now"


_templates = jinja2.Environment(
    loader=jinja2.PackageLoader("undercroft.server"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters["ago"] = _ago
_templates.globals.update(symbols=symbols, svg=svg, max_bytes=opening.MAX_BYTES)


def _page(template: str, status: int = 200, **values: Any) -> Response:
    return HTMLResponse(_templates.get_template(template).render(values), status)


def _status(error: BadInput) -> int:
    return {Missing: 404, TooLarge: 413}.get(type(error), 400)


def trouble(request: Request, error: Exception) -> Response:
    if isinstance(error, BadInput):
        return _page("trouble.html", _status(error), message=str(error))
    status = error.status_code if isinstance(error, HTTPException) else 500
    return _page("trouble.html", status, message="There is no such page.")


class Pages:
    def __init__(self, store: Store, hall: Hall, seeds: Callable[[], int]) -> None:
        self._store = store
        self._hall = hall
        self._seeds = seeds

    def front(self, request: Request) -> Response:
        library: list[shelf.Quest | shelf.Unreadable] = []
        fault = ""
        try:
            library = shelf.imported(self._store)
        except BadInput as error:
            fault = str(error)
        saves = self._store.games().items()
        labels = [(game, label) for game, label in saves if not isinstance(label, BadInput)]
        return _page(
            "front.html",
            rulesets=[games.ruleset(game) for game in games.GAMES],
            built_in=shelf.built_in(),
            library=[quest for quest in library if isinstance(quest, shelf.Quest)],
            unreadable=[quest for quest in library if isinstance(quest, shelf.Unreadable)],
            library_fault=fault,
            playing=[(game, label) for game, label in labels if not label.over],
            finished=[(game, label) for game, label in labels if label.over],
            damaged=[(game, str(error)) for game, error in saves if isinstance(error, BadInput)],
            fresh=request.query_params.getlist("imported"),
        )

    def setup(self, request: Request) -> Response:
        quest, form, _ = self._chosen(dict(request.query_params))
        return _setup_page(quest, form)

    async def start(self, request: Request) -> Response:
        return await run_in_threadpool(self._start, await _form(request))

    def _start(self, sent: dict[str, str]) -> Response:
        quest, form, party = self._chosen(sent)
        try:
            setup = starting.read_form(quest, form, party)
            game = starting.start(self._store, quest, setup, self._seeds())
        except BadInput as error:
            return _setup_page(quest, form, str(error))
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
        return _page("table.html", game=save.id, name=save.label.name, ruleset=ruleset)

    def rules(self, request: Request) -> Response:
        if request.path_params["ruleset"] not in games.GAMES:
            raise HTTPException(404)
        ruleset = games.ruleset(request.path_params["ruleset"])
        rules = reference.render(ruleset.reference.read_text(encoding="utf-8"))
        return _page("rules.html", ruleset=ruleset, rules=rules)

    def board_style(self, request: Request) -> Response:
        return Response(svg.STYLESHEET, media_type="text/css")

    async def add_quest(self, request: Request) -> Response:
        name = request.query_params.get("name", "the file")[:200]
        try:
            data = await _body(request, "file", opening.MAX_BYTES)
            opened = await run_in_threadpool(opening.open_bytes, data, name)
            if not opened.playable:
                return _problems(each for each in opened.problems if each.level == "error")
            quest = await run_in_threadpool(self._store.add_quest, opened)
        except BadInput as error:
            return _problems([error.problem], _status(error))
        return JSONResponse({"quest": f"{shelf.LIBRARY}/{quest}"}, 201)

    def remove_quest(self, request: Request) -> Response:
        self._store.remove_quest(request.path_params["quest"])
        return RedirectResponse("/", 303)

    async def remove_game(self, request: Request) -> Response:
        await self._hall.remove(request.path_params["game"])
        return RedirectResponse("/", 303)


def _setup_page(quest: shelf.Quest, form: dict[str, str], fault: str = "") -> Response:
    return _page(
        "setup.html",
        400 if fault else 200,
        quest=quest,
        ruleset=quest.ruleset,
        fields=quest.ruleset.scenarios.form(quest.scenario),
        form=form,
        fault=fault,
        person=PERSON,
        starting=starting,
    )


def _problems(problems: Iterable[Problem], status: int = 400) -> Response:
    return JSONResponse({"problems": msgspec.to_builtins(list(problems))}, status)


async def _form(request: Request) -> dict[str, str]:
    data = await _body(request, "the form", MAX_FORM_BYTES)
    return dict(parse_qsl(data.decode(errors="replace"), keep_blank_values=True))


def _size(count: int) -> str:
    return f"{count >> 20} MB" if count >> 20 else f"{count >> 10} KB"


async def _body(request: Request, name: str, limit: int) -> bytes:
    too_large = TooLarge(name, f"it is too large; the limit is {_size(limit)}")
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and int(declared) > limit:
        raise too_large
    data = bytearray()
    async for chunk in request.stream():
        data += chunk
        if len(data) > limit:
            raise too_large
    return bytes(data)
