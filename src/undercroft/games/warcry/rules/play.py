"""Hands an action that `legality` accepts to the rule that carries it out."""

from undercroft.core.engine.table import Seat, Table
from undercroft.games.warcry import actions as do
from undercroft.games.warcry.actions import Action
from undercroft.games.warcry.rules import (
    abilities,
    activations,
    attacks,
    features,
    movement,
    rounds,
    tasks,
    treasure,
    victory,
)
from undercroft.games.warcry.state import Fighter, State, rival


def apply(state: State, seat: Seat, action: Action, table: Table) -> None:
    if isinstance(action, do.Concede):
        victory.finish(state, table, rival(seat), "conceded")
    elif state.tasks:
        tasks.apply(state, table, seat, action)
    elif isinstance(action, do.Pass):
        activations.forgo(state)
    elif isinstance(action, do.Activate) and (chosen := state.fighter(action.fighter)):
        activations.activate(state, table, chosen)
    elif fighter := state.actor:
        _deed(state, table, fighter, action)
    rounds.settle(state, table)


def _deed(state: State, table: Table, fighter: Fighter, action: Action) -> None:
    activation = state.activation
    assert activation
    match action:
        case do.Use():
            abilities.use(state, table, fighter, action)
            return
        case do.Wait():
            activations.wait(state, table, fighter)
            return
        case do.Move():
            movement.move(state, table, fighter, action)
        case do.Disengage():
            movement.disengage(state, table, fighter, action)
        case do.Attack():
            attacks.attack(state, table, fighter, action)
        case do.Pull(door):
            features.pull(state, table, fighter, door)
        case do.Drop():
            treasure.drop(state, table, fighter, action)
    activations.count_action(activation)
