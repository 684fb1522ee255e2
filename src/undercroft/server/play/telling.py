"""An entry of the log in words, whether it is the game's own, the referee's or the host's."""

from undercroft.core.corrections import Corrected
from undercroft.core.events import Entry, Event, Notice
from undercroft.core.ruleset import Ruleset
from undercroft.core.scene import Line

_NOTICES = {
    "undone": "Undone, past a roll or a discovery. The dice will fall the same way.",
    "retyped": "The dice were entered wrongly, and are asked for again.",
    "restarted": "The rules have changed since this game was saved, so this action starts again.",
    "refused": "That could no longer be done.",
}


def told(ruleset: Ruleset, entry: Entry[Event]) -> Line:
    event = entry.event
    if isinstance(event, Notice):
        return Line(_NOTICES[event.kind], "quiet", detail=event.detail)
    if isinstance(event, Corrected):
        return event.line()
    return ruleset.screen.words(event)
