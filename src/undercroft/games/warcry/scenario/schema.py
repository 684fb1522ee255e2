"""A battlefield, exactly as its TOML file has it.

Lengths are inches from the south-west corner. A rectangle is [west, south, east, north].
"""

from typing import Literal

from msgspec import Struct

from undercroft.space.plane import Rect

VERSION = 1

FeatureKind = Literal["breach", "caskets", "lever", "pillar", "sewer", "collapsed-doorway", "stash"]
Victory = Literal["hold", "assault", "hoard", "attrition", "purge", "escape"]
Twist = Literal[
    "early-reserves", "wild-fortune", "rotten-bridges", "gloom", "trapped-doors", "fatigue"
]


class _Table(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Door(_Table, frozen=True, kw_only=True):
    """It fills a gap that the walls leave."""

    area: Rect
    sealed: bool = False


class Bridge(_Table, frozen=True, kw_only=True):
    area: Rect
    wooden: bool = False
    weakened: bool = False


class Feature(_Table, frozen=True, kw_only=True):
    kind: FeatureKind
    area: Rect


class Terrain(_Table, frozen=True, kw_only=True, cache_hash=True):
    """In play, the same struct holds the terrain as it now stands."""

    dungeon: bool = True  # else an open battle, with no walls or pits (WC-FEA-9)
    walls: tuple[Rect, ...] = ()
    pits: tuple[Rect, ...] = ()
    doors: tuple[Door, ...] = ()
    bridges: tuple[Bridge, ...] = ()
    features: tuple[Feature, ...] = ()  # the players add theirs


class Scenario(_Table, frozen=True, kw_only=True):
    version: int
    game: Literal["warcry"]
    name: str
    difficulty: str = ""
    story: str = ""
    next: str = ""
    warband: str = ""  # the built-in one that both sides take unless they choose; "" is the first
    deployment: Literal[0, 1, 2, 3, 4, 5, 6] = 0  # here and below, 0 or nothing is drawn at random
    victory: Victory | None = None
    twist: Twist | Literal["none"] | None = None
    features_each: Literal[0, 1, 2] = 2
    terrain: Terrain
