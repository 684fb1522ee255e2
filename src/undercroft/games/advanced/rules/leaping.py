"""Leaping pits and chasms, and climbing out of pits (AHQ-TRAP-1, AHQ-TRAP-22, AHQ-HAZ-4)."""

from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Table
from undercroft.core.screen.message import say
from undercroft.games.advanced.actions import Climb, Leap
from undercroft.games.advanced.dungeon import terrain
from undercroft.games.advanced.dungeon.tiles import Feature
from undercroft.games.advanced.rules import (
    models,
    movement,
    phases,
    placing,
    rolls,
    routes,
    wounds,
    zones,
)
from undercroft.games.advanced.state import Known, Model, State
from undercroft.space.grid import Square

LEAP_COST = 2


def landings(known: Known, model: Model, over: Square) -> list[Square]:
    """Any free square beside a pit; over a chasm, the one straight across."""
    ground = terrain.around(known.dungeon, model.at)
    bit = ground.window.bit
    free = ground.edges.beside(bit(over)) & placing.free_squares(known, ground, model)
    if ground.chasm & bit(over):
        free &= bit(2 * over - model.at) & ~ground.chasm
    return ground.window.squares(free & ~bit(model.at))


def leap_refusal(known: Known, model: Model, action: Leap) -> Refusal | None:
    ground = terrain.around(known.dungeon, model.at)
    gaps = (ground.pits | ground.chasm) & ~placing.occupied(known, ground) & ~ground.grille
    if model.role == "monster":
        return Refusal("AHQ-HAZ-18", say("Monsters never leap."))
    if not gaps & ground.window.bit(action.over) or not ground.joins(model.at, action.over):
        return Refusal("AHQ-TRAP-22", say("A leap is over an adjacent chasm or empty pit."))
    if refusal := movement.stuck_refusal(known, model):
        return refusal
    if models.points(known, model) < LEAP_COST:
        return Refusal(
            "AHQ-TRAP-22", say("A leap takes {leap_cost} squares of the move.", leap_cost=LEAP_COST)
        )
    if action.to not in landings(known, model, action.over):
        return Refusal("AHQ-TRAP-22", say("A leap ends on a free square on the other side."))
    return None


def rope_holder(known: Known, model: Model, chasm: Feature) -> Model | None:
    """The strongest other Hero in the room, if anybody there has a rope."""
    room = known.dungeon.section(model.at).box
    present = [other for other in known.able if room.holds(other.at) and not other.is_thrall]
    holders = [other for other in present if other is not model and other.role == "hero"]
    ropes = known.catalogue.hazards[chasm.entry].ways
    if not any(rope in other.gear for rope in ropes for other in present):
        return None
    return max(holders, key=lambda holder: models.value(holder, "s"), default=None)


def leap(state: State, table: Table, model: Model, action: Leap) -> None:
    known = state.known
    chasm = known.dungeon.feature_at(action.over, "chasm")
    phases.take_up(known, model)
    model.go.moved += LEAP_COST
    if not chasm:
        if rolls.test(table, model, "sp", "leap", "AHQ-TRAP-1"):
            movement.step_to(state, table, model, action.to, action.over)
        else:
            movement.step_to(state, table, model, action.over)
        return
    holder = rope_holder(known, model, chasm)
    if rolls.test(table, model, "sp", "chasm", "AHQ-HAZ-4"):
        chasm.roped |= holder is not None
        movement.step_to(state, table, model, action.to, action.over)
    elif holder and rolls.test(table, holder, "s", "hold-rope", "AHQ-HAZ-4"):
        model.go.stopped = True
    else:
        if load := models.burden(known, model):
            wounds.lose_for_good(known, table, load, "chasm", "AHQ-HAZ-4")
        wounds.lose_for_good(known, table, model, "chasm", "AHQ-HAZ-4")


def ways_up(known: Known, model: Model) -> list[Square]:
    """Another pit counts, or one at the end of a row of them could not be left."""
    ground = terrain.around(known.dungeon, model.at)
    free = ground.footing & ~placing.occupied(known, ground)
    return ground.window.squares(ground.edges.beside(ground.window.bit(model.at)) & free)


def climb_refusal(known: Known, model: Model, action: Climb) -> Refusal | None:
    if not routes.is_in_pit(known, model):
        return Refusal("AHQ-TRAP-1", say("{Who} is not in a pit.", who=model.noun()))
    if not models.points(known, model):
        return Refusal("AHQ-TRAP-19", say("One attempt to climb each turn, in place of moving."))
    if not zones.is_adjacent(known, model.at, action.to) or action.to not in ways_up(known, model):
        return Refusal("AHQ-TRAP-22", say("A climb ends on a free square next to the pit."))
    return None


def climb(state: State, table: Table, model: Model, action: Climb) -> None:
    phases.take_up(state.known, model)
    model.go.moved += 1
    model.go.stopped = True
    if rolls.test(table, model, "sp", "climb", "AHQ-TRAP-1"):
        movement.step_to(state, table, model, action.to)
