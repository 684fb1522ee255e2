"""Who is beside whom, who sees whom, and who shares an area, on the map as it is known."""

from functools import lru_cache
from typing import TypeVar

from undercroft.games.heroquest.board import BIT, Board
from undercroft.games.heroquest.rules.floor import darkness
from undercroft.games.heroquest.state import Figure, Known
from undercroft.space.grid import Mask, Square, first_in
from undercroft.space.sight import Sight, sight

F = TypeVar("F", bound=Figure)


def lines(known: Known, looker: Figure | None = None) -> Sight:
    """Furniture does not block sight (HQ-FAQ-1), but darkness shortens it (HQ-X-23)."""
    clear = sight(known.board.grid, known.edges, known.rock | known.blocks)
    return darkness.dimmed(known, known.patches, clear, looker) if known.patches else clear


def clear_lines(known: Known) -> Sight:
    return sight(known.board.grid, known.edges, known.rock | known.blocks)


def is_adjacent(known: Known, a: Square, b: Square) -> bool:
    """HQ-MAP-4."""
    return known.edges.joins(a, b)


def is_diagonal(known: Known, a: Square, b: Square) -> bool:
    """Corner to corner, with a way round (HQ-FIGHT-3)."""
    (ax, ay), (bx, by) = known.board.grid.xy(a), known.board.grid.xy(b)
    return abs(ax - bx) == 1 == abs(ay - by) and lines(known).sees(a, b)


def sees(known: Known, looker: Figure, target: Figure) -> bool:
    """HQ-SEE-1 to HQ-SEE-5."""
    if looker is target:
        return True
    line, occupied = lines(known, looker), known.occupied
    if looker.tail is None and target.tail is None:
        return line.sees(looker.at, target.at, occupied)
    return any(line.sees(a, b, occupied) for a in looker.ends for b in target.ends)


def in_view(known: Known, looker: Figure, others: list[F]) -> list[F]:
    """Those that he would see if no figure stood in the way."""
    if not others:
        return []
    field = lines(known, looker).field(looker.at)
    if looker.tail is not None:
        field |= lines(known, looker).field(looker.tail)
    return [it for it in others if field & (BIT[it.at] if it.tail is None else it.squares)]


def sees_a_monster(known: Known, looker: Figure) -> bool:
    """One that is not dormant."""
    if not known.monsters:
        return False
    line = lines(known, looker)
    field, occupied = line.field(looker.at), 0
    for monster in known.monsters:
        if monster.is_unusual:
            if not monster.has("dormant") and sees(known, looker, monster):
                return True
        elif field & BIT[monster.at]:
            occupied = occupied or known.occupied
            if line.sees(looker.at, monster.at, occupied):
                return True
    return False


def is_beside_a_monster(known: Known, figure: Figure) -> bool:
    return bool(known.edges.beside(1 << figure.at) & known.monster_squares)


def is_in_rock(known: Known, figure: Figure) -> bool:
    return bool((known.rock | known.blocks) & BIT[figure.at])


def areas(known: Known, square: Square) -> dict[str, Mask]:
    """Its room, or each of its corridors as far as a block or rock (HQ-MAP-5, HQ-FIND-3)."""
    board, found = known.board, {}
    for name in board.areas_at[square]:
        found[name] = _area(board, square, board.areas[name] & known.floor & ~known.blocks)
    return found


def all_areas(known: Known) -> tuple[tuple[str, Mask], ...]:
    """Each with the name of its room or corridor."""
    return _all_areas(known.board, known.floor & ~known.blocks)


@lru_cache(maxsize=64)
def _all_areas(board: Board, floor: Mask) -> tuple[tuple[str, Mask], ...]:
    found = []
    for name, whole in board.areas.items():
        left = whole & floor
        while left:
            found.append((name, area := _area(board, first_in(left), whole & floor)))
            left &= ~area
    return tuple(found)


@lru_cache(maxsize=256)
def _area(board: Board, square: Square, floor: Mask) -> Mask:
    return floor if board.all_rooms >> square & 1 else board.walls.region(1 << square, floor)


def surroundings(known: Known, square: Square) -> Mask:
    """All of its areas together."""
    squares = 0
    for area in areas(known, square).values():
        squares |= area
    return squares
