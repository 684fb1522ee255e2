"""A quest's terrain, laid out."""

from collections.abc import Iterable

from undercroft.games.heroquest.board import XY, Board
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.state import Patch
from undercroft.games.heroquest.vocabulary import quest_map
from undercroft.space.grid import Mask, Square, squares_in, union


def covered(board: Board, given: quest_map.Patch) -> Mask:
    areas = (board.area(at) for at in given.areas if board.grid.holds(*at))
    return board.mask(*given.at) | union(areas)


def exits(board: Board, to: Iterable[XY]) -> tuple[Square, ...]:
    return tuple(board.grid.square(*at) for at in to if board.grid.holds(*at))


def laid(catalogue: Catalogue, given: quest_map.Patch, squares: Mask) -> list[Patch]:
    """On these squares. A pair is two patches, each of which leads to the other."""
    kind, key = catalogue.terrain[given.kind], catalogue.key
    to = exits(catalogue.board, given.to) if kind.leads else ()
    if kind.leads and not to and squares.bit_count() == 2:
        a, b = squares_in(squares)
        return [Patch(given.kind, 1 << a, key, to=(b,)), Patch(given.kind, 1 << b, key, to=(a,))]
    return [Patch(given.kind, squares, key, given.facing, to)] if squares else []
