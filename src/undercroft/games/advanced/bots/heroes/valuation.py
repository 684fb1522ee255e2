"""Rough measures: of a blow, a monster, a Hero's staying power and the party's."""

from collections.abc import Sequence

from undercroft.games.advanced import strength
from undercroft.games.advanced.entries import Item
from undercroft.games.advanced.rules import magic, melee, models, zones
from undercroft.games.advanced.state import Known, Model

POTION_WOUNDS = 2  # what one is worth
SPENT, SPENT_IF_RICH, RICH = 0.55, 0.8, 300
_DANGEROUS = {"hits", "wounds", "turn-starts"}
BOLDER_EACH_TRIP = 0.02  # or a deep quest would be all coming and going


def chance(needed: int) -> float:
    return max(0, min(12, 13 - needed)) / 12


def wounds(dice: int, toughness: int) -> float:
    """`odds.mean_wounds`, without the cost of fractions."""
    return dice * (13 - min(toughness, 12)) / 11


def blow(striker: Model, target: Model) -> float:
    """The Wounds to expect of one attack."""
    needed = melee.needed(models.value(striker, "ws"), models.value(target, "ws"))
    hits = chance(needed) * striker.derived.attacks
    return hits * wounds(models.damage_dice(striker, target), models.value(target, "t"))


def works_from_afar(monster: Model) -> bool:
    """By a spell or a power that it has left."""
    if not (monster.spells or monster.derived.powers):
        return False
    left = (monster.catalogue.abilities[name] for name, _ in magic.sources(monster))
    return any(each.target in ("template", "model") for each in left)


def is_shooter(monster: Model) -> bool:
    return bool(
        monster.spells
        or models.has_bow(monster)
        or (monster.derived.powers and works_from_afar(monster))
    )


def menace(monster: Model) -> float:
    """About 1 for a common warrior."""
    if "thief" in monster.derived.traits:
        return 4
    derived = monster.derived
    dice = max(models.damage_dice(monster) * derived.attacks, 3 * is_shooter(monster))
    if derived.listeners or derived.auras:  # it poisons, regenerates or drives the others on
        dice += 2 * (len(derived.listeners.keys() & _DANGEROUS) + 2 * len(derived.auras))
    if monster.spells or monster.derived.powers:
        dice += 4 * strength.powers_left(monster)
    return dice * monster.stats["ws"] / 18 + monster.seated


def harm(monster: Model, expected: float) -> float:
    """The worth of so many Wounds: a share of its menace, so the nearly dead are finished first."""
    return menace(monster) * expected / (monster.wounds + expected / 2)


def potion(model: Model) -> str:
    """One that he has which heals, if any."""
    for item in model.catalogue.remedies if model.gear else ():
        if item in model.gear:
            return item
    return ""


def is_fighter(model: Model) -> bool:
    """Fit for the front rank."""
    if model.role != "hero":
        return not model.has("helpless")
    return strength.stamina(model) > 1 and (
        models.damage_dice(model) > 1 or not model.has("caster")
    )


def weapon_worth(model: Model, item: Item) -> float:
    has_shield = any(each.kind == "shield" for each in model.derived.carried)
    dice = models.weapon_dice(item, model.stats["s"] + item.change("s"))
    dice = (dice + bool(item.abilities)) * (1 + item.change("attacks"))
    return dice + item.change("ws") / 2 - 1.2 * ("two-handed" in item.traits and has_shield)


def best_weapon(model: Model, foes: Sequence[Model] = ()) -> str:
    """Counting the shield that a two-handed one would cost him, and the nearest foe's family."""
    held = [item for item in model.derived.carried if item.kind == "weapon"]
    usable = [item for item in held if models.can_use(model, item)]
    if not usable[1:]:
        return usable[0].id if usable else ""
    family = zones.nearest(model.at, list(foes)).family if foes else ""
    return max(usable, key=lambda i: weapon_worth(model, i) + i.against.get(family, 0)).id


def _is_ailing(hero: Model) -> bool:
    """With something that only the town will end."""
    statuses = hero.catalogue.statuses
    lasting = (
        each.status for each in hero.lastings if each.status and not each.until and not each.last
    )
    return any(statuses[status].bane for status in lasting)


def vigour(known: Known) -> float:
    """1 for a fresh party with no potions. The fallen count until they have been brought home."""
    heroes = [model for model in known.party if model.role == "hero" and model.at]
    full = sum(hero.stats["w"] + strength.FATE_WOUNDS * hero.stats["fate"] for hero in heroes)
    left = sum(
        strength.stamina(hero) / (2 if hero.lastings and _is_ailing(hero) else 1)
        for hero in heroes
        if hero.wounds
    )
    potions = sum(m.gear.get(item, 0) for item in known.catalogue.remedies for m in known.party)
    return (left + POTION_WOUNDS * potions) / max(full, 1)


def is_spent(known: Known) -> bool:
    if any(hero.wounds == 0 and not hero.has("mending") for hero in known.heroes):
        return True
    is_rich = sum(model.gold for model in known.party) >= RICH
    is_shallow = known.dungeon.levels[known.level].depth == 1
    least = SPENT_IF_RICH if is_rich and is_shallow else SPENT
    return vigour(known) < least - BOLDER_EACH_TRIP * (known.expedition - 1)
