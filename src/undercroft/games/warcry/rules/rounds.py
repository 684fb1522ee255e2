"""The order of set-up and of each battle round (WC-PLN-1, WC-RND-1, WC-RND-6, WC-VIC-9)."""

from undercroft.core.engine.table import Seat, Table
from undercroft.games.warcry import events as ev
from undercroft.games.warcry.battlefield import ROUNDS
from undercroft.games.warcry.rules import (
    activations,
    dice,
    initiative,
    reserves,
    tasks,
    victory,
)
from undercroft.games.warcry.state import RED, State, Task, TaskKind, rival


def to_act(state: State) -> list[Seat]:
    return [] if state.outcome else [state.tasks[0].seat if state.tasks else state.turn]


def settle(state: State, table: Table) -> None:
    """After an action: carry play on until a seat has something to decide."""
    while not state.outcome and _advance(state, table):
        pass


def _advance(state: State, table: Table) -> bool:
    if state.tasks:
        task = state.tasks[0]
        if tasks.is_over(state):
            state.tasks.pop(0)
        elif tasks.may_delegate(task) and state.sides[task.seat].delegated:
            tasks.decide_for(state, table)
        else:
            return False
    elif state.phase == "combat":
        return _advance_combat(state, table)
    elif state.phase == "set-up" and not state.sides[RED].tunnels:
        state.tasks = [Task("tunnels", dice.roll_off(table, "tunnels"))]
    elif state.phase == "set-up":
        _begin_round(state, table)
    elif state.phase == "initiative":
        initiative.recount(state, table)
        state.phase = "reserve"
        state.tasks = _in_order(state, "reserve") if reserves.are_due(state) else []
    else:
        state.phase = "combat"
        removes = 0 < state.victory_card.removals_from <= state.round
        state.tasks = [
            *(_in_order(state, "removal") if removes else ()),
            Task("starter", state.initiative),
        ]
    return True


def _in_order(state: State, kind: TaskKind) -> list[Task]:
    return [Task(kind, state.initiative), Task(kind, rival(state.initiative))]


def _begin_round(state: State, table: Table) -> None:
    state.round, state.phase = state.round + 1, "initiative"
    for fighter in state.fighters:
        fighter.activated = fighter.waiting = fighter.moved = False
        fighter.reactions, fighter.lastings = 0, ()
    for side in state.sides.values():
        side.wounds_lost = 0
    table.tell("WC-RND-1", ev.RoundBegan(state.round))
    initiative.roll(state, table)


def _advance_combat(state: State, table: Table) -> bool:
    if state.goal == "escape" and victory.has_escaped(state):
        victory.finish(state, table, rival(state.attacker), state.victory)
        return False
    if state.activation:
        activations.tidy(state)
    if state.activation or activations.ready(state, state.turn):
        return False
    state.turn = rival(state.turn)
    if activations.ready(state, state.turn):
        return False
    victory.score(state, table)
    if state.round < ROUNDS:
        _begin_round(state, table)
    else:
        victory.finish(state, table, victory.leader(state), state.victory)
    return True
