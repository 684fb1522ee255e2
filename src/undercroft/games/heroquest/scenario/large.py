"""The second square of each large monster that a quest places. The quest need not be sound."""

from undercroft.games.heroquest.board import FACINGS, XY, Facing
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.scenario.schema import FurtherBoard, Quest, Stats
from undercroft.games.heroquest.scenario.survey import footprint
from undercroft.space.grid import Mask, union

_LIKELIEST: tuple[Facing, ...] = ("south", "east", "west", "north")


def is_large(catalogue: Catalogue, stats: Stats) -> bool:
    kind = catalogue.monsters.get(stats.kind)
    return bool(kind and kind.large) if stats.large is None else stats.large


def tails(quest: Quest, board: Quest | FurtherBoard) -> dict[int, XY | None]:
    """By place in its list of monsters: the square behind it, or None if that is not free.

    One that is given no facing takes the first that fits, once the others have theirs.
    """
    large = [(n, it) for n, it in enumerate(board.monsters) if is_large(quest.catalogue, it)]
    plan, found = quest.board, dict[int, XY | None]()
    free = _free(quest, board) if large else 0
    for number, monster in sorted(large, key=lambda each: not each[1].facing):
        (x, y), beside = monster.at, plan.walls.beside(plan.mask(monster.at))
        facings = (monster.facing,) if monster.facing else _LIKELIEST
        behind = ((x - FACINGS[way][0], y - FACINGS[way][1]) for way in facings)
        found[number] = tail = next((at for at in behind if plan.mask(at) & beside & free), None)
        free &= ~plan.mask(tail) if tail else -1
    return found


def _free(quest: Quest, board: Quest | FurtherBoard) -> Mask:
    catalogue, plan = quest.catalogue, quest.board
    kinds = ((piece, catalogue.furniture.get(piece.kind)) for piece in board.pieces)
    solid = (piece for piece, kind in kinds if kind and (kind.blocks or kind.role == "stairs"))
    starts = (at for start in quest.starts for at in start.squares)
    figures = (*(each.at for each in board.monsters), *(each.at for each in board.captives))
    taken = plan.rock_in(board.map) | plan.mask(*board.blocks, *figures, *starts)
    return plan.everywhere & ~taken & ~union(footprint(catalogue, piece) for piece in solid)
