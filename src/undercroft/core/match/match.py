"""A game at a table: people and bots in seats, pauses, orders, undo, and a journal of it all."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

import msgspec
from msgspec.structs import replace

from undercroft.core.engine.dice import Luck
from undercroft.core.engine.events import Entry, Event
from undercroft.core.engine.game import PERSON, Decision, Outcome, Refusal, Refused, Setup
from undercroft.core.engine.table import Seat
from undercroft.core.engine.thought import Thought
from undercroft.core.files.problems import BadInput
from undercroft.core.match import orders, saved, version1
from undercroft.core.match.attempt import Answered, Asked, Attempt, Moment
from undercroft.core.match.corrections import Correction
from undercroft.core.match.draft import MatchDraft
from undercroft.core.match.history import History
from undercroft.core.match.journal import Deferred, Journal, Splice
from undercroft.core.match.real_dice import DiceWanted, RollKind, is_secret
from undercroft.core.match.saved import Content, Habit, Head, Pending, Queued, Snapshot
from undercroft.core.ruleset import Ruleset
from undercroft.core.screen.message import say, say_count, written


class Match:
    """Each method that changes it is one transaction, and returns what newly happened.

    A person's input does one action at most. Call `advance` until it returns None for whatever
    follows unasked: the rest of an order, chores, and the bots' turns. `by` is the person who
    makes an input, and is kept with its mark.
    """

    state: Any  # what the screens show; only to be read
    encoded: bytes  # the same, as a moment holds it
    wanted: Asked | DiceWanted | None  # what a paused action waits for

    def __init__(self, ruleset: Ruleset, journal: Journal) -> None:
        """Open a saved match, at the very prompt where it was left."""
        self.ruleset = ruleset
        self._game = ruleset.game
        self._journal = version1.upgraded(ruleset, journal)
        self._head = saved.read_head(self._journal.head())
        if ruleset.content:
            self.ruleset = ruleset.for_scenario(*self.content())
        self._check_head()
        self._snapshot = self.history.record(saved.SNAPSHOTS, self._head.step, Snapshot)
        draft = self._draft()
        draft.run()
        if draft.head == self._head:
            self._adopt(draft)
        else:  # the rules have changed under a paused action
            self._journal = Deferred(self._journal)
            self._commit(draft)

    @classmethod
    def start(
        cls, ruleset: Ruleset, scenario: Any, setup: Setup, seed: int, journal: Journal
    ) -> Self:
        ruleset = ruleset.for_scenario(scenario)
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
        head.catalogue = ruleset.catalogue.keys if ruleset.catalogue else ()
        head.habits = {each.kind: each.usual for each in ruleset.standing if each.usual}
        snapshot = Snapshot(saved.encode(state), table.rolled, len(entries))
        splices = {
            saved.CONTENT: Splice(0, [saved.pack(Content(saved.encode(scenario), setup))]),
            saved.SNAPSHOTS: Splice(0, [saved.pack(snapshot)]),
            saved.LOG: Splice(0, entries),
        }
        journal.commit(msgspec.json.encode(head), splices)
        return cls(ruleset, journal)

    @property
    def history(self) -> History:
        return History(self.ruleset, self._journal, self._head)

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
    def can_redo(self) -> bool:
        return self._head.undone > 0

    @property
    def step(self) -> int:
        """How many actions are complete. It counts secret ones too."""
        return self._head.step

    def replay(self, step: int) -> tuple[Any, int]:
        """The state after so many actions, and how long the log was then."""
        snapshot = self.history.record(saved.SNAPSHOTS, step, Snapshot)
        return saved.decode(snapshot.state, self.ruleset.types.state), snapshot.logged

    def content(self) -> tuple[Any, Setup]:
        """The scenario and set-up that it began from."""
        content = self.history.record(saved.CONTENT, 0, Content)
        return saved.decode(content.scenario, self.ruleset.types.scenario), content.setup

    def log(self, start: int = 0, stop: int | None = None) -> list[Entry[Event]]:
        """Every seat's entries; filter them with `Entry.is_for`."""
        return self.history.log(start, stop)

    def state_at(self, moment: Moment) -> Any:
        return saved.decode(moment.state, self.ruleset.types.state)

    def hint(self, seat: Seat) -> Decision[Any]:
        """What the standard bot would do in a seat that play waits for."""
        if self.wanted or seat not in self.to_act:
            raise Refused(Refusal("", say("That seat has no move to make now.")))
        return self._thought(seat, "standard").decide(self.ruleset, self.state)

    def hint_answer(self, asked: Asked) -> str:
        view = self._game.view(self.state, asked.seat)
        luck = Luck(self._head.seed, self._head.step, "hint")
        return self.ruleset.bot(asked.seat, "standard").answer(
            view, asked.seat, asked.question, luck
        )

    def command(self, seats: Sequence[Seat], order: Any, by: str = "") -> list[Moment]:
        """A person's action or order. While an action is paused, it waits its turn."""
        orders.expect_held(self._head, seats)
        draft = self._draft(by)
        if self.wanted or self.queued:
            draft.head.queue.append(Queued(tuple(seats), saved.encode(order), by))
        else:
            orders.obey(draft, self.state, seats, order)
        return self._finish(draft)

    def correct(self, correction: Correction, by: str = "") -> list[Moment]:
        """The host's input. It too waits while an action is paused, and can be undone."""
        draft = self._draft(by)
        if self.wanted or self.queued:
            draft.head.queue.append(Queued((), saved.encode(correction), by))
        else:
            orders.begin(draft, self.state, None, correction)
        return self._finish(draft)

    def answer(self, seat: Seat, answer: str, by: str = "") -> list[Moment]:
        asked, pending = self.wanted, self._head.pending
        if not pending or not isinstance(asked, Asked) or asked.seat != seat:
            raise Refused(Refusal("", say("That question is no longer open.")))
        if answer not in asked.question.answers:
            raise Refused(Refusal(asked.question.rule, say("That is not one of the answers.")))
        draft = self._draft(by)
        draft.mark(seat)
        draft.head.pending = replace(pending, answers=(*pending.answers, Answered(asked, answer)))
        return self._finish(draft)

    def enter_dice(self, seat: Seat, faces: Sequence[int], by: str = "") -> list[Moment]:
        wanted = self.wanted
        if not isinstance(wanted, DiceWanted) or wanted.seat != seat:
            raise Refused(Refusal("", say("No dice are wanted from that seat.")))
        if len(faces) != wanted.count or any(face not in wanted.die.faces for face in faces):
            reason = say_count(
                "Give {count} face of the {die} die.",
                "Give {count} faces of the {die} die.",
                wanted.count,
                die=written(wanted.die.name),
            )
            raise Refused(Refusal("", reason))
        draft = self._draft(by)
        draft.head.entered[wanted.key] = list(faces)
        return self._finish(draft)

    def is_secret(self, wanted: DiceWanted) -> bool:
        return is_secret(self.ruleset.real_dice, wanted)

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
            raise Refused(Refusal("", say("There is no such setting.")))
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

    def undo(self, *, openly: bool = False) -> list[Moment]:
        """Go back to before a person's last input. The log is cut back too: read it anew.

        `openly` goes to the last input that was no secret, so that nothing tells of those since.
        """
        return self._finish(self.history.undo(openly), timeless=True)

    def redo(self) -> list[Moment]:
        """Put back what the last undo took away. Read the log anew."""
        return self._finish(self.history.redo(), timeless=True)

    def retype_dice(self, key: str = "") -> list[Moment]:
        """Ask again for one of `history.rolls`, or for the last of them. Read the log anew."""
        return self._finish(self.history.retype(key))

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
            orders.dequeue(draft, self.state)
        elif not self.outcome:
            for seat in self.to_act:
                if pending := self._unprompted(draft, seat, ready):
                    self._mark_bots_turn(draft, seat)
                    draft.head.pending = pending
                    break
        return None if draft.head == self._head else self._finish(draft)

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
            raise Refused(Refusal("", say("That seat takes no part in this game.")))

    def _unprompted(
        self, draft: MatchDraft, seat: Seat, ready: tuple[Thought, Decision[Any]] | None
    ) -> Pending | None:
        if (level := draft.head.players[seat]) == PERSON:
            return orders.unprompted(draft, self.state, seat)
        thought = self._thought(seat, level)
        if not ready or ready[0] != thought:
            ready = thought, thought.decide(self.ruleset, self.state)
        action, why = ready[1]
        return Pending(seat, saved.encode(action), why)

    def _mark_bots_turn(self, draft: MatchDraft, seat: Seat) -> None:
        """With nobody seated there is no input to go back to, so each turn can be undone."""
        if PERSON not in draft.head.players.values():
            last = self.history.mark("undo")
            if not last or (last.seat, last.by) != (seat, saved.BOT):
                draft.by = saved.BOT
                draft.mark(seat)

    def _thought(self, seat: Seat, level: str) -> Thought:
        return Thought(
            self.encoded, seat, level, self._head.seed, self._head.step, self.ruleset.catalogue
        )

    def _draft(self, by: str = "") -> MatchDraft:
        return MatchDraft(self.ruleset, self._head, self._snapshot, by)

    def _finish(self, draft: MatchDraft, *, timeless: bool = False) -> list[Moment]:
        """Unless it is an undo or a redo, whatever moves play on leaves nothing to redo."""
        draft.run()
        draft.seal()
        has_moved = (draft.head.step, draft.head.pending) != (self.step, self._head.pending)
        if has_moved and not timeless:
            draft.forget_undone()
        self._commit(draft)
        return draft.moments

    def _commit(self, draft: MatchDraft) -> None:
        entries = [msgspec.json.encode(moment.entry) for moment in draft.moments]
        entries = [*draft.restored, *entries]
        draft.splices[saved.LOG] = Splice(draft.head.logged - len(entries), entries)
        self._journal.commit(msgspec.json.encode(draft.head), draft.splices)
        self._adopt(draft)

    def _adopt(self, draft: MatchDraft) -> None:
        self._head, self._snapshot = draft.head, draft.snapshot
        self.state, self.wanted = draft.state, draft.wanted
        self.encoded = bytes(saved.encode(self.state) if self.wanted else self._snapshot.state)
