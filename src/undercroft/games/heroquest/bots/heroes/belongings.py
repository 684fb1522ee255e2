"""What costs no action: picking up, freeing, reviving, and passing things to who can use them."""

from functools import lru_cache

from undercroft.core.engine.game import Decision
from undercroft.games.heroquest.actions import Free, Give, PickUp, Use
from undercroft.games.heroquest.bots.heroes.outlook import FRAIL, Choice, Outlook
from undercroft.games.heroquest.catalogue import Item
from undercroft.games.heroquest.rules import figures, wounds
from undercroft.games.heroquest.state import Hero


def free_deed(look: Outlook) -> Choice | None:
    known = look.known
    for pile in known.piles:
        if not look.defers and look.allows(PickUp(pile.id)):
            return Decision(PickUp(pile.id), "It is there for the taking.")
    for prisoner in known.prisoners:
        if not look.foes and look.allows(Free(prisoner.id)):
            return Decision(Free(prisoner.id), f"It is safe to free {prisoner.name}.")
    if elixir := figures.with_power(look.hero, "revive"):
        for hero in known.heroes:
            if hero.status == "dead" and look.allows(use := Use(elixir.id, hero.id)):
                return Decision(use, f"The party needs the {hero.name} back.")
    return _hand_over(look) if len(look.hero.items) > 1 else None


def _hand_over(look: Outlook) -> Choice | None:
    hero = look.hero
    beside = look.known.edges.beside(look.here)
    for other in look.known.heroes:
        if beside >> other.at & 1 and other.status == "in" and not other.is_captive:
            for item in hero.items:
                if is_better_with(other, hero, item) and look.allows(Give(other.id, item.id)):
                    why = f"The {other.name} has more use for the {item.name}."
                    return Decision(Give(other.id, item.id), why)
    return None


def is_better_with(other: Hero, owner: Hero, item: Item) -> bool:
    if item.goal or item.body:
        return False
    if wounds.is_healing(item):
        has_none = not any(map(wounds.is_healing, other.items))
        has_spare = sum(map(wounds.is_healing, owner.items)) > 1
        return has_none and (has_spare or other.body <= FRAIL < owner.body - 2)
    if item.gives in ("strength", "brew"):
        return owner.kind == "wizard"
    return _is_more_use(item, other.kind, tuple(other.items), owner.kind, tuple(owner.items))


@lru_cache(maxsize=1024)
def _is_more_use(
    item: Item, kind: str, items: tuple[Item, ...], owner: str, owned: tuple[Item, ...]
) -> bool:
    rest = list(owned)
    rest.remove(item)
    gain = _might(kind, *items, item) - _might(kind, *items)
    return gain > _might(owner, *rest, item) - _might(owner, *rest)


def use_to(hero: Hero, item: Item) -> float:
    """What one more item would add, in dice or their like."""
    return _might(hero.kind, *hero.items, item) - _might(hero.kind, *hero.items)


@lru_cache(maxsize=1024)
def _might(kind: str, *items: Item) -> float:
    gear = figures.gear(kind, *items)
    weapons, armour = gear.weapons, gear.armour
    has_shield = any(item.slot == "shield" for item in armour)
    hand = max(
        weapon.attack
        + 0.25 * weapon.diagonal
        + 0.5 * bool(weapon.twice_against or weapon.attack_undead)
        - 0.75 * (weapon.bars_shield and has_shield)
        for weapon in weapons
        if not weapon.ranged
    )
    shot = max((weapon.attack for weapon in weapons if weapon.ranged), default=0)
    might = hand + 0.25 * shot + sum(item.defend - 0.75 * item.slows for item in armour)
    if kind in ("wizard", "elf"):
        powers = sum(power in gear.powers for power in ("wand", "spell-ring"))
        might += powers * (1 if kind == "wizard" else 0.5)
    if kind != "dwarf" and "disarm" in gear.powers:
        might += 0.125
    return might
