"""The playtest's pages: its settings, its progress and its report."""

import asyncio
import shlex
from collections.abc import Mapping
from contextlib import closing

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from undercroft import games
from undercroft.core.files.problems import BadInput
from undercroft.core.files.text import amount
from undercroft.core.screen.message import capital
from undercroft.lab import requests, verdict
from undercroft.lab.plan import Plan
from undercroft.lab.processes import Processes, WorkerDied
from undercroft.lab.report import STYLE
from undercroft.lab.rows import ENCODING
from undercroft.server.data import scenario_library, switching
from undercroft.server.data.campaigns import Origin
from undercroft.server.data.scenario_library import Quest
from undercroft.server.data.store import Missing, Store
from undercroft.server.playtests import jobs, settings
from undercroft.server.playtests.jobs import Job, Playtests
from undercroft.server.playtests.replays import keep_replay, replay_id
from undercroft.server.playtests.sources import Stored
from undercroft.server.web import download, form_of, json_reply, page

USUAL_GAMES = 100
_PATIENCE = 20  # seconds, for a stopped playtest to make way for the next


class PlaytestPages:
    def __init__(self, store: Store, jobs: Playtests) -> None:
        self._store, self._jobs = store, jobs
        self._replaying = asyncio.Lock()

    def routes(self) -> list[Route]:
        return [
            Route("/playtest", lambda r: self._settings(self._as_before(r.query_params))),
            Route("/playtest", self._start, methods=["POST"]),
            Route("/playtests/report.css", _style),
            Route("/playtests/{job}", self._show),
            Route("/playtests/{job}/progress", lambda r: json_reply(_progress(self._job(r)))),
            Route("/playtests/{job}/again", lambda r: self._settings(self._job(r).form)),
            Route("/playtests/{job}/report.html", self._report),
            Route("/playtests/{job}/games.csv", self._rows),
            Route("/playtests/{job}/stop", self._stop, methods=["POST"]),
            Route("/playtests/{job}/replay", self._replay, methods=["POST"]),
        ]

    def _job(self, request: Request) -> Job:
        return self._jobs.find(request.path_params["job"])

    def _finished(self, request: Request) -> Job:
        if not ((job := self._job(request)).done.is_set() and job.page):
            raise Missing("playtest", "it has no results yet")
        return job

    def _as_before(self, form: Mapping[str, str]) -> dict[str, str]:
        """A form that names only its quest is filled in as that quest's last was."""
        last = self._jobs.last_of(form.get("quest", "")) if len(form) == 1 else None
        return last.form if last else dict(form)

    def _settings(self, form: dict[str, str], fault: BadInput | None = None) -> Response:
        quest = scenario_library.find(self._store, form.get("quest", ""), unfinished=bool(fault))
        try:
            quest = self._switched(quest, form)
        except BadInput as error:
            fault = fault or error
        questions = list(settings.questions(quest, self._store))
        others = Stored(self._store).quests(quest.ruleset)
        return page(
            "playtest.html",
            400 if fault else 200,
            quest=quest,
            ruleset=quest.ruleset,
            questions=questions,
            packs=switching.switches(self._store, quest),
            others=[other for other in others if other.ref != quest.ref],
            form=form,
            fault=settings.explained(fault, questions) if fault else "",
            jobs=[(job, _name(job), _result(job)) for job in self._jobs.all()],
            limits=jobs,
            usual_games=USUAL_GAMES,
        )

    def _switched(self, quest: Quest, form: dict[str, str]) -> Quest:
        return switching.switched(self._store, quest, switching.chosen(form), Origin())

    async def _start(self, request: Request) -> Response:
        return await run_in_threadpool(self._begin, await form_of(request))

    def _begin(self, sent: dict[str, str]) -> Response:
        form = self._as_before(sent)
        try:
            quest = scenario_library.find(self._store, form.get("quest", ""))
            wish = settings.wish(self._switched(quest, form), self._store, form)
            plan = Plan(
                game=quest.ruleset.id,
                stages=requests.stages(wish, Stored(self._store))[1],
                kind=wish.kind,
                count=settings.number(form, "games", 1, USUAL_GAMES),
                seed=settings.number(form, "seed", 0, 0),
                watched=True,
            )
            command = shlex.join(["undercroft", "playtest", *wish.flags()])
            return RedirectResponse(self._jobs.start(plan, form, command).home, 303)
        except BadInput as error:
            return self._settings(form, error)

    def _show(self, request: Request) -> Response:
        job = self._job(request)
        if not job.done.is_set():
            return page("playtesting.html", job=job, name=_name(job), progress=_progress(job))
        return HTMLResponse(job.page) if job.page else self._settings(job.form, job.fault)

    async def _stop(self, request: Request) -> Response:
        job = self._job(request)
        job.stop.set()
        if "again" not in await form_of(request):
            return RedirectResponse(job.home, 303)
        await run_in_threadpool(job.done.wait, _PATIENCE)
        return RedirectResponse(f"{job.home}/again", 303)

    def _report(self, request: Request) -> Response:
        job = self._finished(request)
        return download(job.file, _name(job), "-playtest.html", "text/html")

    def _rows(self, request: Request) -> Response:
        job = self._finished(request)
        rows = job.rows.getvalue().encode(ENCODING)
        return download(rows, _name(job), "-playtest.csv", "text/csv")

    async def _replay(self, request: Request) -> Response:
        job, ticket = self._finished(request), (await form_of(request)).get("seed", "")
        samples = (each for totals in job.study.stages for each in (totals.typical, totals.worst))
        if ticket not in [sample.ticket for sample in samples if sample]:
            raise Missing("replay", "the report names no game with that seed")
        async with self._replaying:
            game = await run_in_threadpool(self._replayed, job.study.plan, ticket)
        return RedirectResponse(f"/games/{game}/replay", 303)

    def _replayed(self, plan: Plan, ticket: str) -> str:
        if self._store.has_game(game := replay_id(plan, ticket)):
            return game
        with closing(Processes(1, polite=True)) as crew:
            try:
                return crew.run(keep_replay, self._store.folder, plan, ticket)
            except WorkerDied:
                raise BadInput("The replay", jobs.KILLED) from None


def _style(request: Request) -> Response:
    return Response(STYLE.read_bytes(), media_type="text/css")


def _name(job: Job) -> str:
    plan = job.study.plan
    return verdict.name(games.ruleset(plan.game), plan.stages[0])


def _progress(job: Job) -> dict[str, object]:
    study, plan = job.study, job.study.plan
    played, wanted = study.runs * len(plan.stages), plan.count * len(plan.stages)
    text = f"{played:,} of {amount(wanted, 'game')} played"
    if not job.done.is_set() and (job.stop.is_set() or played == wanted):
        text += "; drawing the report"
    return {"played": played, "wanted": wanted, "text": text, "done": job.done.is_set()}


def _result(job: Job) -> str:
    study, ruleset = job.study, games.ruleset(job.study.plan.game)
    if not job.done.is_set():
        return f"Running: {_progress(job)['text']}"
    if study.plan.kind != "single" or not study.whole:
        return verdict.runs(study, study.whole)
    who, rate = str(capital(verdict.the(ruleset, study.side))), study.stages[0].rate()
    return f"{who} won {verdict.percent(rate.value)} of {verdict.runs(study, study.whole)}"
