"""Which board each of a quest's boards is: a pack's or its own, with what is laid over it."""

from functools import lru_cache
from typing import TYPE_CHECKING

from undercroft.games.heroquest.board import ROCK, Board
from undercroft.games.heroquest.catalogue import Catalogue
from undercroft.games.heroquest.overlay import filled_out, overlaid
from undercroft.space.grid import Grid

if TYPE_CHECKING:
    from undercroft.games.heroquest.scenario.schema import FurtherBoard, Quest

_OWN = "The quest's own board"
_BLANK = Board(name=_OWN, plan=f"{ROCK * 2}\n{ROCK * 2}")
_MOST = 500  # rooms or walls, past which the checker refuses a quest


def choosing(quest: "Quest", table: "Quest | FurtherBoard") -> "Quest | FurtherBoard":
    """A further board that does not say which it is follows the first."""
    return table if table.board_id or table.plan or table.size else quest


@lru_cache(maxsize=64)
def drawn(plan: str) -> tuple[Board, str]:
    """The board, and what is wrong with it."""
    board = Board(name=_OWN, plan=plan)
    return board, board.check()


def printed(packs: Catalogue, table: "Quest | FurtherBoard") -> Board:
    """With a faulty plan or an unknown id, the usual one."""
    if table.plan:
        own, fault = drawn(table.plan)
        board = packs.board if fault else own
    elif table.size and not table.board_id:
        board = _BLANK
    else:
        board = packs.boards.get(table.board_id, packs.board)
    return filled_out(board, table.size) if table.size else board


def of(packs: Catalogue, quest: "Quest") -> tuple[Board, ...]:
    """Board 1 first."""
    tables: list[Quest | FurtherBoard] = [quest, *quest.boards]
    unders = [printed(packs, choosing(quest, table)) for table in tables]
    grid = Grid(max(it.grid.width for it in unders), max(it.grid.height for it in unders))
    return tuple(
        overlaid(under, table.rooms[:_MOST], table.walls[:_MOST], grid)
        for under, table in zip(unders, tables, strict=True)
    )
