"""What a kind of monster is called: by us, and on the piece of a player's box that plays it."""

import re
from functools import lru_cache

import msgspec

from undercroft.games.heroquest.catalogue import MONSTERS
from undercroft.games.heroquest.scenario.schema import Quest

NAMES = {kind.id: kind.name for kind in MONSTERS.values()}
PIECE_NAMES = {kind.id: kind.piece or kind.name for kind in MONSTERS.values()}

_PIECES = {kind.id: (kind.piece, kind.piece_2021) for kind in MONSTERS.values() if kind.piece}
_WITH_PIECE = {
    piece: (kind, f"{NAMES[kind]} ({piece})") for kind in _PIECES for piece in _PIECES[kind]
}
_SAME = {name.casefold(): NAMES[kind].casefold() for kind, name in _WITH_PIECE.values()}
_SAME |= {PIECE_NAMES[kind].casefold(): NAMES[kind].casefold() for kind in _PIECES}
_KIND_KEYS = re.compile(rb'"(?:kind|wandering)":"[^"]*"')


def names_in(quest: Quest) -> dict[str, str]:
    """By kind. Where the quest's own words speak of a Fimir, that is a "Creelback (Fimir)"."""
    words = _KIND_KEYS.sub(b"", msgspec.json.encode(quest)).lower().translate(None, b" -")
    spoken_of = (
        named
        for piece, named in reversed(_WITH_PIECE.items())
        if piece.lower().replace(" ", "").encode() in words
    )
    return NAMES | dict(spoken_of)


@lru_cache(maxsize=1024)
def name_key(name: str) -> str:
    """Equal for names that mean the same figure: a quest may call a monster by its piece."""
    plain = name.strip().casefold()
    return _SAME.get(plain, plain)


def piece(kind: str, name: str) -> str:
    """Which piece to put on the table, unless the figure's name says so."""
    pieces = _PIECES.get(kind, ())
    return "" if any(each in name for each in pieces) else " or ".join(pieces)
