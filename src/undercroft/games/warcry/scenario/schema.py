"""A battlefield, exactly as its TOML file has it.

Lengths are inches from the south-west corner. A rectangle is [west, south, east, north].
"""

from typing import Literal

from undercroft.core.content.entry import Data
from undercroft.core.content.pack import Packed
from undercroft.space.plane import Rect

VERSION = 1
NO_CARD = "none"  # as a twist


class Door(Data, frozen=True, kw_only=True):
    """It fills a gap that the walls leave."""

    area: Rect
    sealed: bool = False


class Bridge(Data, frozen=True, kw_only=True):
    area: Rect
    wooden: bool = False
    weakened: bool = False


class Feature(Data, frozen=True, kw_only=True):
    kind: str
    area: Rect


class Terrain(Data, frozen=True, kw_only=True, cache_hash=True):
    """In play, the same struct holds the terrain as it now stands."""

    dungeon: bool = True  # else an open battle, with no walls or pits (WC-FEA-9)
    walls: tuple[Rect, ...] = ()
    pits: tuple[Rect, ...] = ()
    doors: tuple[Door, ...] = ()
    bridges: tuple[Bridge, ...] = ()
    features: tuple[Feature, ...] = ()  # the players add theirs


class Scenario(Packed, frozen=True, kw_only=True):
    version: int
    game: Literal["warcry"]
    name: str
    difficulty: str = ""
    story: str = ""
    next: str = ""
    warband: str = ""  # the faction of both sides, unless they choose
    deployment: Literal[0, 1, 2, 3, 4, 5, 6] = 0  # here and below, 0 or nothing is drawn at random
    victory: str | None = None
    twist: str | None = None
    features_each: Literal[0, 1, 2] = 2
    terrain: Terrain
