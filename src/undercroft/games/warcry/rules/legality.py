"""Whether a seat may take an action. Only this decides; `proposals` merely suggests."""

from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Seat
from undercroft.core.screen.message import say
from undercroft.games.warcry import actions as do
from undercroft.games.warcry.actions import Action
from undercroft.games.warcry.rules import (
    abilities,
    activations,
    attacks,
    features,
    movement,
    tasks,
    treasure,
)
from undercroft.games.warcry.state import Fighter, State

_ACTIONS = (do.Move, do.Disengage, do.Attack, do.Pull, do.Drop, do.Wait)


def refusal(state: State, seat: Seat, action: Action) -> Refusal | None:
    if state.outcome:
        return Refusal("WC-VIC-9", say("The battle is over."))
    if seat not in state.sides:
        return Refusal("WC-WAR-6", say("That seat takes no part in this battle."))
    if isinstance(action, do.Concede):
        return None
    if state.tasks:
        return tasks.refusal(state, seat, action)
    if seat != state.turn:
        return Refusal("WC-RND-6", say("It is the other player's turn."))
    if isinstance(action, do.Activate):
        return activations.activate_refusal(state, seat, action.fighter)
    activation, fighter = state.activation, state.actor
    if isinstance(action, do.Pass):
        return activations.pass_refusal(state)
    if not activation or not fighter:
        return Refusal("WC-RND-6", say("First activate a fighter."))
    if isinstance(action, do.Use):
        return abilities.use_refusal(state, fighter, action)
    if not isinstance(action, _ACTIONS):
        return Refusal("WC-RND-1", say("That is not due now."))
    kind = type(action).__name__.lower()
    return activations.action_refusal(activation, kind) or _deed_refusal(state, fighter, action)


def _deed_refusal(state: State, fighter: Fighter, action: Action) -> Refusal | None:
    match action:
        case do.Move():
            return movement.move_refusal(state, fighter, action)
        case do.Disengage():
            return movement.disengage_refusal(state, fighter, action)
        case do.Attack():
            return attacks.attack_refusal(state, fighter, action)
        case do.Pull(door):
            return features.pull_refusal(state, fighter, door)
        case do.Drop():
            return treasure.drop_refusal(state, fighter, action)
    return None
