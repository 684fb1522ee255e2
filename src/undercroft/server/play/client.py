"""One socket at a table: what it has been sent, and how much of that it has shown."""

from msgspec.structs import replace

from undercroft.core.screen.message import Text
from undercroft.server.callers import Caller
from undercroft.server.play.feed import Feed
from undercroft.server.play.messages import Company, Output, Update
from undercroft.server.play.viewer import Viewpoint

LOOKAHEAD = 2  # updates that may be sent beyond the last one shown


class Client:
    def __init__(self, caller: Caller, viewpoint: Viewpoint, feed: Feed, port: int) -> None:
        self.caller = caller  # a host or a guest may still be only watching
        self.viewpoint = viewpoint
        self.feed = feed
        self.port = port  # the server's
        self.outbox: list[Output] = []
        self.afresh = True  # the next update must be whole
        self.news: Text = ""  # for the next update
        self._company: Company | None = None
        self._last: Update | None = None
        self._sent = self._shown = 0

    @property
    def keeps_up(self) -> bool:
        return self._sent - self._shown < LOOKAHEAD

    def has_shown(self, serial: int) -> None:
        self._shown = max(self._shown, min(serial, self._sent))

    def introduce(self, company: Company) -> None:
        if company != self._company:
            self._company = company
            self.outbox.append(company)

    def show(self, update: Update, *, owed: bool) -> None:
        """An update with no news is sent only if `owed`: it would betray a secret move."""
        change, last = update.change, self._last
        is_news = update.log is not None or update.frames or change.put or change.drop
        # A secret move can end the chance to redo, so that alone is no news either.
        still = replace(change, put=[], drop=[], sheets=None)
        self._last = replace(update, log=None, frames=[], change=still, steps=[], news="")
        self.news = ""
        if owed or is_news or change.sheets is not None or self._last != last:
            self._sent += 1
            self.outbox.append(replace(update, serial=self._sent))
