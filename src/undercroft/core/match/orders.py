"""What starts a draft's next action: a person's input, the rest of an order, or a chore."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from msgspec import Raw

from undercroft.core.engine.events import Notice
from undercroft.core.engine.game import PERSON, Refusal, Refused
from undercroft.core.engine.table import Seat
from undercroft.core.match import saved
from undercroft.core.match.corrections import Correction
from undercroft.core.match.draft import MatchDraft
from undercroft.core.match.saved import Head, Pending
from undercroft.core.screen.message import say


def expect_held(head: Head, seats: Sequence[Seat]) -> None:
    if not seats or any(head.players.get(seat) != PERSON for seat in seats):
        raise Refused(Refusal("", say("That seat is not yours to play.")))


def begin(draft: MatchDraft, state: Any, seat: Seat | None, action: Any) -> None:
    """A seat's action or, with no seat, the host's correction."""
    if refusal := draft.refusal(state, seat, action):
        raise Refused(refusal)
    draft.mark(seat)
    draft.head.pending = Pending(seat, saved.encode(action))


def obey(draft: MatchDraft, state: Any, seats: Sequence[Seat], order: Any) -> None:
    """An action, or the first of an order's."""
    head, ruleset = draft.head, draft.ruleset
    if isinstance(order, ruleset.types.action):
        begin(draft, state, seats[0], order)
        head.orders.pop(seats[0], None)
        return
    orders = head.orders | dict.fromkeys(seats, saved.encode(order))
    acting = [seat for seat in ruleset.game.to_act(state) if seat in seats]
    for seat in acting:
        if pending := _follow(draft, state, orders, seat):
            draft.mark(seat)
            head.orders, head.pending = orders, pending
            return
        if seat not in orders:  # it is not merely waiting
            break
    raise Refused(Refusal("", say("That cannot be done now.")))


def dequeue(draft: MatchDraft, state: Any) -> None:
    """The input that has waited longest. If it is refused by now, its sender is told."""
    queued, types = draft.head.queue.pop(0), draft.ruleset.types
    draft.by, draft.queued = queued.by, queued
    try:
        if queued.seats:
            expect_held(draft.head, queued.seats)
            obey(draft, state, queued.seats, saved.decode(queued.order, types.action | types.order))
        else:
            begin(draft, state, None, saved.decode(queued.order, Correction))
    except Refused as refused:
        notice = Notice("refused", refused.refusal.reason)
        draft.notice(notice, refused.refusal.rule, queued.seats or None)


def unprompted(draft: MatchDraft, state: Any, seat: Seat) -> Pending | None:
    """What a person's seat does next without being asked."""
    with suppress(Refused):  # the order ends there
        if pending := _follow(draft, state, draft.head.orders, seat):
            return pending
    ruleset = draft.ruleset
    chore = ruleset.screen.chore(ruleset.game.view(state, seat), seat)
    return None if chore is None else Pending(seat, saved.encode(chore))


def _follow(draft: MatchDraft, state: Any, orders: dict[Seat, Raw], seat: Seat) -> Pending | None:
    if seat not in orders:
        return None
    ruleset = draft.ruleset
    view = ruleset.game.view(state, seat)
    step = ruleset.screen.follow(view, seat, saved.decode(orders.pop(seat), ruleset.types.order))
    if not step:
        return None
    action, rest = step
    if action is None:
        if orders:  # or else there is nobody to wait for
            orders[seat] = saved.encode(rest)
        return None
    if refusal := ruleset.game.refusal(view, seat, action):
        raise Refused(refusal)
    if rest is not None:
        orders[seat] = saved.encode(rest)
    return Pending(seat, saved.encode(action))
