"""A figure's numbers, with its items and conditions counted in."""

from undercroft.core.table import Table
from undercroft.games.heroquest import events as ev
from undercroft.games.heroquest.catalogue import UNARMED, Condition, Item, Power
from undercroft.games.heroquest.state import Figure, Hero, Known, Monster

BONUS_DICE = 2  # of Courage, and of the potions of Strength and Defense


def can_use(hero: Hero, item: Item) -> bool:
    return item.users == "all" or (item.users == "wizard") == (hero.kind == "wizard")


def carried(hero: Hero, item_id: str) -> Item | None:
    """Of two alike, the one that the quest does not need."""
    alike = (item for item in hero.items if item.id == item_id)
    return min(alike, key=lambda item: item.goal, default=None)


def with_power(hero: Hero, power: Power) -> Item | None:
    return next((item for item in hero.items if item.power == power and can_use(hero, item)), None)


def weapons(hero: Hero) -> list[Item]:
    """Each kind once, strongest first, and bare hands last."""
    usable = {item.id: item for item in hero.items if item.attack and can_use(hero, item)}
    return [*sorted(usable.values(), key=lambda item: (-item.attack, item.bars_shield)), UNARMED]


def hand_weapon(hero: Hero) -> Item:
    return next(weapon for weapon in weapons(hero) if not weapon.ranged)


def armour(hero: Hero) -> list[Item]:
    """The best piece for each part of the body (HQ-GEAR-1)."""
    worn: dict[str, Item] = {}
    for item in hero.items:
        if item.slot and can_use(hero, item):
            rival = worn.get(item.slot)
            if not rival or (item.defend, rival.slows) > (rival.defend, item.slows):
                worn[item.slot] = item
    return list(worn.values())


def full_body(figure: Figure) -> int:
    if not isinstance(figure, Hero):
        return figure.base_body
    return figure.base_body + sum({item.id: item.body for item in figure.items}.values())


def mind(figure: Figure) -> int:
    if not isinstance(figure, Hero):
        return figure.base_mind
    return figure.base_mind + sum({item.id: item.mind for item in figure.items}.values())


def move_dice(hero: Hero) -> int:
    dice = 1 if any(item.slows for item in armour(hero)) else 2
    return dice * 2 if "swift" in hero.conditions else dice


def is_in_pit(known: Known, figure: Figure) -> bool:
    return any(trap.sprung and trap.at == figure.at for trap in known.traps)


def attack_dice(known: Known, attacker: Figure, weapon: Item, target: Figure | None = None) -> int:
    """Bonuses add up, Fear overrides them, and the pit comes last (HQ-FIGHT-8, HQ-FAQ-9)."""
    conditions = attacker.conditions
    if isinstance(attacker, Monster):
        dice = attacker.attack
    elif "afraid" in conditions:
        dice = 1
    else:
        undead = isinstance(target, Monster) and target.undead
        dice = (weapon.attack_undead if undead else 0) or weapon.attack
        if "commanded" not in conditions:
            dice += BONUS_DICE * (conditions.count("courage") + conditions.count("strength"))
    return _less_for_pit(known, attacker, dice)


def defend_dice(known: Known, figure: Figure) -> int:
    if figure.is_helpless:
        return 0
    dice = figure.base_defend
    if isinstance(figure, Hero):
        barred = "shield" if figure.shield_barred else None
        dice += sum(item.defend for item in armour(figure) if item.slot != barred)
        dice += ("rock-skin" in figure.conditions) + BONUS_DICE * figure.conditions.count("guarded")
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
