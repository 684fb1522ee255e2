"""What an `if` can be about. `rules/measures.py` gives each subject's number."""

from typing import TYPE_CHECKING, Annotated, Literal

from undercroft.core.content import conditions
from undercroft.core.content.entry import about, names
from undercroft.core.engine.lazy import once
from undercroft.core.screen.message import Message, Text, say

if TYPE_CHECKING:
    from undercroft.games.warcry.catalogue import Catalogue

# By subject and `not`.
_CLAUSES: dict[tuple[str, bool], Message] = {
    ("engaged", False): say('an enemy is within 1"'),
    ("engaged", True): say('no enemy is within 1"'),
    ("wounded", False): say("the user is wounded"),
    ("wounded", True): say("the user is unhurt"),
    ("half_down", False): say("half or more of the warband is down"),
    ("half_down", True): say("less than half of the warband is down"),
    ("has_killed", False): say("an enemy has been taken down in this activation"),
    ("has_killed", True): say("no enemy has been taken down in this activation"),
    ("by_wall", False): say('a wall is within 1"'),
    ("by_wall", True): say('no wall is within 1"'),
    ("near", False): say('the user is within 1" of {noun}'),
    ("near", True): say('the user is not within 1" of {noun}'),
    ("under", False): say("the user is under {noun}"),
    ("under", True): say("the user is not under {noun}"),
    ("in_cover", False): say("the user is in cover"),
    ("in_cover", True): say("the user is not in cover"),
}
_ATTACKS = {True: say("it is a melee attack"), False: say("it is a missile attack")}
_COUNTS = {"engaged": say('the number of enemies within 1"'), "wounded": say("the user's damage")}


class Condition(conditions.Condition, frozen=True, kw_only=True, dict=True):
    engaged: Annotated[bool, about("An enemy is within 1 inch")] = False
    wounded: Annotated[bool, about("The user is wounded")] = False  # the user's damage
    half_down: Annotated[bool, about("Half the warband is down")] = False
    has_killed: Annotated[bool, about("The user has just taken one down")] = False
    by_wall: Annotated[bool, about("A wall is within 1 inch")] = False
    near: Annotated[str, names("features"), about("Near a feature")] = ""  # within 1
    under: Annotated[str, names("statuses"), about("The user has a status")] = ""
    attack: Annotated[Literal["melee", "missile"] | None, about("The kind of attack")] = None
    in_cover: Annotated[bool, about("The user is in cover")] = False  # from that attack

    @once
    def about(self) -> str:
        return self.subjects[0]

    def check(self) -> str:
        if self.flag:
            return "Warcry has no flags"
        if len(self.subjects) != 1:
            return super().check().replace("flag, ", "")
        if self.roll and (not self.above or self != Condition(roll=6, above=self.above)):
            return "write a roll as in { roll = 6, above = 3 }"
        if self.is_bounded and not self.roll and self.about not in _COUNTS:
            return f"is, above and below are only for: {', '.join(_COUNTS)}"
        return super().check()

    def subject(self, catalogue: "Catalogue") -> Text:
        return _COUNTS.get(self.about) or super().subject(catalogue)

    def describe(self, catalogue: "Catalogue") -> Text:
        if self.is_bounded:
            return super().describe(catalogue)
        if self.attack:
            return _ATTACKS[(self.attack == "melee") != self.not_]
        clause = _CLAUSES[self.about, self.not_]
        if self.near:
            return clause.given(noun=catalogue.feature(self.near).noun("a"))
        return clause.given(noun=catalogue.statuses[self.under].noun()) if self.under else clause
