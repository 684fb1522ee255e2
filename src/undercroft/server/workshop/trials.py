"""Try it, and Weigh it: a small fight round one entry, at the table or in the lab."""

import threading
from collections.abc import AsyncIterator, Callable, Generator
from contextlib import closing

import msgspec
from starlette.concurrency import iterate_in_threadpool, run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from undercroft.core.content.trials import Bout
from undercroft.core.engine.processes import cores
from undercroft.core.files.problems import BadInput
from undercroft.core.ruleset import Ruleset
from undercroft.lab import weighing
from undercroft.lab.processes import Processes
from undercroft.server.data import starting
from undercroft.server.data.campaigns import Origin
from undercroft.server.data.scenario_library import WORKSHOP, Quest
from undercroft.server.data.store import Store
from undercroft.server.pages.setup import SetupPages
from undercroft.server.playtests.jobs import MOST_WORKERS
from undercroft.server.web import LANGUAGE, markup
from undercroft.server.workshop import drafts

_TRIAL = Origin(is_trial=True)


class Trials:
    def __init__(self, store: Store, setup: SetupPages, seeds: Callable[[], int]) -> None:
        self._store, self._setup, self._seeds = store, setup, seeds
        self._latest = threading.Event()  # set to call off the weighing under way

    def routes(self) -> list[Route]:
        entry = "/workshop/{id}/{section}/{key}"
        return [
            Route(f"{entry}/try", self._try, methods=["POST"]),
            Route(f"{entry}/weigh", self._weigh, methods=["POST"]),
        ]

    def _bout(self, id: str, section: str, key: str) -> tuple[Ruleset, Bout]:
        draft = drafts.stored(self._store, id)
        if draft.work.table(section, key) is None:
            raise BadInput("", "the pack no longer has this entry")
        if draft.faults_of(section, key) or not draft.playable.sources:
            raise BadInput("", "it is unfinished; mend it first")
        ruleset = draft.ruleset.for_packs(draft.playable.sources)
        return ruleset, weighing.bout(ruleset, section, draft.full_id(key, [section]))

    async def _try(self, request: Request) -> Response:
        return await self._setup.go((_TRIAL, await run_in_threadpool(self._start, request)))

    def _start(self, request: Request) -> str:
        ruleset, bout = self._bout(**request.path_params)
        assert ruleset.trials
        trial = ruleset.trials.fight(ruleset.catalogue, bout)
        ruleset.expect_playable(trial.scenario)
        ref = WORKSHOP + "{id}#{section}.{key}".format(**request.path_params)
        quest = Quest(ref, ruleset.for_scenario(trial.scenario), trial.scenario)
        setup, language = trial.at_the_table, LANGUAGE.get()
        return starting.start(self._store, quest, setup, self._seeds(), _TRIAL, "", language)

    async def _weigh(self, request: Request) -> Response:
        """Lines of JSON, each the markup of a firmer result. A later weighing ends this one."""
        self._latest.set()
        stop = self._latest = threading.Event()

        async def lines() -> AsyncIterator[bytes]:
            with closing(self._results(request, stop)) as results:
                async for shown in iterate_in_threadpool(results):
                    yield msgspec.json.encode(shown) + b"\n"

        return StreamingResponse(lines(), media_type="application/x-ndjson")

    def _results(self, request: Request, stop: threading.Event) -> Generator[str, None, None]:
        try:
            ruleset, bout = self._bout(**request.path_params)
            with closing(Processes(min(cores(), MOST_WORKERS), polite=True)) as crew:
                for result in weighing.weigh(ruleset, bout, crew):
                    if stop.is_set():
                        raise BadInput("", "another weighing has taken its place")
                    yield markup("workshop-weighing.html", name=bout.entry.name, it=result)
        except BadInput as error:
            yield markup("workshop-weighing.html", fault=error)
