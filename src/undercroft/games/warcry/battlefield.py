"""The board, its tunnels and the deployment cards (WC-GEN-1, WC-PLN-5, WC-DEP)."""

from typing import Literal, get_args

from undercroft.space import plane
from undercroft.space.plane import Point, Rect

WIDTH, HEIGHT, ROUNDS = 30.0, 22.0, 5
BOARD: Rect = (0.0, 0.0, WIDTH, HEIGHT)

Group = Literal["dagger", "shield", "hammer"]
Edge = Literal["N", "E", "S", "W"]
GROUPS: tuple[Group, ...] = get_args(Group)
EDGES: tuple[Edge, ...] = get_args(Edge)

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


def tunnels_on(edge: Edge | None) -> list[Rect]:
    return [area for name, area in TUNNELS.items() if name[0] == edge]


def doorstep(tunnel: str) -> Point:
    """The point an inch inside it."""
    return plane.nearest_in(plane.grown(BOARD, -1), plane.middle(TUNNELS[tunnel]))
