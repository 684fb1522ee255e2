"""A match as it will be if its journal takes the change."""

from collections.abc import Sequence
from typing import Any

from msgspec import Raw
from msgspec.structs import replace

from undercroft.core.engine.dice import Luck
from undercroft.core.engine.events import Entry, Notice
from undercroft.core.engine.game import PERSON, Refusal
from undercroft.core.engine.table import Seat
from undercroft.core.match import saved
from undercroft.core.match.attempt import Asked, Attempt, Misfit, Moment, Read, Waiting
from undercroft.core.match.corrections import Correction
from undercroft.core.match.journal import Splice
from undercroft.core.match.real_dice import DiceWanted, call_for, is_secret
from undercroft.core.match.saved import Head, Mark, Pending, Queued, Snapshot, Typed
from undercroft.core.ruleset import Ruleset
from undercroft.core.screen.message import listed, say

_ROLLS_KEPT = 24  # for entering again, beside those of the last action


class MatchDraft:
    def __init__(self, ruleset: Ruleset, head: Head, snapshot: Snapshot, by: str = "") -> None:
        self.ruleset = ruleset
        self.head: Head = saved.decode(saved.encode(head), Head)  # a deep copy
        self.snapshot = snapshot
        self.state: Any = None  # half run, while an action is paused
        self.wanted: Asked | DiceWanted | None = None
        self.moments: list[Moment] = []
        self.restored: list[bytes] = []  # entries that redo puts back, before the new ones
        self.splices: dict[str, Splice] = {}
        self.by = by  # the person whose input it is
        self.queued: Queued | None = None  # that input, if it has waited
        self._mark: Mark | None = None

    def notice(self, notice: Notice, rule: str = "", only: tuple[Seat, ...] | None = None) -> None:
        self._log([Moment(Entry(notice, rule, only), bytes(self.snapshot.state))])

    def mark(self, seat: Seat | None) -> None:
        """Undo will come back to here."""
        head = self.head
        mark = Mark(head.step, head.logged, head.pending, seat, by=self.by, queued=self.queued)
        self._mark, head.marks = replace(mark, rolls=tuple(head.rolls)), head.marks + 1
        if self._is_new_move:
            head.spare = []
        self.forget_undone()

    @property
    def _is_new_move(self) -> bool:
        """A person has gone on from what the dice did, and does not merely answer a question."""
        mark = self._mark
        return bool(mark and not (mark.pending or mark.queued or mark.by == saved.BOT))

    def seal(self) -> None:
        """Write the mark, now that it is known who has seen its input."""
        if not (mark := self._mark):
            return
        keepers = set(self.ruleset.keepers)
        seen_by = [moment.entry.only for moment in self.moments]
        secret = bool(seen_by) and all(only is not None and keepers >= {*only} for only in seen_by)
        record = saved.pack(replace(mark, secret=secret))
        self.splices[saved.MARKS] = Splice(self.head.marks - 1, [record])
        if self._is_new_move and not secret:
            self.head.rolls = [each for each in self.head.rolls if each not in mark.rolls]

    def forget_undone(self) -> None:
        """Play has taken another road, so there is nothing to redo."""
        if self.head.undone:
            self.head.undone = 0
            self.splices[saved.UNDONE] = Splice(0)

    def run(self) -> None:
        """Take the pending action, if there is one, as far as its answers go."""
        head, ruleset, types = self.head, self.ruleset, self.ruleset.types
        self.state = saved.decode(self.snapshot.state, types.state)
        if not (pending := head.pending):
            return
        seat = pending.seat
        action = saved.decode(pending.action, types.action if seat else Correction)
        if self._mark and not self._mark.pending:
            self._mark = replace(self._mark, begun=pending.action)
        if refusal := self.refusal(self.state, seat, action):
            # It was begun under the rules of an earlier release.
            self.notice(Notice("restarted"))
            self.notice(Notice("refused", refusal.reason), refusal.rule, (seat,) if seat else None)
            head.pending = None
            return
        table = Attempt(
            seed=head.seed,
            rolled=self.snapshot.rolled,
            is_real=self._is_real,
            entered=head.entered,
            answers=pending.answers,
            unasked=self._unasked,
            rolls_made=pending.rolls,
        )
        table.state, wanted = self.state, None
        try:
            if seat:
                ruleset.game.apply(self.state, seat, action, table)
            elif ruleset.corrector:
                ruleset.corrector.apply(self.state, action, table)
        except Waiting as waiting:
            wanted = waiting.wanted
        except Misfit:
            pass
        if table.has_unused_answers:
            self.notice(Notice("restarted"))
            head.pending = Pending(seat, pending.action, pending.why)
            self.run()
            return
        if isinstance(wanted, DiceWanted) and self._use_spare(wanted):
            self.run()
            return
        if table.read:
            rolls = head.rolls + [self._typed(pending, table, each) for each in table.read]
            earlier = sum(each.mark.step < head.step for each in rolls)
            head.rolls = rolls[max(0, earlier - _ROLLS_KEPT) :]
        self._tell(pending, table.moments)
        self.wanted = wanted
        if wanted:
            head.pending = replace(
                pending, answers=tuple(table.answers), told=len(table.moments), rolls=table.rolls
            )
        else:
            self._complete(table)

    def refusal(self, state: Any, seat: Seat | None, action: Any) -> Refusal | None:
        """Of a seat's action or, with no seat, of the host's correction."""
        ruleset, game = self.ruleset, self.ruleset.game
        if seat:
            return game.refusal(game.view(state, seat), seat, action)
        if not ruleset.corrector:
            return Refusal("", say("This game has no corrections."))
        if game.outcome(state):
            return Refusal("", say("The game is over. Undo its last move first."))
        view = game.view(state, ruleset.open_seat(self.head.players))
        return ruleset.corrector.refusal(view, action)

    def _is_real(self, wanted: DiceWanted) -> bool:
        if not (kinds := self.head.real_dice.get(wanted.seat)):
            return False
        dice = self.ruleset.real_dice
        kind = dice.kind(wanted.die, wanted.purpose) if dice else "dice"
        # Whoever drew a bot's secret for it would know the secret.
        return kind in kinds and (kind != "secret" or self.head.players[wanted.seat] == PERSON)

    def _use_spare(self, wanted: DiceWanted) -> bool:
        """They were rolled in order, so those before the one that fits are not needed any more."""
        head = self.head
        if wanted.key == head.mistyped:
            return False
        for place, spare in enumerate(head.spare):
            if spare.wanted and _occasion(spare.wanted) == _occasion(wanted):
                head.entered[wanted.key], head.spare = list(spare.faces), head.spare[place + 1 :]
                return True
        return False

    def _typed(self, pending: Pending, table: Attempt, read: Read) -> Typed:
        head, ruleset, wanted = self.head, self.ruleset, read.wanted
        since = table.moments[pending.told : read.told]
        answers = tuple(table.answers[: read.asked])
        paused = replace(pending, answers=answers, told=read.told, rolls=read.rolls)
        secret = is_secret(ruleset.real_dice, wanted)
        mark = Mark(head.step, head.logged + len(since), paused, wanted.seat, secret, self.by)
        reader = wanted.seat if secret else ruleset.open_seat(head.players)
        view = ruleset.game.view(saved.decode(read.state, ruleset.types.state), reader)
        call = call_for(ruleset.real_dice, view, wanted)
        labels = {face.value: face.label for face in call.faces}
        shown = listed((labels.get(face, face) for face in read.faces), ", ")
        orders = self._orders_after(since)
        return Typed(mark, wanted.key, head.marks, orders, wanted, read.faces, call.title, shown)

    def _tell(self, pending: Pending, moments: list[Moment]) -> None:
        for place, moment in enumerate(moments):
            if not moment.entry.event.prelude:
                moments[place] = replace(moment, entry=replace(moment.entry, why=pending.why))
                break
        new = moments[pending.told :]
        self._log(new)
        self.head.orders = self._orders_after(new)

    def _orders_after(self, moments: Sequence[Moment]) -> dict[Seat, Raw]:
        # Only news that a seat may see stops it, or stopping would give a secret away.
        news = [moment.entry for moment in moments if moment.entry.event.news]
        return {
            seat: order
            for seat, order in self.head.orders.items()
            if not any(entry.is_for(seat) for entry in news)
        }

    def _complete(self, table: Attempt) -> None:
        head = self.head
        head.pending, head.step = None, head.step + 1
        entered = {key: head.entered.pop(key) for key in table.used}
        self.snapshot = Snapshot(saved.encode(self.state), table.rolled, head.logged, entered)
        earlier = self.splices.get(saved.SNAPSHOTS, Splice(head.step))
        self.splices[saved.SNAPSHOTS] = Splice(
            earlier.keep, [*earlier.records, saved.pack(self.snapshot)]
        )
        if self.ruleset.game.outcome(self.state):
            head.orders.clear()

    def _log(self, moments: Sequence[Moment]) -> None:
        self.moments += moments
        self.head.logged += len(moments)

    def _unasked(self, state: Any, asked: Asked, count: int) -> str | None:
        """The answer, if no person has to be troubled for it."""
        head, seat, question = self.head, asked.seat, asked.question
        if head.players[seat] != PERSON:
            bot = self.ruleset.bot(seat, head.players[seat])
            view = self.ruleset.game.view(state, seat)
            answer = bot.answer(view, seat, question, Luck(head.seed, head.step, count))
            if answer not in question.answers:
                raise AssertionError(f"the bot of {seat} answered {answer!r} to {question}")
            return answer
        if question.favour_to and head.players[question.favour_to] == PERSON:
            return question.answers[0]
        habit = head.habits.get(question.kind)
        return question.answers[0 if habit == "always" else -1] if habit else None


def _occasion(wanted: DiceWanted) -> tuple[object, ...]:
    """What makes it the same roll, whatever score it now needs."""
    return wanted.roller, wanted.purpose, wanted.die, wanted.count, wanted.stakes.about
