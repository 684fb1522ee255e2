"""Rooms, corridors and doors. The plan grows outward from the lair, which has only one way in,
and the heroes start in whichever room lies farthest from it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from undercroft.games.heroquest.board import (
    ALL_ROOMS,
    CORRIDORS,
    EVERYWHERE,
    GRID,
    NO_WALLS,
    ROOMS,
    SYMBOLS,
    WALLS,
    room_at,
)
from undercroft.games.heroquest.generator.picker import Picker
from undercroft.space.grid import Edges, Mask, Square, first_in, mask_of, squares_in

LONGEST_PASSAGE = 8  # squares between two doors
_SHORTEST_PASSAGE = 3
_DETOUR = 10  # the steps that a loop or a short cut should save
_SMALLEST_ROOM = 12  # the two closets serve only as vaults
_CORRIDOR = EVERYWHERE & ~ALL_ROOMS
_GREAT_HALL = max(ROOMS.values(), key=int.bit_count)
_WIDE = CORRIDORS["north spoke"] | CORRIDORS["south spoke"]
_CORNERS = mask_of(s for s in squares_in(ALL_ROOMS) if WALLS.beside(1 << s).bit_count() < 3)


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

    @property
    def room(self) -> Mask:
        return room_at(self.ways[-1].far)


@dataclass(frozen=True)
class Floor:
    lair: Mask
    ground: Mask
    ways: tuple[Way, ...] = ()  # the first is the lair's door
    edges: Edges = WALLS  # with the plain doors open, and the secret ones shut
    start: Mask = 0
    vault: Mask = 0

    @property
    def corridor(self) -> Mask:
        return self.ground & _CORRIDOR

    @property
    def doorsteps(self) -> Mask:
        return mask_of(side for way in self.ways for side in (way.near, way.far))

    @property
    def cave_ins(self) -> Mask:
        """Where the printed corridors run on, but ours do not."""
        return WALLS.beside(self.corridor) & ~self.ground

    @property
    def rooms(self) -> list[Mask]:
        return [room for room in ROOMS.values() if room & self.ground]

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
        ground = self.ground | link.passage | link.room
        return replace(self, ground=ground, ways=(*self.ways, *link.ways), edges=edges)


def lay(picker: Picker, rooms: int, short_cut: bool, *, roomy: bool) -> Floor:
    """`roomy` if the lair must hold a large piece as well as its guards."""
    least = 20 if roomy else 16
    halls = [room for room in ROOMS.values() if room.bit_count() >= least]
    lair = picker.pick([*halls, _GREAT_HALL, _GREAT_HALL])
    floor, last = Floor(lair, lair), lair
    for count in range(1, rooms):
        is_spine = count <= rooms * 2 // 3
        by_passage = count == 2 or picker.chance(40)
        link = _onward(picker, floor, last if is_spine else floor.ground & ~lair, by_passage)
        floor, last = floor.joined(link), link.room
    floor = _with_loop(picker, floor)
    start = picker.best(floor.rooms, lambda room: floor.steps(lair, room))
    floor = replace(floor, start=start)
    if short_cut:
        floor = _with_short_cut(picker, floor)
    return _with_way_home(picker, _with_vault(picker, floor))


def _doors(floor: Floor, near: Mask, far: Mask) -> Iterator[Way]:
    """In no corner, and beside no other door."""
    taken = floor.doorsteps
    barred = _CORNERS | taken | WALLS.beside(taken & ALL_ROOMS)
    far &= ~barred
    for square in squares_in(near & ~barred & NO_WALLS.beside(far)):
        across = NO_WALLS.beside(1 << square) & ~WALLS.beside(1 << square)
        yield from (Way(square, other) for other in squares_in(across & far))


def _links(floor: Floor, near: Mask, far: Mask) -> Iterator[_Link]:
    yield from (_Link((way,)) for way in _doors(floor, near, far))
    entries = list(_doors(floor, _CORRIDOR, far))
    for out in _doors(floor, near & ALL_ROOMS, _CORRIDOR):
        rings = list(
            zip(range(LONGEST_PASSAGE), WALLS.rings(1 << out.far, _CORRIDOR), strict=False)
        )
        for count, ring in rings[_SHORTEST_PASSAGE - 1 :]:
            for entry in entries:
                if ring >> entry.near & 1 and SYMBOLS[entry.far] != SYMBOLS[out.near]:
                    behind = [each for _, each in rings[:count]]
                    yield _Link((out, entry), _passage(entry.near, behind))


def _passage(end: Square, rings: list[Mask]) -> Mask:
    """Back through the rings, and at full width where the printed corridor is two wide."""
    path = here = 1 << end
    for ring in reversed(rings):
        here = 1 << first_in(WALLS.beside(here) & ring)
        path |= here
    wide = path & _WIDE
    return path | (wide << 1 | wide >> 1) & _WIDE


def _onward(picker: Picker, floor: Floor, near: Mask, by_passage: bool) -> _Link:
    """To a new room: from `near` if there is a way, and else from anywhere but the lair."""
    unused = sum(
        room
        for room in ROOMS.values()
        if not room & floor.ground and room.bit_count() >= _SMALLEST_ROOM
    )
    links = list(_links(floor, near, unused)) or list(
        _links(floor, floor.ground & ~floor.lair, unused)
    )
    dug = floor.corridor | floor.cave_ins

    def merit(link: _Link) -> int:
        return 2 * (not link.passage & dug) + (bool(link.passage) == by_passage)

    top = max(map(merit, links))
    links = [link for link in links if merit(link) == top]
    room = picker.pick(dict.fromkeys(link.room for link in links))
    return picker.pick(link for link in links if link.room == room)


def _saving(floor: Floor, link: _Link) -> int:
    return floor.steps(*link.ends) - floor.joined(link).steps(*link.ends)


def _with_loop(picker: Picker, floor: Floor) -> Floor:
    """A second way round, that leaves the lair as deep as it can."""
    outside = floor.ground & ~floor.lair
    links = list(_links(floor, outside, outside & ALL_ROOMS))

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
        for link in (_Link((way,)) for way in _doors(floor, outside, outside & ALL_ROOMS))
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
    ways = list(_doors(floor, near, ALL_ROOMS & ~floor.ground & ~_GREAT_HALL))
    if not ways:
        return floor
    way = picker.best(
        ways, lambda way: 4 * bool(room_at(way.near)) - room_at(way.far).bit_count(), 3
    )
    return replace(floor.joined(_Link((way._replace(secret=True),))), vault=room_at(way.far))


def _with_way_home(picker: Picker, floor: Floor) -> Floor:
    """The villain's own back door, where it would spare the heroes a long walk."""
    ways = list(_doors(floor, floor.lair, floor.ground & ~floor.lair & ~floor.vault))
    if ways:
        way = picker.best(ways, lambda way: -floor.steps(floor.start, 1 << way.far))
        if floor.steps(floor.start, floor.lair) - floor.steps(floor.start, 1 << way.far) >= _DETOUR:
            return floor.joined(_Link((way._replace(hidden=True),)))
    return floor


def as_map(floor: Floor) -> str:
    shown = floor.ground | floor.cave_ins
    symbols = "".join(symbol if shown >> n & 1 else "#" for n, symbol in enumerate(SYMBOLS))
    return "".join(f"{symbols[n : n + GRID.width]}\n" for n in range(0, len(symbols), GRID.width))
