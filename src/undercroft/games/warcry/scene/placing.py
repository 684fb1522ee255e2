"""The choices outside activations, on the board: where things may go, and why not there."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import dist

import shapely
from msgspec.structs import replace

from undercroft.core.screen.message import say
from undercroft.core.screen.scene import Preview, Prop, Region, Shape
from undercroft.games.warcry import actions as do
from undercroft.games.warcry.actions import Action
from undercroft.games.warcry.battlefield import DEPLOYMENTS, TUNNELS, doorstep
from undercroft.games.warcry.ground import Ground
from undercroft.games.warcry.rules import deploying, feature_sites, markers, reserves
from undercroft.games.warcry.scene import choices, names, shapes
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
def _sites(land: Ground, kind: str) -> tuple[list[do.PlaceFeature], list[Region]]:
    sites = list(feature_sites.sites(land, kind))
    radius = 0.25 if land.kinds[kind].site == "by-door" else 0.5
    return sites, _blots((site.at for site in sites), radius)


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
        case "feature" | "pair" if kind := choices.picked_feature(state, page):
            yield from _sites(state.ground, kind)[1]
        case "removal":
            yield from _blots((token.at for token in state.treasure), 0.8)
        case "tunnels":
            for n, (is_red, group, at) in enumerate(_flags(state)):
                art = "banner-red" if is_red else "banner-blue"
                yield Prop(
                    f"flag-{n}", art, shapes.to_screen(at), (1.8, 1.8), 0, names.GROUPS[group]
                )


def shown(state: State, action: Action) -> Preview:
    button = choices.button(state, action)
    drawn: tuple[Shape, ...] = ()
    match action:
        case do.Deploy(name, at) if fighter := state.fighter(name):
            drawn = (shapes.ghost(fighter, at),)
        case do.PlaceFeature(kind):
            area = feature_sites.footprint(state.ground, action)
            drawn = (replace(shapes.feature(state.content.feature(kind), area), id="new"),)
        case do.PlaceMarker(at):
            art = "treasure" if state.goal == "treasure" else "objective-free"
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


def _feature(state: State, kind: str, at: Point) -> Preview:
    sites, _ = _sites(state.ground, kind)
    at = round(at[0] * 4) / 4, round(at[1] * 4) / 4
    known = state.content.features[kind]
    can_turn = len(set(known.size)) > 1 and known.site != "door"
    ways = (False, True) if can_turn else (False,)
    tried = [shown(state, do.PlaceFeature(kind, at, turned)) for turned in ways]
    legal = [each for each in tried if each.buttons]
    if not legal:
        near = _near((site.at for site in sites), at)
        legal = [shown(state, site) for site in sites if site.at in near]
    best = (legal or tried)[0]
    turned = (replace(each.buttons[0], label=say("Place it turned")) for each in legal[1:])
    return replace(best, buttons=(*best.buttons, *turned))


def preview(state: State, page: str, tool: str, at: Point) -> Preview | None:
    """None if the board has no part in this choice."""
    task, picked = state.tasks[0], tool.partition(":")[2]
    match task.kind:
        case "deploy" | "reserve" if fighter := state.fighter(picked) or choices.next_placed(state):
            return _fighter(state, fighter, at)
        case "feature" | "pair" if kind := choices.picked_feature(state, page):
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
                    lines = (say("Your {group} would start here.", group=names.GROUPS[group]),)
                    return replace(shown(state, do.ChooseTunnels(is_red)), lines=lines)
    return None
