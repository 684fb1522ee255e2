"""When to shoot, and at what."""

from undercroft.core.screen.message import say
from undercroft.games.advanced import actions as do
from undercroft.games.advanced.bots.heroes import spells, valuation
from undercroft.games.advanced.bots.heroes.turn import Pick, Turn
from undercroft.games.advanced.entries import Item
from undercroft.games.advanced.rules import magic, models, shooting, zones
from undercroft.games.advanced.state import Known, Model

FAIR_SHOT = 0.7  # Wounds; for less he does better to keep his arrow and close in
SPECIAL = 0.05  # the cost of a rare missile, so that it is kept for where it tells
STRAY = 0.04  # the cost of a fumble that would hit a friend


def bows(model: Model) -> list[tuple[str, str]]:
    """Each bow that he has, with each missile for it."""
    held = model.derived.carried if model.role == "hero" else []
    return [
        (bow.id, missile.id)
        for bow in held
        if bow.kind == "bow" and models.can_use(model, bow)
        for missile in held
        if missile.kind == "missile" and missile.missile == bow.missile
    ]


def shoot(turn: Turn) -> Pick:
    known, model = turn.known, turn.model
    if model.go.moved or not (pairs := bows(model)) or zones.is_engaged(known, model):
        return None
    best: tuple[float, do.Shoot, Model] | None = None
    for foe in known.monsters:
        for bow, missile in pairs:
            action = do.Shoot(model.id, foe.id, bow, missile)
            if shooting.shoot_refusal(known, model, action):
                continue
            shot = shooting.aim(known, model, foe, action)
            hits = (
                1
                if "never-misses" in known.catalogue.items[missile].traits
                else valuation.chance(shot.needed)
            )
            expected = hits * valuation.wounds(shot.dice, models.value(foe, "t"))
            value = valuation.harm(foe, expected) - STRAY * bool(
                shooting.endangered(known, model, foe)
            )
            if (arrow := known.catalogue.items[missile]).abilities or arrow.against:
                value += hits * _powers(known, model, arrow, foe, expected) - SPECIAL
            if expected >= FAIR_SHOT and (not best or value > best[0]):
                best = value, action, foe
    return (
        turn.attempt(best[1], say("A clear shot at {best}.", best=best[2].noun("the")))
        if best
        else None
    )


def _powers(known: Known, model: Model, missile: Item, foe: Model, expected: float) -> float:
    """On the foe himself they count only as far as the shot may leave him alive."""
    total, left = 0.0, max(0, 1 - expected / foe.wounds)
    for ability in missile.abilities.values():
        is_wide = ability.target == "template"
        for each in magic.caught(known, ability, foe.at) if is_wide else [foe]:
            value = spells.PartyEstimate(known, ability, model, [each]).of_ability()
            total += value * (left if each is foe else 1)
    return total


def reload(turn: Turn) -> Pick:
    return turn.attempt(do.Reload(turn.model.id), say("A moment to reload."))
