"""What a model's kind, gear and statuses add up to (AHQ-HERO-2, AHQ-HERO-8, AHQ-EQ-10)."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from undercroft.core.content import statuses
from undercroft.core.content.ability import ALWAYS, CHOSEN
from undercroft.core.content.statuses import Holds, Lasting
from undercroft.games.advanced.catalogue import UNARMED, Catalogue, chosen
from undercroft.games.advanced.entries import Calling, Holder, Item
from undercroft.games.advanced.vocabulary.ability import Ability
from undercroft.games.advanced.vocabulary.lasting import DOUBLED, HALVED


def half(number: int) -> int:
    return -(-number // 2)


class Derived(statuses.Derived):
    def __init__(self, holders: Sequence[Holder], lastings: Iterable[Lasting]) -> None:
        abilities = [each for holder in holders for each in holder.abilities.values()]
        super().__init__(abilities, [*_shorthands(holders), *lastings])
        self.powers: Sequence[Ability] = self.listeners.get(CHOSEN, ())
        self.is_conditional = any(each.if_ for each in abilities if each.when == ALWAYS)
        self.changed = {name.removesuffix(HALVED).removesuffix(DOUBLED) for name in self._parts}
        self.affects_move = any("move" in name for name in self.changed)  # or "cannot-move"
        self.may_be_unable = not self.changed.isdisjoint(("helpless", "cannot-act"))
        self.attacks = self.stat("attacks", 1)  # as far as it hangs on nothing
        self.against = Counter[str]()  # damage dice, by family
        for holder in holders:
            self.against.update(holder.against)
        self.calling: Calling | None = None  # these are a Hero's
        self.in_hand = UNARMED
        self.worn: list[Item] = []
        self.carried: list[Item] = []
        self.charged: dict[str, str] = {}  # each item that he uses, by the abilities that drain it
        self.foreign: frozenset[str] = frozenset()  # the components of other schools
        self.charms: list[str] = []  # their charges are Fate
        self.spell_items: list[tuple[str, str]] = []  # each spell, and what it is cast from
        self.blows: dict[int, int] = {}  # damage dice by Strength, as far as they have been asked
        self._known: dict[tuple[str, int], int] = {}

    def adjusted(self, name: str, base: int, holds: Holds) -> int:
        """Changes are added, and then it is halved. Doubling never counts twice."""
        if self.is_conditional or (total := self._known.get((name, base))) is None:
            total = self.stat(name, base, holds)
            for _ in range(self.stat(name + HALVED, 0, holds)):
                total = half(total)
            total *= 2 if self.stat(name + DOUBLED, 0, holds) else 1
            self._known[name, base] = total
        return total

    def sources(self, name: str, holds: Holds) -> list[Lasting]:
        """All that gives this trait, or adds to this stat."""
        parts = self._parts.get(name, ())
        return [lasting for lasting, conditions in parts if not conditions or holds(conditions)]

    def suits(self, item: Item) -> bool:
        """Whether a Hero can use it (AHQ-HERO-8, AHQ-TRAP-15, AHQ-TRAP-16)."""
        kind, traits = item.kind, self.traits
        if kind in ("wand", "scroll", "component"):
            return "caster" in traits and item.id not in self.foreign
        if self.calling and self.calling.shuns and {*self.calling.shuns} & {*item.traits}:
            return False
        if self.calling and kind in self.calling.bars:
            return "wizardly" in item.traits
        is_heavy = "two-handed" in item.traits
        if "one-handed" in traits and (is_heavy or kind == "bow"):
            return False
        return not ("lame" in traits and (is_heavy or kind == "shield"))


def _shorthands(holders: Iterable[Holder]) -> Iterator[Lasting]:
    for holder in holders:
        yield from (Lasting(source=holder.id, trait=trait) for trait in holder.traits)
        yield from (Lasting(source=holder.id, stat=s, by=by) for s, by in holder.changes.items())


def _with_statuses(
    catalogue: Catalogue, holders: list[Holder], lastings: Sequence[Lasting]
) -> Derived:
    held = [catalogue.statuses[each.status] for each in lastings if each.status]
    return Derived([*holders, *held], [each for each in lastings if not each.status])


def _carry(derived: Derived, carried: list[Item]) -> Derived:
    derived.carried = carried
    derived.spell_items = [(item.spell, item.id) for item in carried if item.spell]
    for item in carried:
        if item.abilities and (item.kind == "supply" or (item.charges and item in derived.worn)):
            derived.charged |= {each.id: item.id for each in item.abilities.values()}
            derived.spell_items += [(each.id, item.id) for each in chosen(item)]
    derived.powers = [each for each in derived.powers if each.id not in derived.charged]
    return derived


@lru_cache(maxsize=1024)
def of_profile(
    catalogue: Catalogue,
    is_monster: bool,
    kind: str,
    gear: tuple[str, ...],
    lastings: tuple[Lasting, ...],
) -> Derived:
    """Followers keep to their own arms."""
    profile = catalogue.monsters[kind] if is_monster else catalogue.followers[kind]
    family = [catalogue.families[profile.family]] if profile.family else []
    derived = _with_statuses(catalogue, [profile, *family], lastings)
    return _carry(derived, [catalogue.items[name] for name in gear])


@lru_cache(maxsize=64)
def _foreign(catalogue: Catalogue, calling: str, sheet: str) -> frozenset[str]:
    taken, ready = catalogue.callings.get(calling), catalogue.heroes.get(sheet)
    first = [name for each in (taken, ready) if each for name in each.spells]
    spells = catalogue.spells.values()
    own = [each for each in spells if each.id in first or catalogue.is_open_to(each, taken)]
    every, used = ({item for each in some for item in each.components} for some in (spells, own))
    return frozenset(every - used)


@lru_cache(maxsize=1024)
def of_hero(
    catalogue: Catalogue,
    origins: tuple[str, str, str],
    wielding: str,
    armoured: bool,
    gear: tuple[str, ...],
    lastings: tuple[Lasting, ...],
) -> Derived:
    """`origins` are his race, calling and ready sheet. A shield needs a free hand."""
    race, calling, sheet = origins
    taken = catalogue.callings.get(calling)
    own: list[Holder] = [
        each for each in (catalogue.races.get(race), taken, catalogue.heroes.get(sheet)) if each
    ]
    bare = _with_statuses(catalogue, own, lastings)
    bare.calling = taken
    carried = [catalogue.items[name] for name in gear]
    weapon = catalogue.items[wielding] if wielding else UNARMED
    kinds = ["ring", "amulet", "helm", "charm"] + ["armour"] * armoured
    kinds += ["shield"] * ("two-handed" not in weapon.traits and weapon.kind != "bow")
    worn = [weapon, *(item for item in carried if item.kind in kinds and bare.suits(item))]
    derived = _with_statuses(catalogue, [*own, *worn], lastings)
    derived.calling, derived.in_hand, derived.worn = taken, weapon, worn
    derived.foreign = _foreign(catalogue, calling, sheet)
    derived.charms = [item.id for item in carried if item.kind == "charm"]
    return _carry(derived, carried)
