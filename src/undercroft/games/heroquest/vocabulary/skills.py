"""The verbs of the Mind, of reactions, and of what is spent or cursed."""

from typing import TYPE_CHECKING, Annotated, Any

from msgspec import Meta

from undercroft.core.content.effects import Effect
from undercroft.core.screen.message import Text, say, say_count
from undercroft.games.heroquest.vocabulary.terms import Dice
from undercroft.games.heroquest.vocabulary.verbs import OnFigures, whom

if TYPE_CHECKING:
    from undercroft.games.heroquest.bots.estimate import Estimate
    from undercroft.games.heroquest.catalogue import Catalogue
    from undercroft.games.heroquest.rules.abilities import Use

_MindPoints = Annotated[int, Meta(ge=1, le=20, title="Mind Points")]
_SMALL_GAIN = 0.5  # Body Points


class MindDamage(OnFigures, frozen=True, kw_only=True, tag="mind-damage"):
    causes = ("shocked",)
    runs_out = True

    amount: _MindPoints = 1

    def apply(self, use: "Use") -> None:
        for figure in use.each(self.on):
            use.harm_mind(figure, self.amount)

    def describe(self, catalogue: "Catalogue") -> Text:
        return self._said(say("{Who} loses {amount} Mind.", amount=self.amount))

    def value(self, estimate: "Estimate") -> float:
        return sum(estimate.mind_loss(each, self.amount) for each in estimate.figures(self.on))


class MindHeal(OnFigures, frozen=True, kw_only=True, tag="mind-heal"):
    restores = True

    amount: _MindPoints = 1

    def apply(self, use: "Use") -> None:
        for figure in use.each(self.on):
            use.heal_mind(figure, self.amount)

    def describe(self, catalogue: "Catalogue") -> Text:
        return self._said(say("{Who} regains up to {amount} Mind.", amount=self.amount))

    def value(self, estimate: "Estimate") -> float:
        return sum(estimate.mind_gain(each, self.amount) for each in estimate.figures(self.on))


class Prevent(Effect, frozen=True, kw_only=True, tag="prevent"):
    amount: Annotated[Dice, Meta(title="Body Points", description="0 for the whole wound.")] = 0

    def apply(self, use: "Use") -> None:
        use.prevent(self.amount)

    def check(self, ability: Any) -> str:
        is_in_time = ability.when == "would-be-wounded"
        return "" if is_in_time else 'prevent needs when = "would-be-wounded"'

    def describe(self, catalogue: "Catalogue") -> Text:
        if not self.amount:
            return say("No Body is lost.")
        return say_count(
            "{count} Body Point less is lost.", "{count} Body Points less are lost.", self.amount
        )

    def value(self, estimate: "Estimate") -> float:
        return estimate.prevention(self.amount)


class TakeWound(Effect, frozen=True, kw_only=True, tag="take-wound"):
    causes = ("wounded", "dies")
    runs_out = True

    def apply(self, use: "Use") -> None:
        use.take_wound()

    def check(self, ability: Any) -> str:
        is_in_time = ability.when == "would-be-wounded" and ability.whose
        return "" if is_in_time else 'take-wound needs when = "would-be-wounded", and a whose'

    def describe(self, catalogue: "Catalogue") -> Text:
        return say("{Who} takes the wound instead.", who=whom("self"))

    def value(self, estimate: "Estimate") -> float:
        return estimate.prevention(0) + estimate.wounding(estimate.user, estimate.threat)


class Recharge(OnFigures, frozen=True, kw_only=True, tag="recharge"):
    """Each of its own skills that it has used."""

    def apply(self, use: "Use") -> None:
        for figure in use.each(self.on):
            use.recharge(figure)

    def describe(self, catalogue: "Catalogue") -> Text:
        return self._said(say("{Who} regains a use of each skill."))

    def value(self, estimate: "Estimate") -> float:
        return sum(map(estimate.recharging, estimate.figures(self.on)))


class RechargeItself(Effect, frozen=True, kw_only=True, tag="recharge-itself"):
    """What an ability's `recharges` comes to. No pack writes it."""

    def apply(self, use: "Use") -> None:
        use.recharge_itself()

    def value(self, estimate: "Estimate") -> float:
        return _SMALL_GAIN


class LiftCurse(OnFigures, frozen=True, kw_only=True, tag="lift-curse"):
    def apply(self, use: "Use") -> None:
        for figure in use.each(self.on):
            use.lift_curse(figure)

    def describe(self, catalogue: "Catalogue") -> Text:
        return self._said(say("Destroys each cursed item that {who} carries."))

    def value(self, estimate: "Estimate") -> float:
        return sum(map(estimate.lifting, estimate.figures(self.on)))
