"""The player's own packs, in a file of their own in the data folder."""

import sqlite3
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from os.path import lexists
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct, structs

from undercroft import games
from undercroft.core.content.pack import MAX_PACKS, Source
from undercroft.core.files.problems import BadInput, errors_in, expect_no_error
from undercroft.core.files.text import digest, slug, unknown
from undercroft.core.ruleset import Ruleset
from undercroft.core.screen.message import say
from undercroft.formats import built_in, opening
from undercroft.formats.opening import Opened
from undercroft.formats.pack import images
from undercroft.formats.pack.reader import OpenedPack, Pack, expect_own_id, named
from undercroft.server.data.folder import data_folder
from undercroft.server.data.rows import Rows, successive_ids
from undercroft.server.data.store import Store

# A row's id is a digest of its record, until the workshop changes it or unless it began there.
# Then it has a draft, and a revision that changes with either.
_SCHEMA = [
    """
    CREATE TABLE packs (
        id TEXT PRIMARY KEY, ruleset TEXT NOT NULL, pack TEXT NOT NULL, name TEXT NOT NULL,
        deleted REAL, record BLOB NOT NULL
    )
    """,
    """
    ALTER TABLE packs ADD draft TEXT NOT NULL DEFAULT '';
    ALTER TABLE packs ADD revision TEXT NOT NULL DEFAULT '';
    CREATE TABLE files (
        pack TEXT NOT NULL REFERENCES packs ON DELETE CASCADE, digest TEXT NOT NULL,
        content BLOB NOT NULL, PRIMARY KEY (pack, digest)
    )
    """,
]
ADD_FILE = "INSERT OR IGNORE INTO files VALUES (?, ?, ?)"
_MISSING = say("There is no such pack; if it was deleted, see the bin.")
_NAMESAKES = "(ruleset, pack) = (SELECT ruleset, pack FROM packs WHERE id = :id) AND id != :id"


@dataclass(frozen=True)
class KeptPack:
    id: str
    ruleset: str
    name: str  # with its version
    pack: Pack | None  # None if it can no longer be read
    cause: str = ""  # and why not
    has_draft: bool = False
    links: tuple[tuple[str, str], ...] = ()  # a quest's path, and its id in the library of quests

    @cached_property
    def quests(self) -> dict[str, Any]:
        with suppress(BadInput):
            return self.pack.quests() if self.pack else {}
        return {}


class Draft(Struct, frozen=True):
    """The workshop's version of a pack, as a backup holds it."""

    text: str
    files: dict[str, bytes]  # by digest


class _Links(Struct):
    """All that the library reads of a draft."""

    quests: dict[str, str] = {}


class Added(NamedTuple):
    id: str
    rival: str  # the name and version of the one that was listed under its id, if any


class PackLibrary:
    """Of each pack it lists one version. Writing needs the data folder to be there."""

    def __init__(self, data: Path | None) -> None:
        self.rows = Rows(data_folder(data) / "packs.sqlite", _SCHEMA, "packs", _MISSING)

    def add(
        self, pack: Pack, *, yielding: bool = False, draft: Draft | None = None, id_: str = ""
    ) -> Added:
        """Another version of it goes to the bin; or, if it is `yielding`, itself does."""
        if not draft and (own := self._exported_as(pack)):  # which has its unfinished work too
            return Added(own.id, "")
        head, record = pack.head, msgspec.json.encode(pack)
        text, first = (draft.text, id_) if draft else ("", digest(record.decode()))
        with self.rows.open(write=True) as sql:
            other = (
                "SELECT 1 FROM packs WHERE id = ? AND (draft != ? OR draft = '' AND record != ?)"
            )
            ids = successive_ids(first)
            id_ = next(n for n in ids if not sql.execute(other, (n, text, record)).fetchone())
            row = id_, pack.ruleset.id, head.id, title_of(pack), time.time(), record, text
            sql.execute(
                "INSERT OR IGNORE INTO packs VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                (*row, digest(record.decode() + text)),
            )
            sql.executemany(
                ADD_FILE, [(id_, *each) for each in (draft.files if draft else {}).items()]
            )
            query = f"SELECT name FROM packs WHERE {_NAMESAKES} AND deleted IS NULL"
            (rival,) = sql.execute(query, {"id": id_}).fetchone() or [""]
            if not (rival and yielding):
                _list(sql, id_)
        return Added(id_, rival)

    def restore(self, id_: str) -> None:
        """It changes places with the version that is listed."""
        with self.rows.open(write=True) as sql:
            if not _list(sql, id_):
                raise self.rows.missing()

    def kept(self) -> list[KeptPack]:
        """The newest first, each with its quests as they were last edited without an error."""
        packs, texts = self._stored(), {}
        if any(each.links for each in packs):
            with suppress(BadInput):  # the front page says why
                quests = Store(self.rows.path.parent).quests()
                texts = {each.id: each.text for each in quests if not errors_in(each.problems)}
        edited = (tuple((p, texts[id_]) for p, id_ in k.links if id_ in texts) for k in packs)
        return [_with_quests(k, own) if own else k for k, own in zip(packs, edited, strict=True)]

    def _exported_as(self, pack: Pack) -> KeptPack | None:
        """The workshop's pack of which this is an export, if that has not changed since."""
        for kept in self.kept():
            own = kept.pack
            if own and own.source.texts == pack.source.texts and kept.has_draft:
                pictures = {path: images.shrunk(path, each) for path, each in own.source.pictures}
                is_same = pictures == dict(pack.source.pictures)
                if is_same and {*own.scenarios, *own.translations} >= {
                    *pack.scenarios,
                    *pack.translations,
                }:
                    return kept
        return None

    def holding(self, quest: str) -> KeptPack | None:
        """The one that this quest of the library has been put into."""
        with suppress(BadInput):
            return next((k for k in self._stored() if quest in dict(k.links).values()), None)
        return None

    def _stored(self) -> list[KeptPack]:
        with self.rows.open() as sql:
            query = "SELECT id, ruleset, name, revision FROM packs WHERE deleted IS NULL"
            rows = sql.execute(f"{query} ORDER BY rowid DESC").fetchall()
        return [_read(self.rows.path, *row) for row in rows]

    def sources(self, ruleset: Ruleset) -> list[Source]:
        """With the file damaged there are none, and the front page says why."""
        with suppress(BadInput):
            return [k.pack.source for k in self._stored() if k.pack and k.ruleset == ruleset.id]
        return []


def title_of(pack: Pack) -> str:
    return f"{pack.head.name} {pack.head.version}"


@lru_cache(maxsize=32)
def _with_quests(kept: KeptPack, edited: tuple[tuple[str, str], ...]) -> KeptPack:
    assert kept.pack
    scenarios = dict(kept.pack.scenarios) | dict(edited)
    return replace(kept, pack=structs.replace(kept.pack, scenarios=tuple(scenarios.items())))


def _list(sql: sqlite3.Connection, id_: str) -> bool:
    change = f"UPDATE packs SET deleted = ifnull(deleted, :now) WHERE {_NAMESAKES}"
    sql.execute(change, {"id": id_, "now": time.time()})
    return bool(sql.execute("UPDATE packs SET deleted = NULL WHERE id = ?", (id_,)).rowcount)


@lru_cache(maxsize=128)
def _read(file: Path, id_: str, ruleset: str, name: str, _revision: str) -> KeptPack:
    rows = PackLibrary(file.parent).rows
    with rows.open() as sql:
        query = "SELECT record, draft FROM packs WHERE id = ?"
        if not (row := sql.execute(query, (id_,)).fetchone()):
            raise rows.missing()
    try:
        pack = msgspec.json.decode(row[0], type=Pack)
        expect_own_id(pack)
        links = msgspec.json.decode(row[1] or "{}", type=_Links).quests.items()
    except (msgspec.DecodeError, UnicodeError, BadInput) as error:
        return KeptPack(id_, ruleset, name, None, str(error))
    return KeptPack(
        id_,
        ruleset,
        name,
        pack,
        has_draft=bool(row[1]),
        links=tuple(each for each in links if each[1]),
    )


class PackFinder:
    """Where the words of a command or a program lead: to files, and then to the library."""

    def __init__(self, data: Path | None) -> None:
        self.library = PackLibrary(data)
        self._met: list[Pack] = []

    def meet(self, paths: Iterable[str]) -> list[str]:
        """Packs that come together may need each other. Whoever opens them is told of faults.

        It returns the paths with the packs' first, each after those that it needs.
        """
        found: dict[str, Pack] = {}
        for path in (paths := list(paths)):
            with suppress(BadInput):
                if pack := opening.pack_at(path):
                    expect_own_id(pack)
                    found[path] = pack
        self._met = [*reversed(found.values()), *self._met]

        packs = sorted(found, key=lambda path: self._depth(found[path]))
        return [*packs, *(path for path in paths if path not in found)]

    def forget(self) -> None:
        """All but those whose needs cannot be met, which are kept so that a circle is named."""
        self._met = [each for each in self._met if self._depth(each) > MAX_PACKS]

    def _depth(self, pack: Pack) -> int:
        with suppress(BadInput):
            return len(pack.ruleset.packs_among(self.sources(pack.ruleset), [pack.head.id]))
        return MAX_PACKS + 1

    def sources(self, ruleset: Ruleset) -> list[Source]:
        met = [pack.source for pack in self._met if pack.ruleset.id == ruleset.id]
        return [*met, *self.library.sources(ruleset)]

    def quest(self, word: str) -> Opened | None:
        """A pack's, by its id, with or without its game."""
        if ":" not in word:
            return None
        ours = (pack for game in games.GAMES for pack in built_in.expansions(game))
        for pack in (*ours, *self._met, *(each.pack for each in self.library.kept() if each.pack)):
            id_ = slug(word).removeprefix(f"{pack.ruleset.id}/")
            owner, _, name = id_.partition(":")
            quests = pack.quests() if owner == pack.head.id else {}
            if scenario := quests.get(named(name, quests)):
                return Opened.among(pack.ruleset, scenario, self.sources(pack.ruleset))
        return None

    def opened(self, path: str) -> OpenedPack:
        """One with no error."""
        try:
            opened = opening.open_all_at(path, packs=self.sources)[0]
            if not isinstance(opened, OpenedPack):
                raise BadInput("file", 'it is no pack; a pack begins with kind = "pack"')
            expect_no_error(opened.problems)
        except BadInput as error:
            raise BadInput(path, str(error).removeprefix(f"{Path(path).name}, ")) from None
        return opened

    def among(self, words: Sequence[str], ruleset: Ruleset) -> tuple[Source, ...]:
        """Those that the words name, with all that they need."""
        self.meet(words)
        named = [self.source(word, ruleset) for word in words]
        available = [*named, *self.sources(ruleset)] if named else []
        return ruleset.packs_among(available, (each.head.id for each in named))

    def source(self, word: str, ruleset: Ruleset) -> Source:
        """A file if there is one of that name; else an id, with or without its game."""
        if lexists(word):
            if (opened := self.opened(word)).ruleset.id != ruleset.id:
                raise BadInput(word, f"it is for {opened.ruleset.name}, not for {ruleset.name}")
            return opened.pack.source
        known = {
            s.head.id: s for s in reversed([*self.sources(ruleset), *ruleset.built_in_packs()])
        }
        if (id_ := slug(word).removeprefix(f"{ruleset.id}/")) not in known:
            raise BadInput(
                word, f"there is no such file, and it is an {unknown('pack', id_, known)}"
            )
        return known[id_]
