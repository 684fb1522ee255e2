"""That each piece of terrain has its size and its place (WC-SIZ-1 to WC-SIZ-7)."""

from collections.abc import Iterable, Iterator
from itertools import combinations

from msgspec.structs import replace

from undercroft.core.files.problems import Problem
from undercroft.core.files.reading import entry
from undercroft.games.warcry.actions import PlaceFeature
from undercroft.games.warcry.battlefield import BOARD, HEIGHT, WIDTH
from undercroft.games.warcry.catalogue import catalogue_of
from undercroft.games.warcry.ground import FeatureKinds, ground
from undercroft.games.warcry.rules import feature_sites
from undercroft.games.warcry.scenario.schema import Bridge, Door, Feature, Scenario, Terrain
from undercroft.space import plane
from undercroft.space.plane import TOLERANCE, Rect

DOOR, BANK, CORRIDOR, THICKEST = (2, 0.5), 0.5, 3, 2
_RIM: dict[str, Rect] = {
    "west": (-1, 0, 0, HEIGHT),
    "east": (WIDTH, 0, WIDTH + 1, HEIGHT),
    "south": (0, -1, WIDTH, 0),
    "north": (0, HEIGHT, WIDTH, HEIGHT + 1),
}


def check(scenario: Scenario) -> Iterator[Problem]:
    terrain, kinds = scenario.terrain, catalogue_of(scenario).feature_kinds
    faults = {
        "doors": [_door(terrain, n) for n in range(len(terrain.doors))],
        "bridges": [_bridge(terrain, n) for n in range(len(terrain.bridges))],
        "features": [_feature(terrain, kinds, n) for n in range(len(terrain.features))],
    }
    for key, found in faults.items():
        yield from (Problem("error", _place(key, n), why) for n, why in enumerate(found) if why)
    for n, wall in enumerate(terrain.walls):
        if not 1 <= _size(wall)[1] <= THICKEST:
            yield Problem("warning", _place("walls", n), "a wall is 1 to 2 thick (WC-SIZ-3)")
    for n, pit in enumerate(terrain.pits):
        if not 2 <= _size(pit)[1] <= 5:
            yield Problem("warning", _place("pits", n), "a pit is 2 to 5 across (WC-SIZ-3)")
    yield from _corridors(terrain)


def _place(key: str, n: int) -> str:
    return entry(f"terrain, {key}", n)


def _size(area: Rect) -> tuple[float, float]:
    """The long side first."""
    sides = round(area[2] - area[0], 6), round(area[3] - area[1], 6)
    return max(sides), min(sides)


def _meets(area: Rect, others: Iterable[Rect]) -> bool:
    return any(plane.overlaps(area, other) for other in others)


def _models(terrain: Terrain) -> list[Rect]:
    models: list[Door | Bridge | Feature] = [*terrain.doors, *terrain.bridges, *terrain.features]
    return [each.area for each in models]


def _ends(area: Rect, depth: float) -> tuple[Rect, Rect]:
    """A strip inside each short side, or outside it if the depth is negative."""
    x0, y0, x1, y1 = area
    inward, outward = max(depth, 0), min(depth, 0)
    if plane.is_wide(area):
        return (x0 + outward, y0, x0 + inward, y1), (x1 - inward, y0, x1 - outward, y1)
    return (x0, y0 + outward, x1, y0 + inward), (x0, y1 - inward, x1, y1 - outward)


def _door(terrain: Terrain, n: int) -> str:
    area = terrain.doors[n].area
    if _size(area) != DOOR:
        return "a door is 2 by 0.5 (WC-SIZ-1)"
    if _meets(area, [door.area for door in terrain.doors[:n]]):
        return "another door is there"
    if _meets(area, [*terrain.pits, *(bridge.area for bridge in terrain.bridges)]):
        return "a door stands on the floor, off pits and bridges"
    if _meets(area, terrain.walls):
        return "a wall is in its way; leave a gap 2 wide between two walls for it"
    if terrain.dungeon and plane.without(_ends(area, -0.01), [*terrain.walls, *_RIM.values()]):
        return "it is in no gap; each of its ends must touch a wall or the board's edge"
    return ""


def _bridge(terrain: Terrain, n: int) -> str:
    bridge = terrain.bridges[n]
    (length, width), due = _size(bridge.area), 1.5 if bridge.wooden else 2
    if width != due or not 4 <= length <= 6:
        kind = "wooden" if bridge.wooden else "metal"
        return f"a {kind} bridge is {due:g} wide and 4 to 6 long (WC-SIZ-2)"
    if _meets(bridge.area, [*terrain.walls, *(each.area for each in terrain.bridges[:n])]):
        return "a wall or another bridge is in its way"
    if terrain.dungeon and not _meets(bridge.area, terrain.pits):
        return "it crosses no pit"
    if any(_meets(end, terrain.pits) for end in _ends(bridge.area, BANK)):
        return f"it must rest {BANK} or more on each bank (WC-SIZ-2)"
    return ""


def _feature(terrain: Terrain, kinds: FeatureKinds, n: int) -> str:
    feature = terrain.features[n]
    area, before = feature.area, replace(terrain, features=terrain.features[:n])
    kind = kinds[feature.kind]
    if _size(area) != kind.size:
        long, short = kind.size
        return f"the footprint of the {feature.kind} is {long:g} by {short:g}"
    if terrain.dungeon and kind.site != "door":
        placing = PlaceFeature(feature.kind, plane.middle(area), not plane.is_wide(area))
        refusal = feature_sites.site_refusal(ground(before, kinds), placing)
        return f"{str(refusal.reason).rstrip('.')} ({refusal.rule})" if refusal else ""
    taken = _meets(area, [*terrain.pits, *_models(before)])
    return "a door, bridge, pit or other feature is there" if taken else ""


def _corridors(terrain: Terrain) -> Iterator[Problem]:
    fillers = _models(terrain)
    named = {f"wall #{n}": wall for n, wall in enumerate(terrain.walls, 1)}
    named |= {f"the {side} edge": strip for side, strip in _RIM.items()}
    for (first, a), (second, b) in combinations(named.items(), 2):
        if not TOLERANCE < plane.gap_between(a, b) < CORRIDOR - TOLERANCE:
            continue
        x0, y0, x1, y1 = max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])
        between = min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)
        if (
            (x0 < x1 or y0 < y1)
            and plane.overlaps(between, BOARD)
            and not _meets(between, [*terrain.walls, *fillers])
        ):
            message = f"the gap is {plane.gap_between(a, b):g}; a corridor is 3 or more (WC-SIZ-3)"
            yield Problem("warning", f"terrain, {first} and {second}", message)
