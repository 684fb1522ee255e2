"""The front page: all that is kept, and the exporting, renaming and deleting of it."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from undercroft import games
from undercroft.core.files.problems import BadInput
from undercroft.formats.built_in import expansions
from undercroft.formats.pack import archive
from undercroft.formats.saved_game import SUFFIX
from undercroft.server.data import backup, onward, scenario_library, starting, transfer
from undercroft.server.data.bin import DAYS, Bin
from undercroft.server.data.books import Books
from undercroft.server.data.database import Damaged
from undercroft.server.data.folder import FileFault
from undercroft.server.data.pack_library import KeptPack, PackLibrary
from undercroft.server.data.parties import Parties
from undercroft.server.data.party import Outing, Party
from undercroft.server.data.save import Label
from undercroft.server.data.store import Store, tidy_name
from undercroft.server.data.warbands import Warbands
from undercroft.server.pages.books import BookCard
from undercroft.server.play.open_tables import OpenTables
from undercroft.server.web import download, form_of, page

_NEWS = ("imported", "saved", "restored", "listed")  # an address names the cards to mark so


@dataclass(frozen=True)
class _PartyCard:
    party: Party
    away: str  # a game that it is in the middle of
    ways: Sequence[onward.Way]


@dataclass(frozen=True)
class _PackCard:
    kept: KeptPack
    quests: Sequence[scenario_library.Quest] = ()
    fault: BadInput | None = None  # it needs another that is gone


class Front:
    def __init__(
        self, store: Store, open_tables: OpenTables, bin_: Bin, is_reading: Callable[[], bool]
    ) -> None:
        self._store = store
        self._open_tables = open_tables
        self._bin = bin_
        self._warbands = Warbands(store.folder)
        self._parties = Parties(store)
        self._packs = PackLibrary(store.folder)
        self._books = Books(store)
        self._is_reading = is_reading

    def routes(self) -> list[Route]:
        def posted(path: str, endpoint: Callable[..., Any]) -> Route:
            return Route(path, endpoint, methods=["POST"])

        store = self._store
        return [
            Route("/", self._show),
            Route("/books/{book}", self._show),
            posted("/books/{id}/remove", _removing(self._books.remove)),
            posted("/books/{id}/rename", _renaming(self._books.rename)),
            Route("/games/{id}/export", self._export),
            posted("/games/{id}/remove", self._remove_game),
            posted("/games/{id}/rename", _renaming(self._rename_game)),
            posted("/parties/{id}/remove", _removing(self._parties.rows.remove)),
            posted("/parties/{id}/rename", _renaming(self._parties.rename)),
            posted("/library/{id}/remove", _removing(store.remove_quest)),
            posted(
                "/library/{id}/rename", _renaming(lambda *to: scenario_library.rename(store, *to))
            ),
            posted("/forces/{id}/remove", _removing(self._warbands.rows.remove)),
            posted("/forces/{id}/rename", _renaming(self._warbands.rename)),
            posted("/packs/{id}/remove", _removing(self._packs.rows.remove)),
        ]

    def _show(self, request: Request) -> Response:
        """The front page, or a book's, whose cards are the same."""
        faults: dict[str, BadInput] = {}

        def tried(what: str, read: Callable[[], Any], otherwise: Any) -> Any:
            try:
                return read()
            except BadInput as error:
                faults[what] = error
                return otherwise

        saves = self._store.games()
        uncounted = tried("parties", lambda: self._parties.settle_all(saves), {})
        labels = {game: each for game, each in saves.items() if isinstance(each, Label)}
        parties = tried("parties", self._parties.all, {})
        outings = tried("parties", self._parties.outings, {})
        library = tried("library", lambda: scenario_library.imported(self._store), [])
        packs = tried("packs", self._packs.kept, [])
        built_in, packed = scenario_library.built_in(), scenario_library.of_packs(packs)
        quests = built_in + packed
        edited_as = scenario_library.edited_as(packs, packed)
        quests += [each for each in library if isinstance(each, scenario_library.Quest)]
        cards = [
            _card(party, outings, labels, quests)
            for party in parties.values()
            if isinstance(party, Party)
        ]
        own = {each.id: each for each in quests if each.is_imported}
        books = {
            book.id: BookCard.of(book, own, [card.party for card in cards])
            for book in tried("library", self._books.all, [])
        }
        shown = books.get(request.path_params.get("book", ""))
        if request.path_params and not shown:
            raise faults.get("library") or self._books.rows.missing()
        response = page(
            "book.html" if shown else "front.html",
            shown=shown,
            books=[*books.values()],
            is_reading=self._is_reading(),
            rulesets=[games.ruleset(game) for game in games.GAMES],
            built_in=built_in,
            edited_as=edited_as,
            expansions=expansions,
            own_packs=[each.pack for each in packs if each.pack],
            packs=[_pack_card(each, packs, packed) for each in packs],
            # One that has been put into a pack is listed there, unless it needs mending.
            library=[
                q
                for q in own.values()
                if not q.books and (q.errors or q.ref not in edited_as.values())
            ],
            unreadable=[
                quest for quest in library if isinstance(quest, scenario_library.Unreadable)
            ],
            kept=tried("forces", self._warbands.kept, []),
            playing=[(game, label) for game, label in labels.items() if not label.over],
            finished=[(game, label) for game, label in labels.items() if label.over],
            unopened=_faulty(saves),
            parties=cards,
            next_for=_next_for(cards, labels),
            won={quest for card in cards for quest in card.party.wins},
            uncounted=[(labels[g].name, e) for g, e in uncounted.items() if labels[g].over],
            lost_parties=_faulty(parties),
            party_of=_party_names(parties, outings),
            faults=faults,
            is_damage=_is_damage,
            marks=scenario_library.marks([q for q in quests if q.ref not in edited_as]),
            first_battle=starting.first_battle,
            binned=len(self._bin.contents()),
            bin_days=DAYS,
            max_backup=backup.MAX_BYTES,
            max_pack=archive.MAX_BYTES,
            fresh={id_: word for word in _NEWS for id_ in request.query_params.getlist(word)},
        )
        response.headers["cache-control"] = "no-store"  # or Back shows the lists as they once were
        return response

    def _export(self, request: Request) -> Response:
        name, data = transfer.export(self._store, request.path_params["id"])
        return download(data, name, SUFFIX, "application/octet-stream")

    def _rename_game(self, game: str, name: str) -> None:
        with closing(self._store.open_game(game)) as save:
            save.rename(name)

    async def _remove_game(self, request: Request) -> Response:
        game = request.path_params["id"]
        with suppress(BadInput):  # a damaged game must still be removable
            await run_in_threadpool(self._parties.settle, game)
        await self._open_tables.remove(game)
        return RedirectResponse("/", 303)


def _renaming(rename: Callable[[str, str], None]) -> Callable[[Request], Any]:
    async def endpoint(request: Request) -> Response:
        name = tidy_name((await form_of(request)).get("name", ""))
        await run_in_threadpool(rename, request.path_params["id"], name)
        return _back(request)

    return endpoint


def _removing(remove: Callable[[str], None]) -> Callable[[Request], Response]:
    def endpoint(request: Request) -> Response:
        remove(request.path_params["id"])
        return _back(request)

    return endpoint


def _back(request: Request) -> Response:
    """To the front page, or to the book's from which it was sent."""
    came_from = request.query_params.get("from", "")
    return RedirectResponse(came_from if re.fullmatch(r"/books/\w+", came_from) else "/", 303)


def _faulty(found: Mapping[str, object]) -> dict[str, BadInput]:
    return {name: each for name, each in found.items() if isinstance(each, BadInput)}


def _is_damage(error: BadInput) -> bool:
    """Else the file may be sound, and nobody is invited to delete it."""
    return isinstance(error, Damaged) or not isinstance(error, FileFault)


def _card(
    party: Party,
    outings: Mapping[str, Outing],
    labels: Mapping[str, Label],
    quests: Sequence[scenario_library.Quest],
) -> _PartyCard:
    away = (
        game
        for game, label in labels.items()
        if (outing := outings.get(game))
        and (outing.before.id, outing.before.deeds) == (party.id, party.deeds)
        and not (label.over or party.is_practice(label.quest))
    )
    return _PartyCard(party, next(away, ""), onward.ways_on(party, quests))


def _pack_card(
    kept: KeptPack, packs: Sequence[KeptPack], quests: Sequence[scenario_library.Quest]
) -> _PackCard:
    if not kept.pack:
        return _PackCard(kept)
    ruleset, id_ = kept.pack.ruleset, kept.pack.head.id
    own = [each for each in quests if each.collection == f"{ruleset.id}/{id_}"]
    others = [each.pack.source for each in packs if each.pack and each.ruleset == ruleset.id]
    try:
        ruleset.packs_among(others, [id_])
    except BadInput as error:
        return _PackCard(kept, own, error)
    return _PackCard(kept, own)


def _next_for(cards: Sequence[_PartyCard], labels: Mapping[str, Label]) -> dict[str, _PartyCard]:
    """For each ruleset's latest party, by the quest that it is on or would go to next."""
    latest = {card.party.ruleset: card for card in reversed(cards)}
    return {
        quest: card
        for card in latest.values()
        for quest in ([labels[card.away].quest] if card.away else [w.quest.ref for w in card.ways])
    }


def _party_names(parties: Mapping[str, object], outings: Mapping[str, Outing]) -> dict[str, str]:
    """By game. A party that is not listed, such as a new one, has the name that it set out with."""
    own = {game: each.after or each.before for game, each in outings.items()}
    now = {game: parties.get(party.id) for game, party in own.items()}
    return {g: (p if isinstance(p := now[g], Party) else own[g]).name for g in outings}
