"""Hands an action that `legality` accepts to the rule that carries it out."""

from collections.abc import Callable
from typing import Any

from undercroft.core.engine.table import Seat, Table
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest.actions import Action
from undercroft.games.heroquest.rules import (
    combat,
    equipment,
    goals,
    moments,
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
from undercroft.games.heroquest.rules.floor import pieces
from undercroft.games.heroquest.rules.quest import captives, crossing, locks
from undercroft.games.heroquest.state import Hero, State

_BY_A_HERO: dict[type, Callable[[State, Table, Hero, Any], object]] = {
    do.RollMove: lambda state, table, hero, _: movement.roll(state.known, table, hero),
    do.Move: movement.move,
    do.Open: locks.try_by_hand,
    do.Attack: combat.attack,
    do.Cast: spells.cast,
    do.SearchTreasure: searching.search_for_treasure,
    do.SearchTraps: lambda state, table, hero, _: searching.search_for_traps(state, table, hero),
    do.SearchDoors: lambda state, table, hero, _: searching.search_for_doors(state, table, hero),
    do.Disarm: traps.disarm,
    do.UsePiece: pieces.use,
    do.Smash: pieces.smash,
    do.Use: equipment.use,
    do.Give: lambda state, table, hero, gift: equipment.give(state.known, table, hero, gift),
    do.PickUp: lambda state, table, hero, pile: treasure.pick_up(state.known, table, hero, pile),
    do.Free: captives.free,
    do.Leave: lambda state, table, hero, _: goals.leave(table, hero),
    do.Cross: lambda state, table, hero, _: crossing.cross(state, table, hero),
    do.Abandon: lambda state, table, hero, _: wounds.die(
        state.known, table, hero, "abandoned", "HQ-END-8"
    ),
}


def apply(state: State, seat: Seat, action: Action, table: Table) -> None:
    known = state.known
    if type(action) is do.Concede:
        goals.concede(state, table, seat)
        return
    if known.phase != "play" and (own := known.hero(seat)):
        preparing.apply(state, table, own, action)
        return
    if type(action) is do.EndTurn:
        turns.end_turn(known, table)
    elif type(action) is do.Drink and (own := known.hero(seat)):
        equipment.drink(state, table, own, action)
    elif hero := known.hero_playing:
        _BY_A_HERO[type(action)](state, table, hero, action)
    else:
        _master(state, table, action)
    if known.is_watchful and type(action) is do.Move and (mover := known.figure(known.turn.figure)):
        moments.announce(state, table, mover, "moves")
    turns.settle(state, table)


def _master(state: State, table: Table, action: Action) -> None:
    known = state.known
    assert isinstance(action, (do.Move, do.Attack, do.Cast))
    figure = known.figure(action.figure)
    assert figure
    phases.take_up(known, figure)
    match action:
        case do.Move():
            movement.monster_move(state, table, figure, action)
        case do.Attack() if target := known.figure(action.target):
            combat.count_blow(known, figure)
            phases.start_action(known, table, figure)
            combat.monster_attack(state, table, figure, target)
        case do.Cast():
            spells.cast(state, table, figure, action)
