"""The library's books. A quest may be in several, and goes to the bin with the last of them."""

import sqlite3
import time
from collections.abc import Callable, Mapping
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from undercroft.formats.book import order
from undercroft.formats.book.order import Leaf
from undercroft.formats.opening import Opened
from undercroft.server.data.book import Book, Entry, Series, new_book
from undercroft.server.data.rows import successive_ids
from undercroft.server.data.store import Arrival, Store, fit_name


class Shelved(NamedTuple):
    quests: dict[Leaf, str]  # their ids, in the story's order
    book: Book | None = None
    is_known: bool = False  # it was there already, with all of them


class Books:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.rows = store.books

    def all(self) -> list[Book]:
        """The newest first. They still list those of their quests that have been deleted."""
        with self.rows.open() as sql:
            return _books(sql, "deleted IS NULL")

    def find(self, id_: str) -> Book:
        with self.rows.open() as sql:
            return self._find(sql, id_)

    def _find(self, sql: sqlite3.Connection, id_: str) -> Book:
        for book in _books(sql, "deleted IS NULL AND id = ?", id_):
            return book
        raise self.rows.missing()

    def add(self, name: str, quests: Mapping[Leaf, Opened]) -> Shelved:
        """Whole or not at all. A quest that the book has already stays as it has been edited."""
        if len(quests) < 2:  # which is no book
            add = self._store.add_quest
            return Shelved({leaf: add(each, leaf.file) for leaf, each in quests.items()})
        series = order.arranged(quests)
        leaves = [leaf for each in series for editions in each.quests for leaf in editions]
        arrivals = {leaf: Arrival.of(quests[leaf], leaf.file) for leaf in leaves}
        origins = {leaf: each.quest.id for leaf, each in arrivals.items()}
        book = new_book(fit_name(name, "A book"), (_series(each, origins) for each in series))
        with self.rows.open(write=True) as sql:
            old = next((each for each in _books(sql, "1") if each.is_like(book)), None)
            listed, held = _ids(sql, "deleted IS NULL"), _ids(sql, "1")
            entries = old.entries.values() if old else ()
            ids = {each.origin: each.quest for each in entries if each.quest in held}
            is_known = all(ids.get(each) in listed for each in origins.values())
            for leaf in reversed(leaves):  # since the library has the newest first
                if origins[leaf] not in ids:
                    ids[origins[leaf]] = self._store.take_in(sql, arrivals[leaf])
            is_known = is_known and bool(old and _books(sql, "deleted IS NULL AND id = ?", old.id))
            book = _merge(sql, old, book.among(ids))
        return Shelved({leaf: ids[origins[leaf]] for leaf in leaves}, book, is_known)

    def admit(self, book: Book) -> None:
        """From a backup, after its quests."""
        book = replace(book, name=fit_name(book.name, "A book"))
        with self.rows.open(write=True) as sql:
            kept = (each for each in _books(sql, "1") if each.id == book.id or each.is_like(book))
            _merge(sql, next(kept, None), book)

    def change(self, id_: str, change: Callable[[Book], Book]) -> None:
        with self.rows.open(write=True) as sql:
            _keep(sql, change(self._find(sql, id_)))

    def rename(self, id_: str, name: str) -> None:
        self.change(id_, lambda book: replace(book, name=name))

    def remove(self, id_: str) -> None:
        """Its quests are marked with the same time, which is how they are known for its own."""
        with self.rows.open(write=True) as sql:
            books, now = _books(sql, "deleted IS NULL"), time.time()
            own = {quest for book in books if book.id == id_ for quest in book.entries}
            own -= {quest for book in books if book.id != id_ for quest in book.entries}
            for table, ids in (("quests", own), ("books", [id_])):
                change = f"UPDATE {table} SET deleted = ifnull(deleted, ?) WHERE id = ?"
                sql.executemany(change, [(now, each) for each in ids])

    def restore(self, id_: str) -> None:
        with self.rows.open(write=True) as sql:
            if not (found := _books(sql, "id = ?", id_)):
                raise self.rows.missing()
            _restore(sql, found[0])

    def purge(self, id_: str) -> None:
        """A quest that another book in the bin has too is left to that one."""
        with self.rows.open(write=True) as sql:
            for other in _books(sql, "deleted NOT NULL AND id != ?", id_):
                handing = f"UPDATE quests SET deleted = {_WHEN} WHERE id = ? AND deleted = {_WHEN}"
                sql.executemany(handing, [(other.id, each, id_) for each in other.entries])
            sql.execute(f"DELETE FROM quests WHERE deleted = {_WHEN}", (id_,))
            sql.execute("DELETE FROM books WHERE id = ? AND deleted NOT NULL", (id_,))

    def deleted_alone(self) -> list[tuple[str, str, float]]:
        """The quests in the bin that did not go there with a book."""
        with_books = {when for _, _, when in self.rows.deleted()}
        return [each for each in self._store.library.deleted() if each[2] not in with_books]


_WHEN = "(SELECT deleted FROM books WHERE id = ?)"


def _series(series: order.Series, origins: Mapping[Leaf, str]) -> Series:
    def entry(leaf: Leaf, editions: order.Editions) -> Entry:
        """Editions that read alike are one quest, which goes with either."""
        alike = {order.edition(e, editions) for e in editions if origins[e] == origins[leaf]}
        path = f"{leaf.path}#{leaf.title}" if leaf.number else leaf.path
        return Entry(origins[leaf], origins[leaf], path, "" if len(alike) > 1 else alike.pop())

    chapters = (tuple(entry(leaf, editions) for leaf in editions) for editions in series.quests)
    return Series(series.name, tuple(chapters))


def _merge(sql: sqlite3.Connection, old: Book | None, new: Book) -> Book:
    if old:
        _restore(sql, old)
        book = old.among({each: each for each in _ids(sql, "1")}).joined(new)
    else:
        taken = {id_ for (id_,) in sql.execute("SELECT id FROM books")}
        book = replace(new, id=next(each for each in successive_ids(new.id) if each not in taken))
    sql.executemany("UPDATE quests SET deleted = NULL WHERE id = ?", [[e] for e in new.entries])
    _keep(sql, book)
    return book


def _restore(sql: sqlite3.Connection, book: Book) -> None:
    """With those of its quests that went with it, or later with another book."""
    if _books(sql, "deleted NOT NULL AND id = ?", book.id):
        binned = "SELECT deleted FROM books"
        change = f"UPDATE quests SET deleted = NULL WHERE id = ? AND deleted IN ({binned})"
        sql.executemany(change, [[each] for each in book.entries])
        sql.execute("UPDATE books SET deleted = NULL WHERE id = ?", (book.id,))


def _ids(sql: sqlite3.Connection, where: str) -> set[str]:
    return {id_ for (id_,) in sql.execute(f"SELECT id FROM quests WHERE {where}")}


def _books(sql: sqlite3.Connection, where: str, *values: str) -> list[Book]:
    query = f"SELECT id, name, record FROM books WHERE {where} ORDER BY rowid DESC"
    return [_book(*row) for row in sql.execute(query, values).fetchall()]


def _book(id_: str, name: str, record: bytes) -> Book:
    """If its record is damaged, its quests are still there, and are listed by themselves."""
    try:
        return msgspec.json.decode(record, type=Book)
    except msgspec.DecodeError:
        return Book(id_, name, name, ())


def _keep(sql: sqlite3.Connection, book: Book) -> None:
    sql.execute(
        "INSERT INTO books VALUES (:id, :name, :record, NULL)"
        " ON CONFLICT (id) DO UPDATE SET name = :name, record = :record",
        {"id": book.id, "name": book.name, "record": msgspec.json.encode(book)},
    )
