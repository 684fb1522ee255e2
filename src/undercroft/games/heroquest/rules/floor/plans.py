"""Ways that span turns, over slides and squares that lead elsewhere (HQ-X-18, HQ-X-20)."""

from collections.abc import Iterator
from functools import lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

from msgspec import Struct

from undercroft.games.heroquest.rules.floor import footing
from undercroft.games.heroquest.rules.floor.footing import Footing
from undercroft.games.heroquest.state import Hero, Known
from undercroft.space.grid import Edges, Mask, Square, mask_of, squares_in, union

Dear = tuple[tuple[Mask, float], ...]  # squares, and the steps that one would go to avoid each

_WAIT = 5  # steps: what a square that ends the move is taken to cost
_BY_LUCK = 4  # for each other place where a roll might bring him out
_NO_WAY_BACK = 60  # so that all else is seen to first


class Ground(Struct, frozen=True, cache_hash=True):
    """With no friend on it."""

    footing: Footing
    ways: Edges  # with the doors that he would open
    edges: Edges  # as they are, which is how a slide meets them
    floor: Mask
    foes: Mask = 0  # who stop a slide

    def mounts(self, squares: Mask) -> Iterator[tuple[Square, Square]]:
        """Each step from these squares onto one that carries him."""
        carriers = self.footing.carriers & self.floor
        for square in squares_in(self.ways.beside(carriers) & squares):
            yield from ((square, to) for to in squares_in(self.ways.beside(1 << square) & carriers))


@lru_cache(maxsize=4096)
def carried(ground: Ground, came_from: Square, at: Square) -> tuple[Mask, tuple[Square, ...]]:
    """From a step onto this square: all that he passes over, and where he may come to rest."""
    passed = [at, *ground.footing.slide(ground.edges, ground.floor & ~ground.foes, came_from, at)]
    end = ground.footing.carrier(passed[-1])
    return mask_of(passed), end.exits if end and end.to else (passed[-1],)


@lru_cache(maxsize=1024)
def _carried_from(ground: Ground, squares: Mask) -> tuple[Mask, Mask]:
    rides = [carried(ground, *step) for step in ground.mounts(squares)]
    return union(over for over, _ in rides), mask_of(end for _, ends in rides for end in ends)


class Spread(NamedTuple):
    rest: Mask  # where he can come to stand
    passed: Mask  # where he is only carried over


class Leg(NamedTuple):
    path: tuple[Square, ...]  # as far as he walks: to the goal, or onto what carries him
    goal: Square


def for_hero(known: Known, hero: Hero, ways: Edges) -> Ground:
    own = footing.of(known, hero)
    floor = (known.open_floor | own.spared) & ~own.walled
    return Ground(own, ways, known.edges, floor, known.monster_squares if own.carriers else 0)


def spread(ground: Ground, start: Mask) -> Spread:
    """It is worked out once for all the squares between which he can walk."""
    return _spread(ground, ground.ways.region(start, ground.floor & ~ground.footing.carriers))


@lru_cache(maxsize=1024)
def _spread(ground: Ground, start: Mask) -> Spread:
    plain, rest, passed = ground.floor & ~ground.footing.carriers, 0, 0
    while fresh := ground.ways.flood(start, plain & ~rest) & ~rest:
        rest, start = rest | fresh, 0
        for part in (fresh & plain, fresh & ~plain):
            over, ends = _carried_from(ground, part)
            passed, start = passed | over, start | ends & ground.floor & ~rest
    return Spread(rest, passed & ~rest)


@lru_cache(maxsize=256)
def leg(ground: Ground, start: Square, goal: Mask, dear: Dear = ()) -> Leg | None:
    """The first part of the cheapest way to stand on one of these squares."""
    if not goal & spread(ground, 1 << start).rest:
        return None
    own, beside = ground.footing, ground.ways.beside
    dear += tuple((squares, min(cost - 1, _WAIT)) for squares, cost in own.tolls)
    queue: list[tuple[float, Square, Square, Square]] = [(0, start, start, start)]
    came: dict[Square, tuple[Square, Square]] = {}  # from where, and by a step onto which square
    untried, carriers = ground.floor & ~(1 << start), own.carriers & ground.floor
    while not goal >> (at := (best := heappop(queue))[1]) & 1:
        if came.setdefault(at, link := best[2:]) is not link:
            continue
        near = beside(1 << at) & (untried | carriers)
        untried &= ~near  # the cost of a plain square is the same from any side
        for step in squares_in(near):
            cost = best[0] + 1
            for squares, extra in dear:
                cost += extra if squares >> step & 1 else 0
            if not carriers >> step & 1:
                heappush(queue, (cost, step, at, step))
                continue
            ends = carried(ground, at, step)[1]
            for end in (each for each in ends if each not in came and ground.floor >> each & 1):
                is_for_good = not spread(ground, 1 << end).rest >> at & 1
                extra = _BY_LUCK * (len(ends) - 1) + _NO_WAY_BACK * is_for_good
                heappush(queue, (cost + extra, end, at, step))
    came[at], end = best[2:], at
    path: list[Square] = []
    while at != start:
        at, step = came[at]
        path = [step] if own.carriers >> step & 1 else [step, *path]
    return Leg(tuple(path), end)
