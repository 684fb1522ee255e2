"""What an `if` can be about. `rules/measures.py` gives each subject's number."""

from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Meta

from undercroft.core.content import conditions
from undercroft.core.content.entry import Name, about, names
from undercroft.core.screen.message import Message, Text, say, say_count, written
from undercroft.games.heroquest.vocabulary.terms import TRAITS, Beaten, Tested, Trait
from undercroft.games.heroquest.vocabulary.verbs import whom

if TYPE_CHECKING:
    from undercroft.games.heroquest.catalogue import Catalogue

TALLIES: dict[str, Message] = {
    "round": say("the round"),
    "gold": say("{who}'s gold", who=whom("self")),
    "body": say("{who}'s Body", who=whom("self")),
    "mind": say("{who}'s Mind", who=whom("self")),
    "wounds": say("the Body that {who} has lost", who=whom("self")),
    "foes-beside": say("the number of adjacent foes"),
    "distance": say("the number of steps to the nearest foe"),
    "friends-beside": say("the number of adjacent friends"),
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
    "target_beside": (say("the target is adjacent"), say("the target is not adjacent")),
    **dict.fromkeys(
        ("test", "target_test"),
        (say("{who} passes a roll against {it}"), say("{who} fails a roll against {it}")),
    ),
    **dict.fromkeys(("hero", "under", "target_is", "target_under"), _IS),
    **dict.fromkeys(("has", "target_has"), _HAS),
}
_TESTED = {"body": say("Body"), "mind": say("Mind")}
_BEATEN = {**_TESTED, "full-body": say("full Body")}
OF_THE_FIGURES = ("has", "under", "carries", "hero", "target_has", "target_is", "target_under")
Tally = Literal[
    "round", "gold", "body", "mind", "wounds", "foes-beside", "friends-beside", "heroes",
    "monsters", "distance",
]  # fmt: skip
_Test = Annotated[
    Tested, Meta(description="A red die, no higher than the points that are left. A 6 fails.")
]


def _nearness(steps: int, is_near: bool) -> Text:
    if is_near:
        return say_count("a foe is within {count} step", "a foe is within {count} steps", steps)
    return say_count("no foe is within {count} step", "no foe is within {count} steps", steps)


class Condition(conditions.Condition, frozen=True, kw_only=True):
    tally: Annotated[Tally | None, about("A number, such as Body or the round")] = None
    skulls: Annotated[
        Annotated[int, Meta(ge=1, le=20)] | None,
        about("Skulls on combat dice", "The user rolls so many."),
    ] = None
    carries: Annotated[str, names("items"), about("The user carries")] = ""
    party_carries: Annotated[str, names("items"), about("The party carries")] = ""
    hero: Annotated[str, names("heroes"), about("The user is")] = ""
    alive: Annotated[Name, about("A named figure lives")] = ""  # a figure's name
    near: Annotated[Name, about("A named figure is near")] = ""
    has: Annotated[Trait | None, about("The user has a trait")] = None
    under: Annotated[str, names("statuses"), about("The user has a status")] = ""
    sees_foe: Annotated[bool, about("A foe is in sight")] = False
    target_has: Annotated[Trait | None, about("The target has a trait")] = None
    target_is: Annotated[str, names("monsters", "heroes"), about("The target is")] = ""
    target_under: Annotated[str, names("statuses"), about("The target has a status")] = ""
    target_beside: Annotated[bool, about("The target is adjacent")] = False
    test: Annotated[_Test | None, about("The user passes a roll against")] = None
    target_test: Annotated[_Test | None, about("The target passes a roll against")] = None
    beats: Annotated[
        Beaten | None, about("Points less two red dice", "It holds if he rolls below them.")
    ] = None

    @property
    def is_of_target(self) -> bool:
        return any(key.startswith("target") for key in self.subjects)

    @property
    def is_rolled(self) -> bool:
        return bool(self.roll or self.skulls or self.test or self.target_test or self.beats)

    @property
    def is_secret(self) -> bool:
        """Only the Dark Master can tell whether it holds."""
        return bool(self.flag or self.alive)

    def subject(self, catalogue: "Catalogue") -> Text:
        if self.flag:
            return say("the flag {flag}", flag=written(self.flag))
        if self.skulls:
            return say("the number of skulls on {count} combat dice", count=self.skulls)
        if self.beats:
            points = _BEATEN[self.beats]
            return say("{who}'s {points} less two red dice", who=whom("self"), points=points)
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
        if self.tally == "distance" and self.below and (self.is_, self.above) == (None, None):
            return _nearness(self.below - 1, not self.not_)
        if self.tally == "distance" and self.above and (self.is_, self.below) == (None, None):
            return _nearness(self.above, self.not_)
        return super().describe(catalogue)

    def _named(self, key: str, catalogue: "Catalogue") -> Text:
        value = getattr(self, key)
        if key in ("has", "target_has"):
            return TRAITS[value]
        if key in ("test", "target_test"):
            return _TESTED[value]
        if key in ("flag", "alive", "near", "sees_foe", "target_beside"):
            return written(str(value))
        return catalogue.noun(
            value, "bare" if key.endswith("under") else "a" if key == "target_is" else "the"
        )
