"""Whom an ability is aimed at. `rules/aiming.py` finds them."""

from typing import Annotated, Literal

from msgspec import Meta

from undercroft.core.content.entry import Data, about
from undercroft.core.engine.lazy import once
from undercroft.core.screen.message import Message, Text, listed, say, say_count
from undercroft.games.heroquest.vocabulary.terms import TRAITS, Trait
from undercroft.games.heroquest.vocabulary.verbs import WHOM

Side = Literal["self", "friend", "foe", "any", "fallen"]
Within = Literal["sight", "adjacent", "around", "room", "area", "line"]

_ONE = {"friend": say("a friend"), "foe": say("a foe"), "any": say("any figure")}
_ALL = {"friend": say("each friend"), "foe": say("each foe"), "any": say("all others")}
_WITHIN: dict[Within, Message] = {
    "sight": say("{whom} in sight"),
    "adjacent": say("{whom} beside {user}", user=WHOM["self"]),
    "around": say("{whom} beside {user} or corner to corner", user=WHOM["self"]),
    "room": say("{whom} in the room"),
    "area": say("{whom} in the room or corridor"),
    "line": say("{whom} in a straight line"),
}


class Target(Data, frozen=True, kw_only=True, dict=True):
    side: Annotated[Side, about("Whom")] = "self"
    within: Annotated[Within, about("Where")] = "sight"
    all: Annotated[bool, about("All of them")] = False
    range: Annotated[
        int, Meta(ge=0, le=64, description="The most squares away, in sight or a line. 0 for any.")
    ] = 0
    has: Annotated[Trait | None, about("Only one that")] = None
    lacks: Annotated[Trait | None, about("Not one that")] = None
    or_door: Annotated[bool, about("Or a shut door")] = False

    @once
    def is_one(self) -> bool:
        """The player names one figure on the board."""
        return self.side not in ("self", "fallen") and not self.is_many

    @once
    def is_many(self) -> bool:
        is_spread = self.all or self.within not in ("sight", "adjacent", "around")
        return is_spread and self.side not in ("self", "fallen")

    @once
    def is_line(self) -> bool:
        return self.within == "line" and self.is_many

    def describe(self) -> Text:
        """Blank for the user alone."""
        if self.side in ("self", "fallen"):
            return say("a dead hero") if self.side == "fallen" else ""
        whom: Text = _WITHIN[self.within].given(whom=(_ALL if self.is_many else _ONE)[self.side])
        if self.range:
            whom = say_count(
                "{whom}, within {count} square", "{whom}, within {count} squares", self.range
            ).given(whom=whom)
        if self.has:
            whom = say("{whom} who {trait}", whom=whom, trait=TRAITS[self.has])
        if self.lacks:
            whom = say("{whom}, unless it {trait}", whom=whom, trait=TRAITS[self.lacks])
        return listed([whom, say("a known door") if self.or_door else ""], "or")


class Whose(Data, frozen=True, kw_only=True):
    """The other figures for whose moment an ability waits."""

    side: Annotated[Literal["friend", "foe", "any"], about("Whose")] = "friend"
    within: Annotated[Literal["sight", "adjacent", "around"], about("Where")] = "sight"
    range: Annotated[int, Meta(ge=0, le=64, description="The most squares away. 0 for any.")] = 0

    @property
    def as_target(self) -> Target:
        return Target(side=self.side, within=self.within, range=self.range)
