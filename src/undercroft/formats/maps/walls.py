"""Room tiles, and walls for the doors that stand in none."""

from collections.abc import Iterable

from msgspec.structs import replace

from undercroft.formats.maps.icons import Icon
from undercroft.games.heroquest.board import XY, Facing, Wall
from undercroft.games.heroquest.overlay import Room
from undercroft.games.heroquest.scenario.checks.limits import MAX_ENTRIES
from undercroft.games.heroquest.scenario.schema import Quest
from undercroft.space.grid import Mask

_LONGEST = 6  # squares; a door in a longer gap stands by itself


def on_the_board(quest: Quest, at: XY, size: tuple[int, int] = (1, 1)) -> XY:
    """The nearest place for the top left square of something of that size."""
    grid = quest.board.grid
    return max(min(at[0], grid.width - size[0]), 0), max(min(at[1], grid.height - size[1]), 0)


def squares(quest: Quest, icon: Icon) -> Mask:
    return quest.board.grid.box(*on_the_board(quest, icon.at, icon.size), *icon.size)


def cleared(quest: Quest, floor: Mask) -> Quest:
    """Of rock."""
    rock = quest.board.rock_in(quest.map)
    return replace(quest, map=quest.board.drawn(rock & ~floor)) if rock & floor else quest


def with_rooms(quest: Quest, icons: list[Icon]) -> Quest:
    tiles = [icon for icon in icons if icon.meaning.room][-MAX_ENTRIES:]
    for icon in tiles:
        quest = cleared(quest, squares(quest, icon))
    rooms = tuple(
        Room(name=icon.meaning.room, at=on_the_board(quest, icon.at, icon.size), size=icon.size)
        for icon in tiles
    )
    return replace(quest, rooms=rooms) if rooms else quest


def round_doors(quest: Quest, doors: Iterable[tuple[XY, XY]], furniture: Iterable[Mask]) -> Quest:
    """Each wall runs right across the corridor or the room, but through no furniture."""
    board, pieces = quest.board, list(furniture)
    floor = board.everywhere & ~board.rock_in(quest.map)
    walls: list[Wall] = []
    parted: set[tuple[XY, XY]] = set()
    for a, b in map(sorted, doors):
        if board.has_wall(a, b) or (a, b) in parted or board.mask(a, b).bit_count() < 2:
            continue
        across = b[0] - a[0], b[1] - a[1]
        side: Facing = "east" if across[0] else "south"
        run = [a]
        for sign in (-1, 1):
            here = a
            while len(run) <= _LONGEST:
                on = here[0] + sign * across[1], here[1] + sign * across[0]
                over = on[0] + across[0], on[1] + across[1]
                both = board.mask(on, over)
                is_open = not board.has_wall(here, on) and not board.has_wall(on, over)
                is_clear = all(both & ~piece for piece in pieces)
                if not (is_open and is_clear and (both & floor).bit_count() == 2):
                    break
                run.append(here := on)
        run = run if len(run) <= _LONGEST else [a]
        walls.append(Wall(at=min(run), side=side, length=len(run)))
        parted.update(walls[-1].pairs())
    return replace(quest, walls=(*quest.walls, *walls)[:MAX_ENTRIES]) if walls else quest
