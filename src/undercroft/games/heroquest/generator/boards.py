"""A board of the generator's own: blocks of rooms, parted by corridors."""

from collections.abc import Iterator
from itertools import cycle
from string import ascii_letters, digits
from typing import NamedTuple

from undercroft.games.heroquest.board import CORRIDOR, ROCK, Board
from undercroft.games.heroquest.generator.picker import Picker

_LONGEST_BLOCK, _SHORTEST_BLOCK = 14, 6
_LONGEST_ROOM, _SHORTEST_ROOM, _LARGEST_ROOM = 7, 3, 36
_ROUND = 5  # a room so wide each way may have its corners cut off


class _Box(NamedTuple):
    x: int
    y: int
    across: int
    down: int

    def cut(self, picker: Picker, least: int, gap: int) -> tuple["_Box", "_Box"]:
        """Its longer side in two, with a gap between them."""
        x, y, across, down = self
        first = picker.between(least, max(across, down) - least - gap)
        if across >= down:
            return _Box(x, y, first, down), _Box(x + first + gap, y, across - first - gap, down)
        return _Box(x, y, across, first), _Box(x, y + first + gap, across, down - first - gap)


def draw(picker: Picker, usual: tuple[int, int]) -> Board:
    """About as large as `usual`, and often of another shape."""
    stretch = picker.between(-4, 3)
    whole = _Box(0, 0, usual[0] + stretch, usual[1] - stretch)
    rows = [[CORRIDOR] * whole.across for _ in range(whole.down)]
    rooms = (room for block in _blocks(picker, whole) for room in _rooms(picker, block))
    for letter, (x, y, across, down) in zip(cycle(ascii_letters + digits), rooms):
        for row in rows[y : y + down]:
            row[x : x + across] = letter * across
        if min(across, down) >= _ROUND and picker.chance(50):
            for row in (rows[y], rows[y + down - 1]):
                row[x] = row[x + across - 1] = ROCK
    return Board(plan="".join(f"{''.join(row)}\n" for row in rows))


def _blocks(picker: Picker, box: _Box) -> Iterator[_Box]:
    if max(box.across, box.down) <= _LONGEST_BLOCK:
        yield box
        return
    for half in box.cut(picker, _SHORTEST_BLOCK, 1):
        yield from _blocks(picker, half)


def _rooms(picker: Picker, box: _Box) -> Iterator[_Box]:
    if max(box.across, box.down) <= _LONGEST_ROOM and box.across * box.down <= _LARGEST_ROOM:
        yield box
        return
    for half in box.cut(picker, _SHORTEST_ROOM, 0):
        yield from _rooms(picker, half)
