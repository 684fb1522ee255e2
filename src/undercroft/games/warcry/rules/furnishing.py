"""Placing unique features (WC-PLN-3, WC-PLN-9, WC-FEA-1 to WC-FEA-8, WC-SIZ-4 to WC-SIZ-7)."""

from collections.abc import Iterator

from msgspec.structs import replace

from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Seat, Table
from undercroft.games.warcry import events as ev
from undercroft.games.warcry.actions import PlaceFeature
from undercroft.games.warcry.catalogue import BOARD, FOOTPRINTS, TUNNELS
from undercroft.games.warcry.ground import ground
from undercroft.games.warcry.scenario.schema import Feature, FeatureKind, Terrain
from undercroft.games.warcry.state import State, Task
from undercroft.space import batch, plane
from undercroft.space.plane import TOLERANCE, Point, Rect

FROM_TUNNELS = 3
IN_THE_BOX: dict[FeatureKind, int] = {"lever": 2, "pillar": 2}
CLEAR_WALLS = ("breach", "collapsed-doorway")
_INLAND = batch.points_of(batch.lattice(plane.grown(BOARD, -2), 1))


def _door_at(terrain: Terrain, at: Point) -> Rect | None:
    return next((d.area for d in terrain.doors if plane.gap_to(d.area, at) <= TOLERANCE), None)


def footprint(terrain: Terrain, action: PlaceFeature) -> Rect:
    long, short = FOOTPRINTS[action.kind]
    at, turned = action.at, action.turned
    if action.kind == "collapsed-doorway" and (door := _door_at(terrain, at)):
        at, turned = plane.middle(door), not plane.is_wide(door)
    return plane.centred(at, *((short, long) if turned else (long, short)))


def kinds(state: State) -> list[FeatureKind]:
    """Those left to pick. The pillars are one pick of two models."""
    placed = [feature.kind for feature in state.terrain.features]
    if state.tasks[0].kind == "pillar":
        return ["pillar"]
    most = IN_THE_BOX | {"pillar": 1}
    return [kind for kind in FOOTPRINTS if placed.count(kind) < most.get(kind, 1)]


def _is_near(terrain: Terrain, kind: FeatureKind, area: Rect, tunnel: Rect) -> bool:
    """Round walls; but in a straight line for what clears the wall about it."""
    if kind in CLEAR_WALLS:
        return plane.gap_between(area, tunnel) <= FROM_TUNNELS + TOLERANCE
    return ground(terrain).walls.are_within(area, tunnel, FROM_TUNNELS)


def site_refusal(terrain: Terrain, action: PlaceFeature) -> Refusal | None:
    land, area, kind = ground(terrain), footprint(terrain, action), action.kind
    others = [feature.area for feature in terrain.features]
    if not all(plane.gap_to(BOARD, corner) <= TOLERANCE for corner in (area[:2], area[2:])):
        return Refusal("WC-GEN-1", "It must be wholly on the board.")
    tunnels = plane.meeting(TUNNELS.values(), plane.grown(area, FROM_TUNNELS + 2 * TOLERANCE))
    if any(_is_near(terrain, kind, area, tunnel) for tunnel in tunnels):
        return Refusal("WC-PLN-3", f'A feature goes over {FROM_TUNNELS}" from every tunnel.')
    if any(plane.overlaps(area, other) for other in others):
        return Refusal("WC-PLN-3", "Another feature is there.")
    if any(plane.overlaps(area, pit) for pit in terrain.pits):
        return Refusal("WC-PIT-2", "Nothing is placed on a pit.")
    if kind == "collapsed-doorway":
        door = _door_at(terrain, action.at)
        is_covered = door and not plane.without([door], [area])
        return None if is_covered else Refusal("WC-FEA-7", "It replaces a door, and covers it.")
    if kind == "breach":
        is_on_wall = not plane.without([area], plane.meeting(land.masonry, area))
        return None if is_on_wall else Refusal("WC-FEA-1", "A breach is set up wholly on a wall.")
    under = plane.meeting((*land.solids, *land.doors, *land.bridges), area)
    if any(plane.overlaps(area, rect) for rect in under):
        return Refusal("WC-PLN-3", "It goes on open floor.")
    if kind == "lever" and not any(
        all(land.walls.distance_to(corner, door) <= 1 + TOLERANCE for corner in plane.corners(area))
        for door in land.sealed
        if plane.gap_between(area, door) <= 1
    ):
        return Refusal("WC-FEA-3", 'A lever is set up wholly within 1" of a sealed door.')
    shunned = (*land.doors, *land.bridges, *others) if kind == "pillar" else ()
    if any(land.walls.are_within(area, rect, 1) for rect in shunned):
        return Refusal(
            "WC-FEA-5", 'A pillar goes over 1" from doorways, bridges and other features.'
        )
    return None


def refusal(state: State, action: PlaceFeature) -> Refusal | None:
    if action.kind not in kinds(state):
        return Refusal("WC-PLN-3", "That feature is not there to be picked.")
    return site_refusal(state.terrain, action)


def sites(terrain: Terrain, kind: FeatureKind, skip: int = 0) -> Iterator[PlaceFeature]:
    """Legal ones, scattered over the board, in an order that `skip` varies."""
    if kind == "collapsed-doorway":
        points = [plane.middle(door.area) for door in terrain.doors]
    elif kind == "lever":
        near = [plane.grown(door, 0.75) for door in ground(terrain).sealed]
        points = [point for area in near for point in batch.points_of(batch.lattice(area, 0.25))]
    elif kind == "breach":
        points = [point for wall in terrain.walls for point in _spine(wall)]
    else:
        points = _INLAND
    for n in range(len(points)):
        at = points[(n + skip) * 7919 % len(points)]  # a prime, so every point comes once
        for turned in (bool(n % 2), not n % 2):
            if not site_refusal(terrain, action := PlaceFeature(kind, at, turned)):
                yield action
                break


def _spine(wall: Rect) -> list[Point]:
    (x, y), along = plane.middle(wall), 0 if plane.is_wide(wall) else 1
    steps = [wall[along] + 1 + n for n in range(int(wall[along + 2] - wall[along]) - 1)]
    return [(x, step) if along else (step, y) for step in steps]


def place(state: State, table: Table, seat: Seat, action: PlaceFeature) -> None:
    terrain, task = state.terrain, state.tasks.pop(0)
    gone = _door_at(terrain, action.at) if action.kind == "collapsed-doorway" else None
    state.terrain = replace(
        terrain,
        doors=tuple(door for door in terrain.doors if door.area != gone),
        features=(*terrain.features, Feature(kind=action.kind, area=footprint(terrain, action))),
    )
    if action.kind == "pillar" and task.kind == "feature":
        state.tasks.insert(0, Task("pillar", seat))
    table.tell("WC-PLN-3", ev.FeaturePlaced(seat, action.kind))
