"""Long ways, found section by section, so that the cost goes with the distance and not the map."""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from typing import NamedTuple

from undercroft.games.advanced.dungeon import terrain
from undercroft.games.advanced.dungeon.tiles import Dungeon, Exit, Tile
from undercroft.games.advanced.rules import travel
from undercroft.games.advanced.state import Known
from undercroft.space.grid import Square
from undercroft.space.window import distance, xy

# The squares of walking that it is worth to keep out of a section with one of these.
TOLLS = {"trap": 10, "portcullis": 30, "mould": 90, "rats": 120, "bats": 150}
CHASM_TOLL = 300
_KEPT = 512


class Leg(NamedTuple):
    """From one section into the next."""

    way: int
    near: Square
    far: Square


class Arrival(NamedTuple):
    cost: int
    tile: int
    at: Square
    legs: tuple[Leg, ...]


def cost_within(dungeon: Dungeon, arrival: Arrival, to: Square) -> int:
    """Of going on to a square of the section."""
    cost = arrival.cost + distance(arrival.at, to)
    for feature in dungeon.features_of(dungeon.tiles[arrival.tile]):
        if feature.kind == "chasm" and not feature.crossing:
            axis = abs(feature.area[1] - feature.area[0]) == 1
            line = xy(feature.at)[axis]
            cost += CHASM_TOLL * ((xy(arrival.at)[axis] < line) != (xy(to)[axis] < line))
    return cost


def outward(dungeon: Dungeon, start: Square) -> Iterator[Arrival]:
    """Each section that can be reached, the cheapest first."""
    heap, seen = [Arrival(0, dungeon.section(start).id, start, ())], set[int]()
    while heap:
        arrival = heappop(heap)
        if arrival.tile in seen:
            continue
        seen.add(arrival.tile)
        yield arrival
        for way in dungeon.exits_of(dungeon.tiles[arrival.tile]):
            is_own = way.tile == arrival.tile
            beyond = way.beyond if is_own else way.tile
            if beyond is not None and beyond not in seen:
                near, far = way.sides[0] if is_own else reversed(way.sides[0])
                cost = cost_within(dungeon, arrival, near) + 1 + _toll(dungeon, beyond)
                heappush(heap, Arrival(cost, beyond, far, (*arrival.legs, Leg(way.id, near, far))))


def _toll(dungeon: Dungeon, tile: int) -> int:
    return sum(TOLLS.get(dungeon.features[n].kind, 0) for n in dungeon.tiles[tile].features)


_routes: dict[tuple[str, int, int], tuple[Leg, ...] | None] = {}


def route(dungeon: Dungeon, start: Square, goal: Tile) -> tuple[Leg, ...] | None:
    tile = dungeon.section(start)
    key = dungeon.stamp, tile.id, goal.id
    if key not in _routes:
        if len(_routes) >= _KEPT:
            _routes.clear()
        arrivals = outward(dungeon, tile.box.first)
        _routes[key] = next((each.legs for each in arrivals if each.tile == goal.id), None)
    return _routes[key]


def steps(dungeon: Dungeon, start: Square, goals: Sequence[Square]) -> int | None:
    """Within a square or two. The goals lie in one section."""
    legs = route(dungeon, start, dungeon.section(goals[0]))
    if legs is None:
        return None
    total = 0
    for leg in legs:
        total, start = total + distance(start, leg.near) + 1, leg.far
    return total + min(distance(start, goal) for goal in goals)


def slope(known: Known, start: Square, goals: Sequence[Square]) -> travel.Slope | None:
    """Toward the goals, or as far along the way to them as can be seen from here."""
    dungeon = known.dungeon
    legs = route(dungeon, start, dungeon.section(goals[0]))
    if legs is None:
        return None
    window, aim = terrain.around(dungeon, start).window, list[Square]()
    for leg in legs:
        if not window.holds(leg.far):
            break
        aim = _far_side(dungeon.exits[leg.way], leg)
    else:
        aim = [goal for goal in goals if window.holds(goal)] or aim
    return travel.slope_nearby(known, start, aim) or travel.slope(known, start, goals)


def _far_side(way: Exit, leg: Leg) -> list[Square]:
    return [side[way.at == leg.near] for side in way.sides]
