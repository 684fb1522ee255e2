"""The board, the battleplan's cards and the common abilities (WC-GEN-1, WC-PLN, WC-DEP, WC-SIZ)."""

from importlib.resources import files
from typing import Literal, get_args

import msgspec

from undercroft.games.warcry.scenario.schema import FeatureKind, Twist, Victory
from undercroft.games.warcry.warband.schema import Ability
from undercroft.space import plane
from undercroft.space.plane import Point, Rect

CONTENT = files("undercroft.games.warcry") / "content"

WIDTH, HEIGHT, ROUNDS = 30.0, 22.0, 5
BOARD: Rect = (0.0, 0.0, WIDTH, HEIGHT)

Group = Literal["dagger", "shield", "hammer"]
Edge = Literal["N", "E", "S", "W"]
GROUPS: tuple[Group, ...] = get_args(Group)
EDGES: tuple[Edge, ...] = get_args(Edge)
VICTORIES: tuple[Victory, ...] = get_args(Victory)
TWISTS: tuple[Twist, ...] = get_args(Twist)

TUNNELS: dict[str, Rect] = {
    **{
        f"{e}{x}": (x - 1.0, y, x + 1.0, y)
        for e, y in (("N", HEIGHT), ("S", 0.0))
        for x in (3, 15, 27)
    },
    **{
        f"{e}{y}": (x, y - 1.0, x, y + 1.0)
        for e, x in (("W", 0.0), ("E", WIDTH))
        for y in (3, 11, 19)
    },
}
# For each card, the red tunnels and the blue.
DEPLOYMENTS: tuple[tuple[dict[Group, str], dict[Group, str]], ...] = (
    ({"dagger": "W3", "shield": "E19"}, {"dagger": "E3", "shield": "W19"}),
    ({"shield": "S3", "hammer": "E19"}, {"shield": "S27", "hammer": "W19"}),
    ({"dagger": "W11", "hammer": "N27"}, {"dagger": "E11", "hammer": "N3"}),
    ({"dagger": "N27", "shield": "W3"}, {"dagger": "N3", "shield": "E3"}),
    ({"dagger": "N27", "hammer": "W11"}, {"dagger": "N3", "hammer": "E11"}),
    ({"shield": "W11", "hammer": "S27"}, {"shield": "E11", "hammer": "S3"}),
)
FOOTPRINTS: dict[FeatureKind, tuple[float, float]] = {
    "breach": (2, 1),
    "caskets": (2, 1.5),
    "lever": (0.5, 0.5),
    "pillar": (2, 1),
    "sewer": (2, 2),
    "collapsed-doorway": (3, 1),
    "stash": (2, 1),
}
OBSTACLE_HEIGHT = 1.0  # of caskets, the stash and the collapsed doorway

ABILITIES = msgspec.toml.decode(
    (CONTENT / "abilities.toml").read_bytes(), type=dict[str, dict[str, Ability]]
)


def tunnels_on(edge: Edge | None) -> list[Rect]:
    return [area for name, area in TUNNELS.items() if name[0] == edge]


def doorstep(tunnel: str) -> Point:
    """The point an inch inside it."""
    return plane.nearest_in(plane.grown(BOARD, -1), plane.middle(TUNNELS[tunnel]))
