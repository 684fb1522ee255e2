"""Turning an order into its next action."""

from msgspec.structs import replace

from undercroft.core.engine.table import Seat
from undercroft.games.advanced import actions as do
from undercroft.games.advanced.orders import fleeing, marching, outfitting, trading
from undercroft.games.advanced.orders.actor import Actor
from undercroft.games.advanced.orders.kinds import (
    ClubTogether,
    Finish,
    Flee,
    Go,
    March,
    NextAction,
    Order,
    Outfit,
    SetOut,
    Swap,
)
from undercroft.games.advanced.rules import phases
from undercroft.games.advanced.state import View


def follow(view: View, seat: Seat, order: Order) -> NextAction | None:
    known = view.known
    match order:
        case Go() if (model := known.model(order.model)) and model.at:
            actor = Actor(view, model, (seat,))
            return _go(actor, order) if actor.seat == seat else (do.Activate(model.id), None)
        case March():
            return marching.follow(view, seat, order)
        case Flee() if known.phase == "heroes":
            return _flee(Actor(view, phases.to_play(known)[0], order.seats), order)
        case ClubTogether() if known.phase == "town" and (hero := known.model(seat)):
            return trading.chip_in(Actor(view, hero, (seat,)), order)
        case Swap() if known.phase == "town" and (hero := known.model(seat)):
            return trading.swap(Actor(view, hero, (seat,)), order)
        case Finish(turn) if turn == known.turn and known.phase == "heroes":
            return do.EndPhase(), None
        case Outfit() | SetOut() if known.phase == "town" and (hero := known.model(seat)):
            return outfitting.follow(Actor(view, hero, (seat,)), order)
    return None


def _flee(actor: Actor, order: Flee) -> NextAction | None:
    deed = fleeing.next_deed(actor, order)
    if isinstance(deed, Go):
        step = _go(actor, deed)
        deed = step[0] if step else do.EndTurn(actor.id)
    return (deed, order) if deed else None


def _go(actor: Actor, order: Go) -> NextAction | None:
    here, path = actor.model.at, order.path[1:]
    if order.path[:1] != (here,):
        return None
    if not path:
        return (order.then, None) if order.then and not actor.refusal(order.then) else None
    if order.run and not actor.model.go.acted:
        return None if actor.refusal(do.Run(actor.id)) else (do.Run(actor.id), order)
    for steps in range(min(len(path), actor.way.points), 0, -1) if order.run else [len(path)]:
        move = do.Move(actor.id, path[steps - 1], path[:steps])
        if not actor.refusal(move):
            return move, replace(order, path=(move.to,)) if order.then else None
    return None
