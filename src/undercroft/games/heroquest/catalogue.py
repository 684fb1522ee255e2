"""A match's heroes, monsters, cards and board, from its packs and its quest."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, Literal, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from undercroft.core.content import catalogue
from undercroft.core.content.pack import Source
from undercroft.core.engine.dice import Die
from undercroft.core.engine.lazy import once
from undercroft.core.files.text import unknown
from undercroft.core.screen.message import Form, Term, Text, sentences
from undercroft.games.heroquest import entries
from undercroft.games.heroquest.board import Board
from undercroft.games.heroquest.vocabulary.ability import Ability

BASE_PACK = files("undercroft.games.heroquest") / "packs" / "base"
IN_PLAY = ""  # a quest's own entry among the boards: the one that it names


class Catalogue(catalogue.Catalogue):
    game = "heroquest"

    heroes: Mapping[str, entries.HeroKind]
    monsters: Mapping[str, entries.MonsterKind]
    hirelings: Mapping[str, entries.Hireling]
    items: Mapping[str, entries.Item]
    spells: Mapping[str, entries.Spell]
    groups: Mapping[str, entries.Group]
    chaos_spells: Mapping[str, entries.Spell]
    cards: Mapping[str, entries.Card]
    statuses: Mapping[str, entries.Status]
    furniture: Mapping[str, entries.PieceKind]
    boards: Mapping[str, Board]

    @classmethod
    def built_in(cls) -> Sequence[Source]:
        return (_base(),)

    @once
    def board(self) -> Board:
        """The one that its quest is played on."""
        return self.boards.get(IN_PLAY) or next(iter(self.boards.values()))

    @once
    def deck(self) -> tuple[entries.Card, ...]:
        """A card's place here is its face on the deck's die, and its number in saved games."""
        return tuple(card for card in self.cards.values() for _ in range(card.copies))

    @once
    def draft(self) -> dict[str, entries.Group]:
        """The groups, with one more for each pack's spells that nobody would else have."""
        groups = dict(self.groups)
        knowers = (*groups.values(), *self.heroes.values(), *self.monsters.values())
        taken = {spell for each in knowers for spell in each.spells}  # type: ignore[attr-defined]
        for head in (each.head for each in self.packs):
            id_ = f"{head.id}:"
            if loose := tuple(s for s in self.spells if s.startswith(id_) and s not in taken):
                groups[head.id] = entries.Group(id=head.id, name=head.name, spells=loose)
        return groups

    def item(self, ref: entries.ItemRef) -> entries.Item:
        if not ref.goal and not ref.definition:
            return self.items[ref.id]
        return _marked(self, ref)

    def spell(self, id_: str, of_a_hero: bool) -> Ability:
        """Or a power. A monster's spell may have a namesake among the heroes'."""
        own = None if of_a_hero else self.chaos_spells.get(id_)
        found: Ability = own or self.spells.get(id_) or self.abilities[id_]
        return found

    def noun(self, id_: str, form: Form = "bare", count: int = 1) -> Term:
        """Of an item, a figure or a status. A quest that is being written may name a stranger."""
        for section in (self.items, self.monsters, self.heroes, self.statuses):
            if entry := section.get(id_):
                return entry.noun(form, count)
        return Term(id_.replace("-", " "), form, count)

    def text(self, entry: entries.Holder | Ability) -> Text:
        """What its card says."""
        if entry.text:
            return entry.own_text
        held = (entry,) if isinstance(entry, Ability) else entry.abilities.values()
        return sentences(*(each.own_text or each.describe(self) for each in held))

    def check(self) -> Iterator[tuple[str, str, str]]:
        for id_, board in self.boards.items():
            yield from (("boards", id_, cause) for cause in [board.check()] if cause)
        for id_, status in self.statuses.items():
            yield from (("statuses", id_, cause) for cause in status.check())
        hero_tags = {"", *(tag for hero in self.heroes.values() for tag in hero.tags)}
        for id_, item in self.items.items():
            yield from (("items", id_, cause) for cause in item.check())
            if item.goal or item.key or item.origin != "pack":
                yield "items", id_, "goal, key and origin are not for a pack to set"
            for tag in sorted({item.only_for, item.not_for} - hero_tags):
                yield "items", id_, f"no hero has that tag: {unknown('tag', tag, hero_tags - {''})}"
        for id_, card in self.cards.items():
            if card.copies and not any(each.is_trouble for each in self.deck):
                yield "cards", id_, "the deck would run out: it needs a card that goes back into it"


@cache
def _base() -> Source:
    return Source.of_folder(BASE_PACK)


@lru_cache(maxsize=1024)
def _marked(known_to: Catalogue, ref: entries.ItemRef) -> entries.Item:
    if not ref.definition:
        return replace(known_to.items[ref.id], goal=ref.goal)
    item = msgspec.json.decode(ref.definition, type=entries.Item)
    return replace(item, goal=ref.goal, origin="party")


@lru_cache(maxsize=256)
def catalogue_at(key: str) -> Catalogue:
    """As quick as a state needs it. With no key, it is the base pack alone."""
    return Catalogue.at(key) if key else Catalogue.of()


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
