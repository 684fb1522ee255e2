"""The Surprise me button: a generated quest, kept in the library and begun unseen."""

from collections.abc import Callable
from typing import TypeVar

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from undercroft import games
from undercroft.core.generating import DIFFICULTIES, LENGTHS
from undercroft.core.problems import BadInput
from undercroft.core.text import unknown
from undercroft.formats.opening import Opened
from undercroft.server.data.shelf import own_ref
from undercroft.server.data.store import Store
from undercroft.server.pages.setup import SetupPages
from undercroft.server.web import form_of

Word = TypeVar("Word", bound=str)


class Surprise:
    def __init__(self, store: Store, setup: SetupPages, seeds: Callable[[], int]) -> None:
        self._store = store
        self._setup = setup
        self._seeds = seeds

    def routes(self) -> list[Route]:
        return [Route("/surprise", self._play, methods=["POST"])]

    async def _play(self, request: Request) -> Response:
        """With a kept `party`, or the one that comes `after` a game, or else a new one."""
        form = await form_of(request)
        quest = await run_in_threadpool(self._keep, form)
        heroes = {name: form[name] for name in ("party", "after") if form.get(name)}
        return await self._setup.begin({"quest": own_ref(quest), **heroes})

    def _keep(self, form: dict[str, str]) -> str:
        ruleset = games.ruleset(form.get("game", ""))
        if not (generate := ruleset.scenarios.generate):
            raise BadInput("game", f"{ruleset.name} has no generator")
        length = _chosen(form, "length", LENGTHS)
        difficulty = _chosen(form, "difficulty", DIFFICULTIES)
        scenario = generate(self._seeds(), length, difficulty)
        return self._store.add_quest(Opened(ruleset, scenario, ruleset.scenarios.check(scenario)))


def _chosen(form: dict[str, str], field: str, words: tuple[Word, ...]) -> Word:
    for word in words:
        if word == form.get(field):
            return word
    raise BadInput(field, unknown(field, form.get(field, ""), words))
