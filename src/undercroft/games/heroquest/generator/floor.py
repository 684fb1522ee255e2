"""Rooms, corridors and doors. The plan grows outward from the lair, which has only one way in,
and the heroes start in whichever room lies farthest from it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from undercroft.games.heroquest.board import CORRIDOR, Board
from undercroft.games.heroquest.generator.picker import Picker
from undercroft.space.grid import Edges, Mask, Square, first_in, mask_of, squares_in, union

LONGEST_PASSAGE = 8  # squares between two doors
_SHORTEST_PASSAGE = 3
_DETOUR = 10  # the steps that a loop or a short cut should save
_SMALLEST_ROOM = 12  # the two closets serve only as vaults


class Way(NamedTuple):
    """A door."""

    near: Square
    far: Square
    secret: bool = False
    hidden: bool = False

    @property
    def sides(self) -> Mask:
        return 1 << self.near | 1 << self.far


class _Link(NamedTuple):
    """One door, or a passage with a door at each end."""

    ways: tuple[Way, ...]
    passage: Mask = 0

    @property
    def ends(self) -> tuple[Mask, Mask]:
        return 1 << self.ways[0].near, 1 << self.ways[-1].far

    def room(self, board: Board) -> Mask:
        return board.room_at(self.ways[-1].far)


@dataclass(frozen=True)
class Floor:
    board: Board
    lair: Mask
    ground: Mask
    edges: Edges  # with the plain doors open, and the secret ones shut
    ways: tuple[Way, ...] = ()  # the first is the lair's door
    start: Mask = 0
    vault: Mask = 0

    @property
    def corridor(self) -> Mask:
        return self.ground & ~self.board.all_rooms

    @property
    def doorsteps(self) -> Mask:
        return mask_of(side for way in self.ways for side in (way.near, way.far))

    @property
    def cave_ins(self) -> Mask:
        """Where the printed corridors run on, but ours do not."""
        return self.board.walls.beside(self.corridor) & ~self.ground

    @property
    def rooms(self) -> list[Mask]:
        return [room for room in self.board.rooms.values() if room & self.ground]

    def steps(self, start: Mask, end: Mask) -> int:
        rings = self.edges.rings(start, self.ground)
        return next(count for count, ring in enumerate(rings) if ring & end)

    def progress(self, place: Mask) -> int:
        return self.steps(self.start, place) - self.steps(self.lair, place)

    def depth(self) -> int:
        return sum(1 for _ in self.edges.rings(self.lair, self.ground))

    def joined(self, link: _Link) -> "Floor":
        edges = self.edges
        for way in link.ways:
            if not (way.secret or way.hidden):
                edges = edges.opened(way.near, way.far)
        ground = self.ground | link.passage | link.room(self.board)
        return replace(self, ground=ground, ways=(*self.ways, *link.ways), edges=edges)


def lay(board: Board, picker: Picker, rooms: int, short_cut: bool, *, roomy: bool) -> Floor:
    """`roomy` if the lair must hold a large piece as well as its guards."""
    least = 20 if roomy else 16
    halls = [room for room in board.rooms.values() if room.bit_count() >= least]
    lair = picker.pick([*halls, *[_great_hall(board)] * 2] if halls else ())
    floor, last = Floor(board, lair, lair, board.walls), lair
    for count in range(1, rooms):
        is_spine = count <= rooms * 2 // 3
        by_passage = count == 2 or picker.chance(40)
        link = _onward(picker, floor, last if is_spine else floor.ground & ~lair, by_passage)
        floor, last = floor.joined(link), link.room(board)
    floor = _with_loop(picker, floor)
    start = picker.best(floor.rooms, lambda room: floor.steps(lair, room))
    floor = replace(floor, start=start)
    if short_cut:
        floor = _with_short_cut(picker, floor)
    return _with_way_home(picker, _with_vault(picker, floor))


def _great_hall(board: Board) -> Mask:
    return max(board.rooms.values(), key=int.bit_count)


@cache
def _corners(board: Board) -> Mask:
    return mask_of(
        s for s in squares_in(board.all_rooms) if board.walls.beside(1 << s).bit_count() < 3
    )


def _doors(floor: Floor, near: Mask, far: Mask) -> Iterator[Way]:
    """In no corner, and beside no other door."""
    taken = floor.doorsteps
    barred = _corners(floor.board) | taken | floor.board.walls.beside(taken & floor.board.all_rooms)
    far &= ~barred
    for square in squares_in(near & ~barred & floor.board.no_walls.beside(far)):
        across = floor.board.no_walls.beside(1 << square) & ~floor.board.walls.beside(1 << square)
        yield from (Way(square, other) for other in squares_in(across & far))


def _links(floor: Floor, near: Mask, far: Mask) -> Iterator[_Link]:
    yield from (_Link((way,)) for way in _doors(floor, near, far))
    corridors = floor.board.marked(CORRIDOR)
    entries = list(_doors(floor, corridors, far))
    for out in _doors(floor, near & floor.board.all_rooms, corridors):
        rings = list(
            zip(
                range(LONGEST_PASSAGE),
                floor.board.walls.rings(1 << out.far, corridors),
                strict=False,
            )
        )
        for count, ring in rings[_SHORTEST_PASSAGE - 1 :]:
            for entry in entries:
                if (
                    ring >> entry.near & 1
                    and floor.board.symbols[entry.far] != floor.board.symbols[out.near]
                ):
                    behind = [each for _, each in rings[:count]]
                    yield _Link((out, entry), _passage(floor.board, entry.near, behind))


def _passage(board: Board, end: Square, rings: list[Mask]) -> Mask:
    """Back through the rings, and at full width where the printed corridor is two wide."""
    path = here = 1 << end
    for ring in reversed(rings):
        here = 1 << first_in(board.walls.beside(here) & ring)
        path |= here
    wide = union(board.grid.box(*it.at, *it.size) for it in board.corridors if it.size[0] == 2)
    return path | ((path & wide) << 1 | (path & wide) >> 1) & wide


def _onward(picker: Picker, floor: Floor, near: Mask, by_passage: bool) -> _Link:
    """To a new room: from `near` if there is a way, and else from anywhere but the lair."""
    unused = sum(
        room
        for room in floor.board.rooms.values()
        if not room & floor.ground and room.bit_count() >= _SMALLEST_ROOM
    )
    links = list(_links(floor, near, unused)) or list(
        _links(floor, floor.ground & ~floor.lair, unused)
    )
    dug = floor.corridor | floor.cave_ins

    def merit(link: _Link) -> int:
        return 2 * (not link.passage & dug) + (bool(link.passage) == by_passage)

    top = max(map(merit, links), default=0)
    links = [link for link in links if merit(link) == top]
    room = picker.pick(dict.fromkeys(link.room(floor.board) for link in links))
    return picker.pick(link for link in links if link.room(floor.board) == room)


def _saving(floor: Floor, link: _Link) -> int:
    return floor.steps(*link.ends) - floor.joined(link).steps(*link.ends)


def _with_loop(picker: Picker, floor: Floor) -> Floor:
    """A second way round, that leaves the lair as deep as it can."""
    outside = floor.ground & ~floor.lair
    links = list(_links(floor, outside, outside & floor.board.all_rooms))

    def merit(link: _Link) -> int:
        worth = 4 * min(_saving(floor, link), _DETOUR) - link.passage.bit_count() // 2
        return worth + floor.joined(link).depth()

    return floor.joined(picker.best(links, merit, 1)) if links else floor


def _with_short_cut(picker: Picker, floor: Floor) -> Floor:
    """It saves a walk, but does not pass by half the quest."""
    outside = floor.ground & ~floor.lair
    least = floor.steps(floor.start, floor.lair) * 2 // 3
    links = [
        link
        for link in (
            _Link((way,)) for way in _doors(floor, outside, outside & floor.board.all_rooms)
        )
        if _saving(floor, link) >= _DETOUR
        and floor.joined(link).steps(floor.start, floor.lair) >= least
    ]
    if not links:
        return floor
    way = picker.best(links, lambda link: _saving(floor, link), 2).ways[0]
    return floor.joined(_Link((way._replace(secret=True),)))


def _with_vault(picker: Picker, floor: Floor) -> Floor:
    """A small room behind a secret door."""
    near = floor.ground & ~floor.start & ~floor.lair
    ways = list(
        _doors(floor, near, floor.board.all_rooms & ~floor.ground & ~_great_hall(floor.board))
    )
    if not ways:
        return floor
    way = picker.best(
        ways,
        lambda way: (
            4 * bool(floor.board.room_at(way.near)) - floor.board.room_at(way.far).bit_count()
        ),
        3,
    )
    return replace(
        floor.joined(_Link((way._replace(secret=True),))), vault=floor.board.room_at(way.far)
    )


def _with_way_home(picker: Picker, floor: Floor) -> Floor:
    """The villain's own back door, where it would spare the heroes a long walk."""
    ways = list(_doors(floor, floor.lair, floor.ground & ~floor.lair & ~floor.vault))
    if ways:
        way = picker.best(ways, lambda way: -floor.steps(floor.start, 1 << way.far))
        if floor.steps(floor.start, floor.lair) - floor.steps(floor.start, 1 << way.far) >= _DETOUR:
            return floor.joined(_Link((way._replace(hidden=True),)))
    return floor


def as_map(floor: Floor) -> str:
    return floor.board.drawn(~(floor.ground | floor.cave_ins))
