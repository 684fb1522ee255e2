"""The pictures of entries on the workshop's pages, and those of ours that it offers."""

from functools import cache
from typing import Any

from undercroft import games
from undercroft.core.content import pictures
from undercroft.core.content.entry import Entry
from undercroft.core.content.pack import Source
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


def _art_of(ruleset: Ruleset, catalogue: Any, entry: Any) -> str:
    """Without its ring. Some of ours have none, and are drawn by their id or their kind."""
    if ring := pictures.RING.fullmatch(entry.art):
        return ring["inner"]
    if entry.art or (":" not in entry.id and is_ours(ruleset, entry.id)):
        return str(entry.art or entry.id)
    return games.workbench(ruleset.id).art(catalogue, entry)


@cache
def offered(game: str, section: str) -> tuple[dict[str, str], dict[str, str]]:
    """Each `art` with its symbol: those that suit the section, and the rest."""
    ruleset, words = games.ruleset(game), games.workbench(game).sections
    catalogue = ruleset.for_most_packs(ruleset.built_in_packs()[1:]).catalogue

    def suited(name: str) -> dict[str, str]:
        own = getattr(catalogue, name).values()
        arts = [
            *(words[name].arts if name in words else ()),
            *(each.art.partition("--")[0] or each.id for each in own),
            *sorted(art for art in _symbols(game) if art.startswith(f"{name[:-1]}-")),
        ]
        return {art: _drawn_as(ruleset, art)[0] for art in arts if is_ours(ruleset, art)}

    first, every = (
        suited(section),
        (pair for name in kinds_of(game) for pair in suited(name).items()),
    )
    return first, {art: symbol for art, symbol in every if art not in first}


class Portraits:
    """Gives each entry's symbol, and then the markup of all those that a page lacks."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._shown: list[Entry] = []
        self._addresses: dict[str, str] = {}

    def of_own(self, section: str, key: str) -> str:
        draft, catalogue = self._draft, self._draft.playable.catalogue
        table = draft.work.table(section, key) or {}
        art = str(table.get("art") or "")
        if not art and (played := getattr(catalogue, section).get(draft.full_id(key, [section]))):
            art = _art_of(draft.ruleset, catalogue, played)
        if pictures.is_file(art):
            digest = draft.work.files.get(pictures.key(art))
            shape = "flat" if draft.kinds[section].fills_squares else "disc"
            art = f"picture-{digest}-{shape}" if digest else ""
        name = draft.name_of(section, key)
        return self._symbol(section, f"own:{key}", name, art, table.get("colour", ""), draft.row.id)

    def of_other(self, section: str, offer: Offer, row: str) -> str:
        entry = offer.entry
        art = _art_of(self._draft.ruleset, offer.catalogue, entry)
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
