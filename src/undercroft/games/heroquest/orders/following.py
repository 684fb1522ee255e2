"""Turning an order into its next action."""

from msgspec.structs import replace

from undercroft.core.engine.table import Seat
from undercroft.core.screen.scene import Viewer
from undercroft.games.heroquest import actions as do
from undercroft.games.heroquest.actions import Action
from undercroft.games.heroquest.orders import marching, ways
from undercroft.games.heroquest.orders.actor import Actor, playing
from undercroft.games.heroquest.orders.kinds import (
    AsSuggested,
    ClubTogether,
    Go,
    March,
    Order,
    SetOut,
)
from undercroft.games.heroquest.rules import legality, preparing
from undercroft.games.heroquest.state import MASTER, Known, View

Next = tuple[Action | None, Order | None]


def follow(view: View, seat: Seat, order: Order) -> Next | None:
    known, actor = view.known, playing(view, Viewer(seat, (seat,)))
    match order:
        case Go() if seat == MASTER:
            return _charge(view, order)
        case Go() if actor:
            return _go(actor, order)
        case March() if actor:
            return marching.follow(actor, order)
        case SetOut() if known.phase == "shop":
            return do.Ready(), None
        case ClubTogether(item, to, buyer) if known.phase == "shop" and seat == buyer:
            hero = known.hero(buyer)
            is_short = hero and hero.gold < sum(order.shares.values())
            purchase = do.Hire(item) if order.hires else do.Buy(item, to)
            return (None, order) if is_short else (purchase, None)
        case ClubTogether(buyer=buyer, shares=shares) if known.phase == "shop":
            return do.Give(buyer, gold=shares.get(seat, 0)), None
        case AsSuggested() if known.phase == "draft":
            return _draft(known, seat, order)
    return None


def _draft(known: Known, seat: Seat, order: AsSuggested) -> Next:
    left = preparing.groups_left(known)
    group = next((group for group in known.catalogue.heroes[seat].groups if group in left), left[0])
    picks_again = known.drafting[1:2] == [seat]
    return do.Draft(group), order if picks_again else None


def _charge(view: View, order: Go) -> Next | None:
    """A monster's move is never split, and needs no roll."""
    figure, path = view.known.figure(order.figure), order.path[1:]
    if (
        not figure
        or order.path[:1] != (figure.at,)
        or not all(map(view.known.board.is_square, path))
    ):
        return None
    if path:
        rest = replace(order, path=path[-1:]) if order.then else None
        return do.Move(path[-1], figure.id, path), rest
    if order.then and not legality.refusal(view, MASTER, order.then):
        return order.then, None
    return None


def _go(actor: Actor, order: Go) -> Next | None:
    hero, turn, path = actor.hero, actor.turn, order.path[1:]
    if order.far and not actor.is_at_peace:
        return None
    if order.far and any(other.id == order.figure for other in actor.companions):
        return do.EndTurn(), order
    if (
        hero.id != order.figure
        or order.path[:1] != (hero.at,)
        or not all(map(actor.board.is_square, path))
    ):
        return None
    if not path:
        if order.then and not actor.refusal(order.then):
            return order.then, None
        may_succeed = order.then and not actor.next_turn(hero.at).refusal(order.then)
        return _wait(order) if may_succeed else None
    if not turn.rolled:
        return do.RollMove(), order
    if part := ways.leg(actor.way, path, actor.shunned if order.far else 0, turn.moved):
        rest = replace(order, path=order.path[len(part) :], waited=0)
        return do.Move(part[-1], path=part), rest if rest.path[1:] or rest.then else None
    is_forestalled = len(path) <= turn.points and not actor.way.stops >> path[-1] & 1
    return None if is_forestalled else _wait(order)


def _wait(order: Go) -> Next | None:
    if not order.far or order.waited >= marching.PATIENCE:
        return None
    return do.EndTurn(), replace(order, waited=order.waited + 1)
