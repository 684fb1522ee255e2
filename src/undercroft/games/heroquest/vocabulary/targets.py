"""Whom an ability is aimed at. `rules/aiming.py` finds them."""

from typing import Literal

from undercroft.core.content.entry import Data
from undercroft.core.engine.lazy import once
from undercroft.core.screen.message import Message, Text, listed, say
from undercroft.games.heroquest.vocabulary.terms import TRAITS, Trait

Side = Literal["self", "friend", "foe", "any", "fallen"]
Within = Literal["sight", "adjacent", "room", "area", "line"]

_ONE = {"friend": say("a friend"), "foe": say("a foe"), "any": say("any figure")}
_ALL = {"friend": say("each friend"), "foe": say("each foe"), "any": say("all others")}
_WITHIN: dict[Within, Message] = {
    "sight": say("{whom} in sight"),
    "adjacent": say("{whom} beside the user"),
    "room": say("{whom} in the room"),
    "area": say("{whom} in the room or corridor"),
    "line": say("{whom} in a straight line"),
}


class Target(Data, frozen=True, kw_only=True, dict=True):
    side: Side = "self"  # a friend may be the user; the fallen are dead heroes
    within: Within = "sight"
    all: bool = False  # as it always is in a room, an area or a line
    has: Trait | None = None
    lacks: Trait | None = None
    or_door: bool = False  # any known door that is shut, instead

    @once
    def is_one(self) -> bool:
        """The player names one figure on the board."""
        return self.side not in ("self", "fallen") and not self.is_many

    @once
    def is_many(self) -> bool:
        is_spread = self.all or self.within not in ("sight", "adjacent")
        return is_spread and self.side not in ("self", "fallen")

    @once
    def is_line(self) -> bool:
        return self.within == "line" and self.is_many

    def describe(self) -> Text:
        """Blank for the user alone."""
        if self.side in ("self", "fallen"):
            return say("a dead hero") if self.side == "fallen" else ""
        whom: Text = _WITHIN[self.within].given(whom=(_ALL if self.is_many else _ONE)[self.side])
        if self.has:
            whom = say("{whom} who {trait}", whom=whom, trait=TRAITS[self.has])
        if self.lacks:
            whom = say("{whom}, unless it {trait}", whom=whom, trait=TRAITS[self.lacks])
        return listed([whom, say("a known door") if self.or_door else ""], "or")
