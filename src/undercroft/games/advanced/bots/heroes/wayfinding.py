"""Long ways, found section by section, so that the cost goes with the distance and not the map."""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush

from msgspec import Struct

from undercroft.games.advanced import travel
from undercroft.games.advanced.dungeon import terrain
from undercroft.games.advanced.dungeon.tiles import Dungeon, Exit, Tile
from undercroft.games.advanced.state import Known
from undercroft.space.grid import Square
from undercroft.space.window import distance, nearest, xy

# The squares of walking that it is worth to keep out of a section with one of these.
TOLLS = {"trap": 10, "portcullis": 30, "mould": 90, "rats": 120, "bats": 150}
CHASM_TOLL = 300
_KEPT, _SEARCHES_KEPT = 512, 32


class Leg(Struct, frozen=True, order=True):
    """From one section into the next."""

    way: int
    near: Square
    far: Square


class Arrival(Struct, frozen=True, order=True):
    cost: int
    tile: int
    at: Square
    legs: tuple[Leg, ...]


def cost_within(dungeon: Dungeon, arrival: Arrival, to: Square) -> int:
    """Of going on to a square of the section."""
    cost = arrival.cost + distance(arrival.at, to)
    for number in dungeon.tiles[arrival.tile].features:
        feature = dungeon.features[number]
        if feature.kind == "chasm" and not feature.crossing:
            axis = abs(feature.area[1] - feature.area[0]) == 1
            line = xy(feature.at)[axis]
            cost += CHASM_TOLL * ((xy(arrival.at)[axis] < line) != (xy(to)[axis] < line))
    return cost


class _Search:
    """Dijkstra's, taken only as far as it has been asked."""

    def __init__(self, first: Arrival) -> None:
        self.found: list[Arrival] = []
        self._heap, self._seen = [first], set[int]()

    def extend(self, dungeon: Dungeon) -> bool:
        """By one more section, if any is left."""
        heap, seen = self._heap, self._seen
        while heap and heap[0].tile in seen:
            heappop(heap)
        if not heap:
            return False
        arrival = heappop(heap)
        seen.add(arrival.tile)
        self.found.append(arrival)
        for way in dungeon.exits_of(dungeon.tiles[arrival.tile]):
            is_own = way.tile == arrival.tile
            beyond = way.beyond if is_own else way.tile
            if beyond is not None and beyond not in seen:
                near, far = way.sides[0] if is_own else reversed(way.sides[0])
                cost = cost_within(dungeon, arrival, near) + 1 + _toll(dungeon, beyond)
                heappush(heap, Arrival(cost, beyond, far, (*arrival.legs, Leg(way.id, near, far))))
        return True


_searches: dict[tuple[str, Square], _Search] = {}


def outward(dungeon: Dungeon, start: Square) -> Iterator[Arrival]:
    """Each section that can be reached, the cheapest first."""
    if not (search := _searches.get((dungeon.stamp, start))):
        if len(_searches) >= _SEARCHES_KEPT:
            _searches.clear()
        search = _Search(Arrival(0, dungeon.section(start).id, start, ()))
        _searches[dungeon.stamp, start] = search
    place = 0
    while place < len(search.found) or search.extend(dungeon):
        yield search.found[place]
        place += 1


def _toll(dungeon: Dungeon, tile: int) -> int:
    numbers = dungeon.tiles[tile].features
    return sum([TOLLS.get(dungeon.features[n].kind, 0) for n in numbers]) if numbers else 0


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


_steps: dict[tuple[object, ...], int | None] = {}


def steps(dungeon: Dungeon, start: Square, goals: Sequence[Square]) -> int | None:
    """Within a square or two. The goals lie in one section."""
    key = dungeon.stamp, start, *goals
    if key not in _steps:
        if len(_steps) >= _KEPT:
            _steps.clear()
        _steps[key] = _count_steps(dungeon, start, goals)
    return _steps[key]


def _count_steps(dungeon: Dungeon, start: Square, goals: Sequence[Square]) -> int | None:
    legs = route(dungeon, start, dungeon.section(goals[0]))
    if legs is None:
        return None
    total = 0
    for leg in legs:
        total, start = total + distance(start, leg.near) + 1, leg.far
    return total + nearest(start, goals)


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
    way = travel.slope_nearby(known, start, aim) or travel.slope(known, start, goals)
    # Nobody steps into mould on a way that is called clear, even if the goal lies in it.
    return way._replace(is_clear=False) if way and way.rings[0] & way.ground.mould else way


def _far_side(way: Exit, leg: Leg) -> list[Square]:
    return [side[way.at == leg.near] for side in way.sides]
