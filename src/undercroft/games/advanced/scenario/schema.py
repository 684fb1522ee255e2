"""A scenario, exactly as its TOML file has it."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from undercroft.games.advanced.catalogue import Gold, Profile
from undercroft.games.advanced.tables import Rows

VERSION = 1


class Scenario(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    version: int
    game: Literal["advanced"]
    name: str
    difficulty: str = ""
    story: str = ""
    ending: str = ""  # read after a victory
    next: str = ""
    levels: Annotated[int, Meta(ge=1, le=9)] = 3
    prize: str = "the quest treasure"  # what the quest treasure is called
    reward: Gold = 0  # for each Hero who comes home with it
    supplies: str = ""  # dealt round the party at the start: "4 healing-potion, rope"
    henchmen: str = ""  # likewise: "2 man-at-arms"
    options: tuple[str, ...] = ()  # always on in this scenario
    characters: tuple[str, ...] = ("warpweaver", "assassin")  # in solo play the first is the guard
    changeling: str = "warlord"  # what a statue may turn into
    undead: str = "undead-skaven"  # what a crypt may hold
    monsters: dict[str, Profile] = {}  # beside the built-in ones, or in their place
    tables: dict[str, Rows] = {}  # each takes the place of all the built-in table's rows
