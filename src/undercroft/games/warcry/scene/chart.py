"""A battlefield as its author sees it. Nothing here relies on its having been checked."""

from collections.abc import Iterator

from msgspec.structs import replace

from undercroft.core.screen.chart import Chart, FloorPlan, charted
from undercroft.core.screen.message import say
from undercroft.core.screen.scene import Prop, Shape
from undercroft.games.warcry.battlefield import DEPLOYMENTS, HEIGHT, WIDTH, doorstep
from undercroft.games.warcry.catalogue import catalogue_of
from undercroft.games.warcry.entries import NO_TWIST, SIDES
from undercroft.games.warcry.ground import FeatureKinds, ground
from undercroft.games.warcry.rules import bridges
from undercroft.games.warcry.scenario.schema import Scenario, Terrain
from undercroft.games.warcry.scene import shapes
from undercroft.space.plane import Rect


def chart(scenario: Scenario) -> Chart:
    """A battlefield has no secrets, so the players see all of it."""
    content = catalogue_of(scenario)
    terrain = bridges.at_start(scenario.terrain, content.twists.get(scenario.twist or "", NO_TWIST))
    drawn = (*_terrain(terrain, content.feature_kinds), *shapes.tunnels(None), *_banners(scenario))
    return charted([FloorPlan("Battlefield", drawn, drawn)], gridless=True)


def sound(area: Rect) -> Rect:
    """The right way round, and no further off the board than its rim."""
    west, east = sorted(min(max(x, -1), WIDTH + 1) for x in area[::2])
    south, north = sorted(min(max(y, -1), HEIGHT + 1) for y in area[1::2])
    return west, south, max(east, west + 0.25), max(north, south + 0.25)


def _banners(scenario: Scenario) -> Iterator[Prop]:
    """Before each tunnel that its deployment card uses."""
    sides = DEPLOYMENTS[scenario.deployment - 1] if scenario.deployment else ({}, {})
    for side, tunnels in zip(("red", "blue"), sides, strict=True):
        for name in tunnels.values():
            at = shapes.to_screen(doorstep(name))
            title = say("{side} deploys", side=SIDES[side])
            yield Prop(f"banner-{name}", f"banner-{side}", at, (1.6, 1.6), title=title)


def _terrain(given: Terrain, kinds: FeatureKinds) -> Iterator[Shape]:
    terrain = Terrain(
        dungeon=given.dungeon,
        walls=tuple(map(sound, given.walls)),
        pits=tuple(map(sound, given.pits)),
        doors=tuple(replace(each, area=sound(each.area)) for each in given.doors),
        bridges=tuple(replace(each, area=sound(each.area)) for each in given.bridges),
        features=tuple(replace(each, area=sound(each.area)) for each in given.features),
    )
    paths = (
        f"terrain.{key}.{n}"
        for key in ("bridges", "doors", "features")  # as they are drawn
        for n in range(len(getattr(terrain, key)))
    )
    for shape in shapes.terrain(ground(terrain, kinds)):
        yield replace(shape, id=next(paths)) if isinstance(shape, Prop) else shape
