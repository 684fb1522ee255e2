"""Hands an action that `legality` accepts to the rule that carries it out."""

from collections.abc import Callable
from typing import Any

from undercroft.core.engine.table import Seat, Table
from undercroft.games.advanced import actions as do
from undercroft.games.advanced.actions import Action
from undercroft.games.advanced.rules import (
    aftermath,
    carrying,
    counters,
    doors,
    equipment,
    hazards,
    leaping,
    magic,
    melee,
    models,
    movement,
    phases,
    portcullis,
    shooting,
    shopping,
    solo,
    stairs,
    surprise,
    traps,
    treasure,
    turns,
)
from undercroft.games.advanced.state import HEROES_SIDE, MASTER, MASTER_SIDE, Known, Model, State


def apply(state: State, seat: Seat, action: Action, table: Table) -> None:
    known = state.known
    match action:
        case do.Deed(model=name) if model := known.model(name):
            if type(action) is do.StepUp:
                place = known.party.index(model)
                known.party.insert(place - 1, known.party.pop(place))
            elif known.phase == "town":
                shopping.apply(state, table, model, action)
            else:
                _deed(state, table, model, action)
        case do.EndPhase():
            turns.end_phase(known, seat)
        case do.Proceed():
            solo.play(state, table, solo.next_to_play(known))
        case do.TakeOver():
            counters.take_over(known, table)
        case do.PlayCounter():
            counters.play(state, table, action)
        case do.Arm(armed):
            counters.arm(state.hidden, table, armed)
        case do.Unarm(armed):
            counters.unarm(state.hidden, table, armed)
        case do.Concede():
            winner = HEROES_SIDE if seat == MASTER else MASTER_SIDE
            stairs.finish(known, table, winner, "conceded", "AHQ-KO-4")
    turns.settle(state, table)


def _deed(state: State, table: Table, model: Model, action: do.Deed) -> None:
    known = state.known
    if rule := _ON_STATE.get(type(action)):
        rule(state, table, model, action)
    else:
        _ON_KNOWN[type(action)](known, table, model, action)
    if known.phase == "master" and model.go.acted and not models.points(known, model):
        is_pursuing = model.go.run and "door" not in model.go.used
        model.go.done |= not is_pursuing


def _finish(known: Known, table: Table, model: Model, action: do.EndTurn) -> None:
    model.go.done = True


# Those that may touch what is hidden, and those that cannot.
_ON_STATE: dict[type[do.Deed], Callable[[State, Table, Model, Any], None]] = {
    do.Move: movement.move,
    do.Attack: melee.attack,
    do.Shoot: shooting.shoot,
    do.Cast: magic.cast,
    do.Leap: leaping.leap,
    do.Climb: leaping.climb,
    do.OpenChest: treasure.open_chest,
    do.SearchDoors: treasure.search_doors,
    do.SearchTreasure: lambda state, table, model, _: treasure.search_treasure(state, table, model),
    do.TakeStairs: lambda state, table, _, action: stairs.take(state, table, action),
    do.Disarm: traps.disarm,
    do.Use: hazards.use,
    do.Drink: equipment.drink,
}
_ON_KNOWN: dict[type[do.Deed], Callable[[Known, Table, Model, Any], None]] = {
    do.EndTurn: _finish,
    do.Activate: lambda known, table, model, _: phases.take_up(known, model),
    do.Place: lambda known, table, model, action: surprise.place(known, table, model, action.to),
    do.Run: lambda known, table, model, _: movement.run(known, table, model),
    do.Open: lambda known, table, model, action: doors.open_door(known, table, model, action.door),
    do.Shut: lambda known, table, model, action: doors.shut_door(known, table, model, action.door),
    do.Reload: lambda known, table, model, _: shooting.reload(known, table, model),
    do.Lift: portcullis.lift,
    do.Hack: portcullis.hack,
    do.Wield: lambda known, table, model, action: equipment.draw(table, model, action.item),
    do.ChangeArmour: lambda known, table, model, _: equipment.change_armour(known, table, model),
    do.Give: equipment.give,
    do.PickUp: equipment.pick_up,
    do.Carry: carrying.carry,
    do.SetDown: lambda known, table, model, _: carrying.set_down(known, table, model),
    do.Abandon: lambda known, table, model, _: aftermath.abandon(known, table, model),
}
