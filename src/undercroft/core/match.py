"""A game at a table: people and bots in seats, pauses, orders, undo, and a journal of it all."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, Self, cast

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from undercroft.core import history, saved
from undercroft.core.attempt import Answered, Asked, Attempt, Moment
from undercroft.core.corrections import Corrected, Correction
from undercroft.core.dice import Luck
from undercroft.core.draft import Draft
from undercroft.core.events import Entry, Event, Notice
from undercroft.core.game import PERSON, Decision, Outcome, Refusal, Refused, Setup
from undercroft.core.journal import Journal, Splice
from undercroft.core.problems import BadInput
from undercroft.core.real_dice import DiceWanted, RollKind
from undercroft.core.ruleset import Ruleset
from undercroft.core.saved import Habit, Head, Mark, Pending, Queued, Snapshot, Typed
from undercroft.core.table import Seat
from undercroft.core.text import amount
from undercroft.core.thought import Thought


class _Content(Struct):
    scenario: Raw
    setup: Setup


class Match:
    """Each method that changes it is one transaction, and returns what newly happened.

    A person's input does one action at most. Call `advance` until it returns None for whatever
    follows unasked: the rest of an order, chores, and the bots' turns.
    """

    state: Any  # what the screens show; only to be read
    encoded: bytes  # the same, as a moment holds it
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
            seed=seed,
            rolled={},
            is_real=lambda _: False,
            entered={},
            answers=(),
            unasked=lambda *_: None,
        )
        state = ruleset.game.start(scenario, setup, table)
        entries = [msgspec.json.encode(moment.entry) for moment in table.moments]
        head = Head(version=saved.VERSION, seed=seed, players=setup.seats, logged=len(entries))
        head.habits = {each.kind: each.usual for each in ruleset.standing if each.usual}
        snapshot = Snapshot(saved.encode(state), table.rolled, len(entries))
        splices = {
            saved.CONTENT: Splice(0, [saved.pack(_Content(saved.encode(scenario), setup))]),
            saved.SNAPSHOTS: Splice(0, [saved.pack(snapshot)]),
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
    def real_dice(self) -> dict[Seat, tuple[RollKind, ...]]:
        return dict(self._head.real_dice)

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
    def queue(self) -> list[tuple[Seat, ...]]:
        """The seats of each input that waits; none for a correction."""
        return [queued.seats for queued in self._head.queue]

    @property
    def logged(self) -> int:
        return self._head.logged

    @property
    def can_undo(self) -> bool:
        return self._head.marks > 0

    @property
    def can_redo(self) -> bool:
        return self._head.undone > 0

    @property
    def retypable(self) -> Seat | None:
        """The seat whose real dice were the last input, and so may be entered again."""
        return self._head.typed.mark.seat if self._head.typed else None

    @property
    def step(self) -> int:
        """How many actions are complete. It counts secret ones too."""
        return self._head.step

    def replay(self, step: int) -> tuple[Any, int]:
        """The state after so many actions, and how long the log was then."""
        snapshot = self._read(saved.SNAPSHOTS, step, Snapshot)
        return saved.decode(snapshot.state, self.ruleset.types.state), snapshot.logged

    def content(self) -> tuple[Any, Setup]:
        """The scenario and set-up that it began from."""
        content = self._read(saved.CONTENT, 0, _Content)
        return saved.decode(content.scenario, self.ruleset.types.scenario), content.setup

    def log(self, start: int = 0, stop: int | None = None) -> list[Entry[Event]]:
        """Every seat's entries; filter them with `Entry.is_for`."""
        kind = cast(Any, Entry)[self.ruleset.types.event | Notice | Corrected]
        records = self._journal.read(saved.LOG, start, self._head.logged if stop is None else stop)
        return [saved.decode(record, kind) for record in records]

    def state_at(self, moment: Moment) -> Any:
        return saved.decode(moment.state, self.ruleset.types.state)

    def hint(self, seat: Seat) -> Decision[Any]:
        """What the standard bot would do in a seat that play waits for."""
        if self.wanted or seat not in self.to_act:
            raise Refused(Refusal("", "That seat has no move to make now."))
        return self._thought(seat, "standard").decide(self.ruleset, self.state)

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

    def correct(self, correction: Correction) -> list[Moment]:
        """The host's input. It too waits while an action is paused, and can be undone."""
        draft = self._draft()
        if self.wanted or self.queued:
            draft.head.queue.append(Queued((), saved.encode(correction)))
        else:
            self._begin(draft, None, correction)
        return self._finish(draft)

    def answer(self, seat: Seat, answer: str) -> list[Moment]:
        asked, pending = self.wanted, self._head.pending
        if not pending or not isinstance(asked, Asked) or asked.seat != seat:
            raise Refused(Refusal("", "That question is no longer open."))
        if answer not in asked.question.answers:
            raise Refused(Refusal(asked.question.rule, "That is not one of the answers."))
        draft = self._draft()
        draft.mark(seat)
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
        head = draft.head
        mark = Mark(head.step, head.logged, head.pending, seat, self.is_secret(wanted))
        head.typed = Typed(mark, wanted.key)
        head.entered[wanted.key] = list(faces)
        return self._finish(draft)

    def is_secret(self, wanted: DiceWanted) -> bool:
        dice = self.ruleset.real_dice
        return dice is not None and dice.kind(wanted.die, wanted.purpose) == "secret"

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

    def use_real_dice(self, kinds: Mapping[Seat, Sequence[RollKind]]) -> list[Moment]:
        """Which rolls people make for these seats from now on. Other seats stay as they are."""
        self._check_seated(list(kinds))
        draft = self._draft()
        chosen = draft.head.real_dice | {s: tuple(dict.fromkeys(k)) for s, k in kinds.items()}
        draft.head.real_dice = {seat: each for seat, each in chosen.items() if each}
        return self._finish(draft)

    def halt(self, seats: Sequence[Seat] | None = None) -> list[Moment]:
        """Call off the orders of these seats, or of all."""
        draft = self._draft()
        for seat in self._head.orders if seats is None else seats:
            draft.head.orders.pop(seat, None)
        return self._finish(draft)

    def mark(self, step: history.Step, *, openly: bool = False) -> Mark | None:
        """Of the input that the step concerns, if any. `openly`: for one who knows no secrets."""
        head = self._head
        if step == "undo":
            found = history.last_mark(self._journal, head, openly=openly)
            return found[1] if found else None
        if step == "redo":
            mark = history.last_undone(self._journal, head).mark if head.undone else None
        else:
            mark = head.typed.mark if head.typed else None
        return None if mark and mark.secret and openly else mark

    def objectors(
        self, seats: Sequence[Seat], mark: Mark | None = None, *, redoing: bool = False
    ) -> list[Seat]:
        """The people who must agree before the holder of `seats` may go back to the mark."""
        mark = mark or self._last_mark()[1]
        witnesses = () if redoing else self._witnesses(mark)
        people = [seat for seat, player in self._head.players.items() if player == PERSON]
        side = self.ruleset.side
        if len(set(map(side, people))) < 2:
            return []
        own = set(map(side, seats))
        opponents = [s for s in people if s not in seats and own != {side(s)}]
        is_theirs = mark.seat is None or side(mark.seat) not in own
        return opponents if is_theirs or any(s in witnesses for s in seats) else []

    def undo(self, *, openly: bool = False) -> list[Moment]:
        """Go back to before a person's last input. The log is cut back too: read it anew.

        `openly` goes to the last input that was no secret, so that nothing tells of those since.
        """
        place, mark = self._last_mark(openly)
        draft = history.undo(self.ruleset, self._journal, self._head, place, mark)
        self._own_up(draft, history.UNDONE, self._witnesses(mark))
        return self._finish(draft, timeless=True)

    def redo(self) -> list[Moment]:
        """Put back what the last undo took away. Read the log anew."""
        if not self.can_redo:
            raise Refused(Refusal("", "There is nothing to redo."))
        return self._finish(history.redo(self.ruleset, self._journal, self._head), timeless=True)

    def retype_dice(self) -> list[Moment]:
        """Ask again for the last real dice, which were entered wrongly. Read the log anew."""
        typed = self._typed()
        draft = history.rewind(self.ruleset, self._journal, self._head, typed.mark)
        draft.head.entered.pop(typed.key, None)
        self._own_up(draft, Notice("retyped"), self._witnesses(typed.mark))
        return self._finish(draft)

    def thought(self) -> Thought | None:
        """What a bot must decide for `advance` to go on. Another process may work it out."""
        if self.wanted or self.queued or self.outcome:
            return None
        players = self._head.players
        seat = next((seat for seat in self.to_act if players[seat] != PERSON), None)
        return self._thought(seat, players[seat]) if seat else None

    def advance(self, ready: tuple[Thought, Decision[Any]] | None = None) -> list[Moment] | None:
        """One action that needs no person; None if play waits for one, or is over.

        `ready` is a `thought` that has been worked out. If play has moved on, it is ignored.
        """
        if self.wanted:
            return None
        draft = self._draft()
        if draft.head.queue:
            self._dequeue(draft)
        elif not self.outcome:
            for seat in self.to_act:
                if pending := self._unprompted(draft.head, seat, ready):
                    draft.head.pending = pending
                    break
        return None if draft.head == self._head else self._finish(draft)

    def _dequeue(self, draft: Draft) -> None:
        queued, types = draft.head.queue.pop(0), self.ruleset.types
        try:
            if queued.seats:
                self._check_held(queued.seats)
                order = saved.decode(queued.order, types.action | types.order)
                self._obey(draft, queued.seats, order)
            else:
                self._begin(draft, None, saved.decode(queued.order, Correction))
        except Refused as refused:
            notice = Notice("refused", refused.refusal.reason)
            draft.notice(notice, refused.refusal.rule, queued.seats or None)

    def _check_head(self) -> None:
        head = self._head
        try:
            self.ruleset.check_seats(head.players)
        except BadInput as error:
            raise saved.damaged(error) from error
        if head.pending and head.pending.seat not in (None, *head.players):
            raise saved.damaged(f"{head.pending.seat!r} acts, but has no seat")

    def _check_seated(self, seats: Sequence[Seat]) -> None:
        if any(seat not in self._head.players for seat in seats):
            raise Refused(Refusal("", "That seat takes no part in this game."))

    def _check_held(self, seats: Sequence[Seat]) -> None:
        if not seats or any(self._head.players.get(seat) != PERSON for seat in seats):
            raise Refused(Refusal("", "That seat is not yours to play."))

    def _last_mark(self, openly: bool = False) -> tuple[int, Mark]:
        if not (found := history.last_mark(self._journal, self._head, openly=openly)):
            raise Refused(Refusal("", "There is nothing to undo."))
        return found

    def _typed(self) -> Typed:
        if not self._head.typed:
            raise Refused(Refusal("", "No dice have been entered since the last move."))
        return self._head.typed

    def _witnesses(self, mark: Mark) -> tuple[Seat, ...]:
        """The seats that have seen a roll or a reveal since the mark, even one already undone."""
        then = self._read(saved.SNAPSHOTS, mark.step, Snapshot)
        rolled = _rolls(then, mark.pending) != _rolls(self._snapshot, self._head.pending)
        shown = [e for e in self.log(mark.logged) if e.event.reveals or e.event == history.UNDONE]
        return tuple(s for s in self._head.players if rolled or any(e.is_for(s) for e in shown))

    def _own_up(self, draft: Draft, notice: Notice, witnesses: tuple[Seat, ...]) -> None:
        if witnesses:
            draft.notice(notice, only=None if witnesses == tuple(self._head.players) else witnesses)

    def _begin(self, draft: Draft, seat: Seat | None, action: Any) -> None:
        if refusal := draft.refusal(self.state, seat, action):
            raise Refused(refusal)
        draft.mark(seat)
        draft.head.pending = Pending(seat, saved.encode(action))

    def _obey(self, draft: Draft, seats: Sequence[Seat], order: Any) -> None:
        head = draft.head
        if isinstance(order, self.ruleset.types.action):
            self._begin(draft, seats[0], order)
            head.orders.pop(seats[0], None)
            return
        orders = head.orders | dict.fromkeys(seats, saved.encode(order))
        acting = [seat for seat in self.to_act if seat in seats]
        pending = self._follow(orders, acting[0]) if acting else None
        if not pending:
            raise Refused(Refusal("", "That cannot be done now."))
        draft.mark(acting[0])
        head.orders, head.pending = orders, pending

    def _unprompted(
        self, head: Head, seat: Seat, ready: tuple[Thought, Decision[Any]] | None
    ) -> Pending | None:
        if head.players[seat] != PERSON:
            thought = self._thought(seat, head.players[seat])
            if ready and ready[0] == thought:
                action, why = ready[1]
            else:
                action, why = thought.decide(self.ruleset, self.state)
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

    def _thought(self, seat: Seat, level: str) -> Thought:
        return Thought(self.encoded, seat, level, self._head.seed, self._head.step)

    def _draft(self) -> Draft:
        return Draft(self.ruleset, self._head, self._snapshot)

    def _finish(self, draft: Draft, *, timeless: bool = False) -> list[Moment]:
        """Unless it is an undo or a redo, whatever moves play on leaves nothing to redo."""
        draft.run()
        draft.seal()
        if not timeless and (draft.head.step, draft.head.pending) != (
            self.step,
            self._head.pending,
        ):
            draft.forget_undone()
        self._commit(draft)
        return draft.moments

    def _commit(self, draft: Draft) -> None:
        entries = [msgspec.json.encode(moment.entry) for moment in draft.moments]
        entries = [*draft.restored, *entries]
        draft.splices[saved.LOG] = Splice(draft.head.logged - len(entries), entries)
        self._journal.commit(msgspec.json.encode(draft.head), draft.splices)
        self._adopt(draft)

    def _adopt(self, draft: Draft) -> None:
        self._head, self._snapshot = draft.head, draft.snapshot
        self.state, self.wanted = draft.state, draft.wanted
        self.encoded = bytes(saved.encode(self.state) if self.wanted else self._snapshot.state)

    def _read(self, name: str, index: int, kind: type[saved.T]) -> saved.T:
        return saved.unpack(self._journal.read(name, index, index + 1), kind)


def _rolls(snapshot: Snapshot, pending: Pending | None) -> int:
    return sum(snapshot.rolled.values()) + (pending.rolls if pending else 0)
