"""The player's own packs, in a file of their own in the data folder."""

import sqlite3
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from os.path import lexists
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from undercroft import games
from undercroft.core.content.pack import MAX_PACKS, Source
from undercroft.core.files.problems import BadInput, expect_no_error
from undercroft.core.files.text import digest, slug, unknown
from undercroft.core.ruleset import Ruleset
from undercroft.core.screen.message import say
from undercroft.formats import built_in, opening
from undercroft.formats.opening import Opened
from undercroft.formats.pack.reader import OpenedPack, Pack, expect_own_id, named
from undercroft.server.data.folder import data_folder
from undercroft.server.data.rows import Rows

# A row is one version, and never changes: its id is a digest of its record.
_SCHEMA = [
    """
    CREATE TABLE packs (
        id TEXT PRIMARY KEY, ruleset TEXT NOT NULL, pack TEXT NOT NULL, name TEXT NOT NULL,
        deleted REAL, record BLOB NOT NULL
    )
    """
]
_MISSING = say("There is no such pack; if it was deleted, see the bin.")
_NAMESAKES = "(ruleset, pack) = (SELECT ruleset, pack FROM packs WHERE id = :id) AND id != :id"


@dataclass(frozen=True)
class KeptPack:
    id: str
    ruleset: str
    name: str  # with its version
    pack: Pack | None  # None if it can no longer be read
    cause: str = ""  # and why not

    @cached_property
    def quests(self) -> dict[str, Any]:
        with suppress(BadInput):
            return self.pack.quests() if self.pack else {}
        return {}


class Added(NamedTuple):
    id: str
    rival: str  # the name and version of the one that was listed under its id, if any


class PackLibrary:
    """Of each pack it lists one version. Writing needs the data folder to be there."""

    def __init__(self, data: Path | None) -> None:
        self.rows = Rows(data_folder(data) / "packs.sqlite", _SCHEMA, "packs", _MISSING)

    def add(self, pack: Pack, *, yielding: bool = False) -> Added:
        """Another version of it goes to the bin; or, if it is `yielding`, itself does."""
        head, record = pack.head, msgspec.json.encode(pack)
        id_, name = digest(record.decode()), f"{head.name} {head.version}"
        with self.rows.open(write=True) as sql:
            row = id_, pack.ruleset.id, head.id, name, time.time(), record
            sql.execute("INSERT OR IGNORE INTO packs VALUES (?, ?, ?, ?, ?, ?)", row)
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
        """The newest first."""
        with self.rows.open() as sql:
            query = "SELECT id, ruleset, name FROM packs WHERE deleted IS NULL ORDER BY rowid DESC"
            rows = sql.execute(query).fetchall()
        return [_read(self.rows.path, *row) for row in rows]

    def sources(self, ruleset: Ruleset) -> list[Source]:
        """With the file damaged there are none, and the front page says why."""
        with suppress(BadInput):
            return [k.pack.source for k in self.kept() if k.pack and k.ruleset == ruleset.id]
        return []


def _list(sql: sqlite3.Connection, id_: str) -> bool:
    change = f"UPDATE packs SET deleted = ifnull(deleted, :now) WHERE {_NAMESAKES}"
    sql.execute(change, {"id": id_, "now": time.time()})
    return bool(sql.execute("UPDATE packs SET deleted = NULL WHERE id = ?", (id_,)).rowcount)


@lru_cache(maxsize=128)
def _read(file: Path, id_: str, ruleset: str, name: str) -> KeptPack:
    rows = PackLibrary(file.parent).rows
    with rows.open() as sql:
        if not (row := sql.execute("SELECT record FROM packs WHERE id = ?", (id_,)).fetchone()):
            raise rows.missing()
    try:
        pack = msgspec.json.decode(row[0], type=Pack)
        expect_own_id(pack)
    except (msgspec.DecodeError, UnicodeError, BadInput) as error:
        return KeptPack(id_, ruleset, name, None, str(error))
    return KeptPack(id_, ruleset, name, pack)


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
