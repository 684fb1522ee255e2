"""What an `if` can be about. `rules/measures.py` gives each subject's number."""

from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Meta

from undercroft.core.content import conditions
from undercroft.core.content.entry import Name, names
from undercroft.core.screen.message import Message, Text, say, written
from undercroft.games.heroquest.vocabulary.terms import TRAITS, Trait

if TYPE_CHECKING:
    from undercroft.games.heroquest.catalogue import Catalogue

TALLIES: dict[str, Message] = {
    "round": say("the round"),
    "gold": say("the hero's gold"),
    "body": say("the hero's Body"),
    "heroes": say("the number of heroes"),
    "monsters": say("the number of monsters"),
}
# These need only the two figures, and so can be asked by an ability that is always on.
OF_THE_FIGURES = ("has", "under", "carries", "hero", "target_has", "target_is")


class Condition(conditions.Condition, frozen=True, kw_only=True):
    tally: Literal["round", "gold", "body", "heroes", "monsters"] | None = None
    skulls: Annotated[int, Meta(ge=1, le=20)] | None = None  # the user rolls so many combat dice
    carries: Annotated[str, names("items")] = ""
    party_carries: Annotated[str, names("items")] = ""
    hero: Annotated[str, names("heroes")] = ""  # the user's kind
    alive: Name = ""  # a figure's name
    near: Name = ""  # a figure's name: it is in the user's room or corridor
    has: Trait | None = None
    under: Annotated[str, names("statuses")] = ""
    sees_foe: bool = False
    target_has: Trait | None = None
    target_is: Annotated[str, names("monsters", "heroes")] = ""

    def subject(self, catalogue: "Catalogue") -> Text:
        if self.skulls:
            return say("the number of skulls on {count} combat dice", count=self.skulls)
        if self.party_carries:
            nouns = catalogue.noun(self.party_carries, "plural")
            return say("the party's number of {nouns}", nouns=nouns)
        if name := self.alive or self.near:
            count = say("the number of {name} alive") if self.alive else say("{name} nearby")
            return count.given(name=written(name))
        return TALLIES[self.tally] if self.tally else super().subject(catalogue)

    def describe(self, catalogue: "Catalogue") -> Text:
        is_plain = self.is_ is None and self.above is None and self.below is None
        if not is_plain or not (clause := self._fact(catalogue)):
            return super().describe(catalogue)
        return say("it is not so that {clause}", clause=clause) if self.not_ else clause

    def _fact(self, catalogue: "Catalogue") -> Text:
        if self.has:
            return say("the user {trait}", trait=TRAITS[self.has])
        if self.target_has:
            return say("the target {trait}", trait=TRAITS[self.target_has])
        facts = (
            (self.carries, say("the user carries {noun}"), "the"),
            (self.party_carries, say("the party carries {noun}"), "the"),
            (self.hero, say("the user is {noun}"), "the"),
            (self.under, say("the user is {noun}"), "bare"),
            (self.target_is, say("the target is {noun}"), "a"),
        )
        for id_, fact, form in facts:
            if id_:
                return fact.given(noun=catalogue.noun(id_, form))  # type: ignore[arg-type]
        if name := self.alive or self.near:
            fact = say("{name} lives") if self.alive else say("{name} is with the user")
            return fact.given(name=written(name))
        return say("a foe is in sight") if self.sees_foe else ""
