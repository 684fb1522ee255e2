"""The battlefield as shapes. The rules count inches from the south-west, a scene from the top."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import starmap
from typing import Literal

import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from undercroft.core.engine.lazy import by_content
from undercroft.core.screen.message import Text, capital, listed, say
from undercroft.core.screen.scene import Mark, Point, Prop, Region, Shape, Token
from undercroft.core.screen.scene import Terrain as Surface
from undercroft.games.warcry.battlefield import BOARD, HEIGHT, TUNNELS
from undercroft.games.warcry.entries import FeatureKind
from undercroft.games.warcry.ground import Ground
from undercroft.games.warcry.rules.victory import CONTROL
from undercroft.games.warcry.scenario.schema import Bridge
from undercroft.games.warcry.scene import names
from undercroft.games.warcry.state import RED, Fighter, Marker, State
from undercroft.games.warcry.warband import muster
from undercroft.space import plane
from undercroft.space.plane import Rect

_NUMBERS = {str(n) for n in range(1, muster.MOST + 1)}
_SPOKEN = {
    "activated": say("activated"),
    "waiting": say("waiting"),
    "carrying": say("carries treasure"),
}
_FRAME = 0.7  # the thickness of the wall drawn round the board, which the tunnels pierce
_FACING = {"N": (0, 0, 1), "E": (90, 1, 0), "S": (180, 0, -1), "W": (270, -1, 0)}


def to_screen(point: Point) -> Point:
    return point[0], HEIGHT - point[1]


def to_board(point: Point) -> Point:
    return point[0], HEIGHT - point[1]


def region(shape_id: str, kind: Mark | Surface, geometry: BaseGeometry) -> Region:
    """`geometry` is in the board's inches. Whatever in it has no area is left out."""
    parts = shapely.get_parts(shapely.get_parts(geometry.simplify(0.01)))
    rings = tuple(
        tuple((round(x, 3), round(HEIGHT - y, 3)) for x, y in ring.coords[:-1])
        for ring in shapely.get_rings(parts)
    )
    return Region(shape_id, kind, rings)


def board(state: State, draggable: Iterable[str] = ()) -> list[Shape]:
    """`draggable`: the ids of the fighters whom the viewer may move now."""
    movers, actor = set(draggable), state.actor
    if actor and state.activation and not (state.activation.actions or state.activation.bonuses):
        movers.discard(actor.id)
    # A Wounds plate hangs below its base, so it must be drawn after any base that stands there.
    south_first = sorted(state.in_play, key=lambda each: each.at[1])
    return [
        *terrain(state.ground),
        *tunnels(state.edge),
        *(_ring(state.ground, each.id, each.at) for each in state.objectives),
        *map(_objective, state.objectives),
        *(
            Prop(
                f"treasure-{each.id}",
                "treasure",
                to_screen(each.at),
                (1.6, 1.6),
                title=say("Treasure"),
                landmark=say("the treasure"),
            )
            for each in state.treasure
        ),
        *(_token(each, each is actor, each.id in movers) for each in south_first),
    ]


def _number(fighter: Fighter) -> list[str]:
    """What tells it from its namesakes. Its author may have numbered it himself."""
    last = str(fighter.profile.number or fighter.profile.called.rpartition(" ")[2])
    return [last] if last in _NUMBERS else []


def _side(fighter: Fighter) -> Literal["red", "blue"]:
    return "red" if fighter.seat == RED else "blue"


def ghost(fighter: Fighter, at: Point) -> Token:
    """Its base where it would stand. `at` is in the board's inches."""
    return Token(
        "ghost",
        fighter.profile.art,
        to_screen(at),
        fighter.name,
        friendly=True,
        health=(0, 0),
        diameter=2 * fighter.radius,
        side=_side(fighter),
        ghost=True,
    )


@by_content(1024)  # most are as they were at the last move
def _token(fighter: Fighter, active: bool, draggable: bool) -> Token:
    spent = not (fighter.is_ready or active)
    flags = {"activated": spent, "waiting": fighter.waiting, "carrying": fighter.carrying}
    states = [name for name, holds in flags.items() if holds]
    wounds = say("{left} of {most} Wounds", left=fighter.wounds_left, most=fighter.profile.wounds)
    return Token(
        fighter.id,
        fighter.profile.art,
        to_screen(fighter.at),
        listed([fighter.title, wounds, *(_SPOKEN[name] for name in states)], ", "),
        friendly=active or fighter.seat == RED,  # whoever acts carries the torch
        health=(fighter.wounds_left, fighter.profile.wounds),
        badges=tuple(f"badge-{name}" for name in (*_number(fighter), *states)),
        active=active,
        named=fighter.profile.leader,
        diameter=2 * fighter.radius,
        faded=spent,
        side=_side(fighter),
        draggable=draggable,
        name=fighter.title,
        seat=fighter.seat,
    )


def _objective(marker: Marker) -> Prop:
    title = (
        say("Objective, held by {side}", side=names.side(marker.holder))
        if marker.holder
        else say("Objective")
    )
    symbol = f"objective-{marker.holder or 'free'}"
    return Prop(
        f"objective-{marker.id}",
        symbol,
        to_screen(marker.at),
        (1.5, 1.5),
        title=title,
        landmark=say("the objective"),
    )


def zone(land: Ground, objective: Point) -> BaseGeometry:
    """The ground that a base must touch to count for it: near, and not behind a wall."""
    near = shapely.Point(objective).buffer(CONTROL)
    shadows = []
    for wall in plane.meeting(land.solids, near.bounds):
        corners = plane.corners(wall)
        far = [(x + (x - objective[0]) * 999, y + (y - objective[1]) * 999) for x, y in corners]
        shadows.append(shapely.MultiPoint([*corners, *far]).convex_hull)
    return near - shapely.union_all(shadows)


@lru_cache(maxsize=64)
def _ring(land: Ground, marker: int, at: Point) -> Region:
    return region(f"ring-{marker}", "goal", zone(land, at))


def tunnels(way_out: str | None) -> Iterator[Prop]:
    for name, area in TUNNELS.items():
        degrees, dx, dy = _FACING[name[0]]
        x, y = plane.middle(area)
        at = to_screen((x + dx * _FRAME / 2, y + dy * _FRAME / 2))
        symbol, title = (
            ("tunnel-exit", say("Way out")) if way_out == name[0] else ("tunnel", say("Tunnel"))
        )
        size = 2.6, _FRAME
        yield Prop(f"tunnel-{name}", symbol, at, size, degrees, title, on_wall=True, notional=True)


def _union(rects: Iterable[Rect]) -> BaseGeometry:
    return shapely.union_all([shapely.box(*rect) for rect in rects])


@lru_cache(maxsize=16)
def terrain(land: Ground) -> tuple[Shape, ...]:
    terrain, whole = land.terrain, shapely.box(*BOARD)
    frame = shapely.box(*plane.grown(BOARD, _FRAME)) - whole
    lava = region("lava", "lava", _union(terrain.pits))
    walls = region("walls", "masonry", _union(land.wall_areas) | frame)
    return (
        region("floor", "paving" if terrain.dungeon else "earth", whole),
        *([replace(lava, title=say("Lava pits"))] if terrain.pits else []),
        replace(walls, title=say("Walls") if land.wall_areas else ""),
        *map(_bridge, terrain.bridges),
        *(
            _lying(
                "door",
                "gate-sealed" if each.sealed else "gate-open",
                each.area,
                names.door(each),
                say("the door"),
                True,
            )
            for each in terrain.doors
        ),
        *starmap(feature, land.features),
    )


def _bridge(bridge: Bridge) -> Prop:
    symbol = f"bridge-{'wooden' if bridge.wooden else 'metal'}{'-weakened' * bridge.weakened}"
    return _lying("bridge", symbol, bridge.area, names.bridge(bridge), say("the bridge"), False)


def feature(kind: FeatureKind, area: Rect) -> Prop:
    on_wall = kind.site in ("wall", "door", "by-door")
    return _lying(
        kind.id, kind.art or kind.id, area, capital(kind.noun()), kind.noun("the"), on_wall
    )


def _lying(kind: str, symbol: str, area: Rect, title: Text, landmark: Text, on_wall: bool) -> Prop:
    """Art is drawn lying east to west. The id goes by the place, so it outlasts its neighbours."""
    short, long = sorted((area[2] - area[0], area[3] - area[1]))
    x, y = plane.middle(area)
    degrees = 0 if plane.is_wide(area) else 90
    shape_id = f"{kind}-{x:g}-{y:g}"
    return Prop(
        shape_id,
        symbol,
        to_screen((x, y)),
        (long, short),
        degrees,
        title,
        on_wall,
        landmark=landmark,
    )
