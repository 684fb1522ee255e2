"""Going back in a match's journal, and forward again. Neither runs an action a second time."""

from typing import Literal

from undercroft.core import saved
from undercroft.core.draft import Draft
from undercroft.core.events import Notice
from undercroft.core.journal import Journal, Splice
from undercroft.core.ruleset import Ruleset
from undercroft.core.saved import Head, Mark, Snapshot, Undone

UNDONE = Notice("undone")
Step = Literal["undo", "redo", "retype"]


def last_mark(journal: Journal, now: Head, *, openly: bool) -> tuple[int, Mark] | None:
    """With its place among the marks. `openly` passes over secret inputs."""
    for place in reversed(range(now.marks)):
        mark = saved.unpack(journal.read(saved.MARKS, place, place + 1), Mark)
        if not (openly and mark.secret):
            return place, mark
    return None


def last_undone(journal: Journal, now: Head) -> Undone:
    return saved.unpack(journal.read(saved.UNDONE, now.undone - 1, now.undone), Undone)


def rewind(ruleset: Ruleset, journal: Journal, now: Head, mark: Mark) -> Draft:
    """The match as it stood at the mark, but still knowing the real dice entered since."""
    then, *since = _snapshots(journal.read(saved.SNAPSHOTS, mark.step, now.step + 1))
    draft = Draft(ruleset, now, then)
    head = draft.head
    for snapshot in since:
        head.entered |= snapshot.entered
    head.step, head.logged, head.pending = mark.step, mark.logged, mark.pending
    head.orders, head.queue, head.typed = {}, [], None
    draft.splices[saved.SNAPSHOTS] = Splice(mark.step + 1)
    return draft


def undo(ruleset: Ruleset, journal: Journal, now: Head, place: int, mark: Mark) -> Draft:
    draft = rewind(ruleset, journal, now, mark)
    snapshots = journal.read(saved.SNAPSHOTS, mark.step + 1, now.step + 1)
    undone = Undone(mark, now.pending, snapshots, journal.read(saved.LOG, mark.logged, now.logged))
    draft.head.marks, draft.head.undone = place, now.undone + 1
    draft.splices[saved.MARKS] = Splice(place)
    draft.splices[saved.UNDONE] = Splice(now.undone, [saved.pack(undone)])
    return draft


def redo(ruleset: Ruleset, journal: Journal, now: Head) -> Draft:
    undone = last_undone(journal, now)
    mark = undone.mark
    then = journal.read(saved.SNAPSHOTS, mark.step, mark.step + 1)
    snapshots = _snapshots([*then, *undone.snapshots])
    draft = Draft(ruleset, now, snapshots[-1])
    head = draft.head
    for snapshot in snapshots[1:]:
        head.entered = {k: faces for k, faces in head.entered.items() if k not in snapshot.entered}
    head.step, head.pending = mark.step + len(undone.snapshots), undone.pending
    head.logged, draft.restored = mark.logged + len(undone.log), undone.log
    head.marks, head.undone, head.queue = now.marks + 1, now.undone - 1, []
    draft.splices = {
        saved.SNAPSHOTS: Splice(mark.step + 1, undone.snapshots),
        saved.MARKS: Splice(now.marks, [saved.pack(mark)]),
        saved.UNDONE: Splice(head.undone),
    }
    return draft


def _snapshots(records: list[bytes]) -> list[Snapshot]:
    if not records:
        raise saved.damaged("a snapshot is missing")
    return [saved.unpack([record], Snapshot) for record in records]
