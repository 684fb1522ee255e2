"""Errands for a friend's sake: he is hurt, or down, or cut off."""

from undercroft.core.screen.message import say
from undercroft.games.advanced import actions as do
from undercroft.games.advanced import strength
from undercroft.games.advanced.bots.heroes import errands, free_actions, valuation, wayfinding
from undercroft.games.advanced.bots.heroes.errands import Errand
from undercroft.games.advanced.bots.heroes.turn import is_impatient
from undercroft.games.advanced.dungeon import terrain
from undercroft.games.advanced.dungeon.tiles import Feature
from undercroft.games.advanced.rules import models, portcullis
from undercroft.games.advanced.state import Known, Model
from undercroft.space.window import distance

FARTHEST = 40  # one who lies farther off than this is left
FAIR_LIFT = 8


def tend(known: Known, party: list[Model]) -> Errand | None:
    for patient in known.party:
        if not patient.is_standing or patient.is_conscious or patient.has("mending"):
            continue
        near = [
            m for m in party if not m.has("helpless") and distance(m.at, patient.at) <= FARTHEST
        ]
        holders = [m for m in near if valuation.potion(m) and free_actions.needs_healing(patient)]
        bearers = [model for model in near if not models.burden(known, model)]
        bearers.sort(key=strength.sturdiness)
        if holders or bearers:
            return _fetch(known, patient, holders, bearers)
    return None


def _fetch(known: Known, patient: Model, holders: list[Model], bearers: list[Model]) -> Errand:
    def deed(model: Model) -> do.Deed:
        if holders:
            return do.Drink(model.id, valuation.potion(model), patient.id)
        return do.Carry(model.id, patient.id)

    name = patient.noun("the")
    doing = (
        say("A potion for {name}.", name=name)
        if holders
        else say("Nobody is left behind: carrying {name}.", name=name)
    )
    goals = errands.beside(known, patient.at)
    return Errand(
        "task", goals, say("Going to help {name}.", name=name), doing, deed, holders or bearers
    )


def reunite(known: Known, party: list[Model], errand: Errand) -> Errand | None:
    """If a portcullis parts them, or a trap shuts off one who cannot disarm it."""
    dungeon = known.dungeon
    ground = terrain.around(dungeon, party[0].at)
    if not (ground.barred or ground.grille or ground.doorways != ground.ways):
        return None
    window = ground.window
    present = [model for model in party if window.holds(model.at)]
    first = min(present, key=lambda m: wayfinding.steps(dungeon, m.at, errand.goals) or 0)
    ahead = ground.doorways.flood(window.bit(first.at), ground.footing)
    if not (behind := [model for model in present if not window.bit(model.at) & ahead]):
        return None
    rear = ground.doorways.flood(window.bit(behind[0].at), ground.footing)
    for feature in dungeon.features_near(behind[0].at, 12):
        edge = ground.ways.beside(window.mask(feature.area))
        if not (edge & ahead and edge & rear):
            continue
        if feature.kind == "portcullis" and not feature.raised:
            return _gate(known, [m for m in present if window.bit(m.at) & ahead], feature)
        if feature.kind == "trap" and not feature.passable:
            return _trap(known, party, feature)
    return None


def _trap(known: Known, party: list[Model], trap: Feature) -> Errand:
    heroes = [model for model in party if model.role == "hero"]
    heroes.sort(key=lambda hero: (-models.stat(hero, "traps"), -strength.stamina(hero)))
    return Errand(
        "task",
        errands.beside(known, *trap.area),
        say("A trap has split the party."),
        say("Disarming the trap that has split the party."),
        lambda model: do.Disarm(model.id, trap.id),
        heroes,
    )


def _gate(known: Known, ahead: list[Model], gate: Feature) -> Errand:
    """Those who are past it lift it for the rest; if they are too few, everybody hacks.

    So they do now and then in any case, since the lifters may be standing in the gap.
    """
    able = [m.id for m in ahead if not portcullis.lifter_refusal(known, m, gate)]

    def deed(model: Model) -> do.Deed:
        lift = do.Lift(model.id, gate.id, tuple(name for name in able if name != model.id))
        is_fair = model.id in able and portcullis.lift_needs(known, lift) <= FAIR_LIFT
        return lift if is_fair and not is_impatient(known) else do.Hack(model.id, gate.id)

    goals = list(gate.area) if gate.sides else errands.beside(known, *gate.area)
    why = say("The portcullis has split the party.")
    return Errand("task", goals, why, why, deed)
