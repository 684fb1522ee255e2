"""The choices outside activations, on the board: where things may go, and why not there."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import dist

import shapely
from msgspec.structs import replace

from undercroft.core.screen.scene import Preview, Prop, Region, Shape
from undercroft.games.warcry import actions as do
from undercroft.games.warcry.actions import Action
from undercroft.games.warcry.catalogue import DEPLOYMENTS, FOOTPRINTS, TUNNELS, doorstep
from undercroft.games.warcry.rules import deploying, furnishing, markers, reserves
from undercroft.games.warcry.scenario.schema import Feature, FeatureKind, Terrain
from undercroft.games.warcry.scene import choices, shapes
from undercroft.games.warcry.state import Fighter, State
from undercroft.space import plane
from undercroft.space.plane import Point

_SNAP = 1.5  # how far from the pointer a legal place is looked for


def _blots(points: Iterable[Point], radius: float) -> list[Region]:
    """Points of a lattice two radii wide, with neighbours joined into one smooth patch.

    Each patch is a shape of its own, so that the keyboard's cursor can jump from one to the next.
    """
    dots = shapely.MultiPoint(list(points))
    triangles = shapely.get_parts(shapely.delaunay_triangles(dots))
    patches = shapely.union_all([*triangles[shapely.length(triangles) < 7 * radius], dots])
    parts = shapely.get_parts(patches.buffer(1.1 * radius, quad_segs=4))
    return [shapes.region(f"places-{n}", "choice", part) for n, part in enumerate(parts)]


def _spots(state: State, fighter: Fighter) -> list[Point]:
    if state.tasks[0].kind == "deploy":
        return deploying.deployment_spots(state, fighter)
    return reserves.arrival_spots(state, fighter)


@lru_cache(maxsize=16)
def _sites(terrain: Terrain, kind: FeatureKind) -> tuple[list[do.PlaceFeature], list[Region]]:
    sites = list(furnishing.sites(terrain, kind))
    return sites, _blots((site.at for site in sites), 0.25 if kind == "lever" else 0.5)


def _flags(state: State) -> Iterator[tuple[bool, str, Point]]:
    for is_red, card in zip((True, False), DEPLOYMENTS[state.deployment - 1], strict=True):
        for group, tunnel in card.items():
            yield is_red, group, doorstep(tunnel)


def focus(state: State) -> Point | None:
    """A tunnel's mouth is too small for a finger, if all the board is in sight."""
    task = state.tasks[0]
    if task.kind != "deploy" or not task.group:
        return None
    return shapes.to_screen(plane.middle(TUNNELS[state.sides[task.seat].tunnels[task.group]]))


def lit(state: State, page: str) -> Iterator[Shape]:
    match state.tasks[0].kind:
        case "deploy" | "reserve" if fighter := choices.next_placed(state):
            yield from _blots(_spots(state, fighter), 0.25)
        case "marker":
            yield from _blots(markers.spots(state), 0.5)
        case "feature" | "pillar" if kind := choices.picked_feature(state, page):
            yield from _sites(state.terrain, kind)[1]
        case "removal":
            yield from _blots((token.at for token in state.treasure), 0.8)
        case "tunnels":
            for n, (is_red, group, at) in enumerate(_flags(state)):
                art = "banner-red" if is_red else "banner-blue"
                yield Prop(
                    f"flag-{n}", art, shapes.to_screen(at), (1.8, 1.8), 0, group.capitalize()
                )


def shown(state: State, action: Action) -> Preview:
    button = choices.button(state, action)
    drawn: tuple[Shape, ...] = ()
    match action:
        case do.Deploy(name, at) if fighter := state.fighter(name):
            drawn = (shapes.ghost(fighter, at),)
        case do.PlaceFeature(kind):
            area = furnishing.footprint(state.terrain, action)
            drawn = (replace(shapes.feature(Feature(kind=kind, area=area)), id="new"),)
        case do.PlaceMarker(at):
            art = "treasure" if state.victory == "hoard" else "objective-free"
            drawn = (Prop("new", art, shapes.to_screen(at), (1.5, 1.5)),)
        case do.RemoveTreasure(marker):
            spots = (token.at for token in state.treasure if token.id == marker)
            drawn = tuple(replace(blot, id="new", kind="target") for blot in _blots(spots, 0.8))
    if button.refusal:
        return Preview(button.label, refusal=button.refusal)
    return Preview(button.label, shapes=drawn, buttons=(button,))


def _near(points: Iterable[Point], at: Point) -> list[Point]:
    return sorted((p for p in points if dist(p, at) <= _SNAP), key=lambda p: dist(p, at))[:1]


def _fighter(state: State, fighter: Fighter, at: Point) -> Preview:
    here = shown(state, do.Deploy(fighter.id, at))
    tunnels = [*TUNNELS.values(), *reserves.entrances(state, fighter.seat)]
    is_close = any(plane.gap_to(area, at) <= deploying.DEPLOYMENT + _SNAP for area in tunnels)
    if here.refusal and is_close:
        for spot in _near(_spots(state, fighter), at):
            return shown(state, do.Deploy(fighter.id, spot))
    return here


def _feature(state: State, kind: FeatureKind, at: Point) -> Preview:
    sites, _ = _sites(state.terrain, kind)
    at = round(at[0] * 4) / 4, round(at[1] * 4) / 4
    can_turn = len(set(FOOTPRINTS[kind])) > 1 and kind != "collapsed-doorway"
    ways = (False, True) if can_turn else (False,)
    tried = [shown(state, do.PlaceFeature(kind, at, turned)) for turned in ways]
    legal = [each for each in tried if each.buttons]
    if not legal:
        near = _near((site.at for site in sites), at)
        legal = [shown(state, site) for site in sites if site.at in near]
    best = (legal or tried)[0]
    turned = (replace(each.buttons[0], label="Place it turned") for each in legal[1:])
    return replace(best, buttons=(*best.buttons, *turned))


def preview(state: State, page: str, tool: str, at: Point) -> Preview | None:
    """None if the board has no part in this choice."""
    task, picked = state.tasks[0], tool.partition(":")[2]
    match task.kind:
        case "deploy" | "reserve" if fighter := state.fighter(picked) or choices.next_placed(state):
            return _fighter(state, fighter, at)
        case "feature" | "pillar" if kind := choices.picked_feature(state, page):
            return _feature(state, kind, at)
        case "marker":
            here = shown(state, do.PlaceMarker(at))
            spots = _near(markers.spots(state), at) if here.refusal else []
            return shown(state, do.PlaceMarker(spots[0])) if spots else here
        case "removal":
            for token in state.treasure:
                if dist(token.at, at) <= 1:
                    return shown(state, do.RemoveTreasure(token.id))
        case "tunnels":
            for is_red, group, flag in _flags(state):
                if dist(flag, at) <= _SNAP:
                    lines = (f"Your {group.capitalize()} would start here.",)
                    return replace(shown(state, do.ChooseTunnels(is_red)), lines=lines)
    return None
