"""Going back in a match's journal, and forward again. Neither runs an action a second time."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, cast

from undercroft.core.engine.events import Entry, Event, Notice
from undercroft.core.engine.game import PERSON, Refusal, Refused
from undercroft.core.engine.table import Seat
from undercroft.core.match import saved
from undercroft.core.match.corrections import Corrected
from undercroft.core.match.draft import MatchDraft
from undercroft.core.match.journal import Journal, Splice
from undercroft.core.match.saved import Head, Mark, Pending, Snapshot, Typed, Undone
from undercroft.core.ruleset import Ruleset
from undercroft.core.screen.message import say

RewindKind = Literal["undo", "redo", "retype"]

_DICE_STAND = say("Those that were entered by hand can be changed when they come up again.")


@dataclass(frozen=True)
class History:
    """A journal, as far as `now`. Each step gives a draft, and changes nothing itself."""

    ruleset: Ruleset
    journal: Journal
    now: Head

    def record(self, name: str, index: int, kind: type[saved.T]) -> saved.T:
        return saved.unpack(self.journal.read(name, index, index + 1), kind)

    def log(self, start: int = 0, stop: int | None = None) -> list[Entry[Event]]:
        stop = self.now.logged if stop is None else stop
        return self._entries(self.journal.read(saved.LOG, start, stop))

    def _entries(self, records: list[bytes]) -> list[Entry[Event]]:
        kind = cast(Any, Entry)[self.ruleset.types.event | Notice | Corrected]
        return [saved.decode(record, kind) for record in records]

    def mark(self, step: RewindKind, *, openly: bool = False, key: str = "") -> Mark | None:
        """Of the input that the step concerns, if any. `openly`: for one who knows no secrets.

        `key` names the roll to enter again, if that is not the last.
        """
        now = self.now
        if step == "undo":
            found = self._last_mark(openly)
            return found[1] if found else None
        if step == "redo":
            mark = self._last_undone().mark if now.undone else None
        else:
            mark = typed.mark if (typed := self.typed(key)) else None
        return None if mark and mark.secret and openly else mark

    @property
    def rolls(self) -> list[Typed]:
        """Those that can be entered again, oldest first."""
        return [each for each in self.now.rolls if each.mark.seat in self.now.real_dice]

    def typed(self, key: str) -> Typed | None:
        return next((each for each in reversed(self.rolls) if key in ("", each.key)), None)

    def marks_since(self, typed: Typed) -> list[Mark]:
        records = self.journal.read(saved.MARKS, typed.marks, self.now.marks)
        return [saved.unpack([record], Mark) for record in records]

    def told(self, mark: Mark, *, redoing: bool = False) -> list[Entry[Event]]:
        """What the log has of the action that began or went on at the mark."""
        if not redoing:
            ends = self.journal.read(saved.SNAPSHOTS, mark.step + 1, mark.step + 2)
            return self.log(mark.logged, saved.unpack(ends, Snapshot).logged if ends else None)
        undone = self._last_undone()
        ends = undone.snapshots[:1]
        count = saved.unpack(ends, Snapshot).logged - mark.logged if ends else None
        return self._entries(undone.log[:count])

    def objectors(self, seats: Sequence[Seat], mark: Mark, *, redoing: bool = False) -> list[Seat]:
        """The people who must agree before the holder of `seats` may go back to the mark."""
        people = [seat for seat, player in self.now.players.items() if player == PERSON]
        side = self.ruleset.side
        if len(set(map(side, people))) < 2:
            return []
        witnesses = () if redoing else self._witnesses(mark)
        own = set(map(side, seats))
        opponents = [s for s in people if s not in seats and own != {side(s)}]
        is_theirs = mark.seat is None or side(mark.seat) not in own
        return opponents if is_theirs or any(s in witnesses for s in seats) else []

    def undo(self, openly: bool) -> MatchDraft:
        if not (found := self._last_mark(openly)):
            raise Refused(Refusal("", say("There is nothing to undo.")))
        (place, mark), now, read = found, self.now, self.journal.read
        by_hand = any(each.marks > place for each in now.rolls)
        draft = self._rewind(mark, place, Notice("undone", _DICE_STAND if by_hand else ""))
        snapshots = read(saved.SNAPSHOTS, mark.step + 1, now.step + 1)
        log = read(saved.LOG, mark.logged, now.logged)
        undone = Undone(mark, now.pending, snapshots, log, tuple(now.rolls))
        head = draft.head
        head.orders, head.rolls, head.spare, head.undone = {}, [*mark.rolls], [], now.undone + 1
        draft.splices[saved.UNDONE] = Splice(now.undone, [saved.pack(undone)])
        return draft

    def redo(self) -> MatchDraft:
        if not (now := self.now).undone:
            raise Refused(Refusal("", say("There is nothing to redo.")))
        undone = self._last_undone()
        mark = undone.mark
        then = self.journal.read(saved.SNAPSHOTS, mark.step, mark.step + 1)
        snapshots = _snapshots([*then, *undone.snapshots])
        draft = MatchDraft(self.ruleset, now, snapshots[-1])
        head = draft.head
        for snapshot in snapshots[1:]:
            head.entered = {k: f for k, f in head.entered.items() if k not in snapshot.entered}
        head.step, head.pending = mark.step + len(undone.snapshots), undone.pending
        head.logged, draft.restored = mark.logged + len(undone.log), undone.log
        head.marks, head.undone, head.rolls = now.marks + 1, now.undone - 1, [*undone.rolls]
        draft.splices = {
            saved.SNAPSHOTS: Splice(mark.step + 1, undone.snapshots),
            saved.MARKS: Splice(now.marks, [saved.pack(mark)]),
            saved.UNDONE: Splice(head.undone),
        }
        return draft

    def retype(self, key: str) -> MatchDraft:
        """Later rolls stand if they are called for again, and inputs that had waited wait again."""
        if not (typed := self.typed(key)):
            raise Refused(Refusal("", say("No dice have been entered since the last move.")))
        now, mark = self.now, typed.mark
        was = say("{roll}. It was: {faces}.", roll=typed.title, faces=typed.shown)
        notice = Notice("retyped", was if typed.shown and not mark.secret else "")
        draft = self._rewind(mark, typed.marks, notice)
        head, place = draft.head, now.rolls.index(typed)
        for each in now.rolls[place:]:
            head.entered.pop(each.key, None)
        head.rolls, head.spare = now.rolls[:place], [*now.rolls[place + 1 :], *now.spare]
        head.mistyped = typed.key
        head.orders = {s: order for s, order in typed.orders.items() if now.players[s] == PERSON}
        head.queue[:0] = [each.queued for each in self.marks_since(typed) if each.queued]
        return draft

    def _rewind(self, mark: Mark, marks: int, notice: Notice) -> MatchDraft:
        """As it stood at the mark, but with the real dice entered since, and the inputs that wait.

        Witnesses are told, and the log keeps its word of any dice that were entered again.
        """
        then, *since = _snapshots(self.journal.read(saved.SNAPSHOTS, mark.step, self.now.step + 1))
        draft = MatchDraft(self.ruleset, self.now, then)
        head = draft.head
        for snapshot in since:
            head.entered |= snapshot.entered
        head.step, head.logged, head.pending = mark.step, mark.logged, mark.pending
        head.marks = marks
        draft.splices = {saved.SNAPSHOTS: Splice(mark.step + 1), saved.MARKS: Splice(marks)}
        for entry in self.log(mark.logged):
            if isinstance(entry.event, Notice) and entry.event.kind == "retyped":
                draft.notice(entry.event, only=entry.only)
        if witnesses := self._witnesses(mark):
            draft.notice(notice, only=None if witnesses == tuple(head.players) else witnesses)
        return draft

    def _witnesses(self, mark: Mark) -> tuple[Seat, ...]:
        """The seats that have seen a roll or a reveal since the mark, even one already undone."""
        now = self.now
        rolled = self._rolls(mark.step, mark.pending) != self._rolls(now.step, now.pending)
        shown = [e for e in self.log(mark.logged) if e.event.reveals or _is_undo(e.event)]
        return tuple(s for s in now.players if rolled or any(e.is_for(s) for e in shown))

    def _rolls(self, step: int, pending: Pending | None) -> int:
        snapshot = self.record(saved.SNAPSHOTS, step, Snapshot)
        return sum(snapshot.rolled.values()) + (pending.rolls if pending else 0)

    def _last_mark(self, openly: bool) -> tuple[int, Mark] | None:
        """With its place among the marks. `openly` passes over secret inputs."""
        for place in reversed(range(self.now.marks)):
            mark = self.record(saved.MARKS, place, Mark)
            if not (openly and mark.secret):
                return place, mark
        return None

    def _last_undone(self) -> Undone:
        return self.record(saved.UNDONE, self.now.undone - 1, Undone)


def _is_undo(event: Event) -> bool:
    return isinstance(event, Notice) and event.kind == "undone"


def _snapshots(records: list[bytes]) -> list[Snapshot]:
    if not records:
        raise saved.damaged("a snapshot is missing")
    return [saved.unpack([record], Snapshot) for record in records]
