"""What a kind of monster is called: by us, and on the piece of a player's box that plays it."""

import re
from functools import lru_cache

import msgspec
from msgspec.structs import replace

from undercroft.core.screen.message import Text, listed, written
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.entries import MonsterKind
from undercroft.games.heroquest.scenario.schema import Quest

_KIND_KEYS = re.compile(rb'"(?:kind|wandering)":"[^"]*"')


def _pieces(kind: MonsterKind) -> list[str]:
    return [each for each in (kind.piece, kind.piece_2021) if each]


@lru_cache(maxsize=16)
def _renamed(catalogue: Catalogue) -> list[MonsterKind]:
    """The kinds that a piece's name means. Others only borrow a piece that means another."""
    kinds = catalogue.monsters.values()
    taken, found = {kind.name for kind in kinds}, []
    for kind in kinds:
        if kind.piece and kind.piece not in taken:
            taken.add(kind.piece)
            found.append(kind)
    return found


def names_in(quest: Quest) -> dict[str, str]:
    """By kind. Where the quest's own words speak of a Fimir, that is a "Creelback (Fimir)"."""
    text = msgspec.json.encode(replace(quest, sources=()))
    words = _KIND_KEYS.sub(b"", text).lower().translate(None, b" -")
    return {
        kind.id: f"{kind.name} ({piece})"
        for kind in _renamed(quest.catalogue)
        for piece in reversed(_pieces(kind))
        if piece.lower().replace(" ", "").encode() in words
    }


def piece_names(catalogue: Catalogue) -> dict[str, str]:
    """By kind, of those that a piece of another name plays."""
    return {kind.id: kind.piece for kind in _renamed(catalogue)}


@lru_cache(maxsize=1024)
def name_key(catalogue: Catalogue, name: str) -> str:
    """Equal for names that mean the same figure: a quest may call a monster by its piece."""
    plain = name.strip().casefold()
    return _same(catalogue).get(plain, plain)


@lru_cache(maxsize=16)
def _same(catalogue: Catalogue) -> dict[str, str]:
    return {
        name.casefold(): kind.name.casefold()
        for kind in _renamed(catalogue)
        for name in (kind.piece, *(f"{kind.name} ({piece})" for piece in _pieces(kind)))
    }


def piece(kind: MonsterKind, name: str) -> Text:
    """Which piece to put on the table, unless the figure's name says so."""
    pieces = _pieces(kind)
    return "" if any(each in name for each in pieces) else listed(map(written, pieces), "or")
