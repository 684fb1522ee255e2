"""Whom an ability is aimed at. `rules/abilities.py` finds them."""

from typing import Annotated, Literal

from undercroft.core.content.entry import Data, about
from undercroft.core.screen.message import Text, say
from undercroft.games.warcry.vocabulary.terms import Inches

Side = Literal["self", "friend", "foe", "fallen", "door"]  # a reaction's foe is who set it off

_WORDS = {
    ("friend", False): say('a visible friend within {inches}"'),
    ("friend", True): say('the user, and each visible friend within {inches}"'),
    ("foe", False): say('a visible enemy within {inches}"'),
    ("foe", True): say('each visible enemy within {inches}"'),
    ("fallen", False): say("a friend who is down"),
    ("door", False): say('a sealed door within {inches}"'),
}


class Target(Data, frozen=True, kw_only=True):
    side: Annotated[Side, about("Whom")] = "self"
    within: Annotated[Inches, about("Within inches")] = 1
    all: Annotated[bool, about("All of them")] = False

    @property
    def is_one(self) -> bool:
        """The player names one fighter on the battlefield."""
        return self.side in ("friend", "foe") and not self.all

    def check(self) -> str:
        if self.all and self.side not in ("friend", "foe"):
            return "only friends or enemies can all be the target"
        return ""

    def describe(self) -> Text:
        """Blank for the user alone."""
        words = _WORDS.get((self.side, self.all))
        return words.given(inches=self.within) if words else ""
