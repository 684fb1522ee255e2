"""The verbs that steal, hold, push, pull, breed, and bring a figure to the other side."""

from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal

from msgspec import Meta

from undercroft.core.content.entry import Name, names
from undercroft.core.content.statuses import Lasting
from undercroft.core.screen.message import Text, say, say_count, sentences
from undercroft.games.heroquest.vocabulary.terms import Gold
from undercroft.games.heroquest.vocabulary.verbs import OnFigures

if TYPE_CHECKING:
    from undercroft.games.heroquest.bots.estimate import Estimate
    from undercroft.games.heroquest.catalogue import Catalogue
    from undercroft.games.heroquest.rules.abilities import Use

Sort = Literal["any", "potion", "weapon", "armour"]

_SORTS: dict[Sort, Text] = {
    "any": say("an item"),
    "potion": say("a potion"),
    "weapon": say("a weapon"),
    "armour": say("a piece of armour"),
}


class Power(OnFigures, frozen=True, kw_only=True):
    """`rules/powers.py` carries each out, and says when it would do nothing."""

    def apply(self, use: "Use") -> None:
        for figure in use.each(self.on):
            use.exert(self, figure)


class Steal(Power, frozen=True, kw_only=True, tag="steal"):
    gold: Annotated[Gold, Meta(description="At most so much.")] = 0
    item: Annotated[
        Sort | None, Meta(description="The dearest of this sort, if it gets no gold.")
    ] = None
    flees: Annotated[bool, Meta(title="Then it flees", description="It never attacks again.")] = (
        False
    )

    def check(self, ability: Any) -> str:
        return super().check(ability) if self.gold or self.item else "steal needs gold or an item"

    def describe(self, catalogue: "Catalogue") -> Text:
        if self.gold and self.item:
            theft = say("Steals up to {gold} gold from {who}, or else {item}.")
        elif self.gold:
            theft = say("Steals up to {gold} gold from {who}.")
        else:
            theft = say("Steals {item} from {who}.")
        theft = self._said(theft).given(gold=self.gold, item=_SORTS[self.item or "any"])
        return sentences(theft, say("The thief then flees.") if self.flees else "")

    def value(self, estimate: "Estimate") -> float:
        return sum(estimate.theft(each, self) for each in estimate.figures(self.on))


class Hold(Power, frozen=True, kw_only=True, tag="hold"):
    def describe(self, catalogue: "Catalogue") -> Text:
        return self._said(
            say("Holds {who} fast, until the holder is wounded or is no longer adjacent.")
        )

    def value(self, estimate: "Estimate") -> float:
        held = Lasting(trait="rooted", until="wounded")
        free = (each for each in estimate.figures(self.on) if not each.has("rooted"))
        return sum(estimate.worth(each, held) for each in free)


class Shove(Power, frozen=True, kw_only=True):
    causes = ("wounded", "dies")  # by a trap
    runs_out = True
    pulls: ClassVar[bool] = False

    squares: Annotated[int, Meta(ge=1, le=12, description="At most so far.")] = 1

    def value(self, estimate: "Estimate") -> float:
        return sum(estimate.shove(each, self) for each in estimate.figures(self.on))


class Push(Shove, frozen=True, kw_only=True, tag="push"):
    def describe(self, catalogue: "Catalogue") -> Text:
        return self._said(
            say_count(
                "Pushes {who} {count} square away.",
                "Pushes {who} up to {count} squares away.",
                self.squares,
            )
        )


class Pull(Shove, frozen=True, kw_only=True, tag="pull"):
    pulls = True

    def describe(self, catalogue: "Catalogue") -> Text:
        return self._said(
            say_count(
                "Pulls {who} {count} square nearer.",
                "Pulls {who} up to {count} squares nearer.",
                self.squares,
            )
        )


class Breed(Power, frozen=True, kw_only=True, tag="breed"):
    """The young are the Dark Master's, whoever bred them."""

    on: Name = "self"
    kind: Annotated[str, names("monsters"), Meta(description="One appears, as near as can be.")]
    most: Annotated[
        int, Meta(ge=1, le=12, title="At most", description="Of its brood alive at a time.")
    ] = 3

    def check(self, ability: Any) -> str:
        return super().check(ability) if self.kind else "breed needs a kind"

    def describe(self, catalogue: "Catalogue") -> Text:
        return self._said(
            say_count(
                "{Kind} appears beside {who}, unless {count} of its brood is alive.",
                "{Kind} appears beside {who}, unless {count} of its brood are alive.",
                self.most,
                kind=catalogue.noun(self.kind, "a"),
            )
        )

    def value(self, estimate: "Estimate") -> float:
        return sum(estimate.brood(each, self) for each in estimate.figures(self.on))


class ChangeSides(Power, frozen=True, kw_only=True, tag="change-sides"):
    to: Annotated[
        Literal["heroes", "master"],
        Meta(description="A monster joins the heroes, or an ally the Dark Master."),
    ] = "heroes"

    def describe(self, catalogue: "Catalogue") -> Text:
        if self.to == "heroes":
            return self._said(say("{Who} joins the heroes, if it is a monster."))
        return self._said(say("{Who} joins the Dark Master, if it is an ally."))

    def value(self, estimate: "Estimate") -> float:
        return sum(estimate.defection(each, self) for each in estimate.figures(self.on))


AnyPower = Steal | Hold | Push | Pull | Breed | ChangeSides
