"""Rough measures of a model and of a side, for the bots and for advice to a person."""

from undercroft.games.advanced.rules import magic, models
from undercroft.games.advanced.state import Known, Model

FATE_WOUNDS = 2  # what a Fate Point is worth
HOPELESS = 0.4  # the party's strength, as a share of the monsters'


def stamina(model: Model) -> int:
    left = model.stats["w"] if model.lastings and model.has("mending") else model.wounds
    return left + FATE_WOUNDS * (models.fate(model) if model.derived.charms else model.fate)


def sturdiness(model: Model) -> float:
    """About how many blows he can take."""
    return stamina(model) * models.value(model, "ws") / max(2, 13 - models.value(model, "t"))


def powers_left(monster: Model) -> int:
    return len(magic.sources(monster)) if monster.derived.powers else len(monster.spells)


def blasts_left(hero: Model) -> int:
    """Of the harmful spells that he knows, as many as he has the components for."""
    catalogue, gear = hero.catalogue, hero.gear
    known = (catalogue.spells[name] for name in hero.spells if name in catalogue.harmful)
    counts = (min((gear.get(item, 0) for item in spell.components), default=9) for spell in known)
    return max(counts, default=0)


def might(model: Model) -> float:
    """About 1 for a common warrior: how hard it hits."""
    dice = models.damage_dice(model) * model.derived.attacks
    if model.role == "monster":
        dice = max(dice, 3 * models.has_bow(model)) + 4 * powers_left(model)
    elif model.spells:
        dice += 3 * min(2, blasts_left(model))
    return dice * (model.stats["ws"] - 2) / 12 + 0.1


def is_outmatched(known: Known) -> bool:
    """Whether the party has as good as lost this fight."""
    party, monsters = (
        sum(map(might, side)) * sum(map(sturdiness, side)) for side in (known.able, known.monsters)
    )
    return party < HOPELESS * monsters
