"""The set-up form, and the start of the game that it asks for."""

from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from undercroft.core.game import PERSON
from undercroft.core.problems import BadInput
from undercroft.server.data import campaigns, shelf, starting
from undercroft.server.data.barracks import Barracks
from undercroft.server.data.campaigns import Origin
from undercroft.server.data.parties import Parties, Party, new_party
from undercroft.server.data.store import Store, tidy_name
from undercroft.server.play.hall import Hall
from undercroft.server.web import form_of, page

_UNFILLED = {"quest", "after", "party"}  # a form with no other keys has chosen nothing yet


class SetupPages:
    def __init__(self, store: Store, hall: Hall, seeds: Callable[[], int]) -> None:
        self._store = store
        self._barracks = Barracks(store.folder)
        self._hall = hall
        self._seeds = seeds

    def routes(self) -> list[Route]:
        return [Route("/setup", self._show), Route("/games", self._send, methods=["POST"])]

    def _show(self, request: Request) -> Response:
        return self._setup_page(*self._chosen(dict(request.query_params)))

    async def _send(self, request: Request) -> Response:
        return await self.begin(await form_of(request))

    async def begin(self, form: dict[str, str]) -> Response:
        started = await run_in_threadpool(self._start, form)
        if isinstance(started, Response):
            return started
        origin, game = started
        if origin.game:
            await self._hall.carry_on(origin.game, game)
        if origin.is_trial:
            for old in await run_in_threadpool(starting.earlier_trials, self._store, game):
                await self._hall.remove(old)
        return RedirectResponse(f"/games/{game}", 303)

    def _start(self, sent: dict[str, str]) -> tuple[Origin, str] | Response:
        """What the new game follows, and its id; or else the form."""
        quest, form, origin = self._chosen(sent)
        party = origin.party
        if party and party.is_practice(quest.ref) and sent.keys() <= _UNFILLED:
            return self._setup_page(quest, form, origin)  # which says that it will not count
        try:
            setup = starting.read_form(quest, form, origin.heroes, self._barracks)
            if quest.ruleset.campaign and not (party or origin.is_trial):
                name = form.get("party_name", "").strip()
                name = tidy_name(name) if name else campaigns.usual_name(quest)
                origin = replace(origin, party=new_party(quest.ruleset.id, name))
            return origin, starting.start(self._store, quest, setup, self._seeds(), origin)
        except BadInput as error:
            return self._setup_page(quest, form, replace(origin, party=party), str(error))

    def _chosen(self, form: dict[str, str]) -> tuple[shelf.Quest, dict[str, str], Origin]:
        """After a game, or with a party, an unfilled form is as the last game's was."""
        ref = form.get("quest", "")
        if "after" in form:
            quest, origin = campaigns.after_game(self._store, form["after"], ref)
        elif form.get("party"):
            quest, origin = campaigns.with_party(self._store, form["party"], ref)
        else:
            quest, origin = shelf.find(self._store, ref), Origin(is_trial="trial" in form)
        if origin.setup and form.keys() <= _UNFILLED:
            form = form | starting.fill_form(quest.ruleset, origin.setup)
        elif form.keys() <= _UNFILLED:
            form = form | starting.rival_forces(quest)
        return quest, form, origin

    def _maps(self, quest: shelf.Quest) -> list[shelf.Quest]:
        """Whoever comes with a warband has yet to choose where it fights."""
        if not quest.ruleset.forces:
            return []
        return [*{q.ref: q for q in (*shelf.playable(self._store, quest.ruleset), quest)}.values()]

    def _setup_page(
        self, quest: shelf.Quest, form: dict[str, str], origin: Origin, fault: str = ""
    ) -> Response:
        parties: list[Party] = []
        with suppress(BadInput):  # the front page says why
            parties = Parties(self._store).of(quest.ruleset)
        return page(
            "setup.html",
            400 if fault else 200,
            quest=quest,
            ruleset=quest.ruleset,
            fields=quest.ruleset.scenarios.form(quest.scenario),
            own=starting.own_forces(quest, self._barracks),
            maps=self._maps(quest),
            parties=parties,
            party=origin.party,
            usual_name=campaigns.usual_name(quest),
            form=form,
            fault=fault,
            person=PERSON,
            starting=starting,
        )
