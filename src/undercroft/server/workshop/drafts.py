"""One version of a pack in the workshop: its faults, and as much of it as can be played."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from msgspec.structs import replace

from undercroft import games
from undercroft.core.content import pictures
from undercroft.core.content.entry import Entry
from undercroft.core.content.pack import HEAD_FILE, Source
from undercroft.core.files import reading
from undercroft.core.files.problems import BadInput, Problem, errors_in
from undercroft.core.files.text import digest, slug
from undercroft.core.ruleset import Ruleset
from undercroft.core.screen.message import Term
from undercroft.core.screen.workbench import SectionWords, Workbench
from undercroft.formats.pack.reader import Pack
from undercroft.server.data.pack_drafts import PackDrafts, Row
from undercroft.server.data.store import LibraryQuest, Store
from undercroft.server.editor.typed import in_words
from undercroft.server.workshop import work as works
from undercroft.server.workshop.work import Tables, Work

_PLACE = re.compile(rf"{re.escape(HEAD_FILE)}, (\w+), ([^,]+)(?:, (.*))?")
_UNKNOWN_ID = re.compile(r"unknown id ['\"“]([^'\"”]+)")


class Fault(NamedTuple):
    section: str  # blank for a fault of the whole
    key: str
    where: str  # within the entry
    message: str


class Playable(NamedTuple):
    source: Source
    sources: tuple[Source, ...]  # with all that it needs
    catalogue: Any
    faults: list[Fault]


@dataclass(frozen=True)
class Draft:
    store: Store
    row: Row  # as it is stored, which may be another version
    work: Work  # not to be changed: see `copied`
    others: tuple[Source, ...]  # the library's other packs for its game
    blobs: Mapping[str, bytes]  # by digest

    @cached_property
    def ruleset(self) -> Ruleset:
        return self.row.pack.ruleset

    @property
    def bench(self) -> Workbench:
        return games.workbench(self.ruleset.id)

    @property
    def kinds(self) -> dict[str, type[Entry]]:
        return works.kinds_of(self.ruleset.id)

    @cached_property
    def sections(self) -> dict[str, SectionWords]:
        """In the game's order, and then those that it has no words for."""
        known = self.bench.sections
        names = dict.fromkeys([*(name for name in known if name in self.kinds), *self.kinds])
        return {name: known.get(name) or _plain_words(name) for name in names}

    @cached_property
    def text(self) -> str:
        return self.work.text

    @property
    def revision(self) -> str:
        return digest(self.text)

    def copied(self) -> Work:
        return works.read(self.text)

    def of(self, work: Work, blobs: Mapping[str, bytes] = {}) -> "Draft":
        return Draft(self.store, self.row, work, self.others, {**self.blobs, **blobs})

    def with_files(self, work: Work, files: Mapping[str, bytes]) -> "Draft":
        """`files` are by path."""
        work.files |= {path: pictures.digest(content) for path, content in files.items()}
        return self.of(work, {work.files[path]: content for path, content in files.items()})

    @property
    def named_blobs(self) -> dict[str, bytes]:
        return {each: self.blobs[each] for each in self.work.files.values() if each in self.blobs}

    @cached_property
    def files(self) -> dict[str, bytes]:
        """By path."""
        named = self.work.files.items()
        own = {path: self.blobs[each] for path, each in named if each in self.blobs}
        return dict(self.row.pack.source.pictures) | own

    @cached_property
    def playable(self) -> Playable:
        """A faulty entry is as it last was without a fault, or else is left out."""
        entries = {section: dict(tables) for section, tables in self.work.entries.items()}
        found: dict[tuple[str, str], list[Fault]] = {}
        earlier: Tables | None = None
        while True:
            source = works.source_of(self.work, self.ruleset.id, entries, self.files)
            try:
                return self._played(source, [f for each in found.values() for f in each])
            except BadInput as error:
                faults = [self._fault(each, entries) for each in error.problems]
            earlier = works.tables_of(self.row.pack) if earlier is None else earlier
            places = dict.fromkeys((each.section, each.key) for each in faults if each.key)
            for section, key in places:
                is_first, old = (section, key) not in found, earlier.get(section, {}).get(key)
                found.setdefault((section, key), [f for f in faults if f[:2] == (section, key)])
                if is_first and old is not None and old != entries[section][key]:
                    entries[section][key] = old
                else:
                    del entries[section][key]
            if not places:
                return self._as_stored([*faults, *(f for each in found.values() for f in each)])

    def _played(self, source: Source, faults: list[Fault]) -> Playable:
        sources = self.ruleset.packs_among([source, *self.others], [self.work.id])
        return Playable(source, sources, self.ruleset.for_packs(sources).catalogue, faults)

    def _as_stored(self, faults: list[Fault]) -> Playable:
        try:
            return self._played(self.row.pack.source, faults)
        except BadInput:  # a pack that it needs has gone, or changed
            return Playable(self.row.pack.source, (), self.ruleset.for_packs(()).catalogue, faults)

    def _fault(self, problem: Problem, entries: Tables) -> Fault:
        place = _PLACE.fullmatch(problem.where)
        if not place or place[2] not in entries.get(place[1], ()):
            where = "" if problem.where.endswith(("packs", "needs")) else f"{problem.where}: "
            return Fault("", "", "", where + problem.message)
        own = re.compile(rf"'{re.escape(self.work.id)}:([^'/]+)[^']*'")
        message = own.sub(lambda it: f"“{self._any_name(it[1]) or it[1]}”", problem.message)
        if lacking := _UNKNOWN_ID.match(message):
            name = self._any_name(lacking[1])
            message = f"it waits for {name} to be finished" if name else "what it named is gone"
        return Fault(place[1], place[2], place[3] or "", message)

    def _any_name(self, key: str) -> str:
        tables = (each[key] for each in self.work.entries.values() if key in each)
        return next((each.get("name", "") for each in tables), "")

    def faults_of(self, section: str, key: str) -> list[Fault]:
        return [each for each in self.playable.faults if each[:2] == (section, key)]

    def full_id(self, id_: str, sections: Sequence[str]) -> str:
        """As the catalogue knows what the pack calls this."""
        owner, _, key = slug(id_).rpartition(":")
        for section in sections if owner in ("", self.work.id) else ():
            if (table := self.work.table(section, key)) is not None:
                old = str(table.get("replaces", ""))
                return slug(old).removeprefix("base:") or f"{self.work.id}:{key}"
        return slug(id_).removeprefix("base:")

    def name_of(self, section: str, key: str) -> str:
        if name := (self.work.table(section, key) or {}).get("name"):
            return str(name)
        entry = getattr(self.playable.catalogue, section).get(self.full_id(key, [section]))
        return entry.name if entry else in_words(key)

    @cached_property
    def library(self) -> dict[str, LibraryQuest]:
        """The player's quests for its game."""
        return {each.id: each for each in self.store.quests() if each.ruleset == self.ruleset.id}

    def quest_text(self, path: str) -> str:
        """Its newest version; blank if that is nowhere to be found."""
        kept = self.library.get(self.work.quests[path])
        return kept.text if kept else self._last_text(path)

    def quest_name(self, path: str) -> str:
        if kept := self.library.get(self.work.quests[path]):
            return kept.name
        with suppress(BadInput):
            return str(reading.parse(self._last_text(path)).get("name", path))
        return path

    def _last_text(self, path: str) -> str:
        own, last = self.files.get(path, b"").decode(), dict(self.row.pack.scenarios).get(path, "")
        return (last or own) if self.work.quests[path] else (own or last)

    def _scenarios(self) -> Iterator[tuple[str, str]]:
        for path, linked in self.work.quests.items():
            kept = self.library.get(linked) if linked else None
            is_sound = kept and not (errors_in(kept.problems) and self.quest_faults(kept.text))
            if text := self.quest_text(path) if is_sound else self._last_text(path):
                yield path, text

    @cached_property
    def pack(self) -> Pack:
        """What games are given."""
        translations = ((p, c.decode()) for p, c in self.files.items() if p.lower().endswith(".po"))
        return Pack(self.playable.source, tuple(self._scenarios()), tuple(translations))

    def quest_faults(self, text: str) -> list[str]:
        """Why a quest cannot be played with the pack as it is."""
        ruleset, available = self.ruleset, [self.playable.source, *self.others]
        try:
            scenario = ruleset.with_packs(ruleset.scenarios.read(text), available, [self.work.id])
            problems = ruleset.scenarios.check(scenario)
        except BadInput as error:
            problems = error.problems
        return [each.message for each in problems if each.level == "error"]

    def for_export(self) -> Pack:
        """With only the quests that can be played, since one that cannot would keep it all out."""
        sound = (each for each in self.pack.scenarios if not self.quest_faults(each[1]))
        return replace(self.pack, scenarios=tuple(sound))


def _plain_words(section: str) -> SectionWords:
    noun = re.sub("ies$", "y", in_words(section).lower()).removesuffix("s")
    return SectionWords(in_words(section), with_article(noun))


def with_article(noun: str) -> str:
    return str(Term(noun, "a"))


def stored_text(row: Row) -> str:
    return row.draft or works.text_of(row.pack)


def opened(store: Store, row: Row, text: str = "") -> Draft:
    """The version that has this text, or else the stored one."""
    packs, own = PackDrafts(store.folder), row.pack.head.id
    others = tuple(s for s in packs.library.sources(row.pack.ruleset) if s.head.id != own)
    work = works.read(text or stored_text(row))
    if work.id != own or not work.entries.keys() <= works.kinds_of(row.pack.ruleset.id).keys():
        raise BadInput("", "That is not a version of this pack.")
    return Draft(store, row, work, others, packs.files(row))


def stored(store: Store, id_: str) -> Draft:
    packs = PackDrafts(store.folder)
    if (row := packs.row(id_)).is_deleted:
        raise packs.library.rows.missing()
    return opened(store, row)
