"""That there is room to deploy and to fight, and that the tunnels connect on foot (WC-PLN-3)."""

from collections.abc import Iterable, Iterator

import shapely
from shapely.geometry.base import BaseGeometry

from undercroft.core.files.problems import Problem
from undercroft.core.screen.message import listed
from undercroft.games.warcry.battlefield import BOARD, TUNNELS, doorstep
from undercroft.games.warcry.catalogue import catalogue_of
from undercroft.games.warcry.ground import Ground
from undercroft.games.warcry.scenario.schema import Scenario
from undercroft.space import plane
from undercroft.space.plane import Rect

MOUTH = 2  # the clear floor before a tunnel
WALKER = 0.63  # the radius of a 32 mm base
# For a base of each radius, the square inches that its centre must be able to stand on.
ROOM = {"50 mm": (0.99, 150), "75 mm": (1.48, 60)}
_POCKET = 1


def check(scenario: Scenario) -> Iterator[Problem]:
    land = Ground(scenario.terrain, catalogue_of(scenario).feature_kinds)
    raised = [*land.wall_areas, *land.obstacles, *land.doors, *scenario.terrain.pits]
    choked = [name for name in TUNNELS if any(plane.overlaps(_mouth(name), a) for a in raised)]
    for name in choked:
        yield _error(f"tunnel {name} has no room; keep {MOUTH} by {MOUTH} before it clear")
    if choked:
        return
    for base, (radius, least) in ROOM.items():
        if _room([*land.wall_areas, *land.sealed, *land.obstacles], land, radius).area < least:
            yield _error(f"there is too little floor for warbands with {base} bases")
            return
    parts = {part: _tunnels_into(part) for part in _pieces(_room(land.wall_areas, land, WALKER))}
    main = max(parts.values(), key=len)
    if cut_off := [name for name in TUNNELS if name not in main]:
        yield _error(
            f"with all doors open, nobody can walk from tunnel {main[0]} to {listed(cut_off)} "
            "(WC-PLN-3)"
        )
    for part, tunnels in parts.items():
        if not tunnels and part.area > _POCKET:
            at = part.representative_point()
            message = f"nobody can walk to the floor at [{at.x:.0f}, {at.y:.0f}]"
            yield Problem("warning", "terrain", f"{message}, and a marker may be put there")


def _error(message: str) -> Problem:
    return Problem("error", "terrain", message)


def _mouth(name: str) -> Rect:
    """Half of it is off the board."""
    return plane.grown(TUNNELS[name], *((0, MOUTH) if name[0] in "NS" else (MOUTH, 0)))


def _room(solids: Iterable[Rect], land: Ground, radius: float) -> BaseGeometry:
    """Where the centre of such a base may be."""
    barred = [shapely.box(*solid).buffer(radius) for solid in solids]
    barred += [shapely.box(*plane.grown(pit, 0.01)) for pit in land.pits]
    return shapely.box(*plane.grown(BOARD, -radius)).difference(shapely.union_all(barred))


def _pieces(floor: BaseGeometry) -> list[BaseGeometry]:
    return list(shapely.get_parts(floor))


def _tunnels_into(part: BaseGeometry) -> list[str]:
    return [name for name in TUNNELS if part.intersects(shapely.Point(doorstep(name)))]
