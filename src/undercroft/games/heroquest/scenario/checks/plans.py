"""A board's own plan, its map of rock, and the rooms and walls that are laid over it."""

from collections.abc import Iterator

from undercroft.core.files.problems import Problem
from undercroft.core.files.text import amount
from undercroft.games.heroquest.board import Board
from undercroft.games.heroquest.scenario import plans
from undercroft.games.heroquest.scenario.checks.problems import error, numbered, on_board
from undercroft.games.heroquest.scenario.schema import FurtherBoard, Quest


def check(quest: Quest) -> Iterator[Problem]:
    tables: list[Quest | FurtherBoard] = [quest, *quest.boards]
    for number, table in enumerate(tables, 1):
        board = quest.catalogue.on_board(number).board
        yield from (on_board(number, problem) for problem in _table(board, table))


def _table(board: Board, table: Quest | FurtherBoard) -> Iterator[Problem]:
    if table.plan and table.board_id:
        yield error("plan", "give either board (a pack's) or plan (the quest's own)")
    elif table.plan and (fault := plans.drawn(table.plan)[1]):
        yield error("plan", fault)
    else:
        yield from _map(board.printed, table.map)
        yield from _rooms(board, table)
        for where, wall in numbered("walls", table.walls):
            if fault := wall.check(board.printed.grid):
                yield error(where, fault)


def _rooms(board: Board, table: Quest | FurtherBoard) -> Iterator[Problem]:
    grid = board.printed.grid
    for where, room in numbered("rooms", table.rooms):
        (x, y), (width, height) = room.at, room.size or (1, 1)
        if not (grid.holds(x, y) and grid.holds(x + width - 1, y + height - 1)):
            yield error(where, f"it runs off the board, which is {grid.width} by {grid.height}")
        elif room.corridor and room.joined:
            yield error(where, "it cannot be both a corridor and joined to a room")
        elif not room.size and not board.room_at(board.grid.square(x, y)):
            yield error(where, f"there is no room at [{x}, {y}] to name; to lay one, give a size")


def _map(board: Board, text: str) -> Iterator[Problem]:
    rows, grid = text.split(), board.grid
    if rows and len(rows) != grid.height:
        yield error("map", f"it has {amount(len(rows), 'row')}, and the board has {grid.height}")
        return
    for y, (row, printed) in enumerate(zip(rows, board.rows, strict=False)):
        if len(row) != grid.width:
            length = amount(len(row), "square")
            yield error(f"map, row {y}", f"it has {length}, and needs {grid.width}")
        elif wrong := [
            x for x in range(grid.width) if row[x].upper() not in ("#", ".", printed[x].upper())
        ]:
            x = wrong[0]
            yield error(
                f"map, row {y}",
                f"square [{x}, {y}] is {row[x]!r}; the walls are printed on the board, "
                f"so it must be {printed[x]!r} for floor or '#' for rock",
            )
