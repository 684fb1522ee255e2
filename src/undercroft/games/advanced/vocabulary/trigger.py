"""A trigger: an ability of the dungeon itself (AHQ-X-1)."""

from collections.abc import Iterator
from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta

from undercroft.core.content.effects import CountFlag, If, SetFlag, described, provided
from undercroft.core.content.entry import Name
from undercroft.core.content.story import Say
from undercroft.core.screen.message import Form, Message, Text, listed, say
from undercroft.games.advanced.vocabulary.ability import Ability
from undercroft.games.advanced.vocabulary.lasting import GiveStatus, Timed
from undercroft.games.advanced.vocabulary.story import XY, Bring, Give, Lose, Unseal, Win, place

RULE = "AHQ-X-1"
When = Literal["seen", "enter", "step", "search", "open", "use", "death", "start", "turn", "done"]
Whom = Literal["model", "section", "party"]
OF_SCENARIOS: tuple[When, ...] = ("start", "turn", "done")  # these take no squares
NEED_SQUARES: tuple[When, ...] = ("step", "open", "use")
# The keys of a card, which mean nothing here.
UNUSED = tuple(k for k in Ability.__struct_fields__ if k not in ("when", "if_", "effects", "name"))
OCCASIONS: dict[When, Message] = {
    "seen": say("the section is first seen"),
    "enter": say("one of the party enters the section"),
    "step": say("one of the party steps on the square"),
    "search": say("the room is searched for treasure"),
    "open": say("the chest is opened"),
    "use": say("the device is used"),
    "death": say("the last of the monsters dies"),
    "start": say("the quest starts"),
    "turn": say("a turn begins"),
    "done": say("only the way out is left to do"),
}
_UNASKING = (Say, Give, Bring, Unseal, Win, Lose, If, SetFlag, CountFlag)
_WHOM: dict[Whom, Message] = {
    "section": say("For all of the party in that section: {then}"),
    "party": say("For the whole party: {then}"),
}


class Trigger(Ability, frozen=True, kw_only=True):
    is_trigger: ClassVar[bool] = True

    id: Name = "trigger"  # one for all of them, so that no event or question gives one away
    rule: Name = RULE
    when: When  # type: ignore[assignment]
    at: Annotated[tuple[XY, ...], Meta(max_length=64, title="Where")] = ()
    whom: Annotated[Whom, Meta(title="Its targets")] = "model"
    repeat: Annotated[bool, Meta(title="Every time, not only once")] = False

    def check(self) -> Iterator[str]:
        usual = Trigger(when=self.when)
        for key in UNUSED:
            if getattr(self, key) != getattr(usual, key):
                yield f"a trigger takes no {key}"
                return
        if self.when in NEED_SQUARES and not self.at:
            yield f'when = "{self.when}" needs a square: add at = [x, y]'
        if self.when in OF_SCENARIOS and self.at:
            yield f'when = "{self.when}" takes no square'
        if any(not isinstance(each, GiveStatus) for each in self.verbs(Timed)):
            yield "what a trigger leaves on a model must be a status, so that its sheet can say so"
        yield from super().check()

    @property
    def may_ask(self) -> bool:
        """Whether a player may have to answer for it, if only to say no to Fate."""
        is_tested = any(each.test or each.target_test for each in self.all_conditions)
        return is_tested or not all(isinstance(each, _UNASKING) for each in self.all_effects)

    @property
    def opening(self) -> Text:
        occasion: Text = OCCASIONS[self.when]
        if self.at:
            where = listed(map(place, self.at[:3]), ", ")
            occasion = say("{occasion}, at {place}", occasion=occasion, place=where)
        words = say("Whenever {occasion}") if self.repeat else say("When {occasion}")
        return words.given(occasion=occasion)

    def outcome(self, catalogue: Any) -> Text:
        then = described(self.effects, catalogue)
        then = _WHOM[self.whom].given(then=then) if self.whom in _WHOM else then
        return provided(self.if_, then, catalogue)

    def describe(self, catalogue: Any) -> Text:
        return say("{opening}: {then}", opening=self.opening, then=self.outcome(catalogue))


class _Untold(Ability, frozen=True, kw_only=True):
    """All that the players are told of any trigger, as it rolls or asks."""

    def noun(self, form: Form = "bare", count: int = 1) -> Text:  # type: ignore[override]
        return say("what happens")

    def words(self, catalogue: Any) -> Text:
        return say("The referee looks up the result.")


UNTOLD = _Untold(id="trigger", name="A trigger", rule=RULE)
