"""What has been deleted, until it is restored or its time is up."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from functools import partial
from typing import NamedTuple

from undercroft.core.files.problems import BadInput
from undercroft.core.screen.message import Text, say, written
from undercroft.server.data import folder
from undercroft.server.data.books import Books
from undercroft.server.data.guests import GuestList
from undercroft.server.data.pack_library import PackLibrary
from undercroft.server.data.parties import Parties
from undercroft.server.data.rows import Missing
from undercroft.server.data.store import Store
from undercroft.server.data.warbands import Warbands

DAYS = 30


class Deleted(NamedTuple):
    kind: str
    id: str
    name: Text
    when: float  # seconds since the epoch

    @property
    def days_left(self) -> float:
        return DAYS - (time.time() - self.when) / 86_400


class _Kind(NamedTuple):
    deleted: Callable[[], Sequence[tuple[str, Text, float]]]
    restore: Callable[[str], None]
    purge: Callable[[str], None]


def _titled(deleted: Callable[[], list[tuple[str, str, float]]]) -> list[tuple[str, Text, float]]:
    return [(id_, written(name), when) for id_, name, when in deleted()]


class Bin:
    def __init__(self, store: Store, guest_list: GuestList) -> None:
        self._store = store
        self._guest_list = guest_list
        self._parties = parties = Parties(store)
        quests, forces = store.library, Warbands(store.folder).rows
        packs, books = PackLibrary(store.folder), Books(store)
        self._kinds = {
            "game": _Kind(self._games, store.restore_game, self._purge_game),
            "party": _Kind(parties.deleted, parties.restore, parties.purge),
            "quest": _Kind(partial(_titled, books.deleted_alone), quests.restore, quests.purge),
            "book": _Kind(partial(_titled, books.rows.deleted), books.restore, books.purge),
            "warband": _Kind(forces.deleted, forces.restore, forces.purge),
            "pack": _Kind(partial(_titled, packs.rows.deleted), packs.restore, packs.rows.purge),
        }

    def contents(self) -> list[Deleted]:
        """The last deleted first."""
        return sorted((e for e in self._all() if e.days_left > 0), key=lambda each: -each.when)

    def restore(self, kind: str, id_: str) -> None:
        self._kind(kind).restore(id_)

    def purge(self, kind: str, id_: str) -> None:
        """Only if it is in the bin."""
        self._kind(kind).purge(id_)

    def tidy(self) -> None:
        """Purge what has had its time, and clear away what a kill has left half made."""
        store = self._store
        with suppress(BadInput), folder.locked(store.folder):  # it can wait for a better disk
            folder.sweep(store.folder)
            for each in self._all():
                if each.days_left <= 0 or (each.kind == "game" and not store.holds_game(each.id)):
                    self.purge(each.kind, each.id)
            for game, outing in self._parties.outings().items():
                if outing.commits < 0 and not store.holds_game(game):
                    self._parties.note(game, None)

    def _all(self) -> Iterator[Deleted]:
        for name, kind in self._kinds.items():
            with suppress(BadInput):  # the front page says which file cannot be read
                yield from (Deleted(name, *each) for each in kind.deleted())

    def _kind(self, name: str) -> _Kind:
        if name not in self._kinds:
            raise Missing("bin", say("There is no such thing in the bin."))
        return self._kinds[name]

    def _games(self) -> list[tuple[str, Text, float]]:
        return [(g, self._name(g), when) for g, when in self._store.deleted_games().items()]

    def _name(self, game: str) -> Text:
        with suppress(BadInput), closing(self._store.open_game(game, deleted_too=True)) as save:
            return written(save.label.name)
        return say("A damaged game")

    def _purge_game(self, game: str) -> None:
        with folder.locked(self._store.folder):
            if game in self._store.deleted_games():
                for forget in (self._guest_list.forget, lambda g: self._parties.note(g, None)):
                    with suppress(BadInput):  # on a full disk, this is what makes room
                        forget(game)
                self._store.purge_game(game)
