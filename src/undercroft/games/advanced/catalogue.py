"""The printed equipment, spells, traps and profiles, read from content/."""

import builtins
from importlib.resources import files
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from undercroft.core.engine.dice import Die

CONTENT = files("undercroft.games.advanced") / "content"


def die(sides: int) -> Die:
    return Die(f"d{sides}", tuple(range(1, sides + 1)))


D12 = die(12)

Stat = Literal["ws", "bs", "s", "t", "sp", "br", "int", "w", "fate"]
STATS: tuple[Stat, ...] = ("ws", "bs", "s", "t", "sp", "br", "int", "w", "fate")
STAT_NAMES: dict[Stat, str] = {
    "ws": "Weapon Skill",
    "bs": "Bow Skill",
    "s": "Strength",
    "t": "Toughness",
    "sp": "Speed",
    "br": "Bravery",
    "int": "Intelligence",
    "w": "Wounds",
    "fate": "Fate",
}

Condition = Literal[
    "lost-hand",
    "lost-leg",
    "paralysed",  # cannot move
    "sickened",  # for the expedition
    "maddened",  # the GM moves him
    "mindstolen",  # the GM moves him, and attacks with him
    "asleep",
    "choking",
    "afraid",  # failed Bravery this phase
    "healing",  # a potion works at the start of the next turn
    "strength",
    "rash",  # these three last through the next combat
    "fury",
    "haste",
    "dragon-armour",  # these four are "lasting"
    "flaming-hand",
    "courage",
    "fearsome",
    "swift",
    "stilled",
    "empowered",  # the next spell needs no components
    "inspired",  # by the monster on the throne
    "unloaded",  # the crossbow
]
LOST_LIMBS: tuple[Condition, ...] = ("lost-hand", "lost-leg")
ItemKind = Literal[
    "weapon", "bow", "missile", "armour", "shield", "helm", "ring", "amulet", "supply",
    "component", "potion", "wand", "scroll", "charm", "valuable", "prize",
]  # fmt: skip
Counter = Literal["trap", "wandering", "ambush", "character", "escape", "fate"]
COUNTERS: tuple[Counter, ...] = ("trap", "wandering", "ambush", "character", "escape", "fate")

Score = Annotated[int, Meta(ge=1, le=12)]
Small = Annotated[int, Meta(ge=0, le=20)]
Points = Annotated[int, Meta(ge=1, le=99)]
Gold = Annotated[int, Meta(ge=0, le=100_000)]


class Card(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, kw_only=True):
    name: str
    id: str = ""
    rule: str = ""


class Item(Card, frozen=True, kw_only=True):
    kind: ItemKind
    art: str = ""  # the ordinary item that it looks like
    sold: bool = False
    price: int = 0
    bundle: int = 1  # how many the price buys
    low: int = 1  # a hand weapon's damage dice at Strength 3 or 4
    less: int = 0  # from Strength 5 up, its dice are Strength less this
    bonus: int = 0  # damage dice
    needs_strength: int = 0
    long_reach: bool = False
    two_handed: bool = False
    wizardly: bool = False
    range: int = 0  # of a bow, or of a weapon when thrown
    dice: int = 0  # likewise
    missile: str = ""  # what a bow shoots, or what a missile counts as
    reloads: bool = False
    never_misses: bool = False
    critical: int = 12
    ws: int = 0
    bs: int = 0
    s: int = 0
    t: int = 0
    sp: int = 0
    metal: bool = False
    ward: int = 0
    ward_by_wits: bool = False
    gives: Condition | None = None
    spell: str = ""


class Spell(Card, frozen=True, kw_only=True):
    text: str
    aim: Literal[
        "caster", "touch", "neighbour", "model", "allies", "body",
        "template", "section", "exit", "wall",
    ]  # fmt: skip
    components: tuple[str, ...] = ()
    first: bool = False
    price: int = 0
    range: int = 0
    dice: int = 0
    best_dice: int = 0  # on a passed Intelligence test
    heals: bool = False
    drives: bool = False
    clears_vermin: bool = False
    gives: Condition | None = None


class Profile(Card, frozen=True, kw_only=True):
    """A kind of monster or follower."""

    ws: Score
    bs: Score
    s: Score
    t: Annotated[builtins.int, Meta(ge=1, le=20)]
    sp: Score
    br: Score
    w: Points
    dice: Small
    pv: Annotated[float, Meta(ge=0, le=100)] = 1
    gold: Gold | None = None  # if not 10 for each point of `pv`
    art: str = ""  # a built-in monster's id
    piece: str = ""  # the figure of a player's box that stands for it, if that has another name
    sentry: bool = False
    fearsome: bool = False
    long_reach: bool = False
    two_handed: bool = False
    bow: str = ""
    spells: tuple[str, ...] = ()  # each is cast once
    items: tuple[str, ...] = ()  # on its body
    armour: Small = 0  # how much of a follower's `t` is armour
    metal: bool = False
    hire: Gold = 0
    upkeep: Gold = 0
    int: Score  # last, since it hides the type of that name


class ReadyHero(Card, frozen=True, kw_only=True):
    race: str
    stats: dict[Stat, int]
    gear: dict[str, int]
    wizard: bool = False


class Race(Card, frozen=True, kw_only=True):
    rolls: dict[Stat, tuple[int, int]]
    names: tuple[str, ...]


class Trap(Card, frozen=True, kw_only=True):
    spot: int
    disarm: int
    dice: int = 0
    worst_dice: int = 0


C = TypeVar("C", bound=Card)


def _read(file: str) -> dict[str, Any]:
    tables: dict[str, Any] = msgspec.toml.decode((CONTENT / f"{file}.toml").read_bytes())
    return tables


def cards(file: str, kind: type[C]) -> dict[str, C]:
    return {key: msgspec.convert({"id": key, **row}, kind) for key, row in _read(file).items()}


def _items() -> dict[str, Item]:
    rows = _read("items")
    for key, row in rows.items():
        like = rows[row.pop("like")] if "like" in row else {}
        art = key if row.get("sold") else like.get("art", "")
        rows[key] = like | {"sold": False} | row | {"id": key, "art": art}
    items = {key: msgspec.convert(row, Item) for key, row in rows.items()}
    kinds: tuple[ItemKind, ...] = ("wand", "scroll")
    for kind in kinds:
        for spell in SPELLS.values():
            key, name = f"{kind}-of-{spell.id}", f"{kind.capitalize()} of {spell.name}"
            items[key] = Item(id=key, name=name, rule="AHQ-TRE-11", kind=kind, spell=spell.id)
    return items


SPELLS = cards("spells", Spell)
ITEMS = _items()
MONSTERS = cards("monsters", Profile)
FOLLOWERS = cards("followers", Profile)
HENCHMEN = {kind: profile for kind, profile in FOLLOWERS.items() if profile.hire}  # those for hire
READY_PARTY = cards("heroes", ReadyHero)
RACES = cards("races", Race)
TRAPS = cards("traps", Trap)

UNARMED = Item(name="Bare hands", rule="AHQ-EQ-10", kind="weapon", less=99, wizardly=True)
PRIZE = "quest-treasure"
