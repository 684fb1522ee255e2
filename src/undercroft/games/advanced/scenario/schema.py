"""A scenario, exactly as its TOML file has it."""

from typing import Annotated, Literal

from msgspec import Meta, field
from msgspec.structs import replace

from undercroft.core.content.laying import with_ability_ids
from undercroft.core.content.pack import Packed
from undercroft.games.advanced.catalogue import Catalogue
from undercroft.games.advanced.entries import Monster
from undercroft.games.advanced.tables import Rows
from undercroft.games.advanced.vocabulary.ability import Gold

VERSION = 2


class Scenario(Packed, frozen=True, kw_only=True):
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
    # Each of these three is as the packs have it, unless it is given.
    characters: tuple[str, ...] | None = None  # in solo play the first is the guard
    changeling: str | None = None  # what a statue may turn into
    undead: str | None = None  # what a crypt may hold
    monsters: dict[str, Monster] = field(default={})  # beside the built-in ones, or in their place
    tables: dict[str, Rows] = field(
        default={}
    )  # each takes the place of all the built-in table's rows


def catalogue_of(scenario: Scenario) -> Catalogue:
    """Its packs, with its own monsters and tables."""
    packs = Catalogue.of(scenario.sources, scenario.packs)
    monsters = {
        key: with_ability_ids(replace(each, id=key)) for key, each in scenario.monsters.items()
    }
    tables = {
        name: printed.with_rows(rows)
        for name, rows in scenario.tables.items()
        if (printed := packs.tables.get(name))
    }
    return packs.with_own({"monsters": monsters, "tables": tables})
