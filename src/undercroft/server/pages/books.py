"""A book's card, and the page on which its order is changed."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from undercroft.core.files.problems import BadInput
from undercroft.core.screen.message import say
from undercroft.formats.book import names
from undercroft.server.data import onward, scenario_library
from undercroft.server.data.book import Book, Chapter, Series
from undercroft.server.data.books import Books
from undercroft.server.data.party import Party
from undercroft.server.data.scenario_library import Quest
from undercroft.server.data.store import Store
from undercroft.server.web import form_of, page

_MAX_ORDER = 1 << 20


class Progress(NamedTuple):
    party: Party
    won: int
    of: int
    next: Quest | None


@dataclass(frozen=True)
class BookCard:
    book: Book  # without what has been deleted from it
    quests: Mapping[str, Quest]  # by id
    parties: Sequence[Progress]  # those that have played in it, the latest first

    @classmethod
    def of(cls, book: Book, library: Mapping[str, Quest], parties: Sequence[Party]) -> "BookCard":
        book = book.among({id_: id_ for id_ in book.entries if id_ in library})
        quests = {id_: library[id_] for id_ in book.entries}
        progress = []
        for party in parties:
            if any(each in quests for each in onward.played(party.deeds)):
                won = {ref.partition("/")[2] for ref in party.wins if scenario_library.is_own(ref)}
                road = book.road(onward.played(party.deeds))
                its = [each for each in quests.values() if each.ruleset.id == party.ruleset]
                ahead = _next(book, party, its)
                progress.append(Progress(party, book.won(won), len(road), ahead))
        return cls(book, quests, progress)

    @property
    def first(self) -> Quest | None:
        road = (self.quests[each] for each in self.book.road())
        return next((each for each in road if not each.errors), None)

    @property
    def editions(self) -> list[str]:
        return sorted({each for series in self.book.series for each in series.editions})

    @property
    def verdicts(self) -> Counter[str]:
        """Of one edition of each quest."""
        chosen = {self.book.places[each]: each for each in self.book.road()}
        ids = (chosen.get(n, chapter[0].quest) for n, chapter in enumerate(self.book.chapters))
        return Counter(self.quests[each].verdict.kind for each in ids)

    def number(self, series: Series, place: int) -> str:
        """As its file has it, else its place from 1. Unrelated quests have none."""
        if self.book.series[1:] and not series.name:
            return ""
        path = series.chapters[place - 1][0].path
        printed = () if ".hqb#" in path.lower() else names.in_file(names.named(path).stem).number
        return str(printed[0] if len(printed) == 1 else place)

    def titled(self, chapter: Chapter) -> list[Quest]:
        """One quest for each title that its editions have."""
        quests = (self.quests[each.quest] for each in reversed(chapter))
        return [*{each.cover.name: each for each in quests}.values()]

    def has_copies(self, quest: Quest) -> bool:
        edition = self.book.entries[quest.id].edition
        return sum(e.edition == edition for e in self.book.chapters[self.book.places[quest.id]]) > 1

    def winners(self, quest: Quest) -> list[str]:
        return [each.party.name for each in self.parties if quest.ref in each.party.wins]

    def tells(self, quest: Quest) -> bool:
        """Whether its story may be shown: a later one tells how the earlier ones end."""
        place = self.book.places[quest.id]
        is_next = any(each.next and each.next.ref == quest.ref for each in self.parties)
        return not place or is_next or bool(self.winners(quest))


def _next(book: Book, party: Party, quests: Sequence[Quest]) -> Quest | None:
    if any(each.cover.branches for each in quests):
        return next((way.quest for way in onward.ways_on(party, quests)), None)
    return onward.in_book(book, party.deeds, quests)


class Ordering:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._books = Books(store)

    def routes(self) -> list[Route]:
        return [
            Route("/books/{id}/order", self._show),
            Route("/books/{id}/order", self._keep, methods=["POST"]),
        ]

    def _show(self, request: Request) -> Response:
        book = self._books.find(request.path_params["id"])
        library = scenario_library.imported(self._store)
        quests = {each.id: each for each in library if isinstance(each, Quest)}
        return page("book-order.html", card=BookCard.of(book, quests, ()))

    async def _keep(self, request: Request) -> Response:
        id_, form = request.path_params["id"], await form_of(request, _MAX_ORDER)
        try:
            order = msgspec.json.decode(form.get("order", ""), type=list[tuple[str, list[str]]])
        except msgspec.DecodeError:
            raise BadInput("order", say("The order cannot be read; open its page again.")) from None
        await run_in_threadpool(self._books.change, id_, lambda book: book.reordered(order))
        return RedirectResponse(f"/books/{id_}", 303)
