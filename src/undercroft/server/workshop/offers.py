"""The entries that a pack may name or copy: its own, and those of every other pack."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple

import msgspec

from undercroft.core.content import pictures, references
from undercroft.core.content.pack import BASE, Source
from undercroft.core.files.document import Document
from undercroft.core.files.problems import BadInput
from undercroft.core.files.text import slug
from undercroft.server.workshop.drafts import Draft


class Offer(NamedTuple):
    id: str  # as the pack names it
    entry: Any
    pack: Source
    catalogue: Any


class Offers:
    def __init__(self, draft: Draft) -> None:
        self._draft, self._work = draft, draft.work

    @cached_property
    def packs(self) -> list[tuple[Source, Any]]:
        """Each other that it could build on, with a catalogue that holds it."""
        ruleset, found = self._draft.ruleset, []
        for source in (*ruleset.built_in_packs(), *self._draft.others):
            with suppress(BadInput):  # one that needs this pack, or a missing one
                sources = ruleset.packs_among(self._draft.others, [source.head.id])
                found.append((source, ruleset.for_packs(sources).catalogue))
        return found

    def of_others(self, section: str) -> Iterator[Offer]:
        for source, catalogue in self.packs:
            pack = source.head.id
            for id_, entry in getattr(catalogue, section).items():
                if ":" not in id_ if pack == BASE else f"{pack}:" in id_:
                    yield Offer(self.spelt_out(id_, [section]), entry, source, catalogue)

    def find(self, section: str, id_: str) -> Offer | None:
        """One of the pack's own is found as it is played."""
        playable, full = self._draft.playable, self._draft.full_id(id_, [section])
        if self._work.table(section, id_) is None:
            return next((each for each in self.of_others(section) if each.entry.id == full), None)
        entry = getattr(playable.catalogue, section).get(full)
        return entry and Offer(id_, entry, playable.source, playable.catalogue)

    def choices(self, sections: Sequence[str]) -> dict[str, str]:
        """Its own first."""
        draft, known = self._draft, [each for each in sections if each in self._draft.kinds]
        found = {k: draft.name_of(s, k) for s in known for k in self._work.entries.get(s, ())}
        replaced = {draft.full_id(key, known) for key in found}
        for offer in (each for section in known for each in self.of_others(section)):
            head = offer.pack.head
            if offer.entry.id not in replaced:
                mark = "" if head.id == BASE else f" ({head.name})"
                found.setdefault(offer.id, offer.entry.name + mark)
        for section in known:  # what the game makes of its own, such as a spell's scroll
            made = getattr(draft.playable.catalogue, section).items()
            found |= {id_: each.name for id_, each in made if f"-{self._work.id}:" in id_}
        return found

    def spelt_out(self, full: str, sections: Sequence[str]) -> str:
        """What the pack calls the catalogue's entry of this id."""
        for section in sections:
            for key, table in self._work.entries.get(section, {}).items():
                if "replaces" in table and self._draft.full_id(key, [section]) == full:
                    return key
        if any(self._work.table(section, full) is not None for section in sections):
            return f"{BASE}:{full}"
        return full.removeprefix(f"{self._work.id}:")

    def spelt(self, id_: str, sections: Sequence[str]) -> str:
        """However it was typed."""
        return self.spelt_out(self._draft.full_id(slug(id_), sections), sections)

    def table(self, offer: Offer) -> tuple[Document, dict[str, bytes]]:
        """All that it says, in this pack's terms; and its picture, by path, if it has one."""
        entry = references.renamed(offer.entry, lambda id_, within, _: self.spelt_out(id_, within))
        table: Document = msgspec.json.decode(msgspec.json.encode(entry))
        for key in ("id", "like", "replaces", "art"):
            table.pop(key, None)
        for ability in table.get("abilities", {}).values():
            for key in ("id", "rule", "name"):
                if key == "id" or ability.get(key) == getattr(entry, key):
                    ability.pop(key, None)
        art = ring["inner"] if (ring := pictures.RING.fullmatch(entry.art)) else entry.art
        if not (picture := pictures.PICTURE.fullmatch(art)):
            return table | ({"art": art} if art and ":" not in art else {}), {}
        kept = {pictures.digest(c): c for each in offer.catalogue.packs for _, c in each.pictures}
        path = picture_path(picture["digest"])
        return table | {"art": path}, {path: kept[picture["digest"]]}


def picture_path(digest: str) -> str:
    return f"pictures/{digest}.webp"
