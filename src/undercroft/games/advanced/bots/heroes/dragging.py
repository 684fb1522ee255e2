"""The fallen in a fight: one who lies between the two sides is dragged clear."""

from undercroft.core.screen.message import say
from undercroft.games.advanced import actions as do
from undercroft.games.advanced.bots.heroes.battlefield import Battlefield
from undercroft.games.advanced.bots.heroes.turn import Pick, Turn
from undercroft.games.advanced.rules import models, zones
from undercroft.space.window import distance


def choose(turn: Turn, field: Battlefield) -> Pick:
    known, model = turn.known, turn.model
    if load := models.burden(known, model):
        return _drag(turn, field) or turn.attempt(
            do.SetDown(model.id),
            say("Setting {load} down: both hands are needed.", load=load.noun("the")),
        )
    if "carry" in model.go.used or zones.is_engaged(known, model):
        return None
    fallen = [each for each in known.party if each.is_standing and not each.is_conscious]
    bodies, ground = turn.window.mask(each.at for each in fallen), turn.ground
    if not bodies or not field.foes:
        return None
    theirs = ground.edges.flood(field.foes, ground.ground & ~bodies)
    if theirs & field.friends & ~bodies:
        return None
    for body in fallen:
        is_plug = ground.edges.beside(turn.window.bit(body.at)) & theirs
        if is_plug and not body.has("mending") and not model.go.moved:
            why = say("Dragging {body} out of the way.", body=body.noun("the"))
            if choice := turn.attempt(do.Carry(model.id, body.id), why):
                return choice
    return None


def _drag(turn: Turn, field: Battlefield) -> Pick:
    model, foes = turn.model, turn.known.monsters
    squares = turn.window.squares(field.reach) if "carry" in model.go.used else []
    if not squares or model.go.moved:
        return None
    back = max(squares, key=lambda square: min(distance(square, foe.at) for foe in foes))
    return turn.attempt(do.Move(model.id, back), say("Dragging him clear."))
