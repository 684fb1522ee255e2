"""A match's heroes, monsters, cards and board, from its packs and its quest."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from importlib.resources import files
from typing import get_args

import msgspec
from msgspec.structs import replace

from undercroft.core.content import catalogue
from undercroft.core.content.pack import Source
from undercroft.core.content.statuses import Derived, Lasting
from undercroft.core.engine.lazy import once
from undercroft.core.files.text import unknown
from undercroft.core.screen.message import Form, Term, Text
from undercroft.games.heroquest import card_words, shop_entries
from undercroft.games.heroquest.board import Board
from undercroft.games.heroquest.entries import (
    Card,
    Group,
    HeroKind,
    Hireling,
    Holder,
    Item,
    ItemRef,
    MonsterKind,
    Slot,
    Spell,
    Status,
)
from undercroft.games.heroquest.floor_entries import (
    DoorKind,
    PieceKind,
    TerrainKind,
    TrapKind,
)
from undercroft.games.heroquest.vocabulary import nature
from undercroft.games.heroquest.vocabulary.ability import Ability

BASE_PACK = files("undercroft.games.heroquest") / "packs" / "base"


class Catalogue(catalogue.Catalogue):
    game = "heroquest"
    base_pack = Source.of_folder(BASE_PACK)

    heroes: Mapping[str, HeroKind]
    monsters: Mapping[str, MonsterKind]
    hirelings: Mapping[str, Hireling]
    items: Mapping[str, Item]
    spells: Mapping[str, Spell]
    groups: Mapping[str, Group]
    chaos_spells: Mapping[str, Spell]
    cards: Mapping[str, Card]
    statuses: Mapping[str, Status]
    furniture: Mapping[str, PieceKind]
    terrain: Mapping[str, TerrainKind]
    traps: Mapping[str, TrapKind]
    doors: Mapping[str, DoorKind]
    boards: Mapping[str, Board]
    shops: Mapping[str, shop_entries.Shop]

    @once
    def board(self) -> Board:
        """Its quest's first, or the one that its key ends with. The quest's own ids are /1, /2."""
        number = self.key.partition("/")[2] or 1
        return self.boards.get(f"/{number}") or next(iter(self.boards.values()))

    def on_board(self, number: int) -> "Catalogue":
        """The same, but with that board of its quest as `board`."""
        first = self.key.partition("/")[0]
        if "/2" not in self.boards:  # they are all alike
            return self
        return self.of(self.packs).with_own(self.own, f"{first}/{number}" if number > 1 else first)

    @once
    def deck(self) -> tuple[Card, ...]:
        """A card's place here is its face on the deck's die, and its number in saved games."""
        return tuple(card for card in self.cards.values() for _ in range(card.copies))

    @once
    def draft(self) -> dict[str, Group]:
        """The groups, with one more for each pack's spells that nobody would else have."""
        groups = dict(self.groups)
        knowers = (*groups.values(), *self.heroes.values(), *self.monsters.values())
        taken = {spell for each in knowers for spell in each.spells}  # type: ignore[attr-defined]
        for head in (each.head for each in self.packs):
            id_ = f"{head.id}:"
            if loose := tuple(s for s in self.spells if s.startswith(id_) and s not in taken):
                groups[head.id] = Group(id=head.id, name=head.name, spells=loose)
        return groups

    @once
    def has_auras(self) -> bool:
        return any(each.is_aura for each in self.abilities.values())

    @once
    def needs_a_draft(self) -> bool:
        """Some group is suggested to no hero."""
        return bool(self.draft.keys() - {g for hero in self.heroes.values() for g in hero.groups})

    @once
    def has_remedies(self) -> bool:
        return any(each.mends for each in self.abilities.values())

    @once
    def is_watchful(self) -> bool:
        return any(each.needs_watching for each in self.abilities.values())

    @once
    def shared(self) -> "Catalogue":
        """Its packs alone, without the quest's own entries, which may be secrets."""
        return self.of(self.packs) if self.own else self

    @once
    def plain_traps(self) -> frozenset[str]:
        """Those that are found by sight."""
        return frozenset(each.id for each in self.traps.values() if each.find == "sight")

    @once
    def has_working_furniture(self) -> bool:
        return any(each.abilities or each.body for each in self.furniture.values())

    def until(self, lasting: Lasting) -> str:
        if lasting.until or not lasting.status:
            return lasting.until
        return self.statuses[lasting.status].until

    def effect_of(self, lasting: Lasting) -> Derived:
        return self.statuses[lasting.status].derived if lasting.status else _bare(lasting)

    def item(self, ref: ItemRef) -> Item:
        if not ref.goal and not ref.definition and not ref.used:
            return self.items[ref.id]
        return _marked(self, ref)

    def spell(self, id_: str, of_a_hero: bool) -> Ability:
        """Or a power. A monster's spell may have a namesake among the heroes'."""
        own = None if of_a_hero else self.chaos_spells.get(id_)
        found: Ability = own or self.spells.get(id_) or self.abilities[id_]
        return found

    def noun(self, id_: str, form: Form = "bare", count: int = 1) -> Term:
        """Of an item, a figure or a status. A quest that is being written may name a stranger."""
        for section in (self.items, self.monsters, self.heroes, self.hirelings, self.statuses):
            if entry := section.get(id_):
                return entry.noun(form, count)
        return Term(id_.replace("-", " "), form, count)

    def text(self, entry: Holder | Ability) -> Text:
        """What its card says."""
        return card_words.whole(self, entry)

    def check(self) -> Iterator[tuple[str, str, str]]:
        for id_, board in self.boards.items():
            yield from (("boards", id_, cause) for cause in [board.check()] if cause)
        for id_, shop in self.shops.items():
            yield from (("shops", id_, cause) for cause in shop_entries.faults(shop))
        for id_, status in self.statuses.items():
            yield from (("statuses", id_, cause) for cause in status.check())
        for section in ("furniture", "terrain", "traps", "doors"):
            for id_, fixture in getattr(self, section).items():
                yield from ((section, id_, cause) for cause in fixture.check())
        for id_, kind in self.monsters.items():
            yield from (("monsters", id_, cause) for cause in nature.faults(kind, self.monsters))
        hero_tags = {
            "",
            *(tag for hero in self.heroes.values() for tag in card_words.tags_of(hero)),
        }
        sorts = {
            "ranged",
            *get_args(Slot),
            *(it for each in self.items.values() for it in each.tags),
        }
        for id_, hero in self.heroes.items():
            for tag in sorted(set(hero.barred_tags) - sorts):
                yield "heroes", id_, f"no item has that tag: {unknown('tag', tag, sorts)}"
            animals = [self.hirelings[each].animal for each in hero.followers]
            if len(set(animals)) < len(animals):
                yield "heroes", id_, "a hero may have one hireling and one animal"
        for id_, item in self.items.items():
            yield from (("items", id_, cause) for cause in item.check())
            if item.goal or item.key or item.used or item.origin != "pack":
                yield "items", id_, "goal, key, used and origin are not for a pack to set"
            for tag in sorted({item.only_for, item.not_for} - hero_tags):
                yield "items", id_, f"no hero has that tag: {unknown('tag', tag, hero_tags - {''})}"
        for id_, card in self.cards.items():
            if card.copies and not any(each.goes_back for each in self.deck):
                yield "cards", id_, "the deck would run out: it needs a card that goes back into it"


@lru_cache(maxsize=256)
def _bare(lasting: Lasting) -> Derived:
    return Derived((), [lasting])


@lru_cache(maxsize=1024)
def _marked(known_to: Catalogue, ref: ItemRef) -> Item:
    if not ref.definition:
        return replace(known_to.items[ref.id], goal=ref.goal, used=ref.used)
    item = msgspec.json.decode(ref.definition, type=Item)
    return replace(item, goal=ref.goal, used=ref.used, origin="party")


@lru_cache(maxsize=256)
def catalogue_at(key: str) -> Catalogue:
    """As quick as a state needs it. With no key, it is the base pack alone."""
    first, _, number = key.partition("/")
    found = Catalogue.at(first) if key else Catalogue.of()
    return found.on_board(int(number)) if number else found
