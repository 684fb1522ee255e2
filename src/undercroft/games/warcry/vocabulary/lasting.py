"""The verbs that put something lasting on a fighter."""

from typing import TYPE_CHECKING, Annotated

from msgspec import Meta

from undercroft.core.content import statuses
from undercroft.core.content.ability import ALWAYS
from undercroft.core.content.statuses import Lasting
from undercroft.core.screen.message import Text, say, sentences
from undercroft.games.warcry.vocabulary.terms import (
    BANS,
    DURATIONS,
    STATS,
    TRAITS,
    WHOM,
    WITH_WEAPONS,
    OfTheDice,
    Stat,
    Trait,
    Until,
    Weapons,
    Whom,
    number,
    spoken,
)

if TYPE_CHECKING:
    from undercroft.games.warcry.bots.estimate import Estimate
    from undercroft.games.warcry.catalogue import Catalogue
    from undercroft.games.warcry.rules.effects import Resolution
    from undercroft.games.warcry.vocabulary.ability import Ability


def split(stat: str) -> tuple[str, str]:
    """A lasting change for one kind of weapon has a stat such as "melee-attacks"."""
    weapons, _, plain = stat.rpartition("-")
    return weapons, plain


def _stat_named(stat: str) -> Text:
    weapons, plain = split(stat)
    return WITH_WEAPONS[weapons].given(stat=STATS[plain]) if weapons else STATS[plain]


def worded(lasting: Lasting, who: Text) -> Text:
    """A sentence on what a trait or a change to a stat does, and for how long."""
    if lasting.trait:
        change = TRAITS[lasting.trait]
    elif lasting.to is None:
        change = say("{who} has {by} {stat}", by=f"{lasting.by:+}", stat=_stat_named(lasting.stat))
    else:
        change = say("{who} has {stat} {to}", to=lasting.to, stat=_stat_named(lasting.stat))
    return DURATIONS[lasting.until].given(change=change.given(who=who))


def _check(effect: statuses.Lasts, ability: "Ability") -> str:
    return "what is always on has no until" if ability.when == ALWAYS and effect.until else ""


def _described(effect: statuses.Lasts, catalogue: "Catalogue") -> Text:
    parts = catalogue.parts(catalogue.timed(effect.lasting("")))
    return sentences(*(worded(each, WHOM[effect.on]) for each in parts))


class Modify(statuses.Modify, frozen=True, kw_only=True, tag="modify"):
    stat: Stat
    by: Annotated[int, Meta(ge=-12, le=12)] | OfTheDice = 0  # type: ignore[assignment]
    to: Annotated[int, Meta(ge=0, le=20)] | None = None
    weapons: Weapons = "all"
    on: Whom = "target"
    until: Until = ""

    @property
    def counts_value(self) -> bool:
        return isinstance(self.by, str)

    def lasting(self, source: str, value: int = 1) -> Lasting:
        stat = self.stat if self.weapons == "all" else f"{self.weapons}-{self.stat}"
        by = number(self.by, value)
        return Lasting(source=source, stat=stat, by=by, to=self.to, until=self.until)

    def apply(self, use: "Resolution") -> None:  # type: ignore[override]
        for fighter in use.figures(self.on):
            use.give(fighter, self.lasting(use.ability.id, use.value))

    def check(self, ability: "Ability") -> str:
        if self.weapons != "all" and self.stat in ("move", "toughness"):
            return f"weapons have no {self.stat}"
        if self.counts_value and ability.when == ALWAYS:
            return "what is always on has no value"
        return super().check(ability) or _check(self, ability)

    def describe(self, catalogue: "Catalogue") -> Text:
        if not self.counts_value:
            return _described(self, catalogue)
        lasting = catalogue.timed(self.lasting(""))
        change = say(
            "{who} adds {amount} to its {stat}",
            who=WHOM[self.on],
            amount=spoken(self.by),
            stat=_stat_named(lasting.stat),
        )
        return DURATIONS[lasting.until].given(change=change)

    def value(self, estimate: "Estimate") -> float:  # type: ignore[override]
        lasting = self.lasting("", estimate.value)
        return sum(estimate.worth(each, lasting) for each in estimate.figures(self.on))


class Grant(statuses.Grant, frozen=True, kw_only=True, tag="grant"):
    trait: Trait
    on: Whom = "target"
    until: Until = ""

    def check(self, ability: "Ability") -> str:
        if self.trait in BANS and self.until == "used":
            return 'what it may not do cannot have until = "used"'
        return _check(self, ability)

    def describe(self, catalogue: "Catalogue") -> Text:
        return _described(self, catalogue)


class GiveStatus(statuses.GiveStatus, frozen=True, kw_only=True, tag="status"):
    on: Whom = "target"
    until: Until = ""  # else as the status says

    def describe(self, catalogue: "Catalogue") -> Text:
        return _described(self, catalogue)
