"""What happened, as data. A game puts it into words only when it is shown."""

from typing import ClassVar, Generic, Literal, TypeVar

from msgspec import Struct

from undercroft.core.screen.message import Text


class Event(Struct, frozen=True, tag=True, omit_defaults=True):
    news: ClassVar[bool] = False  # a player would want to stop and think: it ends every order
    reveals: ClassVar[bool] = False  # it makes something hidden known
    prelude: ClassVar[bool] = False  # it only leads up to the deed, which takes a bot's reason


class Notice(Event, frozen=True):
    """The referee's own remark about the match, in any game."""

    kind: Literal["undone", "retyped", "restarted", "refused"]
    detail: Text = ""


E = TypeVar("E")


class Entry(Struct, Generic[E], frozen=True, omit_defaults=True):
    """A line of the log."""

    event: E
    rule: str = ""
    only: tuple[str, ...] | None = None  # the seats that may see it; None for all
    why: Text = ""  # a bot's reason, on the first line of its action that is no prelude

    def is_for(self, seat: str) -> bool:
        return self.only is None or seat in self.only
