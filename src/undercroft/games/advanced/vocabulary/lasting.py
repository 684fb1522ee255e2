"""The verbs that leave something on a model: a status, a trait or a change to a stat."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

from msgspec import Meta
from msgspec.structs import replace

from undercroft.core.content import statuses
from undercroft.core.content.entry import about, names
from undercroft.core.content.statuses import Lasting
from undercroft.core.screen.message import Message, Text, say, say_count, sentences
from undercroft.games.advanced.vocabulary.terms import NAMES, TRAITS, On, Stat, Trait, Until

if TYPE_CHECKING:
    from undercroft.games.advanced.bots.estimate import Estimate
    from undercroft.games.advanced.rules.abilities import Use

Turns = Annotated[int, Meta(ge=0, le=99)]  # whole ones, after this (AHQ-SPOT-5)
HALVED, DOUBLED = "/2", "*2"  # after a stat's name: how many times it is

UNTIL_TOWN = "town"  # only for describing: no `until`, in an ability that is not always on
_UNTIL: dict[str, Message] = {
    UNTIL_TOWN: say("It lasts for the rest of the expedition."),
    "phase-ends": say("It lasts until the Heroes' phase ends."),
    "turn-starts": say("It lasts until the next turn starts."),
    "combat-ends": say("It lasts until a combat ends."),
    "exploring": say("It lasts until the next exploration turn."),
    "next-spell": say("It lasts until the next spell."),
    "user-leaves": say("It lasts while the user is in the fight."),
    "for-good": say("It lasts for good."),
}


class Timed(statuses.Lasts, frozen=True, kw_only=True):
    on: On = "target"
    until: Until = ""
    turns: Annotated[Turns | Literal["next-move"] | None, about("Or for turns")] = None
    delayed: Annotated[bool, about("From the next turn")] = False

    def apply(self, use: "Use") -> None:  # type: ignore[override]
        lasting = self.lasting(use.ability.id)
        is_harmful = self.is_harmful(use.catalogue)
        for model in use.struck(self.on) if is_harmful else use.figures(self.on):
            use.give(model, lasting, self.turns, self.delayed)

    def value(self, estimate: "Estimate") -> float:  # type: ignore[override]
        lasting, models = self.lasting(estimate.ability.id), estimate.figures(self.on)
        return sum(estimate.worth(each, lasting, self.turns, self.delayed) for each in models)

    def is_harmful(self, catalogue: Any) -> bool:
        raise NotImplementedError

    def what(self, catalogue: Any) -> Text:
        raise NotImplementedError

    def describe(self, catalogue: Any) -> Text:
        what = self.what(catalogue)
        turns: Text = ""
        if self.turns == "next-move":
            turns = say("It lasts for one move.")
        elif self.turns:
            turns = say_count("It lasts {count} turn.", "It lasts {count} turns.", self.turns)
        elif self.turns == 0:
            turns = say("It lasts for this turn.")
        return sentences(
            say("For the user: {what}", what=what) if self.on == "user" else what,
            say("It works from the next turn.") if self.delayed else "",
            turns,
            _UNTIL.get(self.until, ""),
        )

    def with_its_end(self, catalogue: Any) -> "Timed":
        """To be described: it says how long it lasts, though its author did not."""
        status = catalogue.statuses.get(self.lasting("").status)
        if self.until or self.turns is not None:
            return self
        return replace(self, until=(status and status.until) or UNTIL_TOWN)


class Modify(Timed, frozen=True, kw_only=True, tag="modify"):
    can_stand = True

    stat: Stat
    by: statuses.Change = 0
    to: statuses.Change | None = None

    def lasting(self, source: str) -> Lasting:
        return Lasting(source=source, stat=self.stat, by=self.by, to=self.to, until=self.until)

    def check(self, ability: Any) -> str:
        return "" if bool(self.by) == (self.to is None) else "modify needs either by or to"

    def is_harmful(self, catalogue: Any) -> bool:
        return self.by < 0 or self.to is not None

    def what(self, catalogue: Any) -> Text:
        if self.to is not None:
            return say("{stat} is {number}.", stat=NAMES[self.stat], number=self.to)
        return say("{stat} {change}.", stat=NAMES[self.stat], change=f"{self.by:+}")


class Halve(Timed, frozen=True, kw_only=True, tag="halve"):
    can_stand = True

    stat: Annotated[Stat, about("Which number")]

    def lasting(self, source: str) -> Lasting:
        return Lasting(source=source, stat=self.stat + HALVED, by=1, until=self.until)

    def is_harmful(self, catalogue: Any) -> bool:
        return True

    def what(self, catalogue: Any) -> Text:
        return say("{stat} is halved.", stat=NAMES[self.stat])


class Double(Timed, frozen=True, kw_only=True, tag="double"):
    can_stand = True

    stat: Annotated[Stat, about("Which number")]

    def lasting(self, source: str) -> Lasting:
        return Lasting(source=source, stat=self.stat + DOUBLED, by=1, until=self.until)

    def is_harmful(self, catalogue: Any) -> bool:
        return False

    def what(self, catalogue: Any) -> Text:
        return say("{stat} is doubled.", stat=NAMES[self.stat])


class Grant(Timed, frozen=True, kw_only=True, tag="grant"):
    can_stand = True

    trait: Trait

    def lasting(self, source: str) -> Lasting:
        return Lasting(source=source, trait=self.trait, until=self.until)

    def is_harmful(self, catalogue: Any) -> bool:
        return self.trait in _BANES

    def what(self, catalogue: Any) -> Text:
        return TRAITS[self.trait]


class GiveStatus(Timed, frozen=True, kw_only=True, tag="status"):
    id: Annotated[str, names("statuses")]

    def lasting(self, source: str) -> Lasting:
        return Lasting(source=source, status=self.id, until=self.until)

    def is_harmful(self, catalogue: Any) -> bool:
        return bool(catalogue.statuses[self.id].bane)

    def what(self, catalogue: Any) -> Text:
        return say("Gives the status {status}.", status=catalogue.statuses[self.id].noun())


_BANES: tuple[Trait, ...] = (
    "helpless", "one-handed", "lame", "cannot-move", "cannot-act", "asleep", "thrall", "aimless",
    "suffocating", "unloaded",
)  # fmt: skip
