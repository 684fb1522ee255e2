"""What an `if` can be about. `rules/measures.py` gives each subject's number."""

from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Meta

from undercroft.core.content import conditions
from undercroft.core.content.entry import Name, names
from undercroft.core.screen.message import Message, Text, say, written
from undercroft.games.heroquest.vocabulary.terms import TRAITS, Trait
from undercroft.games.heroquest.vocabulary.verbs import whom

if TYPE_CHECKING:
    from undercroft.games.heroquest.catalogue import Catalogue

TALLIES: dict[str, Message] = {
    "round": say("the round"),
    "gold": say("the hero's gold"),
    "body": say("the hero's Body"),
    "heroes": say("the number of heroes"),
    "monsters": say("the number of monsters"),
}
_IS = say("{who} is {it}"), say("{who} is not {it}")
_HAS = say("{who} {it}"), say("it is not so that {who} {it}")
_FACTS = {  # each subject that is no more than true or false, and its denial
    "flag": (say("the flag {it} is set"), say("the flag {it} is not set")),
    "carries": (say("{who} carries {it}"), say("{who} lacks {it}")),
    "party_carries": (say("the party carries {it}"), say("the party lacks {it}")),
    "alive": (say("{it} lives"), say("{it} is not alive")),
    "near": (say("{it} is with {who}"), say("{it} is not with {who}")),
    "sees_foe": (say("a foe is in sight"), say("no foe is in sight")),
    **dict.fromkeys(("hero", "under", "target_is"), _IS),
    **dict.fromkeys(("has", "target_has"), _HAS),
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
        if self.flag:
            return say("the flag {flag}", flag=written(self.flag))
        if self.roll:
            return say("a secret d{sides}", sides=self.roll)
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
        if not self.is_bounded and (key := next((k for k in self.subjects if k in _FACTS), "")):
            return _FACTS[key][self.not_].given(
                it=self._named(key, catalogue),
                who=whom("target" if key.startswith("target") else "self"),
            )
        return super().describe(catalogue)

    def _named(self, key: str, catalogue: "Catalogue") -> Text:
        value = getattr(self, key)
        if key in ("has", "target_has"):
            return TRAITS[value]
        if key in ("flag", "alive", "near", "sees_foe"):
            return written(str(value))
        return catalogue.noun(
            value, "bare" if key == "under" else "a" if key == "target_is" else "the"
        )
