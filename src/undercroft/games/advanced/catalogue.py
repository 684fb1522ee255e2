"""All the content of one quest, with the ways in which the rules find things in it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from importlib.resources import files
from itertools import chain
from typing import Any, Self

from undercroft.core.content import catalogue
from undercroft.core.content.ability import CHOSEN
from undercroft.core.content.entry import Entry
from undercroft.core.content.laying import Sections
from undercroft.core.content.pack import Source
from undercroft.games.advanced import charges, faults
from undercroft.games.advanced.dungeon.design import Design
from undercroft.games.advanced.entries import (
    TRIED,
    Calling,
    Family,
    Follower,
    Hazard,
    HazardWorks,
    Hero,
    Item,
    Monster,
    Race,
    School,
    SpellHolder,
    Status,
    Trap,
    TrapWorks,
)
from undercroft.games.advanced.lists import HOLDERS
from undercroft.games.advanced.scenario.checks import reachability
from undercroft.games.advanced.tables import DiceTable, Purpose
from undercroft.games.advanced.vocabulary.ability import Ability, Spell
from undercroft.games.advanced.vocabulary.lasting import GiveStatus
from undercroft.games.advanced.vocabulary.trigger import UNTOLD
from undercroft.games.advanced.vocabulary.verbs import Damage, Fate, Heal, Summon

BASE_PACK = files("undercroft.games.advanced") / "packs" / "base"
SEATS = ("hero-1", "hero-2", "hero-3", "hero-4")
UNARMED = Item(name="Bare hands", rule="AHQ-EQ-10", kind="weapon", less=20, traits=("wizardly",))
FACES, DRESSES = ("human", "dwarf", "elf"), ("warrior", "wizard")  # as `art`


class Catalogue(catalogue.Catalogue):
    game = "advanced"
    base_pack = Source.of_folder(BASE_PACK)

    heroes: Mapping[str, Hero]
    races: Mapping[str, Race]
    callings: Mapping[str, Calling]
    followers: Mapping[str, Follower]
    monsters: Mapping[str, Monster]
    families: Mapping[str, Family]
    items: Mapping[str, Item]
    spells: Mapping[str, Spell]
    schools: Mapping[str, School]
    statuses: Mapping[str, Status]
    traps: Mapping[str, Trap]
    hazards: Mapping[str, Hazard]
    tables: Mapping[str, DiceTable]
    designs: Mapping[str, Design]

    def __init__(self, packs: tuple[Source, ...], entries: Sections) -> None:
        holders = {each.id: each for each in _spell_holders(entries["spells"])}
        used = {each.id: each for each in charges.drained(entries["items"].values())}
        super().__init__(packs, entries | {"items": entries["items"] | holders | used})

    @classmethod
    def drawn_as(cls, art: str) -> Sequence[str]:
        """A Hero's face comes in each seat's colours, and in either dress."""
        face, joint, ring = art.partition("--")
        if face not in (*FACES, DRESSES[1]):
            return (art,)
        looks = [f"{face}-{dress}" for dress in DRESSES] if face in FACES else [f"human-{face}"]
        return [f"hero-{n}-{look}{joint}{ring}" for n in range(1, 5) for look in looks]

    def check(self) -> Iterator[tuple[str, str, str]]:
        return chain(faults.of_catalogue(self), reachability.of_packs(self))

    @cached_property
    def abilities(self) -> Mapping[str, Any]:
        """All triggers have one id, which tells nothing of any of them."""
        return {**super().abilities, UNTOLD.id: UNTOLD}

    def with_own(self, own: Sections, key: str = "") -> Self:
        made = super().with_own(own, key)
        assert made.public  # so that it is kept for as long as the whole is
        return made

    @cached_property
    def public(self) -> "Catalogue":
        """Without a scenario's own tables and designs, which are the game master's secret."""
        if not self.own.get("tables") and not self.own.get("designs"):
            return self
        return self.of(self.packs).with_own({"monsters": self.own["monsters"]})

    @property
    def keys(self) -> tuple[str, ...]:
        return self.key, self.public.key

    @cached_property
    def serving(self) -> Mapping[Purpose, DiceTable]:
        return {each.serves: each for each in self.tables.values() if each.serves}

    @cached_property
    def joining(self) -> Mapping[str, Sequence[DiceTable]]:
        """By the table that they join. A scenario's own rows may have placed a pack's things."""
        found: dict[str, list[DiceTable]] = {}
        for each in (table for table in self.tables.values() if table.joins):
            own, pack = self.own.get("tables", {}).get(each.joins), each.id.partition(":")[0]
            if not (own and any(word.startswith(f"{pack}:") for word in own.named)):
                found.setdefault(each.joins, []).append(each)
        return found

    @cached_property
    def has_auras(self) -> bool:
        return any(each.is_aura for each in self.abilities.values())

    def is_open_to(self, spell: Spell, calling: Calling | None) -> bool:
        """Whether it is of a school of his, or of none (AHQ-X-4)."""
        return not spell.school or bool(calling and spell.school in calling.schools)

    @cached_property
    def seated(self) -> Mapping[str, Hero]:
        """The ready Hero of each seat. A later pack's takes the place of an earlier one's."""
        taken = {hero.seat: hero for hero in self.heroes.values()}
        return {seat: taken[number] for number, seat in enumerate(SEATS, 1)}

    @cached_property
    def characters(self) -> tuple[str, ...]:
        """Unless a scenario names others."""
        monsters = self.of(self.packs).monsters.values()
        return tuple(each.id for each in monsters if each.serves == "character")

    @cached_property
    def henchmen(self) -> Mapping[str, Follower]:
        """Those for hire."""
        return {kind: each for kind, each in self.followers.items() if each.hire}

    @cached_property
    def wares(self) -> Sequence[Item]:
        return [item for item in self.items.values() if item.sold]

    @cached_property
    def prize(self) -> str:
        """The quest treasure's id."""
        return next(item.id for item in self.items.values() if item.kind == "prize")

    @cached_property
    def remedies(self) -> Sequence[str]:
        """The potions that heal, at once or through a status."""

        def heals(ability: Ability) -> bool:
            given = (self.statuses[each.id] for each in ability.verbs(GiveStatus))
            return ability.does(Heal) or any("mending" in each.traits for each in given)

        potions = (item for item in self.items.values() if item.kind == "potion")
        return [item.id for item in potions if any(map(heals, chosen(item)))]

    @cached_property
    def harmful(self) -> frozenset[str]:
        """The ids of the abilities that harm their targets."""
        return frozenset(id_ for id_, each in self.abilities.items() if each.is_harmful(self))

    @cached_property
    def blessings(self) -> frozenset[str]:
        """The ids of the hazards that a Hero may try, and that can do him no harm."""

        def is_safe(result: Ability) -> bool:
            loses_fate = any(each.by < 0 for each in result.verbs(Fate))
            return not (result.id in self.harmful or result.does(Summon) or loses_fate)

        return frozenset(
            each.id
            for each in self.hazards.values()
            if each.works in TRIED and all(map(is_safe, self.tables[each.table].abilities.values()))
        )

    @cached_property
    def mainstays(self) -> frozenset[str]:
        """The ids of the abilities that roll damage or heal."""
        found = self.abilities.items()
        return frozenset(id_ for id_, each in found if each.does(Damage, Heal))

    def status_for(self, purpose: str) -> Status:
        return next(each for each in self.statuses.values() if each.serves == purpose)

    def trap_that(self, works: TrapWorks) -> Trap | None:
        return next((each for each in self.traps.values() if each.works == works), None)

    def hazard_that(self, works: HazardWorks) -> Hazard:
        """A grate or mould, which a trapdoor may lead to, and so every catalogue has."""
        return next(each for each in self.hazards.values() if each.works == works)

    def source(self, id_: str) -> Entry:
        """The ability or the entry that a change to a stat comes from."""
        sections = (self.abilities, self.races, self.followers, self.items, self.statuses)
        found: Entry = next(
            each[id_]
            for each in (*sections, self.callings, self.heroes, self.monsters, self.families)
            if id_ in each
        )
        return found


def chosen(item: Item) -> list[Ability]:
    """What drinking a potion does."""
    return [each for each in item.abilities.values() if each.when == CHOSEN]


def _spell_holders(spells: Mapping[str, Spell]) -> Iterator[Item]:
    for kind in HOLDERS:
        for spell in spells.values():
            id_, name = f"{kind}-of-{spell.id}", f"{kind.capitalize()} of {spell.name}"
            yield SpellHolder(
                id=id_, name=name, called=spell.name, rule="AHQ-TRE-11", kind=kind, spell=spell.id
            )
