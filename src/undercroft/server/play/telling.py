"""An entry of the log in words, whether it is the game's own, the referee's or the host's."""

from undercroft.core.corrections import Corrected
from undercroft.core.events import Entry, Event, Notice
from undercroft.core.ruleset import Ruleset
from undercroft.core.scene import Line
from undercroft.server.play.messages import Frame

_NOTICES = {
    "undone": "Undone, past a roll or a discovery. The dice will fall the same way.",
    "retyped": "The dice were entered wrongly, and are asked for again.",
    "restarted": "The rules have changed since this game was saved, so this action starts again.",
    "refused": "That could no longer be done.",
}


class Teller:
    """Tells one reader a log, in order."""

    def __init__(self, ruleset: Ruleset) -> None:
        self._ruleset = ruleset
        self._why = ""

    def tell(self, entry: Entry[Event]) -> Frame:
        line = _words(self._ruleset, entry.event)
        # A reason that was just given is not worth a line of its own.
        why = "" if not line.text and entry.why == self._why else entry.why
        self._why = entry.why or self._why
        return Frame(line, entry.rule, why)


def _words(ruleset: Ruleset, event: Event) -> Line:
    if isinstance(event, Notice):
        return Line(_NOTICES[event.kind], "quiet", detail=event.detail)
    if isinstance(event, Corrected):
        return event.line()
    return ruleset.screen.words(event)
