"""An entry of the log in words, whether it is the game's own, the referee's or the host's."""

from collections.abc import Iterable, Sequence

from undercroft.core.engine.events import Entry, Event, Notice
from undercroft.core.engine.table import Seat
from undercroft.core.match.attempt import Moment
from undercroft.core.match.corrections import Corrected
from undercroft.core.ruleset import Ruleset
from undercroft.core.screen.message import Text, say, sentences
from undercroft.core.screen.scene import Line
from undercroft.server.play.messages import Frame

_NOTICES = {
    "undone": say("Undone, past a roll or a discovery. The dice will fall the same way."),
    "retyped": say("The dice were entered wrongly, and are asked for again."),
    "restarted": say(
        "The rules have changed since this game was saved, so this action starts again."
    ),
    "refused": say("The move that was waiting could no longer be made."),
}
_NOT_CORRECTED = say("The host's correction was waiting, and could no longer be made.")


class Teller:
    """Tells one reader a log, in order."""

    def __init__(self, ruleset: Ruleset) -> None:
        self._ruleset = ruleset
        self._why: Text = ""

    def tell(self, entry: Entry[Event]) -> Frame:
        line = words(self._ruleset, entry)
        # A reason that was just given is not worth a line of its own.
        why = "" if not line.text and entry.why == self._why else entry.why
        self._why = entry.why or self._why
        return Frame(line, entry.rule, why)


def refusals(moments: Iterable[Moment], readers: Sequence[Seat]) -> Text:
    """Of the inputs that had waited in vain. Their senders must not miss it."""
    said = (
        sentences(_notice(entry.event, entry.only), entry.event.detail)
        for entry in (moment.entry for moment in moments)
        if isinstance(entry.event, Notice) and entry.event.kind == "refused"
        if any(map(entry.is_for, readers))
    )
    return sentences(*said)


def _notice(notice: Notice, only: tuple[Seat, ...] | None) -> Text:
    is_correction = notice.kind == "refused" and only is None
    return _NOT_CORRECTED if is_correction else _NOTICES[notice.kind]


def words(ruleset: Ruleset, entry: Entry[Event]) -> Line:
    if isinstance(event := entry.event, Notice):
        return Line(_notice(event, entry.only), "quiet", detail=event.detail)
    if isinstance(event, Corrected):
        return event.line()
    return ruleset.screen.words(event)
