"""A scenario, exactly as its TOML file has it."""

from typing import Annotated, Literal

from msgspec import Meta, field
from msgspec.structs import replace

from undercroft.core.content.branching import Linked
from undercroft.core.content.laying import Sections, with_ability_ids
from undercroft.games.advanced.catalogue import Catalogue
from undercroft.games.advanced.dungeon.design import PARTS, Design
from undercroft.games.advanced.entries import Monster
from undercroft.games.advanced.scenario.goal import Goal
from undercroft.games.advanced.tables import Rows
from undercroft.games.advanced.vocabulary.ability import Gold
from undercroft.games.advanced.vocabulary.trigger import Trigger

VERSION = 2
_INHERITED = ("name", "text", "comes", "after", *PARTS)


class Scenario(Linked, frozen=True, kw_only=True):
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
    goals: Annotated[tuple[Goal, ...], Meta(max_length=10)] = ()  # with none, fetch the prize
    triggers: Annotated[tuple[Trigger, ...], Meta(max_length=100)] = ()
    designs: Annotated[tuple[Design, ...], Meta(max_length=30)] = ()


def goals_of(scenario: Scenario) -> tuple[Goal, ...]:
    return scenario.goals or (Goal(kind="fetch"),)


def own_designs(catalogue: Catalogue) -> list[Design]:
    """The scenario's, in its order."""
    return list(catalogue.own.get("designs", {}).values())


def filled_in(design: Design, packs: Catalogue) -> Design:
    """What it leaves out is as in the pack's design that it is like, but for its level."""
    if not (model := packs.designs.get(design.like)):
        return design
    usual = Design()
    left = (key for key in _INHERITED if getattr(design, key) == getattr(usual, key))
    return replace(design, **{key: getattr(model, key) for key in left})


def catalogue_of(scenario: Scenario) -> Catalogue:
    """Its packs, with its own monsters, tables and designs."""
    packs = Catalogue.of(scenario.sources, scenario.packs)
    monsters = {
        key: with_ability_ids(replace(each, id=key)) for key, each in scenario.monsters.items()
    }
    tables = {
        name: printed.with_rows(rows)
        for name, rows in scenario.tables.items()
        if (printed := packs.tables.get(name))
    }
    designs = {
        f"design/{n}": replace(filled_in(each, packs), id=f"design/{n}")
        for n, each in enumerate(scenario.designs, 1)
    }
    own: Sections = {"monsters": monsters, "tables": tables}
    return packs.with_own(own | {"designs": designs} if designs else own)
