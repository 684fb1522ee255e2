"""Laying packs' entries one over another: their full ids, `like`, `replaces` and clashes."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from undercroft.core.content import pictures, references
from undercroft.core.content.ability import Ability
from undercroft.core.content.entry import Entry
from undercroft.core.content.pack import BASE, Source, naming
from undercroft.core.files import reading
from undercroft.core.files.problems import MAX_FAULTS, BadInput, expect_no_faults
from undercroft.core.files.text import quoted, slug, unknown

MAX_ENTRIES = 2_000  # in one pack
_NOT_INHERITED = ("id", "rule", "plural", "like", "replaces")

Sections = dict[str, dict[str, Any]]  # entries, by section and id


class _Row(NamedTuple):
    file: str
    section: str
    key: str
    table: dict[str, Any]

    @property
    def where(self) -> str:
        return f"{self.section}, {self.key}"


class Layers:
    def __init__(self, game: str, sections: Mapping[str, type[Entry]]) -> None:
        self._game = game
        self._kinds = sections
        self.entries: Sections = {name: {} for name in sections}
        self._places: dict[tuple[str, str], str] = {}
        self._replaced_by: dict[tuple[str, str], str] = {}
        self._needs: dict[str, set[str]] = {}
        self._ids: dict[str, dict[str, dict[str, str]]] = {}  # by pack, section and key
        self._unlaid: set[tuple[str, str]] = set()

    def copy(self) -> "Layers":
        """On which to lay another pack."""
        made = Layers(self._game, self._kinds)
        made.entries = {name: dict(found) for name, found in self.entries.items()}
        made._places, made._replaced_by = dict(self._places), dict(self._replaced_by)
        made._needs, made._ids = dict(self._needs), dict(self._ids)
        return made

    def place(self, section: str, id_: str) -> str:
        return self._places.get((section, id_), f"{section}, {id_}")

    def add(self, source: Source) -> list[BadInput]:
        """After the packs that it needs. Returns the faults of the entries that it leaves out."""
        head = source.head
        if slug(head.game) != self._game:
            raise BadInput(f"{source.texts[0][0]}, game", f"it is not a pack for {self._game}")
        self._needs[head.id] = {BASE, head.id}.union(*(self._needs[n] for n in head.needs))
        self._ids[head.id] = {name: {} for name in self._kinds}
        rows = self._rows(source)
        reading.learn(self._kinds.values())
        # First, since an entry may name one that stands after it.
        expect_no_faults(_faults(rows, lambda row: self._name(head.id, row)))
        return _faults(rows, lambda row: self._lay(source, row))

    def _rows(self, source: Source) -> list[_Row]:
        rows = []
        for file, table in source.tables():
            for name, entries in table.items():
                if (section := slug(name).replace("-", "_")) not in self._kinds:
                    raise BadInput(file, unknown("section", name, self._kinds))
                if not isinstance(entries, dict):
                    raise BadInput(f"{file}, {name}", f"put each under a heading: [{name}.its-id]")
                for key, entry in entries.items():
                    if not isinstance(entry, dict):
                        raise BadInput(f"{file}, {name}, {key[:60]}", f"head it [{name}.its-id]")
                    rows.append(_Row(file, section, slug(key), entry))
        if len(rows) > MAX_ENTRIES:
            cause = f"it has {len(rows):,} entries; the limit is {MAX_ENTRIES:,}"
            raise BadInput(source.texts[0][0], cause)
        return rows

    def _name(self, pack: str, row: _Row) -> None:
        own = self._ids[pack][row.section]
        if not 0 < len(row.key) <= 60 or not row.key.replace("-", "").isalnum():
            raise BadInput(row.where[:80], "an id has up to 60 letters, digits and hyphens")
        if row.key in own:
            raise BadInput(row.where, "this id is given twice")
        id_ = row.key if pack == BASE else f"{pack}:{row.key}"
        if old := _given(row, "replaces"):
            id_ = self._full(pack, old, (row.section,), f"{row.where}, replaces")
            rival = self._replaced_by.get((row.section, id_))
            if rival and (rival == pack or rival not in self._needs[pack]):
                cause = (
                    f"it clashes with the pack {quoted(rival)}, which also replaces {quoted(old)}"
                )
                raise BadInput(f"{row.where}, replaces", cause)
            self._replaced_by[row.section, id_] = pack
        own[row.key] = id_

    def _lay(self, source: Source, row: _Row) -> None:
        pack = source.head.id
        id_, entries = self._ids[pack][row.section][row.key], self.entries[row.section]
        self._unlaid.add((row.section, id_))
        if (inherited := self._inherited(pack, row)) is None:
            return
        built = reading.build(
            msgspec.json.decode(msgspec.json.encode(dict(inherited.values()))) | row.table,
            self._kinds[row.section],
            row.where,
        )
        # What is inherited has been spelt out already, and in its own pack's terms.
        entry = references.renamed(
            replace(built, **dict.fromkeys(inherited)),
            lambda *named: self._full(pack, *named),
            row.where,
        )
        entry = replace(entry, id=id_, **{name: getattr(built, name) for name in inherited})
        if not entry.name and entry.is_named_by_id:
            entry = replace(entry, name=row.key.replace("-", " ").title())
        if not entry.name:
            raise BadInput(f"{row.where}, name", "this key is missing")
        entries[id_] = with_ability_ids(pictures.with_symbol(entry, source, row.where))
        self._unlaid.remove((row.section, id_))
        self._places[row.section, id_] = f"{row.file}, {row.where}"

    def _inherited(self, pack: str, row: _Row) -> dict[str, tuple[str, Any]] | None:
        """By each field that it leaves to the entry that it is like: its key and its value.

        None if that entry has a fault.
        """
        if not (like := _given(row, "like")):
            return {}
        where, given = f"{row.where}, like", set(map(slug, row.table))
        is_own_name = slug(like) == row.key  # then it is like its namesake in the base pack
        id_ = self._full(pack, f"{BASE}:{like}" if is_own_name else like, (row.section,), where)
        if not (model := self.entries[row.section].get(id_)):
            if (row.section, id_) in self._unlaid and id_ != self._ids[pack][row.section][row.key]:
                return None
            raise BadInput(where, f"{quoted(like)} must stand above it")
        keys, values = model.__struct_encode_fields__, msgspec.to_builtins(model)
        given |= set() if _given(row, "replaces") else set(map(slug, model.uninherited))
        return {
            name: (key, values[key])
            for name, key in zip(model.__struct_fields__, keys, strict=True)
            if key in values and name not in _NOT_INHERITED and slug(key) not in given
        }

    def _full(self, pack: str, id_: str, sections: tuple[str, ...], where: str) -> str:
        """A bare id is the pack's own, or else the base pack's."""
        owner, _, key = slug(id_).rpartition(":")
        if owner and owner not in self._needs[pack]:
            raise BadInput(where, f"to name {quoted(id_)}, put {quoted(owner)} among the needs")
        known = [self._ids[p][s] for p in ([owner] if owner else [pack, BASE]) for s in sections]
        for ids in known:
            if key in ids:
                return ids[key]
        raise BadInput(where, unknown("id", key, (each for ids in known for each in ids)))


def _faults(rows: list[_Row], lay: Callable[[_Row], None]) -> list[BadInput]:
    faults: list[BadInput] = []
    for row in rows:
        try:
            with naming(row.file):
                lay(row)
        except BadInput as error:
            faults.append(error)
            if len(faults) == MAX_FAULTS:
                break
    return faults


def _given(row: _Row, key: str) -> str:
    return next((str(value) for name, value in row.table.items() if slug(name) == key), "")


def with_ability_ids(entry: Any) -> Any:
    """Each of its `abilities` is known as `entry/key`, and by the entry's name if it has none.

    A figure's goes by its key instead, since nobody uses himself.
    """
    held: dict[str, Ability] = getattr(entry, "abilities", {})

    def usual(key: str) -> str:
        name: str = key.replace("-", " ").title() if entry.is_figure else entry.name
        return name

    named = {
        key: replace(
            each, id=f"{entry.id}/{key}", name=each.name or usual(key), rule=each.rule or entry.rule
        )
        for key, each in held.items()
    }
    return replace(entry, abilities=named) if held else entry
