"""A figure's numbers, with its items and all that lasts on it counted in."""

from collections.abc import Iterable

from undercroft.games.heroquest.entries import Item, ItemRef
from undercroft.games.heroquest.rules import measures
from undercroft.games.heroquest.state import Figure, Hero, Known, Monster

_MOVE_DICE = 2
_MOST_DICE, _MOST_MOVE_DICE = 40, 6  # however much a pack heaps up


def can_use(hero: Hero, item: Item) -> bool:
    return hero.loadout.can_use(item)


def carried(hero: Hero, item_id: str) -> Item | None:
    """Of two alike, one that has a charge, and that the quest does not need."""
    needed = None
    for item in hero.items:
        if item.id == item_id:
            if not item.goal and not item.is_empty:
                return item
            needed = needed or item
    return needed


def item_giving(hero: Hero, trait: str) -> Item | None:
    usable = (item for item in hero.items if can_use(hero, item))
    return next((item for item in usable if trait in item.derived.traits), None)


def weapons(hero: Hero) -> tuple[Item, ...]:
    return hero.loadout.weapons


def hand_weapon(hero: Hero) -> Item:
    return hero.loadout.hand_weapon


def armour(hero: Hero) -> tuple[Item, ...]:
    return hero.loadout.armour


def full_body(figure: Figure) -> int:
    return figure.base_body + figure.loadout.body


def mind(figure: Figure) -> int:
    """What is left of it."""
    loadout = figure.loadout
    return max(0, loadout.stat("mind", figure.base_mind + loadout.mind) - figure.mind_lost)


def move_dice(hero: Hero) -> int:
    loadout = hero.loadout
    dice = max(1, loadout.stat("move", hero.ally_move if hero.is_captive else _MOVE_DICE))
    return min(dice, _MOST_MOVE_DICE) * (2 if "swift" in loadout.traits else 1)


def move_squares(monster: Monster) -> int:
    loadout = monster.loadout
    if "rooted" in loadout.traits or not monster.move:
        return 0
    return max(0, loadout.stat("move", monster.move)) * (2 if "swift" in loadout.traits else 1)


def is_in_pit(known: Known, figure: Figure) -> bool:
    for trap in known.traps:  # noqa: SIM110  (quicker than `any`, and asked for every blow)
        if trap.sprung and trap.at == figure.at:
            return True
    return False


def attack_dice(known: Known, attacker: Figure, weapon: Item, target: Figure | None = None) -> int:
    """The pit comes last (HQ-FIGHT-8)."""
    return _less_for_pit(known, attacker, dice_on_the_floor(attacker, weapon, target))


def dice_on_the_floor(attacker: Figure, weapon: Item, target: Figure | None = None) -> int:
    """To attack. Bonuses add up, and a fixed number overrides them (HQ-FIGHT-8, HQ-FAQ-9)."""
    if isinstance(attacker, Monster):
        dice = attacker.attack
    elif isinstance(attacker, Hero) and attacker.is_captive:
        dice = attacker.ally_attack
    else:
        dice = weapon.attack
    loadout = attacker.loadout
    if not dice or not (loadout.changes_attack or weapon.abilities):
        return dice
    holds = measures.between(attacker, target)
    usual = weapon.derived.stat("attack", dice, holds)
    dice = max(1, min(loadout.stat("attack", usual, holds), _MOST_DICE))
    return min(dice, usual) if "obeys-master" in loadout.traits else dice


def own_dice(known: Known, attacker: Figure, target: Figure) -> int:
    """For an ability that makes his usual attack."""
    return attack_dice(known, attacker, attacker.loadout.hand_weapon, target)


def strikes_twice(hero: Hero, weapon: Item, target: Figure) -> bool:
    """HQ-ART-3."""
    holds = measures.between(hero, target)
    return any(each.has("strikes-twice", holds) for each in (weapon.derived, hero.loadout))


def defend_dice(known: Known, figure: Figure, attacker: Figure | None = None) -> int:
    dice, loadout = figure.base_defend, figure.loadout
    if "helpless" in loadout.traits:
        return 0
    if isinstance(figure, Hero):
        barred = "shield" if figure.shield_barred else None
        for item in loadout.armour:
            dice += item.defend if item.slot != barred else 0
    if loadout.changes_defend:
        dice = loadout.stat("defend", dice, measures.between(figure, attacker))
        dice = max(0, min(dice, _MOST_DICE))
    return _less_for_pit(known, figure, dice)


def _less_for_pit(known: Known, figure: Figure, dice: int) -> int:
    """HQ-TRAP-4."""
    return dice - 1 if dice > 1 and known.traps and is_in_pit(known, figure) else dice


def receive(hero: Hero, gold: int, items: Iterable[ItemRef]) -> None:
    """An item that adds Body keeps an unhurt hero unhurt, but heals nobody."""
    unhurt = hero.body == full_body(hero)
    hero.gold += gold
    hero.held = (*hero.held, *items)
    if unhurt:
        hero.body = full_body(hero)


def part_with(hero: Hero, item: Item) -> None:
    """A hurt hero stays hurt, or handing such an item to and fro would heal him."""
    is_hurt, place = hero.body < full_body(hero), hero.items.index(item)
    hero.held = (*hero.held[:place], *hero.held[place + 1 :])
    hero.body = min(hero.body, full_body(hero) - is_hurt)
