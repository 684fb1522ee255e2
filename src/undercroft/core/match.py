"""A game at a table: people and bots in seats, pauses, orders, undo, and a journal of it all."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Self, cast

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from undercroft.core import saved
from undercroft.core.attempt import Answered, Asked, Attempt, DiceWanted, Moment
from undercroft.core.dice import Luck
from undercroft.core.draft import Draft
from undercroft.core.events import Entry, Event, Notice
from undercroft.core.game import PERSON, Decision, Outcome, Refusal, Refused, Setup
from undercroft.core.journal import Journal, Splice
from undercroft.core.problems import BadInput
from undercroft.core.ruleset import Ruleset
from undercroft.core.saved import Habit, Head, Mark, Pending, Queued, Snapshot
from undercroft.core.table import Seat
from undercroft.core.text import amount

_UNDONE = Notice("undone")


class _Content(Struct):
    scenario: Raw
    setup: Setup


class Match:
    """Each method that changes it is one transaction, and returns what newly happened.

    A person's input does one action at most. Call `advance` until it returns None for whatever
    follows unasked: the rest of an order, chores, and the bots' turns.
    """

    state: Any  # what the screens show; only to be read
    wanted: Asked | DiceWanted | None  # what a paused action waits for

    def __init__(self, ruleset: Ruleset, journal: Journal) -> None:
        """Open a saved match, at the very prompt where it was left."""
        self.ruleset = ruleset
        self._game = ruleset.game
        self._journal = journal
        self._head = saved.read_head(journal.head())
        self._check_head()
        self._snapshot = self._read(saved.SNAPSHOTS, self._head.step, Snapshot)
        draft = self._draft()
        draft.run()
        if draft.head == self._head:
            self._adopt(draft)
        else:
            self._commit(draft)

    @classmethod
    def start(
        cls, ruleset: Ruleset, scenario: Any, setup: Setup, seed: int, journal: Journal
    ) -> Self:
        ruleset.check_setup(scenario, setup)
        table = Attempt(
            seed=seed, rolled={}, real_dice=(), entered={}, answers=(), unasked=lambda *_: None
        )
        state = ruleset.game.start(scenario, setup, table)
        entries = [msgspec.json.encode(moment.entry) for moment in table.moments]
        head = Head(version=saved.VERSION, seed=seed, players=setup.seats, logged=len(entries))
        head.habits = {each.kind: each.usual for each in ruleset.standing if each.usual}
        splices = {
            saved.CONTENT: Splice(0, [saved.pack(_Content(saved.encode(scenario), setup))]),
            saved.SNAPSHOTS: Splice(0, [saved.pack(Snapshot(saved.encode(state), table.rolled))]),
            saved.LOG: Splice(0, entries),
        }
        journal.commit(msgspec.json.encode(head), splices)
        return cls(ruleset, journal)

    @property
    def players(self) -> dict[Seat, str]:
        return dict(self._head.players)

    @property
    def habits(self) -> dict[str, Habit]:
        return dict(self._head.habits)

    @property
    def outcome(self) -> Outcome | None:
        return None if self.wanted else self._game.outcome(self.state)

    @property
    def to_act(self) -> Sequence[Seat]:
        return [self.wanted.seat] if self.wanted else self._game.to_act(self.state)

    @property
    def under_orders(self) -> list[Seat]:
        return list(self._head.orders)

    @property
    def queued(self) -> int:
        return len(self._head.queue)

    @property
    def logged(self) -> int:
        return self._head.logged

    @property
    def can_undo(self) -> bool:
        return self._head.marks > 0

    def content(self) -> tuple[Any, Setup]:
        """The scenario and set-up that it began from."""
        content = self._read(saved.CONTENT, 0, _Content)
        return saved.decode(content.scenario, self.ruleset.types.scenario), content.setup

    def log(self, start: int = 0) -> list[Entry[Event]]:
        """Every seat's entries; filter them with `Entry.is_for`."""
        kind = cast(Any, Entry)[self.ruleset.types.event | Notice]
        records = self._journal.read(saved.LOG, start, self._head.logged)
        return [saved.decode(record, kind) for record in records]

    def state_at(self, moment: Moment) -> Any:
        return saved.decode(moment.state, self.ruleset.types.state)

    def hint(self, seat: Seat) -> Decision[Any]:
        """What the standard bot would do in a seat that play waits for."""
        if self.wanted or seat not in self.to_act:
            raise Refused(Refusal("", "That seat has no move to make now."))
        return self._decide(seat, "standard")

    def hint_answer(self, asked: Asked) -> str:
        view = self._game.view(self.state, asked.seat)
        luck = Luck(self._head.seed, self._head.step, "hint")
        return self.ruleset.bot(asked.seat, "standard").answer(
            view, asked.seat, asked.question, luck
        )

    def command(self, seats: Sequence[Seat], order: Any) -> list[Moment]:
        """A person's action or order. While an action is paused, it waits its turn."""
        self._check_held(seats)
        draft = self._draft()
        if self.wanted or self.queued:
            draft.head.queue.append(Queued(tuple(seats), saved.encode(order)))
        else:
            self._obey(draft, seats, order)
        return self._finish(draft)

    def answer(self, seat: Seat, answer: str) -> list[Moment]:
        asked, pending = self.wanted, self._head.pending
        if not pending or not isinstance(asked, Asked) or asked.seat != seat:
            raise Refused(Refusal("", "That question is no longer open."))
        if answer not in asked.question.answers:
            raise Refused(Refusal(asked.question.rule, "That is not one of the answers."))
        draft = self._draft()
        draft.mark()
        draft.head.pending = replace(pending, answers=(*pending.answers, Answered(asked, answer)))
        return self._finish(draft)

    def enter_dice(self, seat: Seat, faces: Sequence[int]) -> list[Moment]:
        wanted = self.wanted
        if not isinstance(wanted, DiceWanted) or wanted.seat != seat:
            raise Refused(Refusal("", "No dice are wanted from that seat."))
        if len(faces) != wanted.count or any(face not in wanted.die.faces for face in faces):
            reason = f"Give {amount(wanted.count, 'face')} of the {wanted.die.name} die."
            raise Refused(Refusal("", reason))
        draft = self._draft()
        draft.head.entered[wanted.key] = list(faces)
        return self._finish(draft)

    def seat(self, seat: Seat, player: str) -> list[Moment]:
        """Hand a seat to a person, or to a bot of that level."""
        self._check_seated([seat])
        draft = self._draft()
        draft.head.players[seat] = player
        draft.head.orders.pop(seat, None)
        self.ruleset.check_seats(draft.head.players)
        return self._finish(draft)

    def set_habit(self, kind: str, habit: Habit | None) -> list[Moment]:
        """Answer this kind of question once and for all, or (None) be asked again."""
        offered = [each for each in self.ruleset.standing if each.kind == kind]
        if not offered or (habit and not getattr(offered[0], habit)):
            raise Refused(Refusal("", "There is no such setting."))
        draft = self._draft()
        draft.head.habits.pop(kind, None)
        if habit:
            draft.head.habits[kind] = habit
        return self._finish(draft)

    def use_real_dice(self, seats: Sequence[Seat]) -> list[Moment]:
        self._check_seated(seats)
        draft = self._draft()
        draft.head.real_dice = tuple(seats)
        return self._finish(draft)

    def halt(self) -> list[Moment]:
        """Call off every order."""
        draft = self._draft()
        draft.head.orders.clear()
        return self._finish(draft)

    def undo(self) -> list[Moment]:
        """Go back to before a person's last input. The log is cut back too: read it anew."""
        if not self.can_undo:
            raise Refused(Refusal("", "There is nothing to undo."))
        mark = self._read(saved.MARKS, self._head.marks - 1, Mark)
        snapshot = self._read(saved.SNAPSHOTS, mark.step, Snapshot)
        draft = Draft(self.ruleset, self._head, snapshot)
        head = draft.head
        head.step, head.logged, head.pending = mark.step, mark.logged, mark.pending
        head.marks, head.orders, head.queue = head.marks - 1, {}, []
        draft.splices = {saved.MARKS: Splice(head.marks), saved.SNAPSHOTS: Splice(mark.step + 1)}
        if witnesses := self._witnesses(mark, snapshot):
            draft.notice(_UNDONE, only=None if witnesses == tuple(head.players) else witnesses)
        return self._finish(draft)

    def advance(self) -> list[Moment] | None:
        """One action that needs no person; None if play waits for one, or is over."""
        if self.wanted:
            return None
        draft = self._draft()
        if draft.head.queue:
            queued, types = draft.head.queue.pop(0), self.ruleset.types
            try:
                self._check_held(queued.seats)
                self._obey(
                    draft, queued.seats, saved.decode(queued.order, types.action | types.order)
                )
            except Refused as refused:
                notice = Notice("refused", refused.refusal.reason)
                draft.notice(notice, refused.refusal.rule, queued.seats)
        elif not self.outcome:
            for seat in self.to_act:
                if pending := self._unprompted(draft.head, seat):
                    draft.head.pending = pending
                    break
        return None if draft.head == self._head else self._finish(draft)

    def _check_head(self) -> None:
        head = self._head
        try:
            self.ruleset.check_seats(head.players)
        except BadInput as error:
            raise saved.damaged(error) from error
        if head.pending and head.pending.seat not in head.players:
            raise saved.damaged(f"{head.pending.seat!r} acts, but has no seat")

    def _check_seated(self, seats: Sequence[Seat]) -> None:
        if any(seat not in self._head.players for seat in seats):
            raise Refused(Refusal("", "That seat takes no part in this game."))

    def _check_held(self, seats: Sequence[Seat]) -> None:
        if not seats or any(self._head.players.get(seat) != PERSON for seat in seats):
            raise Refused(Refusal("", "That seat is not yours to play."))

    def _witnesses(self, mark: Mark, then: Snapshot) -> tuple[Seat, ...]:
        """The seats that have seen a roll or a reveal since the mark, even one already undone."""
        rolled = _rolls(then, mark.pending) != _rolls(self._snapshot, self._head.pending)
        shown = [e for e in self.log(mark.logged) if e.event.reveals or e.event == _UNDONE]
        return tuple(s for s in self._head.players if rolled or any(e.is_for(s) for e in shown))

    def _obey(self, draft: Draft, seats: Sequence[Seat], order: Any) -> None:
        head = draft.head
        if isinstance(order, self.ruleset.types.action):
            seat = seats[0]
            if refusal := self._game.refusal(self._game.view(self.state, seat), seat, order):
                raise Refused(refusal)
            head.orders.pop(seat, None)
            pending: Pending | None = Pending(seat, saved.encode(order))
        else:
            orders = head.orders | dict.fromkeys(seats, saved.encode(order))
            acting = [seat for seat in self.to_act if seat in seats]
            pending = self._follow(orders, acting[0]) if acting else None
            if not pending:
                raise Refused(Refusal("", "That cannot be done now."))
            head.orders = orders
        draft.mark()
        head.pending = pending

    def _unprompted(self, head: Head, seat: Seat) -> Pending | None:
        if head.players[seat] != PERSON:
            action, why = self._decide(seat, head.players[seat])
            return Pending(seat, saved.encode(action), why)
        with suppress(Refused):  # the order ends there
            if pending := self._follow(head.orders, seat):
                return pending
        chore = self.ruleset.screen.chore(self._game.view(self.state, seat), seat)
        return None if chore is None else Pending(seat, saved.encode(chore))

    def _follow(self, orders: dict[Seat, Raw], seat: Seat) -> Pending | None:
        if seat not in orders:
            return None
        view = self._game.view(self.state, seat)
        order = saved.decode(orders.pop(seat), self.ruleset.types.order)
        step = self.ruleset.screen.follow(view, seat, order)
        if not step:
            return None
        action, rest = step
        if refusal := self._game.refusal(view, seat, action):
            raise Refused(refusal)
        if rest is not None:
            orders[seat] = saved.encode(rest)
        return Pending(seat, saved.encode(action))

    def _decide(self, seat: Seat, level: str) -> Decision[Any]:
        view = self._game.view(self.state, seat)
        luck = Luck(self._head.seed, self._head.step)
        decision = self.ruleset.bot(seat, level).choose(
            view, seat, self._game.actions(view, seat), luck
        )
        if refusal := self._game.refusal(view, seat, decision.action):
            raise AssertionError(f"the bot of {seat} chose {decision.action}: {refusal}")
        return decision

    def _draft(self) -> Draft:
        return Draft(self.ruleset, self._head, self._snapshot)

    def _finish(self, draft: Draft) -> list[Moment]:
        draft.run()
        self._commit(draft)
        return draft.moments

    def _commit(self, draft: Draft) -> None:
        entries = [msgspec.json.encode(moment.entry) for moment in draft.moments]
        draft.splices[saved.LOG] = Splice(draft.head.logged - len(entries), entries)
        self._journal.commit(msgspec.json.encode(draft.head), draft.splices)
        self._adopt(draft)

    def _adopt(self, draft: Draft) -> None:
        self._head, self._snapshot = draft.head, draft.snapshot
        self.state, self.wanted = draft.state, draft.wanted

    def _read(self, name: str, index: int, kind: type[saved.T]) -> saved.T:
        return saved.unpack(self._journal.read(name, index, index + 1), kind)


def _rolls(snapshot: Snapshot, pending: Pending | None) -> int:
    return sum(snapshot.rolled.values()) + (pending.rolls if pending else 0)
