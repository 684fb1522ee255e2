"""Activating a fighter, and counting its actions (WC-RND-6, WC-RND-7, WC-MOV-11, WC-MOV-12)."""

from undercroft.core.engine.game import Refusal
from undercroft.core.engine.table import Seat, Table
from undercroft.core.screen.message import say
from undercroft.games.warcry import events as ev
from undercroft.games.warcry.actions import Use
from undercroft.games.warcry.rules import abilities, measuring
from undercroft.games.warcry.state import Activation, Fighter, State, rival

ACTIONS = 2
_BONUS_FIRST = {
    "move": Refusal("WC-RND-7", say("Take the bonus move first, or forgo it.")),
    "attack": Refusal("WC-RND-7", say("Take the bonus attack first, or forgo it.")),
    "disengage": Refusal("WC-RND-7", say("Take the bonus disengage first, or forgo it.")),
}


def ready(state: State, seat: Seat) -> list[Fighter]:
    only = state.inspired
    return [f for f in state.fighters if f.seat == seat and f.is_ready and only in ("", f.id)]


def activate_refusal(state: State, seat: Seat, name: str) -> Refusal | None:
    if state.activation:
        return Refusal("WC-RND-6", say("A fighter is in mid-activation."))
    fighter = state.fighter(name)
    if not (fighter and fighter.seat == seat and fighter.is_ready and state.inspired in ("", name)):
        if state.inspired:
            return Refusal("WC-ABL-5", say("Only the inspired fighter may activate now."))
        return Refusal("WC-RND-6", say("That fighter cannot activate this round."))
    return None


def activate(state: State, table: Table, fighter: Fighter) -> None:
    actions = 1 if fighter.waiting else ACTIONS - fighter.reactions
    state.activation = Activation(fighter.id, actions, may_wait=actions == ACTIONS)
    state.inspired, fighter.activated, fighter.waiting = "", True, False
    table.tell("WC-RND-6", ev.Activated(fighter.id, actions))


def action_refusal(activation: Activation, kind: str) -> Refusal | None:
    if activation.bonuses and activation.bonuses[0].action != kind:
        return _BONUS_FIRST[activation.bonuses[0].action]
    if not activation.bonuses and not activation.actions:
        return Refusal("WC-RND-7", say("No action is left in this activation."))
    return None


def count_action(activation: Activation) -> None:
    if activation.bonuses:
        activation.bonuses.pop(0)
    else:
        activation.actions, activation.may_wait = activation.actions - 1, False


def wait(state: State, table: Table, fighter: Fighter) -> None:
    assert state.activation
    fighter.waiting = state.activation.may_wait
    table.tell("WC-MOV-11", ev.Waited(fighter.id, fighter.waiting))
    end(state)


def _still_matters(state: State, fighter: Fighter, use: Use) -> bool:
    """Once its actions are spent, what only helps them is not worth stopping for."""
    ability = fighter.abilities[use.ability]
    if not ability.only_lasts:
        return True
    left = state.content.left_by(ability)
    if ability.target.side == "self" and all(each.trait == "lurk" for each in left):
        return measuring.is_by_wall(state, fighter)
    return any(each.until == "round-end" for each in left)


def tidy(state: State) -> None:
    """Drop the bonus actions that have lapsed, and end the activation if nothing is left."""
    activation = state.activation
    assert activation
    while activation.bonuses and (actor := state.actor):
        has_lapsed = activation.bonuses[0].if_engaged and not measuring.engaged_with(state, actor)
        if actor.status == "in" and not has_lapsed:
            return
        activation.bonuses.pop(0)
    fighter = state.actor
    assert fighter
    if fighter.status != "in" or not (
        activation.actions
        or any(_still_matters(state, fighter, u) for u in abilities.legal_uses(state, fighter))
    ):
        end(state)


def end(state: State) -> None:
    assert state.activation
    inspired, state.activation = state.fighter(state.activation.inspired), None
    for fighter in state.fighters:
        if fighter.lastings:
            fighter.lastings = tuple(each for each in fighter.lastings if each.until == "round-end")
    if inspired and inspired.is_ready and inspired.seat == state.turn:
        state.inspired = inspired.id
    else:
        state.turn = rival(state.turn)


def pass_refusal(state: State) -> Refusal | None:
    """What may be forgone: a bonus action, an ability after the last action, an inspired turn."""
    activation = state.activation
    may_pass = (activation.bonuses or not activation.actions) if activation else state.inspired
    return (
        None
        if may_pass
        else Refusal("WC-RND-6", say("There is no passing with a fighter to play."))
    )


def forgo(state: State) -> None:
    if not state.activation:
        state.inspired, state.turn = "", rival(state.turn)
    elif state.activation.bonuses:
        state.activation.bonuses.pop(0)
    else:
        end(state)
