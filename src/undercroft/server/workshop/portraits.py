"""The pictures of entries on the workshop's pages, and those of ours that it offers."""

from functools import cache
from typing import Any

from undercroft import games
from undercroft.core.content import pictures
from undercroft.core.content.entry import Entry
from undercroft.core.content.pack import Source
from undercroft.core.files.document import Document
from undercroft.core.ruleset import Ruleset
from undercroft.draw import expansion_art, symbols
from undercroft.server.workshop.drafts import Draft
from undercroft.server.workshop.offers import Offer
from undercroft.server.workshop.work import kinds_of


class _Disc(Entry, frozen=True, kw_only=True):
    is_figure = True


class _Flat(_Disc, frozen=True, kw_only=True):
    fills_squares = True


@cache
def _symbols(game: str) -> frozenset[str]:
    return frozenset(symbols.offered(games.ruleset(game)))


def _drawn_as(ruleset: Ruleset, art: str) -> list[str]:
    assert ruleset.content
    return list(ruleset.content.kind.drawn_as(art))


def is_ours(ruleset: Ruleset, art: str) -> bool:
    return _symbols(ruleset.id).issuperset(_drawn_as(ruleset, art))


def of_expansions(ruleset: Ruleset) -> str:
    assert ruleset.content
    return expansion_art.needed(ruleset.content.kind, _symbols(ruleset.id))


def _usual_art(ruleset: Ruleset, section: str, entry: Any) -> str:
    """Some of our entries have no `art`, and are drawn by their id or their kind."""
    if ring := pictures.RING.fullmatch(entry.art):
        return ring["inner"]
    one = section.removesuffix("s")
    guesses = (f"{one}-{entry.id}", entry.id, f"{one}-{getattr(entry, 'kind', '')}")
    return entry.art or next((each for each in guesses if is_ours(ruleset, each)), "")


@cache
def offered(game: str, section: str) -> tuple[dict[str, str], dict[str, str]]:
    """Each `art` with its symbol: those that suit the section, and the rest."""
    ruleset = games.ruleset(game)
    assert ruleset.content
    catalogue, words = (
        ruleset.for_most_packs(ruleset.built_in_packs()[1:]).catalogue,
        games.workbench(game).sections,
    )
    found = {
        name: [
            *(words[name].arts if name in words else ()),
            *(_usual_art(ruleset, name, each) for each in getattr(catalogue, name).values()),
            *sorted(
                each
                for each in _symbols(game)
                if each.startswith(f"{name.removesuffix('s')}-") and not each[len(name)].isdigit()
            ),
        ]
        for name in kinds_of(game)
    }
    every = {
        a: _drawn_as(ruleset, a)[0] for arts in found.values() for a in arts if is_ours(ruleset, a)
    }
    suited = {art: every[art] for art in found[section] if art in every}
    return suited, {art: symbol for art, symbol in every.items() if art not in suited}


class Portraits:
    """Gives each entry's symbol, and then the markup of all those that a page lacks."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._shown: list[Entry] = []
        self._addresses: dict[str, str] = {}

    def of_own(self, section: str, key: str, table: Document | None = None) -> str:
        draft = self._draft
        table = table or draft.work.table(section, key) or {}
        if "like" in table and "art" not in table:
            played = getattr(draft.playable.catalogue, section).get(draft.full_id(key, [section]))
            table = {"art": played and _usual_art(draft.ruleset, section, played), **table}
        art = str(table.get("art") or "")
        if pictures.is_file(art):
            digest = draft.work.files.get(pictures.key(art))
            shape = "flat" if draft.kinds[section].fills_squares else "disc"
            art = f"picture-{digest}-{shape}" if digest else ""
        name = draft.name_of(section, key)
        return self._symbol(section, f"own:{key}", name, art, table.get("colour", ""), draft.row.id)

    def of_other(self, section: str, offer: Offer, row: str) -> str:
        entry = offer.entry
        art = _usual_art(self._draft.ruleset, section, entry)
        return self._symbol(section, f"other:{entry.id}", entry.name, art, entry.colour, row)

    def _symbol(self, section: str, id_: str, name: str, art: str, colour: str, row: str) -> str:
        kind = _Flat if self._draft.kinds[section].fills_squares else _Disc
        bare = kind(id=f"{section}-{id_}", name=name.strip() or "?", art=art, colour=colour)
        self._shown.append(entry := pictures.with_symbol(bare, Source(()), ""))
        if picture := pictures.PICTURE.fullmatch(art):
            self._addresses[picture["digest"]] = f"/workshop/{row}/pictures/{picture['digest']}"
        return _drawn_as(self._draft.ruleset, entry.art)[0]

    @property
    def markup(self) -> str:
        return symbols.of_entries(self._draft.playable.catalogue, self._shown, self._addresses)
