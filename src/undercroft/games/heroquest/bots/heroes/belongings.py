"""What costs no action: picking up, freeing, reviving, and passing things to who can use them."""

from collections.abc import Sequence
from functools import lru_cache

from undercroft.core.content.ability import ALWAYS
from undercroft.core.engine.game import Decision
from undercroft.core.screen.message import Text, say, written
from undercroft.games.heroquest.actions import Free, Give, PickUp
from undercroft.games.heroquest.bots.heroes import magic
from undercroft.games.heroquest.bots.heroes.outlook import FRAIL, Choice, Outlook, is_frail
from undercroft.games.heroquest.catalogue import catalogue_at
from undercroft.games.heroquest.entries import Item, ItemRef
from undercroft.games.heroquest.nouns import the
from undercroft.games.heroquest.rules import aiming, figures
from undercroft.games.heroquest.state import Hero
from undercroft.games.heroquest.state.loadout import of_hero
from undercroft.games.heroquest.vocabulary.skills import LiftCurse


def free_deed(look: Outlook) -> Choice | None:
    known = look.known
    for pile in known.piles:
        if not look.defers and look.allows(PickUp(pile.id)):
            return Decision(PickUp(pile.id), say("It is there for the taking."))
    for prisoner in known.prisoners:
        if not look.foes and look.allows(Free(prisoner.id)):
            return Decision(
                Free(prisoner.id),
                say("It is safe to free {prisoner}.", prisoner=written(prisoner.name)),
            )
    choice = magic.revive(look) if look.has_means else None
    return choice or (_hand_over(look) if len(look.hero.held) > 1 else None)


def _hand_over(look: Outlook) -> Choice | None:
    hero = look.hero
    beside = look.known.edges.beside(look.here)
    for other in look.known.heroes:
        if beside >> other.at & 1 and other.status == "in" and not other.is_captive:
            for item in _offers(hero.catalogue_key, other.kind, other.held, hero.kind, hero.held):
                if is_better_with(other, hero, item) and look.allows(Give(other.id, item.id)):
                    return Decision(Give(other.id, item.id), more_use(other, item))
    return None


@lru_cache(maxsize=1024)
def _offers(
    key: str, kind: str, held: tuple[ItemRef, ...], owner: str, owned: tuple[ItemRef, ...]
) -> list[Item]:
    """Those of the owner's items that could ever be better with the other."""
    return [
        item
        for item in map(catalogue_at(key).item, owned)
        if not (item.goal or item.body)
        if item.heals or item.potion or _is_more_use(key, item.ref, kind, held, owner, owned)
    ]


def more_use(other: Hero, item: Item) -> Text:
    return say("{Hero} has more use for {item}.", hero=the(other.who), item=item.noun("the"))


def is_better_with(other: Hero, owner: Hero, item: Item) -> bool:
    if item.goal or item.body or (item.potion and not figures.can_use(other, item)):
        return False
    if item.heals:
        has_spare = owner.loadout.cures > 1
        return not other.loadout.cures and (has_spare or other.body <= FRAIL < owner.body - 2)
    key = owner.catalogue_key
    if item.potion and item.power:
        given = magic.gives(catalogue_at(key), item.power)
        is_for_blows = given.stat("attack", 0) > 0 or "extra-attack" in given.traits
        return is_for_blows and is_frail(owner) and not is_frail(other)
    return _is_more_use(key, item.ref, other.kind, other.held, owner.kind, owner.held)


@lru_cache(maxsize=1024)
def _is_more_use(
    key: str,
    item: ItemRef,
    kind: str,
    held: tuple[ItemRef, ...],
    owner: str,
    owned: tuple[ItemRef, ...],
) -> bool:
    rest = list(owned)
    rest.remove(item)
    his, rest = _gear(key, held), _gear(key, rest)
    gain = _might(key, kind, *his, item) - _might(key, kind, *his)
    return gain > _might(key, owner, *rest, item) - _might(key, owner, *rest) + 1e-9


def _gear(key: str, held: Sequence[ItemRef]) -> list[ItemRef]:
    """Without plain potions: they come and go, and make no other item better or worse."""
    items = map(catalogue_at(key).item, held)
    return [it.ref for it in items if not (it.potion and it.power and len(it.abilities) == 1)]


def use_to(hero: Hero, item: Item) -> float:
    """What one more item would add, in dice or their like."""
    key, kind = hero.catalogue_key, hero.kind
    if item.cursed:
        return 0
    if item.power and item.power.does(LiftCurse):
        return float(bool(aiming.curses(hero)) and item not in hero.items)
    return _might(key, kind, *hero.held, item.ref) - _might(key, kind, *hero.held)


@lru_cache(maxsize=1024)
def _might(key: str, kind: str, *held: ItemRef) -> float:
    gear, profile = of_hero(key, kind, held, ()), catalogue_at(key).heroes[kind]
    weapons, armour = gear.weapons, gear.armour
    has_shield = any(item.slot == "shield" for item in armour)
    hand = max(
        weapon.attack
        + 0.25 * weapon.diagonal
        + 0.5 * any(each.when == ALWAYS for each in weapon.abilities.values())
        - 0.75 * (weapon.bars_shield and has_shield)
        for weapon in weapons
        if not weapon.ranged
    )
    shot = max((weapon.attack for weapon in weapons if weapon.ranged), default=0)
    might = hand + 0.25 * shot + sum(item.defend - 0.75 * item.slows for item in armour)
    might += gear.stat("attack", 0) + gear.stat("defend", 0)
    magic_held = min(1, len(profile.groups) / 2 + len(profile.spells) / 6)
    might += magic_held * len(gear.traits & {"casts-twice", "stores-spell"})
    might += 0.125 * ("disarms" in gear.traits and "disarms-well" not in gear.traits)
    might += 0.5 * len(gear.traits & {"swift", "extra-attack", "passes-monsters"})
    return might + sum(map(_of_powers, {i.id: i for i in gear.items if gear.can_use(i)}.values()))


def _of_powers(item: Item) -> float:
    """What is gone once it is used is seldom worth its price, unless its pack hints so."""
    powers = [each for each in item.abilities.values() if each.when != ALWAYS]
    if item.is_empty or item.casts:
        return 0 if item.is_empty else 0.25
    is_lasting = not item.is_used_up or item.charges > 2
    return sum(max(0, each.hint) + 0.5 * bool(is_lasting or each.heals) for each in powers)
