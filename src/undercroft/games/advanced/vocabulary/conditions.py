"""What an `if` can ask about in Advanced HeroQuest."""

from typing import Annotated, Any

from msgspec import Meta

from undercroft.core.content import conditions
from undercroft.core.content.entry import about, names
from undercroft.core.screen.message import Text, say, written
from undercroft.games.advanced.vocabulary.terms import NAMES, Characteristic, On, Trait


class Condition(conditions.Condition, frozen=True, kw_only=True):
    wounds: Annotated[On | None, about("Wounds left")] = None  # those that he has left
    hurt: Annotated[On | None, about("Wounds lost")] = None  # those that he has lost
    has: Annotated[Trait | None, about("The user has a trait")] = None
    target_has: Annotated[Trait | None, about("The target has a trait")] = None
    under: Annotated[str, names("statuses"), Meta(description="The user has this status.")] = ""
    target_under: Annotated[
        str, names("statuses"), Meta(description="The target has this status.")
    ] = ""
    target_family: Annotated[
        str, names("families"), Meta(description="The target is of this family.")
    ] = ""
    test: Annotated[Characteristic | None, about("The user passes a test")] = None
    target_test: Annotated[Characteristic | None, about("The target passes a test")] = None

    @property
    def is_of_target(self) -> bool:
        asked = self.target_has or self.target_test or self.target_under or self.target_family
        return bool(asked) or "target" in (self.wounds, self.hurt)

    @property
    def is_rolled(self) -> bool:
        return bool(self.roll or self.test or self.target_test)

    def subject(self, catalogue: Any) -> Text:
        if self.wounds == "user":
            return say("the number of the user's Wounds left")
        if self.wounds:
            return say("the number of the target's Wounds left")
        if self.hurt == "user":
            return say("the number of the user's Wounds lost")
        if self.hurt:
            return say("the number of the target's Wounds lost")
        return super().subject(catalogue)

    def describe(self, catalogue: Any) -> Text:
        who = say("the target") if self.is_of_target else say("the user")
        is_wanted = self.passes(1)
        if stat := self.test or self.target_test:
            clause = say("{who} passes a test of {stat}")
            clause = clause if is_wanted else say("{who} fails a test of {stat}")
            return clause.given(who=who, stat=NAMES[stat])
        if trait := self.has or self.target_has:
            clause = say("{who} has the trait “{trait}”")
            clause = clause if is_wanted else say("{who} lacks the trait “{trait}”")
            return clause.given(who=who, trait=written(trait))
        if status := self.under or self.target_under:
            clause = say("{who} has the status {status}")
            clause = clause if is_wanted else say("{who} lacks the status {status}")
            return clause.given(who=who, status=catalogue.statuses[status].noun())
        if self.target_family:
            clause = say("the target is one of the {family}")
            clause = clause if is_wanted else say("the target is not one of the {family}")
            return clause.given(family=catalogue.families[self.target_family].noun())
        return super().describe(catalogue)
