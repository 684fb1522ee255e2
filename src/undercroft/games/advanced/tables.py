"""Dice tables: rows such as `9-10 = "6 warrior, 1 champion"`, and what the rules roll them for."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, Literal, TypeVar

from msgspec import Meta, field
from msgspec.structs import replace

from undercroft.core.content.entry import Entry, Name, about, names
from undercroft.core.files.text import slug
from undercroft.games.advanced.lists import GoodsList, MonsterList
from undercroft.games.advanced.vocabulary.ability import PACK_RULE, Result

Rows = dict[str, str]
Gives = Literal["words", "goods", "monsters", "spells", "traps", "races", "hazards"]
Purpose = Literal[
    "race", "room-door", "passage-length", "passage-features", "passage-end", "room-type",
    "room-doors", "secret-door", "hidden-treasure", "chest", "magic-treasure", "spell",
    "room-trap", "chest-trap", "gas", "magic-trap", "hazard", "rogue", "statue", "trapdoor",
    "crypt", "wanderers", "lair", "quest-room", "solo-turn", "solo-combat", "tactics",
    "ranged-tactics", "solo-search", "solo-chest", "town-event",
]  # fmt: skip

GIVES: tuple[Gives, ...] = ("words", "goods", "monsters", "spells", "traps", "races", "hazards")
_TACTICS = ("wanderers", "move-then-attack", "attack-then-move")
# What the table for each purpose gives, or the very words that the rule knows.
PURPOSES: dict[Purpose, Gives | tuple[str, ...]] = {
    "race": "races",
    "room-door": ("room", "passage"),
    "passage-length": ("one-section", "two-sections", "three-sections"),
    "passage-features": ("wanderers", "nothing", "one-door", "two-doors"),
    "passage-end": (
        "t-junction", "dead-end", "right-turn", "left-turn", "stairs-down", "stairs-out",
    ),
    "room-type": ("normal", "hazard", "lair", "quest"),
    "room-doors": ("nothing", "one-door", "two-doors"),
    "secret-door": ("counter", "nothing", "door"),
    "hidden-treasure": ("counter", "nothing", "gold", "magic"),
    "chest": "goods",
    "magic-treasure": "goods",
    "spell": "spells",
    "room-trap": "traps",
    "chest-trap": "traps",
    "gas": "words",
    "magic-trap": "spells",
    "hazard": "hazards",
    "rogue": ("steals", "leaves", "stays"),
    "statue": ("curse", "attacks", "changes", "nothing"),
    "trapdoor": ("trap", "room", "crypt", "nothing", "stairs-down"),
    "crypt": ("mould", "nothing", "ring", "undead"),
    "wanderers": "monsters",
    "lair": "monsters",
    "quest-room": "monsters",
    "solo-turn": ("trap", "nothing", "wanderers"),
    "solo-combat": ("wanderers", "nothing"),
    "tactics": _TACTICS,
    "ranged-tactics": (*_TACTICS, "shoot"),
    "solo-search": ("trap", "wanderers"),
    "solo-chest": ("trap", "nothing"),
    "town-event": (
        "theft", "illness", "tax", "nothing", "dear-prices", "risk-pay", "fire-watch", "windfall",
    ),
}  # fmt: skip

_ROLLS = re.compile(r"([0-9]{1,2})(?:-([0-9]{1,2}))?")
_Word = Annotated[Name, names("results", within=lambda word, _: slug(word))]
_Id = TypeVar("_Id")
_Rows = Annotated[dict[str, _Id], Meta(max_length=50)]


class DiceTable(Entry, frozen=True, kw_only=True):
    """Its rows are under the one key that says what they give."""

    uninherited = ("serves", "joins")

    rule: Name = PACK_RULE
    serves: Annotated[
        Purpose | None, about("Rolled for", "Only one table can be, so replace ours.")
    ] = None
    joins: Annotated[
        str, names("tables"), Meta(description="It is sometimes rolled in place of this table.")
    ] = ""
    on: Annotated[
        int,
        Meta(ge=1, le=12, title="Joins on", description="On a further D12 of at least this."),
    ] = 10
    dice: Annotated[int, Meta(ge=1, le=2), about("D12s")] = 1
    called: Annotated[
        Name, about("Among goods", "What another table calls it, such as “a scroll”.")
    ] = ""
    words: Annotated[_Rows[_Word], about("Rows of results")] = field(default={})
    goods: Annotated[_Rows[GoodsList], about("Rows of goods")] = field(default={})
    monsters: Annotated[_Rows[MonsterList], about("Rows of monsters")] = field(default={})
    spells: Annotated[_Rows[Annotated[Name, names("spells")]], about("Rows of spells")] = field(
        default={}
    )
    traps: Annotated[_Rows[Annotated[Name, names("traps")]], about("Rows of traps")] = field(
        default={}
    )
    races: Annotated[_Rows[Annotated[Name, names("races")]], about("Rows of races")] = field(
        default={}
    )
    hazards: Annotated[_Rows[Annotated[Name, names("hazards")]], about("Rows of hazards")] = field(
        default={}
    )
    abilities: dict[str, Result] = field(default={}, name="results")  # by word

    @property
    def gives(self) -> Gives:
        return next((key for key in GIVES if getattr(self, key)), "words")

    @property
    def is_chanced(self) -> bool:
        """A Hero rolls on it of his own accord, and so is told the odds."""
        chanced = ("secret-door", "hidden-treasure", "statue", "trapdoor", None)
        return bool(self.words) and self.serves in chanced

    @property
    def named(self) -> list[str]:
        """Each id or word in its rows."""
        return [word for row in self.rows.values() for word in row.replace(",", " ").split()]

    @property
    def rows(self) -> Rows:
        found: Rows = self.words or getattr(self, self.gives)
        return found

    def with_rows(self, rows: Rows) -> "DiceTable":
        is_listed = self.gives in ("goods", "monsters")
        own = {key: "" if is_listed and row == "nothing" else row for key, row in rows.items()}
        return replace(self, **{self.gives: own})


@lru_cache(maxsize=1024)
def rolls(key: str) -> range:
    """What a row's key covers; empty if it is no key."""
    found = _ROLLS.fullmatch(key)
    return range(int(found[1]), int(found[2] or found[1]) + 1) if found else range(0)


def look_up(rows: Mapping[str, str], total: int) -> str:
    for key, result in rows.items():
        if total in rolls(key):
            return result
    raise LookupError(f"no row for {total}")
