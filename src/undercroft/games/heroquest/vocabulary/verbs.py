"""The verbs that act on figures at once."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated, Any

from msgspec import Meta, field

from undercroft.core.content.effects import Effect
from undercroft.core.content.entry import Name, about, names
from undercroft.core.screen.message import Message, Text, listed, say, say_count, written
from undercroft.games.heroquest.vocabulary.terms import WITH_ANOTHER, Dice

if TYPE_CHECKING:
    from undercroft.games.heroquest.bots.estimate import Estimate
    from undercroft.games.heroquest.catalogue import Catalogue
    from undercroft.games.heroquest.rules.abilities import Use

Muster = dict[Annotated[str, names("monsters")], Annotated[int, Meta(ge=1, le=12)]]

WHOM = {
    "target": say("the target"),
    "self": say("the user"),
    "other": say("the other figure"),
    "party": say("each hero"),
    "room": say("each hero there"),
}
ATTACKER = "the attacker"  # only for describing: no effect is `on` it
_DESCRIBED = WHOM | {ATTACKER: say("the attacker")}
_SMALL_EDGE = 0.5  # Body Points, for a power that changes one roll


def whom(on: str) -> Text:
    return _DESCRIBED.get(on) or written(on)


def check_whom(on: str, ability: Any) -> str:
    if on == "other" and ability.when not in WITH_ANOTHER:
        return 'there is another figure only in an attack or a spell, as with when = "attacked"'
    if on in WHOM or ability.names_figures:
        return ""
    return f"on is one of: {', '.join(WHOM)}"


class OnFigures(Effect, frozen=True, kw_only=True):
    on: Name = "target"

    def check(self, ability: Any) -> str:
        return check_whom(self.on, ability)

    def _said(self, sentence: Message) -> Message:
        return sentence.given(who=whom(self.on))


class Damage(OnFigures, frozen=True, kw_only=True, tag="damage"):
    """With no defence."""

    causes = ("wounded", "dies")
    runs_out = True

    amount: Annotated[Dice, about("Body")] = 0
    dice: Annotated[Dice, about("Or combat dice")] = 0
    save: Annotated[Dice, about("Saving dice", "Each 5 or 6 cancels a point.")] = 0

    def apply(self, use: "Use") -> None:
        for figure in use.each(self.on):
            use.damage(figure, self.amount or use.skulls(figure, self.dice, cost=1), self.save)

    def check(self, ability: Any) -> str:
        if bool(self.amount) == bool(self.dice):
            return "damage needs either amount or dice"
        return (
            "only an amount can have a save" if self.dice and self.save else super().check(ability)
        )

    def describe(self, catalogue: "Catalogue") -> Text:
        if self.dice:
            return self._said(
                say_count(
                    "{Who} loses 1 Body on a skull, with {count} combat die.",
                    "{Who} loses 1 Body for each skull on {count} dice.",
                    self.dice,
                )
            )
        if not self.save:
            return self._said(say("{Who} loses {amount} Body.", amount=self.amount))
        return self._said(
            say_count(
                "{Who} loses {amount} Body, less one for a 5 or 6 on {count} die.",
                "{Who} loses {amount} Body, less one for each 5 or 6 on {count} dice.",
                self.save,
                amount=self.amount,
            )
        )

    def value(self, estimate: "Estimate") -> float:
        return sum(estimate.damage(each, self) for each in estimate.figures(self.on))


class Strike(OnFigures, frozen=True, kw_only=True, tag="attack"):
    """An attack which is defended as usual."""

    causes = ("wounded", "dies")
    runs_out = True

    dice: Annotated[Dice, Meta(description="0 for the user's own attack.")] = 0

    def apply(self, use: "Use") -> None:
        for figure in use.each(self.on):
            use.strike(figure, self.dice)

    def describe(self, catalogue: "Catalogue") -> Text:
        if not self.dice:
            return self._said(say("Attacks {who} with the usual dice."))
        return self._said(
            say_count(
                "Attacks {who} with {count} die.", "Attacks {who} with {count} dice.", self.dice
            )
        )

    def value(self, estimate: "Estimate") -> float:
        struck = estimate.figures(self.on)
        return sum(estimate.blow(each, self.dice or estimate.own_dice(each)) for each in struck)


class Slay(OnFigures, frozen=True, kw_only=True, tag="slay"):
    """Only a monster."""

    causes = ("dies",)
    runs_out = True

    def apply(self, use: "Use") -> None:
        for figure in use.each(self.on):
            use.slay(figure)

    def describe(self, catalogue: "Catalogue") -> Text:
        return self._said(say("Destroys {who}, if it is a monster."))

    def value(self, estimate: "Estimate") -> float:
        return sum(map(estimate.death, estimate.figures(self.on)))


class Heal(OnFigures, frozen=True, kw_only=True, tag="heal"):
    causes = ("healed",)
    restores = True

    amount: Annotated[Dice, about("Body")] = 0
    dice: Annotated[Dice, about("Red dice")] = 0  # red dice, added to `amount`

    @property
    def usual(self) -> int:
        return self.amount + 7 * self.dice // 2

    def apply(self, use: "Use") -> None:
        for figure in use.each(self.on):
            use.heal(figure, self.amount, self.dice)

    def check(self, ability: Any) -> str:
        return super().check(ability) if self.usual else "heal needs an amount or dice"

    def describe(self, catalogue: "Catalogue") -> Text:
        dice = say_count("{count} die of", "{count} dice of", self.dice) if self.dice else ""
        points = listed([self.amount or "", dice], " + ")
        return self._said(say("{Who} regains up to {points} Body.", points=points))

    def value(self, estimate: "Estimate") -> float:
        return sum(estimate.healing(each, self.usual) for each in estimate.figures(self.on))


class Destroy(OnFigures, frozen=True, kw_only=True, tag="destroy"):
    """One item with this tag. Artifacts, and what the quest needs, are spared."""

    tagged: Annotated[Name, about("With the tag")]
    rusts: Annotated[bool, about("It rusts away")] = False  # the log says so

    def apply(self, use: "Use") -> None:
        for figure in use.each(self.on):
            use.destroy(figure, self.tagged, self.rusts)

    def describe(self, catalogue: "Catalogue") -> Text:
        sentence = say("Destroys a {tag} item that {who} carries.", tag=written(self.tagged))
        return self._said(sentence)

    def value(self, estimate: "Estimate") -> float:
        return sum(estimate.loss(each, self.tagged) for each in estimate.figures(self.on))


class Recall(OnFigures, frozen=True, kw_only=True, tag="recall"):
    def apply(self, use: "Use") -> None:
        for figure in use.each(self.on):
            use.recall(figure)

    def describe(self, catalogue: "Catalogue") -> Text:
        return self._said(say("Takes {who} to the start."))

    def value(self, estimate: "Estimate") -> float:
        return 0  # it is for the way home, which no fight weighs


class StopTurn(OnFigures, frozen=True, kw_only=True, tag="end-turn"):
    def apply(self, use: "Use") -> None:
        for figure in use.figures(self.on):
            use.end_turn(figure)

    def describe(self, catalogue: "Catalogue") -> Text:
        return self._said(say("Ends the turn of {who}."))

    def value(self, estimate: "Estimate") -> float:
        return 0


class Revive(Effect, frozen=True, kw_only=True, tag="revive"):
    def apply(self, use: "Use") -> None:
        use.revive()

    def check(self, ability: Any) -> str:
        return "" if ability.target.side == "fallen" else 'revive needs the side "fallen"'

    def describe(self, catalogue: "Catalogue") -> Text:
        return say("The target comes back to life, whole.")

    def value(self, estimate: "Estimate") -> float:
        return estimate.revival()


class Summon(Effect, frozen=True, kw_only=True, tag="summon"):
    """As near the user as can be. They are the Dark Master's, whoever called them."""

    monsters: Muster = field(default_factory=dict)
    table: Annotated[
        tuple[Muster, ...],
        Meta(max_length=6),
        about("Or by a die", "A row for each of its six faces."),
    ] = ()

    def __hash__(self) -> int:
        return hash((*self.monsters, len(self.table)))

    def apply(self, use: "Use") -> None:
        use.summon(self.table[use.roll_for_summons() - 1] if self.table else self.monsters)

    def check(self, ability: Any) -> str:
        if bool(self.monsters) == bool(self.table):
            return "summon needs either monsters or a table"
        return "" if len(self.table) in (0, 6) else "the table needs a row for each face of a die"

    def describe(self, catalogue: "Catalogue") -> Text:
        def company(row: Muster) -> Text:
            return listed(catalogue.noun(kind, "counted", count) for kind, count in row.items())

        return say("Summons {them}.", them=listed(dict.fromkeys(map(company, self._rows)), "or"))

    def value(self, estimate: "Estimate") -> float:
        rows = list(self._rows)
        return estimate.summons(sum(sum(row.values()) for row in rows) / len(rows))

    @property
    def _rows(self) -> Iterable[Muster]:
        return self.table or (self.monsters,)


class Wander(Effect, frozen=True, kw_only=True, tag="wander"):
    def apply(self, use: "Use") -> None:
        use.wander()

    def describe(self, catalogue: "Catalogue") -> Text:
        return say("The wandering monster comes.")

    def value(self, estimate: "Estimate") -> float:
        return estimate.summons(1)


class Escape(Effect, frozen=True, kw_only=True, tag="escape"):
    """A monster's, to the square that its quest gives it."""

    def apply(self, use: "Use") -> None:
        use.escape()

    def describe(self, catalogue: "Catalogue") -> Text:
        return say("{Who} vanishes to a secret place.", who=whom("self"))

    def value(self, estimate: "Estimate") -> float:
        return estimate.escape()


class OpenDoor(Effect, frozen=True, kw_only=True, tag="open-door"):
    def apply(self, use: "Use") -> None:
        use.open_door()

    def check(self, ability: Any) -> str:
        return "" if ability.target.or_door else "open-door needs a target with or_door"

    def describe(self, catalogue: "Catalogue") -> Text:
        return say("A door is opened.")

    def value(self, estimate: "Estimate") -> float:
        return 0


class Reroll(Effect, frozen=True, kw_only=True, tag="reroll"):
    def apply(self, use: "Use") -> None:
        use.reroll()

    def check(self, ability: Any) -> str:
        return "" if ability.when == "rolls-attack" else 'reroll needs when = "rolls-attack"'

    def describe(self, catalogue: "Catalogue") -> Text:
        return say("Roll one miss again.")

    def value(self, estimate: "Estimate") -> float:
        return _SMALL_EDGE


class Pierce(Effect, frozen=True, kw_only=True, tag="pierce"):
    def apply(self, use: "Use") -> None:
        use.pierce()

    def check(self, ability: Any) -> str:
        is_in_time = ability.when in ("attacks", "rolls-attack")
        return "" if is_in_time else 'pierce needs when = "attacks" or "rolls-attack"'

    def describe(self, catalogue: "Catalogue") -> Text:
        return say("The target cannot defend.")

    def value(self, estimate: "Estimate") -> float:
        return _SMALL_EDGE
