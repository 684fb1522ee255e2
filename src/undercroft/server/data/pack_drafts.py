"""The workshop's side of the packs' file: a pack's draft, and the files that the draft names.

A draft may be in any state. Beside it, its row's record is as much of it as can be played.
"""

import time
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import msgspec

from undercroft.core.content.pictures import digest
from undercroft.core.files import text
from undercroft.core.files.problems import BadInput
from undercroft.formats.pack.reader import Pack
from undercroft.formats.pack.writer import files_of
from undercroft.server.data.pack_library import ADD_FILE, Draft, PackLibrary, title_of
from undercroft.server.data.rows import successive_ids


class Row(NamedTuple):
    id: str
    pack: Pack
    draft: str  # blank until it is first changed in the workshop
    is_deleted: bool


class PackDrafts:
    def __init__(self, data: Path | None) -> None:
        self.library = PackLibrary(data)
        self._rows = self.library.rows

    def row(self, id_: str) -> Row:
        """In the bin or out of it."""
        with self._rows.open() as sql:
            query = "SELECT record, draft, deleted NOT NULL FROM packs WHERE id = ?"
            if not (row := sql.execute(query, (id_,)).fetchone()):
                raise self._rows.missing()
        return Row(id_, _decoded(row[0]), row[1], bool(row[2]))

    def begin(self, id_: str, pack: Pack, draft: str, files: Mapping[str, bytes] = {}) -> None:
        """One that is there is left as it is."""
        record = msgspec.json.encode(pack)
        row = id_, pack.ruleset.id, pack.head.id, title_of(pack), record, draft, digest(record)
        with self._rows.open(write=True) as sql:
            sql.execute("INSERT OR IGNORE INTO packs VALUES (?, ?, ?, ?, NULL, ?, ?, ?)", row)
            sql.executemany(ADD_FILE, [(id_, *each) for each in files.items()])

    def swap(self, old: Row, pack: Pack, draft: str, files: Mapping[str, bytes]) -> bool:
        """False, with nothing changed, unless its draft still is as `old` has it.

        At its first change an imported pack leaves a copy of itself in the bin.
        """
        record = msgspec.json.encode(pack)
        where = "WHERE id = ? AND draft = ? AND deleted IS NULL"
        with self._rows.open(write=True) as sql:
            if not old.draft:
                taken = {id_ for (id_,) in sql.execute("SELECT id FROM packs")}
                free = next(each for each in successive_ids(old.id) if each not in taken)
                copy = f"SELECT ?, ruleset, pack, name, ?, record, '', '' FROM packs {where}"
                sql.execute(f"INSERT INTO packs {copy}", (free, time.time(), old.id, ""))
                files = {digest(each): each for each in files_of(old.pack).values()} | {**files}
            sql.executemany(ADD_FILE, [(old.id, *each) for each in files.items()])
            change = f"UPDATE packs SET name = ?, record = ?, draft = ?, revision = ? {where}"
            revision = digest(record) + text.digest(draft)
            values = title_of(pack), record, draft, revision, old.id, old.draft
            return sql.execute(change, values).rowcount > 0

    def draft(self, id_: str) -> Draft | None:
        """With only the files that it names, for a backup."""
        if not (row := self.row(id_)).draft:
            return None
        return Draft(row.draft, {k: v for k, v in self.files(row).items() if k in row.draft})

    def keep_file(self, id_: str, content: bytes) -> None:
        """It stays as long as the pack does, since undo may want it."""
        with self._rows.open(write=True) as sql:
            sql.execute(ADD_FILE, (id_, digest(content), content))

    def files(self, row: Row) -> dict[str, bytes]:
        """By digest."""
        with self._rows.open() as sql:
            query = "SELECT digest, content FROM files WHERE pack = ?"
            kept = dict(sql.execute(query, (row.id,)).fetchall())
        return kept if row.draft else kept | {digest(c): c for c in files_of(row.pack).values()}


@lru_cache(maxsize=8)
def _decoded(record: bytes) -> Pack:
    try:
        return msgspec.json.decode(record, type=Pack)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise BadInput("pack", f"it can no longer be read ({error})") from None
