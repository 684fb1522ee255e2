"""Placing unique features (WC-PLN-3, WC-PLN-9, WC-FEA-1 to WC-FEA-8, WC-SIZ-4 to WC-SIZ-7)."""

from collections.abc import Iterator
from functools import lru_cache
from math import ceil

from msgspec.structs import replace

from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Seat, Table
from undercroft.core.screen.message import say
from undercroft.games.warcry import events as ev
from undercroft.games.warcry.actions import PlaceFeature
from undercroft.games.warcry.battlefield import BOARD, TUNNELS
from undercroft.games.warcry.entries import FeatureKind
from undercroft.games.warcry.ground import Ground
from undercroft.games.warcry.scenario.schema import Feature, Terrain
from undercroft.games.warcry.state import State, Task
from undercroft.space import batch, plane
from undercroft.space.plane import TOLERANCE, Point, Rect

FROM_TUNNELS = 3
_INLAND = batch.points_of(batch.lattice(plane.grown(BOARD, -2), 1))


def _door_at(terrain: Terrain, at: Point) -> Rect | None:
    return next((d.area for d in terrain.doors if plane.gap_to(d.area, at) <= TOLERANCE), None)


def footprint(land: Ground, action: PlaceFeature) -> Rect:
    kind = land.kinds[action.kind]
    (long, short), at, turned = kind.size, action.at, action.turned
    if kind.site == "door" and (door := _door_at(land.terrain, at)):
        at, turned = plane.middle(door), not plane.is_wide(door)
    return plane.centred(at, *((short, long) if turned else (long, short)))


def kinds(state: State) -> list[str]:
    """Those left to pick. A pair is one pick of two models."""
    placed = [feature.kind for feature in state.terrain.features]
    if state.tasks[0].kind == "pair":
        return placed[-1:]
    known = state.content.features.values()
    return [k.id for k in known if ceil(placed.count(k.id) / (1 + k.paired)) < k.copies]


def _is_near(land: Ground, kind: FeatureKind, area: Rect, tunnel: Rect) -> bool:
    """Round walls; but in a straight line for what clears the wall about it."""
    if kind.clears:
        return plane.gap_between(area, tunnel) <= FROM_TUNNELS + TOLERANCE
    return land.walls.are_within(area, tunnel, FROM_TUNNELS)


def site_refusal(land: Ground, action: PlaceFeature) -> Refusal | None:
    terrain, area, kind = land.terrain, footprint(land, action), land.kinds[action.kind]
    others = [feature.area for feature in terrain.features]
    if not all(plane.gap_to(BOARD, corner) <= TOLERANCE for corner in (area[:2], area[2:])):
        return Refusal("WC-GEN-1", say("It must be wholly on the board."))
    tunnels = plane.meeting(TUNNELS.values(), plane.grown(area, FROM_TUNNELS + 2 * TOLERANCE))
    if any(_is_near(land, kind, area, tunnel) for tunnel in tunnels):
        return Refusal("WC-PLN-3", say('A feature goes over 3" from every tunnel.'))
    if any(plane.overlaps(area, other) for other in others):
        return Refusal("WC-PLN-3", say("Another feature is there."))
    if any(plane.overlaps(area, pit) for pit in terrain.pits):
        return Refusal("WC-PIT-2", say("Nothing is placed on a pit."))
    if kind.site == "door":
        door = _door_at(terrain, action.at)
        is_covered = door and not plane.without([door], [area])
        return (
            None if is_covered else Refusal("WC-FEA-7", say("It replaces a door, and covers it."))
        )
    if kind.site == "wall":
        is_on_wall = not plane.without([area], plane.meeting(land.wall_areas, area))
        return None if is_on_wall else _misplaced(kind)
    under = plane.meeting((*land.solids, *land.doors, *land.bridges), area)
    if any(plane.overlaps(area, rect) for rect in under):
        return Refusal("WC-PLN-3", say("It goes on open floor."))
    if kind.site == "by-door" and not any(
        all(land.walls.distance_to(corner, door) <= 1 + TOLERANCE for corner in plane.corners(area))
        for door in land.sealed
        if plane.gap_between(area, door) <= 1
    ):
        return _misplaced(kind)
    shunned = (*land.doors, *land.bridges, *others) if kind.site == "apart" else ()
    return _misplaced(kind) if any(land.walls.are_within(area, a, 1) for a in shunned) else None


@lru_cache(maxsize=64)
def _misplaced(kind: FeatureKind) -> Refusal:
    rule, reason = {
        "wall": ("WC-FEA-1", say("{Feature} is set up wholly on a wall.")),
        "by-door": ("WC-FEA-3", say('{Feature} is set up wholly within 1" of a sealed door.')),
        "apart": (
            "WC-FEA-5",
            say('{Feature} goes over 1" from doorways, bridges and other features.'),
        ),
    }[kind.site]
    return Refusal(rule, reason.given(feature=kind.noun("a")))


def refusal(state: State, action: PlaceFeature) -> Refusal | None:
    if action.kind not in kinds(state):
        return Refusal("WC-PLN-3", say("That feature is not there to be picked."))
    return site_refusal(state.ground, action)


def sites(land: Ground, kind: str, skip: int = 0) -> Iterator[PlaceFeature]:
    """Legal ones, scattered over the board, in an order that `skip` varies."""
    match land.kinds[kind].site:
        case "door":
            points = [plane.middle(door) for door in land.doors]
        case "by-door":
            near = [plane.grown(door, 0.75) for door in land.sealed]
            points = [at for area in near for at in batch.points_of(batch.lattice(area, 0.25))]
        case "wall":
            points = [point for wall in land.terrain.walls for point in _spine(wall)]
        case _:
            points = _INLAND
    for n in range(len(points)):
        at = points[(n + skip) * 7919 % len(points)]  # a prime, so every point comes once
        for turned in (bool(n % 2), not n % 2):
            if not site_refusal(land, action := PlaceFeature(kind, at, turned)):
                yield action
                break


def _spine(wall: Rect) -> list[Point]:
    (x, y), along = plane.middle(wall), 0 if plane.is_wide(wall) else 1
    steps = [wall[along] + 1 + n for n in range(int(wall[along + 2] - wall[along]) - 1)]
    return [(x, step) if along else (step, y) for step in steps]


def place(state: State, table: Table, seat: Seat, action: PlaceFeature) -> None:
    terrain, task = state.terrain, state.tasks.pop(0)
    kind, area = state.content.features[action.kind], footprint(state.ground, action)
    gone = _door_at(terrain, action.at) if kind.site == "door" else None
    state.terrain = replace(
        terrain,
        doors=tuple(door for door in terrain.doors if door.area != gone),
        features=(*terrain.features, Feature(kind=action.kind, area=area)),
    )
    if kind.paired and task.kind == "feature":
        state.tasks.insert(0, Task("pair", seat))
    table.tell("WC-PLN-3", ev.FeaturePlaced(seat, action.kind))
