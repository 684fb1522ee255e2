"""Furniture: what it blocks, and how a secret door pushes it aside (HQ-FAQ-1)."""

from collections.abc import Sequence

from undercroft.core.engine.table import Table
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.state import Known, Piece
from undercroft.space.grid import Square


def at(known: Known, square: Square) -> Piece | None:
    """Only a piece that blocks: not the stairs."""
    piece = known.piece(square)
    return piece if piece and piece.entry.blocks else None


def arrange(known: Known, new: Sequence[Piece] = ()) -> list[Piece]:
    """Set out new pieces, and return those that a found secret door now pushes aside (HQ-FAQ-1)."""
    standing = [*new, *(piece for piece in known.pieces if piece.footprint & known.furniture)]
    known.pieces += new
    known.tricky |= any(piece.entry.body or piece.entry.power for piece in new)
    known.furniture = 0
    for piece in known.pieces:
        if piece.entry.blocks and not known.pushed_by(piece):
            known.furniture |= piece.footprint
    return [piece for piece in standing if known.pushed_by(piece)]


def tell_pushed(table: Table, pieces: list[Piece]) -> None:
    for piece in pieces:
        table.tell("HQ-FAQ-1", ev.PushedAside(piece.kind))
