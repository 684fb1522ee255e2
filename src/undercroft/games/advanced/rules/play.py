"""Hands an action that `legality` accepts to the rule that carries it out."""

from undercroft.core.table import Seat, Table
from undercroft.games.advanced import actions as do
from undercroft.games.advanced.actions import Action
from undercroft.games.advanced.rules import (
    aftermath,
    counters,
    doors,
    encounters,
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
    traps,
    treasure,
    turns,
)
from undercroft.games.advanced.state import HEROES_SIDE, MASTER, MASTER_SIDE, Model, State


def apply(state: State, seat: Seat, action: Action, table: Table) -> None:
    known = state.known
    match action:
        case do.Deed(model=name) if model := known.model(name):
            if isinstance(action, do.StepUp):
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
    match action:
        case do.Move():
            movement.move(state, table, model, action)
        case do.Done():
            model.go.done = True
        case do.Pick():
            phases.take_up(known, model)
        case do.Attack():
            melee.attack(state, table, model, action)
        case do.Place(to=to):
            encounters.place(known, table, model, to)
        case do.Run():
            movement.run(known, table, model)
        case do.Open(door=door):
            doors.open_door(known, table, model, door)
        case do.Shut(door=door):
            doors.shut_door(known, table, model, door)
        case do.Shoot():
            shooting.shoot(state, table, model, action)
        case do.Reload():
            shooting.reload(known, table, model)
        case do.Cast():
            magic.cast(state, table, model, action)
        case do.Leap():
            leaping.leap(state, table, model, action)
        case do.Climb():
            leaping.climb(state, table, model, action)
        case do.OpenChest():
            treasure.open_chest(state, table, model, action)
        case do.SearchDoors():
            treasure.search_doors(state, table, model, action)
        case do.SearchTreasure():
            treasure.search_treasure(state, table, model)
        case do.TakeStairs():
            stairs.take(state, table, action)
        case do.Disarm():
            traps.disarm(state, table, model, action)
        case do.Lift():
            portcullis.lift(known, table, model, action)
        case do.Hack():
            portcullis.hack(known, table, model, action)
        case do.Use():
            hazards.use(state, table, model, action)
        case do.Wield(item=item):
            equipment.draw(table, model, item)
        case do.ChangeArmour():
            equipment.change_armour(known, table, model)
        case do.Drink():
            equipment.drink(known, table, model, action)
        case do.Give():
            equipment.give(known, table, model, action)
        case do.Take():
            equipment.take(known, table, model, action)
        case do.Carry():
            equipment.carry(known, table, model, action)
        case do.SetDown():
            equipment.set_down(known, table, model)
        case do.Abandon():
            aftermath.abandon(known, table, model)
    if known.phase == "master" and model.go.acted and not models.points(known, model):
        is_pursuing = model.go.run and "door" not in model.go.used
        model.go.done |= not is_pursuing
