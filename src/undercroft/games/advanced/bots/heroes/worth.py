"""Rough measures: of a blow, a monster, a Hero's staying power and the party's."""

from undercroft.games.advanced.catalogue import ITEMS, Item
from undercroft.games.advanced.rules import melee, models
from undercroft.games.advanced.state import Known, Model

POTION = "healing-potion"
FATE_WOUNDS, POTION_WOUNDS = 2, 2  # what each is worth
SPENT, SPENT_IF_RICH, RICH = 0.55, 0.8, 300
BOLDER_EACH_TRIP = 0.02  # or a deep quest would be all coming and going


def chance(needed: int) -> float:
    return max(0, min(12, 13 - needed)) / 12


def wounds(dice: int, toughness: int) -> float:
    """`odds.mean_wounds`, without the cost of fractions."""
    return dice * (13 - min(toughness, 12)) / 11


def blow(striker: Model, target: Model) -> float:
    """The Wounds to expect of one attack."""
    needed = melee.needed(models.value(striker, "ws"), models.value(target, "ws"))
    return chance(needed) * wounds(models.damage_dice(striker), models.value(target, "t"))


def is_shooter(monster: Model) -> bool:
    return bool(monster.spells) or models.has_bow(monster)


def menace(monster: Model) -> float:
    """About 1 for a common warrior."""
    if monster.kind == "witch":
        return 4
    dice = max(models.damage_dice(monster), 3 * is_shooter(monster)) + 4 * len(monster.spells)
    return dice * monster.stats["ws"] / 18 + monster.seated


def harm(monster: Model, expected: float) -> float:
    """The worth of so many Wounds: a share of its menace, so the nearly dead are finished first."""
    return menace(monster) * expected / (monster.wounds + expected / 2)


def stamina(model: Model) -> int:
    left = model.stats["w"] if model.has("healing") else model.wounds
    return left + FATE_WOUNDS * models.fate(model)


def sturdiness(model: Model) -> float:
    """About how many blows he can take."""
    return stamina(model) * models.value(model, "ws") / max(2, 13 - models.value(model, "t"))


def is_fighter(model: Model) -> bool:
    """Fit for the front rank."""
    if model.role != "hero":
        return model.kind != "maiden"
    return stamina(model) > 1 and (models.damage_dice(model) > 1 or model.calling != "wizard")


def weapon_worth(model: Model, item: Item) -> float:
    has_shield = any(ITEMS[name].kind == "shield" for name in model.gear)
    dice = models.weapon_dice(item, model.stats["s"] + item.s)
    return dice + item.ws / 2 - 1.2 * (item.two_handed and has_shield)


def best_weapon(model: Model) -> str:
    """Counting the shield that a two-handed one would cost him."""
    held = [ITEMS[name] for name in model.gear if ITEMS[name].kind == "weapon"]
    usable = [item for item in held if models.can_use(model, item)]
    return max(usable, key=lambda item: weapon_worth(model, item)).id if usable else ""


def vigour(known: Known) -> float:
    """1 for a fresh party with no potions. The fallen count until they have been brought home."""
    heroes = [model for model in known.party if model.role == "hero" and model.at]
    full = sum(hero.stats["w"] + FATE_WOUNDS * hero.stats["fate"] for hero in heroes)
    left = sum(stamina(hero) / (1 + hero.has("sickened")) for hero in heroes if hero.wounds)
    potions = sum(model.gear.get(POTION, 0) for model in known.party)
    return (left + POTION_WOUNDS * potions) / max(full, 1)


def is_spent(known: Known) -> bool:
    if any(hero.wounds == 0 and not hero.has("healing") for hero in known.heroes):
        return True
    is_rich = sum(model.gold for model in known.party) >= RICH
    is_shallow = known.dungeon.levels[known.level].depth == 1
    least = SPENT_IF_RICH if is_rich and is_shallow else SPENT
    return vigour(known) < least - BOLDER_EACH_TRIP * (known.expedition - 1)
