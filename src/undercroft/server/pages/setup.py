"""The set-up form, and the start of the game that it asks for."""

from collections.abc import Callable
from contextlib import suppress

from msgspec import structs
from msgspec.structs import replace
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from undercroft.core.engine.game import PERSON, level_name
from undercroft.core.files.problems import BadInput
from undercroft.core.screen.message import Text
from undercroft.server.data import campaigns, repeats, scenario_library, starting, switching
from undercroft.server.data.campaigns import Origin
from undercroft.server.data.folder import locked
from undercroft.server.data.parties import Parties
from undercroft.server.data.party import Party, new_party
from undercroft.server.data.store import Store, new_id, tidy_name
from undercroft.server.data.warbands import Warbands
from undercroft.server.play.open_tables import OpenTables
from undercroft.server.web import LANGUAGE, form_of, in_words, page

_UNFILLED = {"quest", "after", "party"}  # a form with no other keys has chosen nothing yet

Started = tuple[Origin, str] | Response  # what the game follows, and its id; or else the form


def request_of(once: str, form: dict[str, str], origin: Origin) -> str:
    """The same whenever a form is sent again. A finished game's buttons need no token for that."""
    if "after" in form and not any(key.startswith("seat.") for key in form):
        once = origin.party.state if origin.party else "after"
    return repr([once or new_id(), sorted(form.items())])


class SetupPages:
    def __init__(self, store: Store, open_tables: OpenTables, seeds: Callable[[], int]) -> None:
        self._store = store
        self._warbands = Warbands(store.folder)
        self._open_tables = open_tables
        self._seeds = seeds

    def routes(self) -> list[Route]:
        return [Route("/setup", self._show), Route("/games", self._send, methods=["POST"])]

    def _show(self, request: Request) -> Response:
        return self._setup_page(*self._chosen(dict(request.query_params)))

    async def _send(self, request: Request) -> Response:
        form = await form_of(request)
        once = form.pop("once", "")
        return await self.go(await run_in_threadpool(self.start, form, once))

    async def go(self, started: Started) -> Response:
        if isinstance(started, Response):
            return started
        origin, game = started
        if origin.game:
            await self._open_tables.carry_on(origin.game, game)
        if origin.is_trial:
            for old in await run_in_threadpool(starting.earlier_trials, self._store, game):
                await self._open_tables.remove(old)
        return RedirectResponse(f"/games/{game}", 303)

    def start(self, sent: dict[str, str], once: str = "", request: str = "") -> Started:
        store = self._store
        quest, form, origin, fault = self._chosen(sent)
        is_new = bool(request)  # whoever names the request has seen to that
        request, is_unfilled = request or request_of(once, sent, origin), sent.keys() <= _UNFILLED
        try:
            with locked(store.folder):
                game = "" if is_new else repeats.begun_by(store, request, origin)
                if is_unfilled and not game:
                    game = repeats.begun_with(store, origin, quest.ref)
                if game:
                    return origin, game
                if fault or (is_unfilled and _needs_a_look(quest, origin)):
                    return self._setup_page(quest, form, origin, fault)
                return origin, self._start_anew(quest, form, origin, repeats.id_for(request))
        except BadInput as error:
            return self._setup_page(quest, form, origin, in_words(error))

    def _start_anew(
        self, quest: scenario_library.Quest, form: dict[str, str], origin: Origin, game: str
    ) -> str:
        setup = starting.read_form(quest, form, origin, self._warbands)
        if quest.ruleset.campaign and not (origin.party or origin.is_trial):
            name = form.get("party_name", "").strip()
            name = tidy_name(name) if name else LANGUAGE.get().text(campaigns.usual_name(quest))
            origin = replace(origin, party=new_party(quest.ruleset.id, name))
        return starting.start(
            self._store, quest, setup, self._seeds(), origin, game, LANGUAGE.get()
        )

    def _chosen(
        self, form: dict[str, str]
    ) -> tuple[scenario_library.Quest, dict[str, str], Origin, Text]:
        """After a game, or with a party, an unfilled form is as the last game's was.

        Last comes why its packs cannot be on, if they cannot.
        """
        ref = form.get("quest", "")
        if "after" in form:
            quest, origin = campaigns.after_game(self._store, form["after"], ref)
        elif form.get("party"):
            quest, origin = campaigns.with_party(self._store, form["party"], ref)
        else:
            quest, origin = (
                scenario_library.find(self._store, ref),
                Origin(is_trial="trial" in form),
            )
        is_unfilled = all(k in _UNFILLED or switching.is_key(k) for k in form)
        fault: Text = ""
        form = form | switching.filled(origin) if is_unfilled else form
        try:
            quest = switching.switched(self._store, quest, switching.chosen(form), origin)
        except BadInput as error:
            fault = in_words(error)
        if origin.setup and is_unfilled:
            form = form | starting.fill_form(quest.ruleset, origin.setup, self._warbands)
        elif is_unfilled:
            form = form | starting.rival_forces(quest)
        return quest, form, origin, fault

    def _maps(self, quest: scenario_library.Quest) -> dict[str, Text]:
        """Whoever comes with a warband has yet to choose where it fights."""
        if not quest.ruleset.forces:
            return {}
        maps = {
            each.ref: each
            for each in (*scenario_library.playable(self._store, quest.ruleset), quest)
        }
        return scenario_library.labels([*maps.values()])

    def _is_on_shelf(self, quest: scenario_library.Quest) -> bool:
        with suppress(BadInput):
            return bool(scenario_library.find(self._store, quest.ref))
        return False

    def _setup_page(
        self, quest: scenario_library.Quest, form: dict[str, str], origin: Origin, fault: Text = ""
    ) -> Response:
        parties: list[Party] = []
        with suppress(BadInput):  # the front page says why
            parties = Parties(self._store).of(quest.ruleset)
        fields = quest.ruleset.scenarios.form(quest.scenario)
        members = origin.party.members if origin.party else []
        answers = {each.name: form.get(f"field.{each.name}", "") for each in fields}
        own = {each.seat: each for each in members}
        chairs = [
            structs.replace(chair, name=it.name, art=it.art)
            if (it := own.get(chair.seat))
            else chair
            for chair in quest.ruleset.seated(quest.scenario, answers)
        ]
        return page(
            "setup.html",
            400 if fault else 200,
            quest=quest,
            ruleset=quest.ruleset,
            chairs=chairs,
            fields=[each for each in fields if each.is_asked(members)],
            own=starting.own_forces(quest, self._warbands),
            as_before=starting.forces_as_before(quest, origin),
            maps=self._maps(quest),
            offers_parties=self._is_on_shelf(quest),
            parties=parties,
            packs=switching.switches(self._store, quest, origin.sources),
            party=origin.party,
            begun=repeats.begun_with(self._store, origin, quest.ref),
            was_watched=_was_watched(origin) and PERSON in form.values(),
            usual_name=campaigns.usual_name(quest),
            form=form,
            fault=fault,
            person=PERSON,
            level_name=level_name,
            starting=starting,
        )


def _was_watched(origin: Origin) -> bool:
    return bool(origin.setup and PERSON not in origin.setup.seats.values())


def _needs_a_look(quest: scenario_library.Quest, origin: Origin) -> bool:
    """The form says that the game will not count, or asks who plays."""
    return _was_watched(origin) or bool(origin.party and origin.party.is_practice(quest.ref))
