"""Hands an action that `legality` accepts to the rule that carries it out."""

from undercroft.core.table import Seat, Table
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest.actions import Action
from undercroft.games.heroquest.rules import (
    combat,
    equipment,
    goals,
    looking,
    movement,
    phases,
    preparing,
    searching,
    spells,
    traps,
    treasure,
    turns,
    wounds,
)
from undercroft.games.heroquest.state import Hero, State


def apply(state: State, seat: Seat, action: Action, table: Table) -> None:
    known = state.known
    own = known.hero(seat)
    if isinstance(action, do.Concede):
        goals.concede(state, table, seat)
        return
    if own and known.phase != "play":
        preparing.apply(state, table, own, action)
        return
    if isinstance(action, do.EndTurn):
        turns.end_turn(known, table)
    elif own and isinstance(action, do.Drink):
        equipment.drink(table, own, action)
    elif hero := known.hero_playing:
        _hero(state, table, hero, action)
    else:
        _master(state, table, action)
    turns.settle(state, table)


def _hero(state: State, table: Table, hero: Hero, action: Action) -> None:
    known = state.known
    match action:
        case do.RollMove():
            movement.roll(known, table, hero)
        case do.Move():
            movement.move(state, table, hero, action)
        case do.Open(a, b) if door := known.door(a, b):
            looking.open_door(state, table, hero, door, "HQ-DOOR-1")
        case do.Attack():
            combat.attack(state, table, hero, action)
        case do.Cast():
            spells.cast(state, table, hero, action)
        case do.SearchTreasure():
            searching.search_for_treasure(state, table, hero, action)
        case do.SearchTraps():
            searching.search_for_traps(state, table, hero)
        case do.SearchDoors():
            searching.search_for_doors(state, table, hero)
        case do.Disarm():
            traps.disarm(state, table, hero, action)
        case do.Use():
            equipment.use(state, table, hero, action)
        case do.Give():
            equipment.give(known, table, hero, action)
        case do.PickUp():
            treasure.pick_up(known, table, hero, action)
        case do.Free():
            treasure.free(state, table, hero, action)
        case do.Leave():
            goals.leave(table, hero)
        case do.Abandon():
            wounds.die(known, table, hero, "abandoned", "HQ-END-8")


def _master(state: State, table: Table, action: Action) -> None:
    known = state.known
    assert isinstance(action, (do.Move, do.Attack, do.Cast))
    figure = known.figure(action.figure)
    assert figure
    phases.take_up(known, figure)
    match action:
        case do.Move():
            movement.monster_move(known, table, figure, action)
        case do.Attack() if target := known.figure(action.target):
            phases.start_action(known, table, figure)
            combat.monster_attack(state, table, figure, target)
        case do.Cast():
            spells.cast(state, table, figure, action)
