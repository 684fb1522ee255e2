"""Looking after himself and his neighbours: potions, armour and things on the floor."""

from undercroft.core.screen.message import say
from undercroft.games.advanced import actions as do
from undercroft.games.advanced import strength
from undercroft.games.advanced.bots.heroes import valuation
from undercroft.games.advanced.bots.heroes.turn import Pick, Turn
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


def free_deed(turn: Turn) -> Pick:
    """What costs him nothing."""
    known, model = turn.known, turn.model
    if (potion := valuation.potion(model)) and (choice := _potion(turn, potion)):
        return choice
    for pile in known.piles:
        is_his = distance(pile.at, model.at) < 2 and (
            model.role == "hero" or known.catalogue.prize in pile.gear
        )
        take = do.PickUp(model.id, pile.id) if is_his else None
        if choice := turn.attempt(take, say("Too good to leave lying.")):
            return choice
    return None


def _potion(turn: Turn, potion: str) -> Pick:
    model = turn.model
    near = [m for m in turn.known.party if needs_healing(m) and distance(m.at, model.at) < 2]
    for patient in sorted(near, key=strength.stamina):
        deed: do.Deed = do.Drink(model.id, potion)
        if patient is model:
            why = say("Badly hurt: drinking a potion.")
        elif not patient.is_conscious:
            deed, why = (
                do.Drink(model.id, potion, patient.id),
                say("Reviving {patient}.", patient=patient.noun("the")),
            )
        elif not valuation.potion(patient) and not needs_healing(model):
            deed, why = (
                do.Give(model.id, patient.id, potion),
                say("{Patient} needs it more.", patient=patient.noun()),
            )
        else:
            continue
        if choice := turn.attempt(deed, why):
            return choice
    return None


def draw_best(turn: Turn) -> Pick:
    model = turn.model
    if model.role != "hero":
        return None
    return turn.attempt(
        do.Wield(model.id, valuation.best_weapon(model, turn.known.monsters)),
        say("The best for close work."),
    )


def chore(turn: Turn) -> Pick:
    """While exploring."""
    model = turn.model
    if model.go.moved:
        return None
    dress = None if model.armoured else do.ChangeArmour(model.id)
    if choice := turn.attempt(dress, say("Armour is no use in a pack.")):
        return choice
    if turn.ground.chasm:
        for feature in turn.known.dungeon.features_near(model.at, 1):
            for rope in hazards.ways(turn.known, feature) if feature.kind == "chasm" else ():
                bridge = do.Use(model.id, feature.id, rope)
                if choice := turn.attempt(bridge, say("A rope bridge is safer than a leap.")):
                    return choice
    return draw_best(turn) if len(model.gear) > 1 else None
