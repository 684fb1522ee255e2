"""The printed cards and tables, read from content/, and the vocabulary that they are written in."""

from importlib.resources import files
from typing import Any, Literal, TypeVar

import msgspec
from msgspec import Struct

from undercroft.core.engine.dice import Die

CONTENT = files("undercroft.games.heroquest") / "content"

SKULL, WHITE_SHIELD, BLACK_SHIELD = 1, 2, 3
COMBAT_DIE = Die("combat", (SKULL, SKULL, SKULL, WHITE_SHIELD, WHITE_SHIELD, BLACK_SHIELD))

Condition = Literal[
    "swift",  # twice the dice for the next move
    "mist",  # the next move may pass monsters
    "ghostly",  # the next move may cross walls
    "courage",
    "strength",
    "brew",
    "guarded",  # 2 more dice for the next defence
    "rock-skin",
    "asleep",
    "clouded",
    "commanded",
    "afraid",
    "delayed",  # misses its next turn
]
Power = Literal[
    "disarm",  # the Tool Kit's
    "banish",  # Holy Water's
    "revive",  # the Elixir of Life's
    "return",  # the Ring of Return's
    "spell-ring",
    "wand",
    "luck",  # Fortune's Longsword's
    "phantom",
    "hold",  # the Rod of Telekinesis's
]
AIMED_POWERS: tuple[Power, ...] = ("banish", "hold")  # used on a monster, as the turn's action


class Card(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, kw_only=True):
    id: str
    name: str
    rule: str = ""
    text: str = ""


class Profile(Card, frozen=True, kw_only=True):
    """A kind of figure. A hero has no `move` or `attack`: dice and weapons give those."""

    defend: int
    body: int
    mind: int
    move: int = 0
    attack: int = 0
    undead: bool = False
    weapon: str = ""  # a hero's first
    piece: str = ""  # the figure of a player's box that stands for it, if that has another name
    piece_2021: str = ""


class Item(Card, frozen=True, kw_only=True, cache_hash=True):
    price: int = 0  # 0 if the armory does not sell it
    artifact: bool = False
    cards_2021: bool = False
    goal: bool = False  # the quest says to bring it back
    key: bool = False  # it opens a door of this quest, and does nothing else
    users: Literal["all", "not-wizard", "wizard"] = "all"
    rusts: bool = False
    attack: int = 0
    attack_undead: int = 0
    twice_against: str = ""
    diagonal: bool = False
    throwable: bool = False
    ranged: bool = False
    bars_shield: bool = False
    defend: int = 0
    slot: Literal["head", "shield", "body", "cloak"] | None = None
    slows: bool = False
    body: int = 0
    mind: int = 0
    potion: bool = False
    heals: int = 0
    heal_dice: int = 0
    gives: Condition | None = None
    power: Power | None = None

    @property
    def is_of_the_quest(self) -> bool:
        """Its goal, or a thing of its own making: without it, it might not be won."""
        return self.goal or self.id not in ITEMS


class Spell(Card, frozen=True, kw_only=True):
    group: str = "chaos"
    target: Literal["hero", "monster", "area", "room", "ray", "caster"]
    attack: int = 0
    opens_door: bool = False
    damage: int = 0
    save: int = 0
    heals: int = 0
    gives: Condition | None = None
    break_now: bool = False
    living_only: bool = False
    rusts: bool = False
    escapes: bool = False
    summons: tuple[dict[str, int], ...] = ()  # what comes, for each face of a die


class TreasureCard(Card, frozen=True, kw_only=True):
    copies: int
    gold: int = 0
    item: str = ""
    damage: int = 0
    wandering: bool = False

    @property
    def is_trouble(self) -> bool:
        """A hazard or a wandering monster, which goes back into the deck (HQ-DECK-8)."""
        return bool(self.damage or self.wandering)


class PieceKind(Card, frozen=True, kw_only=True):
    width: int  # when it faces north or south
    depth: int
    blocks: bool = True


C = TypeVar("C", bound=Card)


def _cards(file: str, kind: type[C]) -> dict[str, C]:
    tables: dict[str, Any] = msgspec.toml.decode((CONTENT / f"{file}.toml").read_bytes())
    return {key: msgspec.convert({"id": key, **table}, kind) for key, table in tables.items()}


HEROES = _cards("heroes", Profile)
MONSTERS = _cards("monsters", Profile)
ITEMS = _cards("items", Item)
HERO_SPELLS = _cards("hero_spells", Spell)
CHAOS_SPELLS = _cards("chaos_spells", Spell)
PIECES = _cards("pieces", PieceKind)
TREASURE_CARDS = _cards("treasure", TreasureCard)
# A card's place in this list is its face on the deck's die, and its number in saved games.
DECK = [card for card in TREASURE_CARDS.values() for _ in range(card.copies)]

SPELL_GROUPS = tuple(dict.fromkeys(spell.group for spell in HERO_SPELLS.values()))
UNARMED = Item(id="", name="Bare hands", rule="HQ-FIGHT-7", attack=1)
