"""The verbs that put something lasting on a figure, or take it off."""

from typing import TYPE_CHECKING, Annotated, Any

from undercroft.core.content import statuses
from undercroft.core.content.ability import ALWAYS
from undercroft.core.content.entry import Name, about, names
from undercroft.core.content.statuses import Lasting
from undercroft.core.screen.message import Text, say
from undercroft.games.heroquest.vocabulary.terms import (
    DURATIONS,
    SPENT_TRAITS,
    STATS,
    TRAITS,
    UNENDING,
    Stat,
    Trait,
    Until,
)
from undercroft.games.heroquest.vocabulary.verbs import OnFigures, check_whom, whom

if TYPE_CHECKING:
    from undercroft.games.heroquest.bots.estimate import Estimate
    from undercroft.games.heroquest.catalogue import Catalogue
    from undercroft.games.heroquest.rules.abilities import Use


def worded(lasting: Lasting, who: Text, catalogue: "Catalogue") -> Text:
    """A sentence on what it does to him, and for how long."""
    status = catalogue.statuses.get(lasting.status)  # a draft may name a stranger
    if status and status.shape:
        change = say("{who} changes shape ({status})", status=status.noun())
    elif lasting.status:
        change = say("{who} is {status}", status=catalogue.noun(lasting.status))
    elif lasting.trait:
        change = say("{who} {trait}", trait=TRAITS[lasting.trait])
    elif lasting.to is not None:
        change = say("{who} has {stat} {number}", number=lasting.to)
    else:
        more = lasting.by > 0
        change = (
            say("{who} has {number} more {stat}") if more else say("{who} has {number} less {stat}")
        )
        change = change.given(number=abs(lasting.by))
    change = change.given(who=who, stat=STATS.get(lasting.stat, ""))
    until = lasting.until
    if status and until in ("", UNENDING):
        may_end = status.text or any(each.does(Cure) for each in status.abilities.values())
        until = status.until or ("" if may_end else until)
    return DURATIONS[until].given(change=change)


def _check(effect: statuses.Lasts, ability: Any) -> str:
    lasting = effect.lasting("")
    if ability.when == ALWAYS and lasting.until:
        return "what is always on has no until"
    if lasting.until == "used" and not lasting.status and lasting.trait not in SPENT_TRAITS:
        return f'until = "used" is only for these traits: {", ".join(sorted(SPENT_TRAITS))}'
    return check_whom(effect.on, ability)


class Modify(statuses.Modify, frozen=True, kw_only=True, tag="modify"):
    stat: Stat
    on: Name = "target"
    until: Until = ""

    def check(self, ability: Any) -> str:
        return super().check(ability) or _check(self, ability)

    def describe(self, catalogue: "Catalogue") -> Text:
        return worded(self.lasting(""), whom(self.on), catalogue)


class Grant(statuses.Grant, frozen=True, kw_only=True, tag="grant"):
    trait: Trait
    on: Name = "target"
    until: Until = ""

    def check(self, ability: Any) -> str:
        return _check(self, ability)

    def describe(self, catalogue: "Catalogue") -> Text:
        return worded(self.lasting(""), whom(self.on), catalogue)


class GiveStatus(statuses.GiveStatus, frozen=True, kw_only=True, tag="status"):
    on: Name = "target"
    until: Until = ""  # else as the status says
    resist: Annotated[bool, about("It may resist at once")] = False

    def apply(self, use: "Use") -> None:  # type: ignore[override]
        for figure in use.each(self.on):
            use.give(figure, self.lasting(use.ability.id), self.resist)

    def check(self, ability: Any) -> str:
        return _check(self, ability)

    def describe(self, catalogue: "Catalogue") -> Text:
        sentence = worded(self.lasting(""), whom(self.on), catalogue)
        return (
            say("{sentence} It may resist at once.", sentence=sentence) if self.resist else sentence
        )

    def value(self, estimate: "Estimate") -> float:  # type: ignore[override]
        lasting, total = Lasting(status=self.id, until=self.until), 0.0
        for figure in estimate.figures(self.on):
            total += estimate.worth(figure, lasting) * (
                estimate.holds(figure) if self.resist else 1
            )
        return total


class Cure(OnFigures, frozen=True, kw_only=True, tag="cure"):
    id: Annotated[str, names("statuses"), about("Status")]

    def apply(self, use: "Use") -> None:
        for figure in use.each(self.on):
            use.cure(figure, self.id)

    def describe(self, catalogue: "Catalogue") -> Text:
        return self._said(say("{Who} is no longer {status}.", status=catalogue.noun(self.id)))

    def value(self, estimate: "Estimate") -> float:
        return sum(estimate.relief(figure, self.id) for figure in estimate.figures(self.on))
