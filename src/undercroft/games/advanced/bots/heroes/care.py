"""Looking after himself and his neighbours: potions, armour and things on the floor."""

from undercroft.core.screen.message import say
from undercroft.games.advanced import actions as do
from undercroft.games.advanced import strength
from undercroft.games.advanced.bots.heroes import worth
from undercroft.games.advanced.bots.heroes.look import Look, Pick
from undercroft.games.advanced.rules import hazards, statuses
from undercroft.games.advanced.state import Model
from undercroft.space.window import distance


def needs_healing(model: Model) -> bool:
    if model.wounds == model.stats["w"] and not model.lastings:
        return False
    if model.life != "alive" or model.has("mending") or model.role != "hero":
        return False
    if model.lastings and any(
        "suffocating" in statuses.traits_of(model, each) and not each.giver
        for each in model.lastings
    ):
        return True
    lost = model.stats["w"] - model.wounds
    return lost > 0 and (model.wounds <= 1 or (lost > model.wounds and not model.fate))


def free_deed(look: Look) -> Pick:
    """What costs him nothing."""
    known, model = look.known, look.model
    if (potion := worth.potion(model)) and (choice := _potion(look, potion)):
        return choice
    for pile in known.piles:
        is_his = distance(pile.at, model.at) < 2 and (
            model.role == "hero" or known.catalogue.prize in pile.gear
        )
        take = do.PickUp(model.id, pile.id) if is_his else None
        if choice := look.attempt(take, say("Too good to leave lying.")):
            return choice
    return None


def _potion(look: Look, potion: str) -> Pick:
    model = look.model
    near = [m for m in look.known.party if needs_healing(m) and distance(m.at, model.at) < 2]
    for patient in sorted(near, key=strength.stamina):
        deed: do.Deed = do.Drink(model.id, potion)
        if patient is model:
            why = say("Badly hurt: drinking a potion.")
        elif not patient.is_conscious:
            deed, why = (
                do.Drink(model.id, potion, patient.id),
                say("Reviving {patient}.", patient=patient.noun("the")),
            )
        elif not worth.potion(patient) and not needs_healing(model):
            deed, why = (
                do.Give(model.id, patient.id, potion),
                say("{Patient} needs it more.", patient=patient.noun()),
            )
        else:
            continue
        if choice := look.attempt(deed, why):
            return choice
    return None


def draw_best(look: Look) -> Pick:
    model = look.model
    if model.role != "hero":
        return None
    return look.attempt(
        do.Wield(model.id, worth.best_weapon(model, look.known.monsters)),
        say("The best for close work."),
    )


def chore(look: Look) -> Pick:
    """While exploring."""
    model = look.model
    if model.go.moved:
        return None
    dress = None if model.armoured else do.ChangeArmour(model.id)
    if choice := look.attempt(dress, say("Armour is no use in a pack.")):
        return choice
    if look.ground.chasm:
        for feature in look.known.dungeon.features_near(model.at, 1):
            for rope in hazards.ways(look.known, feature) if feature.kind == "chasm" else ():
                bridge = do.Use(model.id, feature.id, rope)
                if choice := look.attempt(bridge, say("A rope bridge is safer than a leap.")):
                    return choice
    return draw_best(look) if len(model.gear) > 1 else None
