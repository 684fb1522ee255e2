"""What a figure's kind, its items and all that lasts on it add up to."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from operator import attrgetter

from msgspec.structs import replace

from undercroft.core.content.ability import ALWAYS, CHOSEN
from undercroft.core.content.statuses import Derived, Lasting, standing
from undercroft.games.heroquest.card_words import tags_of
from undercroft.games.heroquest.catalogue import Catalogue, catalogue_at
from undercroft.games.heroquest.entries import UNARMED, HeroKind, Holder, Item, ItemRef
from undercroft.games.heroquest.vocabulary.ability import Ability
from undercroft.games.heroquest.vocabulary.terms import IN_SHOCK

_OF_A_BLOW = ("attack", "strikes-twice", "attacks", "rolls-attack", "wounds", "kills")


class Loadout(Derived):
    """Figures that are alike share one, so it is only to be read."""

    def __init__(
        self,
        catalogue: Catalogue,
        profile: Holder | None,
        held: tuple[ItemRef, ...],
        lastings: tuple[Lasting, ...],
        met: tuple[str, ...] = (),
    ) -> None:
        self.tags = ("", *tags_of(profile)) if isinstance(profile, HeroKind) else ("",)
        self._barred = (
            (*profile.barred_items, *profile.barred_tags) if isinstance(profile, HeroKind) else ()
        )
        self.items = tuple(map(catalogue.item, held))
        self.statuses = tuple(each.status for each in lastings if each.status)
        shapes = [it for each in self.statuses if (it := catalogue.statuses[each]).shape]
        self.shape = shapes[0] if shapes else None
        shape = self.shape.shape if self.shape else None
        self._is_bare = bool(shape and not shape.keeps_gear)
        self._is_bound = False  # to a cursed weapon
        self._is_bound = bool([i for i in self.items if i.cursed and i.attack and self.can_use(i)])
        needed_first = sorted(self.items, key=attrgetter("is_empty", "goal"), reverse=True)
        kinds = ({i.id: i for i in self.items} | {i.id: i for i in needed_first}).values()
        usable = [item for item in kinds if self.can_use(item)]
        arms = sorted((i for i in usable if i.attack), key=lambda i: (-i.attack, i.bars_shield))
        self.weapons = (*arms, UNARMED)  # each kind once, the strongest first
        self.hand_weapon = next(weapon for weapon in self.weapons if not weapon.ranged)
        self.armour = _best_for_each_slot([i for i in self.items if i.slot and self.can_use(i)])
        self.body = sum(map(attrgetter("body"), kinds))
        self.mind = sum(map(attrgetter("mind"), kinds))
        self.tools = tuple((i, i.power) for i in kinds if i.power and not i.potion)
        self.potions = tuple((i, i.power) for i in kinds if i.power and i.potion)
        self.scrolls = {i.casts: i for i in usable if i.casts and not i.goal}  # by spell
        self.cures = len([item for item in self.items if item.heals])
        self.ends = frozenset(map(catalogue.until, lastings))
        self.inborn = tuple(profile.abilities.values()) if profile else ()
        self.skills = (*self.inborn, *(self.shape.abilities.values() if self.shape else ()))
        self.powers = tuple(each for each in self.skills if each.when == CHOSEN)
        self.has_means = bool(self.powers or self.tools or self.scrolls)  # beside spells
        own = [*self.inborn]
        worn = [item.id for item in self.armour]
        for item in usable:
            own += _while_carried(item) if not item.slot or item.id in worn else ()
        for status, doses in Counter(self.statuses).items():
            for each in catalogue.statuses[status].abilities.values():
                own += [each] * (doses if each.when == ALWAYS else 1)
        own += [each for ability in own for each in ability.rechargers]
        wielded = [each for item in arms for each in item.abilities.values()]
        self.reviewed = tuple({a.id: a for a in (*own, *wielded) if a.is_reviewed}.values())
        self.met = {each.if_ for each in self.reviewed if each.id in met}
        self.watchers: dict[str, list[Ability]] = {}  # for the moments of other figures
        for each in own:
            if each.whose:
                self.watchers.setdefault(each.when, []).append(each)
        if self.reviewed or self.watchers:
            own = [
                _as_it_stands(a) for a in own if not a.whose and (a.id in met or not a.is_reviewed)
            ]
        lastings = (*(shape.numbers if shape else ()), *lastings)
        super().__init__(own, lastings)
        if "shocked" in self.traits:
            super().__init__(own, (*lastings, *IN_SHOCK))
        self.changes_attack, self.changes_defend = "attack" in self._parts, "defend" in self._parts

    def can_use(self, item: Item) -> bool:
        if self._is_bare and item.id and not item.potion:
            return False
        if self._is_bound and item.id and item.attack and not item.cursed:
            return False
        if self._barred and (item.id in self._barred or item.sorts.intersection(self._barred)):
            return False
        return item.only_for in self.tags and not (item.not_for and item.not_for in self.tags)


def _as_it_stands(ability: Ability) -> Ability:
    """Without the conditions that a review has found to hold."""
    if not ability.is_reviewed:
        return ability
    return replace(ability, if_=tuple(each for each in ability.if_ if each.is_of_target))


def _best_for_each_slot(items: list[Item]) -> tuple[Item, ...]:
    """HQ-GEAR-1."""
    worn: dict[str, Item] = {}
    for item in items:
        if item.slot:
            rival = worn.get(item.slot)
            if not rival or (item.cursed, item.defend, rival.slows) > (
                rival.cursed,
                rival.defend,
                item.slows,
            ):
                worn[item.slot] = item
    return tuple(worn.values())


def _while_carried(item: Item) -> Iterator[Ability]:
    """What a weapon does for a blow counts only for a blow that is struck with it."""
    for ability in item.abilities.values():
        if not item.attack or ability.is_aura:
            yield ability
        elif ability.when == ALWAYS:
            parts = zip(ability.effects, standing(ability), strict=True)
            rest = (each for each, it in parts if (it.stat or it.trait) not in _OF_A_BLOW)
            yield replace(ability, effects=tuple(rest))
        elif ability.when not in _OF_A_BLOW or ability.whose:
            yield ability


@lru_cache(maxsize=2048)
def of_hero(
    key: str,
    kind: str,
    held: tuple[ItemRef, ...],
    lastings: tuple[Lasting, ...],
    met: tuple[str, ...] = (),
) -> Loadout:
    catalogue = catalogue_at(key)
    return Loadout(catalogue, catalogue.heroes.get(kind), held, lastings, met)


@lru_cache(maxsize=256)
def of_hireling(
    key: str,
    kind: str,
    held: tuple[ItemRef, ...],
    lastings: tuple[Lasting, ...],
    met: tuple[str, ...] = (),
) -> Loadout:
    catalogue = catalogue_at(key)
    return Loadout(catalogue, catalogue.hirelings[kind], held, lastings, met)


@lru_cache(maxsize=1024)
def of_monster(
    key: str, kind: str, undead: bool, lastings: tuple[Lasting, ...], met: tuple[str, ...] = ()
) -> Loadout:
    catalogue = catalogue_at(key)
    nature = (Lasting(trait="undead"),) * undead
    return Loadout(catalogue, catalogue.monsters[kind], (), (*nature, *lastings), met)
