"""The pages on which a friend answers a quest's open notes, which its player then never sees."""

from msgspec.structs import replace
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from undercroft.core.files.problems import BadInput
from undercroft.core.match.notes import Query
from undercroft.core.screen.message import say
from undercroft.draw import svg
from undercroft.server.callers import caller_of
from undercroft.server.data import answering
from undercroft.server.data.guests import GuestList
from undercroft.server.data.scenario_library import Quest
from undercroft.server.data.store import Missing, Store
from undercroft.server.editor import steps
from undercroft.server.editor.steps import Asked, StepsForm
from undercroft.server.gate import links
from undercroft.server.gate.guard import is_loopback
from undercroft.server.web import LANGUAGE, json_reply, page, status_of

_CORNER = 11, 9  # squares round a note


class Answers:
    def __init__(self, store: Store, guest_list: GuestList, host: str) -> None:
        """`host` is the address that the server listens on."""
        self._store, self._guest_list, self._host = store, guest_list, host

    def routes(self) -> list[Route]:
        return [
            Route("/answers/{id}", self._invite),
            Route("/answers/{id}", self._renew, methods=["POST"]),
            Route("/answer/{token}", self._ask),
            Route("/answer/{token}", self._edit, methods=["POST"]),
        ]

    def _invite(self, request: Request) -> Response:
        quest = answering.quest_of(self._store, kept := request.path_params["id"])
        path, url = f"/answer/{self._guest_list.answering_token(kept)}", ""
        if not is_loopback(self._host):
            url = links.origin(links.outward(self._host), request.scope["server"][1]) + path
        code = url and links.svg_code(url)
        return _page("answers.html", quest, path=path, url=url, code=code, is_host=True)

    def _renew(self, request: Request) -> Response:
        self._store.quest(kept := request.path_params["id"])
        self._guest_list.answering_token(kept, renew=True)
        return RedirectResponse(f"/answers/{kept}", 303)

    def _quest(self, request: Request) -> Quest:
        if not (kept := self._guest_list.answering(request.path_params["token"])):
            cause = say("it is mistyped, or no longer works. Ask the host for a new one.")
            raise Missing(say("Wrong link"), cause)
        return answering.quest_of(self._store, kept)

    def _ask(self, request: Request) -> Response:
        """With no number it only warns; past the last, it says what is left."""
        quest, given = self._quest(request), request.query_params.get("n", "")
        queries, number = (
            _queries(quest),
            int(given) if given.isdecimal() and given[6:] == "" else 0,
        )
        common = {"path": request.url.path, "is_host": caller_of(request).is_host}
        if not 0 < number <= len(queries):
            return _page("answers.html", quest, is_over=bool(number), is_friend=True, **common)
        query, chart = queries[number - 1], quest.ruleset.scenarios.chart
        assert chart
        shapes = chart(quest.scenario).boards[query.board - 1].shapes
        whole = svg.bounds(shapes)
        return _page(
            "answer.html",
            quest,
            number=number,
            query=query,
            state=bytes(json_reply({"query": query}).body).decode(),
            picture=svg.layered(LANGUAGE.get().rendered(shapes)),
            whole=_view_box(whole),
            corner=_view_box(_corner(query, whole)),
            **common,
        )

    async def _edit(self, request: Request) -> Response:
        try:
            quest = await run_in_threadpool(self._quest, request)
            return await run_in_threadpool(self._answer, quest, await steps.asked_by(request))
        except BadInput as error:
            return json_reply({"refusal": error.message}, status_of(error))

    def _answer(self, quest: Quest, asked: Asked) -> Response:
        if not (query := answering.query(quest, asked.key)):
            raise BadInput("", say("That note has since been changed in the quest, or taken out."))
        shown = StepsForm(quest.ruleset, quest.scenario, query.board, spoils=True).answer(asked)
        if asked.save and not shown.fault:
            answer = shown.steps if shown.steps.effects or asked.reads else None
            try:
                answering.answer(self._store, quest.id, query.key, answer)
            except BadInput as error:
                shown = replace(shown, fault=error.message)
        return json_reply(shown)


def _queries(quest: Quest) -> list[Query]:
    return list(quest.ruleset.notes.queries(quest.scenario)) if quest.ruleset.notes else []


def _page(template: str, quest: Quest, **values: object) -> Response:
    queries = _queries(quest)
    left = [number for number, each in enumerate(queries, 1) if each.answer is None]
    usual = {"is_friend": False, "is_over": False, "count": len(queries), "left": left}
    ruleset = quest.ruleset.for_scenario(quest.scenario)
    return page(template, 200, quest=quest, ruleset=ruleset, **usual | values)


def _corner(query: Query, whole: tuple[int, int, int, int]) -> tuple[int, int, int, int]:
    if not query.at:
        return whole
    (x, y), (left, top, width, height) = query.at, whole
    across, down = min(_CORNER[0], width), min(_CORNER[1], height)
    left = max(left, min(int(x) - across // 2, left + width - across))
    return left, max(top, min(int(y) - down // 2, top + height - down)), across, down


def _view_box(squares: tuple[int, int, int, int]) -> str:
    return " ".join(str(each * svg.UNIT) for each in squares)
