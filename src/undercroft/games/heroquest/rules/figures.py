"""A figure's numbers, with its items and conditions counted in."""

from functools import lru_cache

from msgspec import Struct

from undercroft.core.engine.table import Table
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.catalogue import UNARMED, Condition, Item, Power
from undercroft.games.heroquest.state import Figure, Hero, Known, Monster

BONUS_DICE = 2  # of Courage, and of the potions of Strength and Defense


class Gear(Struct, frozen=True):
    """What a hero makes of the things that he carries."""

    weapons: tuple[Item, ...]  # each kind once, strongest first, and bare hands last
    hand_weapon: Item
    armour: tuple[Item, ...]  # the best piece for each part of the body (HQ-GEAR-1)
    powers: tuple[Power, ...]
    move_dice: int
    body: int
    mind: int


def _suits(kind: str, item: Item) -> bool:
    return item.users == "all" or (item.users == "wizard") == (kind == "wizard")


@lru_cache(maxsize=1024)
def gear(kind: str, *items: Item) -> Gear:
    usable = [item for item in items if _suits(kind, item)]
    arms = {item.id: item for item in usable if item.attack}.values()
    weapons = (*sorted(arms, key=lambda item: (-item.attack, item.bars_shield)), UNARMED)
    worn: dict[str, Item] = {}
    for item in usable:
        if item.slot:
            rival = worn.get(item.slot)
            if not rival or (item.defend, rival.slows) > (rival.defend, item.slows):
                worn[item.slot] = item
    one_of_each = {item.id: item for item in items}.values()
    return Gear(
        weapons=weapons,
        hand_weapon=next(weapon for weapon in weapons if not weapon.ranged),
        armour=tuple(worn.values()),
        powers=tuple(item.power for item in usable if item.power),
        move_dice=1 if any(item.slows for item in worn.values()) else 2,
        body=sum(item.body for item in one_of_each),
        mind=sum(item.mind for item in one_of_each),
    )


def can_use(hero: Hero, item: Item) -> bool:
    return _suits(hero.kind, item)


def carried(hero: Hero, item_id: str) -> Item | None:
    """Of two alike, the one that the quest does not need."""
    needed = None
    for item in hero.items:
        if item.id == item_id:
            if not item.goal:
                return item
            needed = needed or item
    return needed


def with_power(hero: Hero, power: Power) -> Item | None:
    for item in hero.items:
        if item.power == power and can_use(hero, item):
            return item
    return None


def weapons(hero: Hero) -> list[Item]:
    return list(gear(hero.kind, *hero.items).weapons)


def hand_weapon(hero: Hero) -> Item:
    return gear(hero.kind, *hero.items).hand_weapon


def armour(hero: Hero) -> list[Item]:
    return list(gear(hero.kind, *hero.items).armour)


def full_body(figure: Figure) -> int:
    if not isinstance(figure, Hero):
        return figure.base_body
    return figure.base_body + gear(figure.kind, *figure.items).body


def mind(figure: Figure) -> int:
    if not isinstance(figure, Hero):
        return figure.base_mind
    return figure.base_mind + gear(figure.kind, *figure.items).mind


def move_dice(hero: Hero) -> int:
    dice = hero.ally_move if hero.is_captive else gear(hero.kind, *hero.items).move_dice
    return dice * 2 if "swift" in hero.conditions else dice


def is_in_pit(known: Known, figure: Figure) -> bool:
    return bool(known.traps and known.pits >> figure.at & 1)


def attack_dice(known: Known, attacker: Figure, weapon: Item, target: Figure | None = None) -> int:
    """The pit comes last (HQ-FIGHT-8)."""
    return _less_for_pit(known, attacker, dice_on_the_floor(attacker, weapon, target))


def dice_on_the_floor(attacker: Figure, weapon: Item, target: Figure | None = None) -> int:
    """To attack. Bonuses add up, and Fear overrides them (HQ-FIGHT-8, HQ-FAQ-9)."""
    if isinstance(attacker, Monster):
        dice = attacker.attack
    elif isinstance(attacker, Hero) and attacker.is_captive:
        dice = attacker.ally_attack
    else:
        undead = isinstance(target, Monster) and target.undead
        dice = (weapon.attack_undead if undead else 0) or weapon.attack
    conditions = attacker.conditions
    if not conditions or not dice:
        return dice
    if "afraid" in conditions:
        return 1
    if "commanded" not in conditions:
        dice += BONUS_DICE * (conditions.count("courage") + conditions.count("strength"))
    return dice


def defend_dice(known: Known, figure: Figure) -> int:
    dice, conditions = figure.base_defend, figure.conditions
    if conditions:
        if figure.is_helpless:
            return 0
        dice += ("rock-skin" in conditions) + BONUS_DICE * conditions.count("guarded")
    if isinstance(figure, Hero):
        barred = "shield" if figure.shield_barred else None
        for item in gear(figure.kind, *figure.items).armour:
            dice += item.defend if item.slot != barred else 0
    return _less_for_pit(known, figure, dice)


def _less_for_pit(known: Known, figure: Figure, dice: int) -> int:
    """HQ-TRAP-4."""
    return dice - 1 if dice > 1 and is_in_pit(known, figure) else dice


def gain(table: Table, figure: Figure, condition: Condition, rule: str) -> None:
    figure.conditions.append(condition)
    table.tell(rule, ev.ConditionGained(figure.who, condition))


def lose(table: Table, figure: Figure, condition: Condition, rule: str) -> None:
    if condition in figure.conditions:
        figure.conditions.remove(condition)
        table.tell(rule, ev.ConditionEnded(figure.who, condition))


def spend(figure: Figure, condition: Condition) -> bool:
    """Use up one dose of a condition, if the figure has it."""
    if condition in figure.conditions:
        figure.conditions.remove(condition)
        return True
    return False


def spend_all(figure: Figure, *conditions: Condition) -> None:
    figure.conditions = [each for each in figure.conditions if each not in conditions]


def receive(hero: Hero, gold: int, items: list[Item]) -> None:
    """An item that adds Body keeps an unhurt hero unhurt, but heals nobody."""
    unhurt = hero.body == full_body(hero)
    hero.gold += gold
    hero.items += items
    if unhurt:
        hero.body = full_body(hero)


def part_with(hero: Hero, item: Item) -> None:
    """A hurt hero stays hurt, or handing such an item to and fro would heal him."""
    is_hurt = hero.body < full_body(hero)
    hero.items.remove(item)
    hero.body = min(hero.body, full_body(hero) - is_hurt)
