"""Leaving a fight that is lost. Monsters outrun the party, so only nearby stairs will do."""

from undercroft.core.screen.message import say
from undercroft.games.advanced import actions as do
from undercroft.games.advanced import strength
from undercroft.games.advanced.bots.heroes.turn import Pick, Turn
from undercroft.games.advanced.rules import routes
from undercroft.games.advanced.state import Known, Model
from undercroft.space.grid import Square

STAIRS_RANGE = 10


def choose(turn: Turn) -> Pick:
    """Only if all who stand can get there this turn."""
    known, model = turn.known, turn.model
    near = known.dungeon.features_near(model.at, STAIRS_RANGE)
    flights = [feature for feature in near if feature.kind == "stairs-out"]
    for stairs in flights if flights and strength.is_outmatched(known) else ():
        why = say("This fight is lost: away up the stairs!")
        if choice := turn.attempt(do.TakeStairs(model.id, stairs.id), why):
            return choice
        places = {each.id: _place(known, each, stairs.area) for each in known.able}
        if all(places.values()) and places[model.id] != model.at:
            return turn.attempt(do.Move(model.id, places[model.id]), why)
    return None


def _place(known: Known, model: Model, stairs: tuple[Square, ...]) -> Square:
    """On the stairs, to leave room for the rest, or else beside them; 0 if he cannot get there."""
    way = routes.walker(known, model)
    window, reach = way.ground.window, way.reach()
    on = window.mask(stairs)
    for squares in (on, way.ground.edges.beside(on)):
        if squares & way.ground.bits[model.at]:
            return model.at
        if squares & reach:
            return window.squares(squares & reach)[-1]
    return 0
