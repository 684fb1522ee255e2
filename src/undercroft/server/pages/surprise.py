"""The Surprise me button: a generated quest, kept in the library and begun unseen."""

from collections.abc import Callable
from typing import TypeVar

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from undercroft import games
from undercroft.core.content.generating import DIFFICULTIES, LENGTHS
from undercroft.core.files.problems import BadInput
from undercroft.core.files.text import digest, unknown
from undercroft.core.screen.message import say, written
from undercroft.server.data import campaigns, repeats
from undercroft.server.data.campaigns import Origin
from undercroft.server.data.folder import locked
from undercroft.server.data.pack_library import PackLibrary
from undercroft.server.data.rows import successive_ids
from undercroft.server.data.save import Label
from undercroft.server.data.scenario_library import own_ref
from undercroft.server.data.store import Store
from undercroft.server.pages.setup import SetupPages, Started, request_of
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
        return await self._setup.go(await run_in_threadpool(self._start, await form_of(request)))

    def _start(self, form: dict[str, str]) -> Started:
        store, once = self._store, form.pop("once", "")
        heroes = {name: form[name] for name in ("party", "after") if form.get(name)}
        origin = (
            campaigns.after_game(store, form["after"], "")[1] if "after" in heroes else Origin()
        )
        request = request_of(once, form, origin)
        with locked(store.folder):
            game = repeats.begun_by(store, request, origin)
            if game:
                return origin, game
            quest = own_ref(self._keep(form, request))
            return self._setup.start({"quest": quest, **heroes}, request=request)

    def _keep(self, form: dict[str, str], request: str) -> str:
        """One that this request has made and nobody has begun is not made again."""
        ruleset = games.ruleset(form.get("game", ""))
        if not (generate := ruleset.scenarios.generate):
            raise BadInput("game", say("{game} has no generator.", game=written(ruleset.name)))
        length = _chosen(form, "length", LENGTHS)
        difficulty = _chosen(form, "difficulty", DIFFICULTIES)
        store, scenarios = self._store, ruleset.scenarios
        spent = {id_ for id_, _, _ in store.library.deleted()}
        spent |= {label.quest for label in store.games().values() if isinstance(label, Label)}
        ids = successive_ids(digest(request))
        quest = next(each for each in ids if not {each, own_ref(each)} & spent)
        wanted = form.get("packs", "").split()
        packs = ruleset.packs_among(
            PackLibrary(store.folder).sources(ruleset) if wanted else (), wanted
        )
        scenario = generate(self._seeds(), length, difficulty, packs, form.get("board") == "new")
        name, text = scenarios.cover(scenario).name, scenarios.write(scenario)
        return store.begin_quest(ruleset.id, name, text, scenarios.check(scenario), quest)


def _chosen(form: dict[str, str], field: str, words: tuple[Word, ...]) -> Word:
    for word in words:
        if word == form.get(field):
            return word
    raise BadInput(field, unknown(field, form.get(field, ""), words))
