"""The verbs that act at once."""

from typing import TYPE_CHECKING, Annotated, ClassVar, Literal

from undercroft.core.content.effects import Effect
from undercroft.core.content.entry import about
from undercroft.core.screen.message import Message, Text, say, say_count, sentences
from undercroft.games.warcry.vocabulary.targets import Side
from undercroft.games.warcry.vocabulary.terms import WHOM, Amount, Face, Whom, number, spoken

if TYPE_CHECKING:
    from undercroft.games.warcry.bots.estimate import Estimate
    from undercroft.games.warcry.catalogue import Catalogue
    from undercroft.games.warcry.rules.effects import Resolution
    from undercroft.games.warcry.vocabulary.ability import Ability

BonusKind = Literal["move", "attack", "disengage"]

_BONUSES = {
    "move": say("{Who} makes a bonus move."),
    "attack": say("{Who} makes a bonus attack."),
    "disengage": say("{Who} makes a bonus disengage."),
}


class Verb(Effect, frozen=True, kw_only=True):
    is_for: ClassVar[Side | None] = None  # the only target that it can have
    in_reactions: ClassVar[bool] = False

    on: Whom = "target"

    @property
    def counts_value(self) -> bool:
        """The face of the dice that pay for it matters."""
        return any(getattr(self, key) in ("value", "half-value") for key in self.__struct_fields__)

    def check(self, ability: "Ability") -> str:
        verb = self.__struct_config__.tag
        if ability.cost == "reaction" and not self.in_reactions:
            return f"a reaction cannot {verb}"
        if self.is_for and (self.on == "self" or ability.target.side != self.is_for):
            return f'{verb} needs target.side = "{self.is_for}", and no on = "self"'
        return ""

    def _said(self, sentence: Message) -> Message:
        return sentence.given(who=WHOM[self.on])


class Damage(Verb, frozen=True, kw_only=True, tag="damage"):
    in_reactions = True

    amount: Annotated[Amount | Literal["d6"], about("Damage", "With dice, for each that hits.")]
    dice: Amount = 0
    hits_on: Face = 4
    critical: Annotated[Amount, about("Damage for a 6")] = 0  # instead, for each 6

    def throw(self, value: int) -> tuple[int, int, int, int]:
        """Its dice, the score that hits, and the damage of a hit and of a 6."""
        each = number(self.amount, value)
        return number(self.dice, value), self.hits_on, each, number(self.critical, value) or each

    def apply(self, use: "Resolution") -> None:
        for fighter in use.figures(self.on):
            use.damage(fighter, self)

    def check(self, ability: "Ability") -> str:
        if not self.dice and (self.critical or self.hits_on != 4):
            return "hits_on and critical need dice"
        if self.dice and self.amount == "d6":
            return "d6 damage takes no dice"
        return super().check(ability) if self.amount else "damage needs its amount, other than 0"

    def describe(self, catalogue: "Catalogue") -> Text:
        if self.amount == "d6":
            return self._said(say("{Who} takes D6 damage."))
        amount = spoken(self.amount)
        if not self.dice:
            fixed, varied = (
                say("{Who} takes {amount} damage."),
                say("{Who} takes {amount} in damage."),
            )
            return self._said(fixed if isinstance(self.amount, int) else varied).given(
                amount=amount
            )
        if isinstance(self.dice, int):
            throw = say_count(
                "Roll {count} die at {who}.", "Roll {count} dice at {who}.", self.dice
            )
        else:
            throw = say("Roll as many dice as {dice} at {who}.", dice=spoken(self.dice))
        hit = say("Each {score} or more deals {amount}.", score=self.hits_on, amount=amount)
        six = say("A 6 deals {amount} instead.", amount=spoken(self.critical))
        return sentences(self._said(throw), hit, six if self.critical else "")

    def value(self, estimate: "Estimate") -> float:
        return sum(estimate.damage(each, self) for each in estimate.figures(self.on))


class Heal(Verb, frozen=True, kw_only=True, tag="heal"):
    in_reactions = True

    amount: Amount

    def apply(self, use: "Resolution") -> None:
        for fighter in use.figures(self.on):
            use.heal(fighter, number(self.amount, use.value))

    def check(self, ability: "Ability") -> str:
        return super().check(ability) if self.amount else "heal needs its amount, other than 0"

    def describe(self, catalogue: "Catalogue") -> Text:
        return self._said(say("{Who} heals up to {amount}.", amount=spoken(self.amount)))

    def value(self, estimate: "Estimate") -> float:
        amount = number(self.amount, estimate.value)
        return sum(estimate.healing(each, amount) for each in estimate.figures(self.on))


class BonusAction(Verb, frozen=True, kw_only=True, tag="bonus"):
    action: BonusKind
    inches: Annotated[Amount, about(help="Of a move, if not the fighter's own.")] = 0
    if_engaged: Annotated[bool, about("Only with an enemy within 1 inch")] = False

    def apply(self, use: "Resolution") -> None:
        for fighter in use.figures(self.on):
            use.bonus(fighter, self.action, number(self.inches, use.value), self.if_engaged)

    def check(self, ability: "Ability") -> str:
        if self.inches and self.action != "move":
            return "only a bonus move takes inches"
        if cause := super().check(ability):
            return cause
        if self.on == "target" and ability.target.side in ("foe", "fallen"):
            return 'a bonus action cannot go to an enemy or the fallen; add on = "self"'
        return ""

    def describe(self, catalogue: "Catalogue") -> Text:
        limited = say("{Who} makes a bonus move of up to {amount}.", amount=spoken(self.inches))
        return sentences(
            self._said(limited if self.inches else _BONUSES[self.action]),
            say('It lapses unless an enemy is then within 1".') if self.if_engaged else "",
        )

    def value(self, estimate: "Estimate") -> float:
        return estimate.bonus(self)


class Raise(Verb, frozen=True, kw_only=True, tag="raise"):
    is_for = "fallen"

    amount: Annotated[Amount, about("Wounds left")]  # the Wounds that it has left

    def apply(self, use: "Resolution") -> None:
        for fighter in use.targets:
            use.bring_back(fighter, number(self.amount, use.value))

    def describe(self, catalogue: "Catalogue") -> Text:
        return say(
            'It rises within 1", with Wounds left equal to {amount}.', amount=spoken(self.amount)
        )

    def value(self, estimate: "Estimate") -> float:
        amount = number(self.amount, estimate.value)
        return sum(estimate.raising(each, amount) for each in estimate.figures(self.on))


class Inspire(Verb, frozen=True, kw_only=True, tag="inspire"):
    is_for = "friend"

    def apply(self, use: "Resolution") -> None:
        for fighter in use.figures(self.on):
            use.inspire(fighter)

    def describe(self, catalogue: "Catalogue") -> Text:
        return say("If it has not activated, it may do so straight after the user.")

    def value(self, estimate: "Estimate") -> float:
        return sum(map(estimate.head_start, estimate.figures(self.on)))


class Push(Verb, frozen=True, kw_only=True, tag="push"):
    is_for = "foe"

    def apply(self, use: "Resolution") -> None:
        for fighter in use.figures(self.on):
            use.push(fighter)

    def describe(self, catalogue: "Catalogue") -> Text:
        return say(
            "At a pit's edge, each rolls a die and adds Toughness. "
            "If the user's is higher, the enemy is down."
        )

    def value(self, estimate: "Estimate") -> float:
        return sum(map(estimate.push, estimate.figures(self.on)))


class Breach(Verb, frozen=True, kw_only=True, tag="breach"):
    is_for = "door"

    @property
    def counts_value(self) -> bool:
        return True

    def apply(self, use: "Resolution") -> None:
        use.breach()

    def describe(self, catalogue: "Catalogue") -> Text:
        return say(
            "Roll as many dice as the value. "
            "It opens if those of 2 or more, plus a melee weapon's Strength, make 6."
        )

    def value(self, estimate: "Estimate") -> float:
        return estimate.breach()


class _OnTheAttack(Effect, frozen=True, kw_only=True):
    """It changes the attack that its reaction answers."""

    def check(self, ability: "Ability") -> str:
        verb = self.__struct_config__.tag
        return "" if ability.when == "targeted" else f'{verb} needs when = "targeted"'


class Counter(_OnTheAttack, frozen=True, kw_only=True, tag="counter"):
    ones: Annotated[Face, about("Damage for a 1")] = 1
    misses: Annotated[Face, about("For two misses")] = 1  # and if two or more miss
    each: Annotated[bool, about("For each such die")] = False

    def damage(self, ones: int, misses: int) -> int:
        """The ones are among the misses."""
        if self.each:
            return self.ones * ones + self.misses * misses
        return self.ones * (ones > 0) + self.misses * (misses >= 2)

    def apply(self, use: "Resolution") -> None:
        assert use.attack
        use.attack.counter, use.attack.rule = self, use.rule

    def describe(self, catalogue: "Catalogue") -> Text:
        each = say("The attacker takes {misses} for each miss, and {ones} more for each 1.")
        once = say("The attacker takes {ones} if any die shows a 1, and {misses} if two miss.")
        return (each if self.each else once).given(ones=self.ones, misses=self.misses)

    def value(self, estimate: "Estimate") -> float:
        return estimate.counter(self)


class Deflect(_OnTheAttack, frozen=True, kw_only=True, tag="deflect"):
    needs: Annotated[Face, about("On a die of")] = 4

    def apply(self, use: "Resolution") -> None:
        assert use.attack
        use.attack.deflected_on = self.needs

    def describe(self, catalogue: "Catalogue") -> Text:
        return say(
            "Roll a die for each critical hit: on {score} or more it is only a hit.",
            score=self.needs,
        )

    def value(self, estimate: "Estimate") -> float:
        return estimate.deflection(self.needs)
