"""What hurting a model is worth to the game master."""

from functools import cache

from undercroft.core.engine.game import Decision
from undercroft.games.advanced import odds
from undercroft.games.advanced.actions import Action
from undercroft.games.advanced.bots.estimate import Estimate
from undercroft.games.advanced.bots.heroes.valuation import works_from_afar
from undercroft.games.advanced.rules import melee, models
from undercroft.games.advanced.state import Known, Model
from undercroft.space.grid import Square
from undercroft.space.window import nearest, nearness

Intent = Decision[Action]

FELLING = 1.5  # beside 1 for all the Wounds that a model has left
WANTED = 3  # for a captive, whose death loses the Heroes the quest, or for their quarry
HARMLESS = 0.3  # the share for one who is down already, or cannot fight


@cache
def _hits(needed: int, two_handed: bool) -> float:
    return float(odds.hit(needed, two_handed))


def dearest(known: Known) -> list[Model]:
    """His monsters, those whom the Heroes must slay first."""
    return sorted(known.monsters, key=lambda m: (m.wanted, models.points_value(m)), reverse=True)


def weight(target: Model) -> float:
    if target.wanted:
        return WANTED
    if not target.is_conscious or target.is_thrall or target.has("helpless"):
        return HARMLESS
    if target.role != "hero":
        return 0.6
    return (1.2 if target.has("caster") else 1) * (0.8 if models.fate(target) else 1)


def harm(dice: int, target: Model) -> float:
    """Of so many damage dice. It grows as he weakens, so monsters gang up."""
    toughness, left = min(models.value(target, "t"), 12), min(max(1, target.wounds), 12)
    return weight(target) * odds.share_lost(dice, toughness, left, FELLING)


def blow(model: Model, target: Model) -> float:
    needed = melee.needed(models.value(model, "ws"), models.value(target, "ws"))
    hits = _hits(needed, model.has("two-handed")) * model.derived.attacks
    return hits * harm(models.damage_dice(model, target), target)


def blast(dice: int, caught: list[Model]) -> float:
    return sum(harm(dice, each) * (-2 if each.role == "monster" else 1) for each in caught)


class MasterEstimate(Estimate):
    is_for_monsters = True

    def cost(self, model: Model, lost: float) -> float:
        share = min(1, lost / max(1, model.wounds))
        return weight(model) * share * (1 + FELLING * share**2)

    def damage(self, model: Model, dice: int) -> float:
        return blast(dice, [model])


def hangs_back(monster: Model) -> bool:
    """It does its harm from afar."""
    return models.has_bow(monster) or works_from_afar(monster)


def gaps(known: Known, squares: list[Square]) -> dict[Square, int]:
    return nearness(squares, [m.at for m in known.able if not m.is_thrall])


def gap(known: Known, square: Square) -> int:
    """To the nearest of the party who is still his own master."""
    return nearest(square, [m.at for m in known.able if not m.is_thrall])
