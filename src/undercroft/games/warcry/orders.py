"""Orders: runs of ordinary actions that one click asks for. Saves hold them."""

from msgspec import Struct

from undercroft.games.warcry.actions import Action, Activate
from undercroft.games.warcry.rules import tasks
from undercroft.games.warcry.state import State, Task


class _Order(Struct, frozen=True, tag=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Steps(_Order, frozen=True):
    """By one fighter, for as long as it is the one to act and they are legal."""

    fighter: str
    actions: tuple[Action, ...]


class Finish(_Order, frozen=True):
    """The rest of one step of the set-up, as the referee would do it."""

    task: Task


Order = Steps | Finish
Followed = tuple[Action, Order | None]


def follow(state: State, order: Order) -> Followed | None:
    if isinstance(order, Finish):
        action = next(tasks.offers(state), None) if state.tasks[:1] == [order.task] else None
        return None if action is None else (action, order)
    if not order.actions:
        return None
    action, *rest = order.actions
    if not isinstance(action, Activate) and not (state.actor and state.actor.id == order.fighter):
        return None
    return action, Steps(order.fighter, tuple(rest)) if rest else None
