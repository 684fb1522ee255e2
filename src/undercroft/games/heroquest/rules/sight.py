"""Who is beside whom, who sees whom, and who shares an area, on the map as it is known."""

from collections.abc import Iterator

from undercroft.games.heroquest.board import ALL_ROOMS, AREAS, AREAS_AT, GRID, WALLS
from undercroft.games.heroquest.state import Figure, Known
from undercroft.space.grid import Mask, Square, first_in
from undercroft.space.sight import Sight, sight


def lines(known: Known) -> Sight:
    """Furniture does not block sight (HQ-FAQ-1)."""
    return sight(GRID, known.edges, known.rock | known.blocks)


def is_adjacent(known: Known, a: Square, b: Square) -> bool:
    """HQ-MAP-4."""
    return known.edges.joins(a, b)


def is_diagonal(known: Known, a: Square, b: Square) -> bool:
    """Corner to corner, with a way round (HQ-FIGHT-3)."""
    (ax, ay), (bx, by) = GRID.xy(a), GRID.xy(b)
    return abs(ax - bx) == 1 == abs(ay - by) and lines(known).sees(a, b)


def sees(known: Known, looker: Figure, target: Figure) -> bool:
    """HQ-SEE-1 to HQ-SEE-5."""
    return lines(known).sees(looker.at, target.at, known.occupied)


def sees_a_monster(known: Known, looker: Figure) -> bool:
    if not known.monsters:
        return False
    line, figures = lines(known), known.occupied
    return any(line.sees(looker.at, monster.at, figures) for monster in known.monsters)


def is_beside_a_monster(known: Known, figure: Figure) -> bool:
    return bool(known.edges.beside(1 << figure.at) & known.monster_squares)


def is_in_rock(known: Known, figure: Figure) -> bool:
    return bool((known.rock | known.blocks) >> figure.at & 1)


def areas(known: Known, square: Square) -> dict[str, Mask]:
    """Its room, or each of its corridors as far as a block or rock (HQ-MAP-5, HQ-FIND-3)."""
    return {name: _area(known, name, square) for name in AREAS_AT[square]}


def stretches(known: Known, name: str) -> Iterator[Mask]:
    """The areas that a room or corridor is known to make."""
    left = AREAS[name] & known.floor & ~known.blocks
    while left:
        yield (area := _area(known, name, first_in(left)))
        left &= ~area


def _area(known: Known, name: str, square: Square) -> Mask:
    floor = AREAS[name] & known.floor & ~known.blocks
    return floor if ALL_ROOMS >> square & 1 else WALLS.flood(1 << square, floor)


def surroundings(known: Known, square: Square) -> Mask:
    """All of its areas together."""
    squares = 0
    for area in areas(known, square).values():
        squares |= area
    return squares
