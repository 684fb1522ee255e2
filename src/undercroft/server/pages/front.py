"""The front page: all that is kept, and the importing, exporting, renaming and deleting of it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from undercroft import games
from undercroft.core.problems import BadInput, Problem
from undercroft.formats import opening
from undercroft.formats.saved_game import SUFFIX, OpenedGame
from undercroft.server.data import campaigns, shelf, transfer
from undercroft.server.data.barracks import Barracks
from undercroft.server.data.parties import Outing, Parties, Party
from undercroft.server.data.save import Label
from undercroft.server.data.store import Store, tidy_name
from undercroft.server.play.hall import Hall
from undercroft.server.web import body_of, download, form_of, json_reply, page, status_of


@dataclass(frozen=True)
class _PartyCard:
    party: Party
    away: str  # a game that it is in the middle of
    onward: shelf.Quest | None


class Front:
    def __init__(self, store: Store, hall: Hall) -> None:
        self._store = store
        self._hall = hall
        self._barracks = Barracks(store.folder)
        self._parties = Parties(store)

    def routes(self) -> list[Route]:
        def posted(path: str, endpoint: Callable[..., Any]) -> Route:
            return Route(path, endpoint, methods=["POST"])

        store = self._store
        return [
            Route("/", self._show),
            Route("/games/{id}/export", self._export),
            posted("/library", self._add_file),
            posted("/games/{id}/remove", self._remove_game),
            posted("/games/{id}/rename", _renaming(self._rename_game)),
            posted("/parties/{id}/remove", _removing(self._parties.remove)),
            posted("/parties/{id}/rename", _renaming(self._parties.rename)),
            posted("/library/{id}/remove", _removing(store.remove_quest)),
            posted("/library/{id}/rename", _renaming(lambda *to: shelf.rename(store, *to))),
            posted("/forces/{id}/remove", _removing(self._barracks.remove)),
            posted("/forces/{id}/rename", _renaming(self._barracks.rename)),
        ]

    def _show(self, request: Request) -> Response:
        faults: dict[str, str] = {}

        def tried(what: str, read: Callable[[], Any], otherwise: Any) -> Any:
            try:
                return read()
            except BadInput as error:
                faults[what] = str(error)
                return otherwise

        saves = self._store.games()
        uncounted = tried("parties", lambda: self._parties.settle_all(saves), {})
        labels = {game: each for game, each in saves.items() if isinstance(each, Label)}
        parties = tried("parties", self._parties.all, {})
        outings = tried("parties", self._parties.outings, {})
        library = tried("library", lambda: shelf.imported(self._store), [])
        quests = shelf.built_in() + [each for each in library if isinstance(each, shelf.Quest)]
        cards = [
            _card(party, outings, labels, quests)
            for party in parties.values()
            if isinstance(party, Party)
        ]
        return page(
            "front.html",
            rulesets=[games.ruleset(game) for game in games.GAMES],
            built_in=[quest for quest in quests if not quest.is_imported],
            library=[quest for quest in quests if quest.is_imported],
            unreadable=[quest for quest in library if isinstance(quest, shelf.Unreadable)],
            kept=tried("library", self._barracks.kept, []),
            playing=[(game, label) for game, label in labels.items() if not label.over],
            finished=[(game, label) for game, label in labels.items() if label.over],
            damaged=_damaged(saves),
            parties=cards,
            next_for=_next_for(cards, labels),
            won={quest for card in cards for quest in card.party.wins},
            uncounted=[(labels[g].name, str(e)) for g, e in uncounted.items() if labels[g].over],
            lost_parties=_damaged(parties),
            party_of=_party_names(parties, outings),
            faults=faults,
            fresh=request.query_params.getlist("imported"),
        )

    def _export(self, request: Request) -> Response:
        name, data = transfer.export(self._store, request.path_params["id"])
        return download(data, name, SUFFIX, "application/octet-stream")

    async def _add_file(self, request: Request) -> Response:
        name = request.query_params.get("name", "the file")[:200]
        try:
            data = await body_of(request, "file", opening.MAX_BYTES)
            return await run_in_threadpool(self._keep, data, name)
        except BadInput as error:
            return _problems([error.problem], status_of(error))

    def _keep(self, data: bytes, name: str) -> Response:
        opened, *others = opening.open_all(data, name, self._barracks.owned)
        if others:
            return self._keep_quests(
                [q for q in (opened, *others) if isinstance(q, opening.Opened)]
            )
        if not opened.playable:
            return _problems(each for each in opened.problems if each.level == "error")
        if isinstance(opened, opening.Opened):
            return json_reply({"quest": shelf.own_ref(self._store.add_quest(opened))}, 201)
        if isinstance(opened, OpenedGame):
            kept = {"game": transfer.import_game(self._store, opened)}
        else:
            kept = {"force": self._barracks.add(opened.ruleset, opened.force)}
        return json_reply({**kept, "problems": opened.problems}, 201)

    def _keep_quests(self, quests: list[opening.Opened]) -> Response:
        """The last first, as the library shows the newest at the top."""
        ids = [self._store.add_quest(each) for each in reversed(quests) if each.playable]
        errors = [
            problem for each in quests for problem in each.problems if problem.level == "error"
        ]
        if not ids:
            return _problems(errors)
        kept = [shelf.own_ref(id_) for id_ in reversed(ids)]
        return json_reply({"quests": kept, "problems": errors}, 201)

    def _rename_game(self, game: str, name: str) -> None:
        with closing(self._store.open_game(game)) as save:
            save.rename(name)

    async def _remove_game(self, request: Request) -> Response:
        game = request.path_params["id"]
        with suppress(BadInput):  # a damaged game must still be removable
            await run_in_threadpool(self._parties.settle, game)
        await self._hall.remove(game)
        with suppress(BadInput):
            await run_in_threadpool(self._parties.discharge, game)
        return RedirectResponse("/", 303)


def _renaming(rename: Callable[[str, str], None]) -> Callable[[Request], Any]:
    async def endpoint(request: Request) -> Response:
        name = tidy_name((await form_of(request)).get("name", ""))
        await run_in_threadpool(rename, request.path_params["id"], name)
        return RedirectResponse("/", 303)

    return endpoint


def _removing(remove: Callable[[str], None]) -> Callable[[Request], Response]:
    def endpoint(request: Request) -> Response:
        remove(request.path_params["id"])
        return RedirectResponse("/", 303)

    return endpoint


def _damaged(found: Mapping[str, object]) -> dict[str, str]:
    return {name: str(each) for name, each in found.items() if isinstance(each, BadInput)}


def _card(
    party: Party,
    outings: Mapping[str, Outing],
    labels: Mapping[str, Label],
    quests: Sequence[shelf.Quest],
) -> _PartyCard:
    away = (
        game
        for game, label in labels.items()
        if (outing := outings.get(game))
        and (outing.before.id, outing.before.deeds) == (party.id, party.deeds)
        and not (label.over or party.is_practice(label.quest))
    )
    return _PartyCard(party, next(away, ""), campaigns.next_quest(party, quests))


def _next_for(cards: Sequence[_PartyCard], labels: Mapping[str, Label]) -> dict[str, _PartyCard]:
    """For each ruleset's latest party, by the quest that it is on or would go to next."""
    latest = {card.party.ruleset: card for card in reversed(cards)}
    return {
        quest: card
        for card in latest.values()
        if (quest := labels[card.away].quest if card.away else card.onward and card.onward.ref)
    }


def _party_names(parties: Mapping[str, object], outings: Mapping[str, Outing]) -> dict[str, str]:
    """By game, for those whose party is listed."""
    found = {game: parties.get((each.after or each.before).id) for game, each in outings.items()}
    return {game: party.name for game, party in found.items() if isinstance(party, Party)}


def _problems(problems: Iterable[Problem], status: int = 400) -> Response:
    return json_reply({"problems": list(problems)}, status)
