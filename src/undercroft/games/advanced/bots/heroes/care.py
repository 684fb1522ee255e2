"""Looking after himself and his neighbours: potions, armour and things on the floor."""

from undercroft.games.advanced import actions as do
from undercroft.games.advanced.bots.heroes import worth
from undercroft.games.advanced.bots.heroes.look import Choice, Look, called
from undercroft.games.advanced.catalogue import PRIZE
from undercroft.games.advanced.rules import zones
from undercroft.games.advanced.state import Model
from undercroft.space.window import distance

STRONG_FOES = 6  # of menace, to be worth a strength potion


def needs_healing(model: Model) -> bool:
    if model.wounds == model.stats["w"] and not model.effects:
        return False
    if model.status != "alive" or model.has("healing") or model.role != "hero":
        return False
    if model.effects and any(
        effect.kind == "choking" and not effect.source for effect in model.effects
    ):
        return True
    lost = model.stats["w"] - model.wounds
    return lost > 0 and (model.wounds <= 1 or (lost > model.wounds and not model.fate))


def free_deed(look: Look) -> Choice:
    """What costs him nothing."""
    known, model = look.known, look.model
    if worth.POTION in model.gear and (choice := _potion(look)):
        return choice
    if "strength-potion" in model.gear and not model.has("strength"):
        is_hard = sum(map(worth.menace, known.monsters)) >= STRONG_FOES
        if is_hard and zones.is_engaged(known, model):
            return look.attempt(do.Drink(model.id, "strength-potion"), "This is a hard fight.")
    for pile in known.piles:
        is_his = distance(pile.at, model.at) < 2 and (model.role == "hero" or PRIZE in pile.gear)
        take = do.PickUp(model.id, pile.id) if is_his else None
        if choice := look.attempt(take, "Too good to leave lying."):
            return choice
    return None


def _potion(look: Look) -> Choice:
    model = look.model
    near = [m for m in look.known.party if needs_healing(m) and distance(m.at, model.at) < 2]
    for patient in sorted(near, key=worth.stamina):
        deed: do.Deed = do.Drink(model.id, worth.POTION)
        if patient is model:
            why = "Badly hurt: drinking a potion."
        elif not patient.is_conscious:
            deed, why = do.Drink(model.id, worth.POTION, patient.id), f"Reviving {called(patient)}."
        elif worth.POTION not in patient.gear and not needs_healing(model):
            deed, why = (
                do.Give(model.id, patient.id, worth.POTION),
                f"{patient.name} needs it more.",
            )
        else:
            continue
        if choice := look.attempt(deed, why):
            return choice
    return None


def draw_best(look: Look) -> Choice:
    model = look.model
    if model.role != "hero":
        return None
    return look.attempt(do.Wield(model.id, worth.best_weapon(model)), "The best for close work.")


def chore(look: Look) -> Choice:
    """While exploring."""
    model = look.model
    if model.go.moved:
        return None
    dress = None if model.armoured else do.ChangeArmour(model.id)
    if choice := look.attempt(dress, "Armour is no use in a pack."):
        return choice
    if look.ground.chasm:
        for feature in look.known.dungeon.features_near(model.at, 1):
            bridge = do.Use(model.id, feature.id, "rope") if feature.kind == "chasm" else None
            if choice := look.attempt(bridge, "A rope bridge is safer than a leap."):
                return choice
    return draw_best(look) if len(model.gear) > 1 else None
