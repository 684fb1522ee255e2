"""The verbs that do something at once, and the union of all of Advanced HeroQuest's."""

from typing import TYPE_CHECKING, Annotated, Any, ClassVar

from msgspec import Meta, field

from undercroft.core.content import effects
from undercroft.core.content.effects import CountFlag, Effect, SetFlag
from undercroft.core.content.entry import about, names
from undercroft.core.screen.message import Text, say, say_count, sentences
from undercroft.games.advanced.vocabulary.conditions import Condition
from undercroft.games.advanced.vocabulary.lasting import (
    Double,
    GiveStatus,
    Grant,
    Halve,
    Modify,
    Turns,
)
from undercroft.games.advanced.vocabulary.story import StoryVerb
from undercroft.games.advanced.vocabulary.terms import NAMES, Characteristic, On, Target

if TYPE_CHECKING:
    from undercroft.games.advanced.bots.estimate import Estimate
    from undercroft.games.advanced.rules.abilities import Use
    from undercroft.games.advanced.rules.magic import Casting

StatusId = Annotated[str, names("statuses")]
Count = Annotated[int, Meta(ge=1, le=20)]
ALL_WOUNDS = 99


class _OnModels(Effect, frozen=True, kw_only=True):
    on: On = "target"

    def what(self, catalogue: Any) -> Text:
        raise NotImplementedError

    def describe(self, catalogue: Any) -> Text:
        what = self.what(catalogue)
        return say("For the user: {what}", what=what) if self.on == "user" else what


class Damage(_OnModels, frozen=True, kw_only=True, tag="damage"):
    dice: Annotated[Count, about("Damage dice")]

    def apply(self, use: "Use") -> None:
        for model in use.struck(self.on):
            use.damage(model, self.dice)

    def what(self, catalogue: Any) -> Text:
        return say_count("Rolls {count} damage die.", "Rolls {count} damage dice.", self.dice)

    def value(self, estimate: "Estimate") -> float:
        return sum(estimate.damage(model, self.dice) for model in estimate.figures(self.on))


class Wound(_OnModels, frozen=True, kw_only=True, tag="wound"):
    wounds: Count = 1
    status: StatusId = ""  # it comes with them, and Fate that cancels them cancels it too
    turns: Turns | None = None

    def apply(self, use: "Use") -> None:
        for model in use.struck(self.on):
            use.wound(model, self.wounds, self.status, self.turns)

    def what(self, catalogue: Any) -> Text:
        lost = say_count("Costs {count} Wound.", "Costs {count} Wounds.", self.wounds)
        return sentences(lost, *(each.describe(catalogue) for each in self.side_effects))

    def value(self, estimate: "Estimate") -> float:
        lost = sum(estimate.loss(model, self.wounds) for model in estimate.figures(self.on))
        return lost + estimate.total(self.side_effects)

    @property
    def side_effects(self) -> tuple[GiveStatus, ...]:
        return (GiveStatus(id=self.status, on=self.on, turns=self.turns),) if self.status else ()


class Poison(_OnModels, frozen=True, kw_only=True, tag="poison"):
    def apply(self, use: "Use") -> None:
        for model in use.struck(self.on):
            use.poison(model)

    def what(self, catalogue: Any) -> Text:
        return say("Deadly poison: it kills, unless a potion or Fate stops it.")

    def value(self, estimate: "Estimate") -> float:
        return sum(map(estimate.death, estimate.figures(self.on)))


class Sleep(_OnModels, frozen=True, kw_only=True, tag="sleep"):
    id: Annotated[StatusId, about("Status")]

    def apply(self, use: "Use") -> None:
        for model in use.struck(self.on):
            use.sleep(model, self.id)

    def what(self, catalogue: Any) -> Text:
        status = catalogue.statuses[self.id].noun()
        return say("Gives the status {status} for D12 turns.", status=status)

    def value(self, estimate: "Estimate") -> float:
        return GiveStatus(id=self.id, on=self.on, turns=6).value(estimate)


class Heal(_OnModels, frozen=True, kw_only=True, tag="heal"):
    wounds: Annotated[int, Meta(ge=1, le=ALL_WOUNDS), about(help="0 for all.")] = ALL_WOUNDS

    def apply(self, use: "Use") -> None:
        for model in use.figures(self.on):
            use.heal(model, self.wounds)

    def what(self, catalogue: Any) -> Text:
        if self.wounds == ALL_WOUNDS:
            return say("Restores all Wounds.")
        return say_count("Restores {count} Wound.", "Restores {count} Wounds.", self.wounds)

    def value(self, estimate: "Estimate") -> float:
        return sum(estimate.healing(model, self.wounds) for model in estimate.figures(self.on))


class Cure(_OnModels, frozen=True, kw_only=True, tag="cure"):
    id: Annotated[StatusId, about("Status")]

    def apply(self, use: "Use") -> None:
        for model in use.figures(self.on):
            use.cure(model, self.id)

    def what(self, catalogue: Any) -> Text:
        status = catalogue.statuses[self.id].noun()
        return say("Ends the status {status}, unless a caster keeps it up.", status=status)

    def value(self, estimate: "Estimate") -> float:
        return sum(estimate.relief(model, self.id) for model in estimate.figures(self.on))


class Fate(_OnModels, frozen=True, kw_only=True, tag="fate"):
    by: Annotated[int, Meta(ge=-9, le=9)] = 1
    for_good: bool = False

    def apply(self, use: "Use") -> None:
        for model in use.struck(self.on) if self.by < 0 else use.figures(self.on):
            use.change_fate(model, self.by, self.for_good)

    def check(self, ability: Any) -> str:
        return "" if self.by else "fate needs a by that is not 0"

    def what(self, catalogue: Any) -> Text:
        if self.for_good:
            return say("Fate {change}, for good.", change=f"{self.by:+}")
        return say("Fate {change}, for this expedition.", change=f"{self.by:+}")

    def value(self, estimate: "Estimate") -> float:
        return sum(estimate.fate(model, self.by) for model in estimate.figures(self.on))


class Push(Effect, frozen=True, kw_only=True, tag="push"):
    squares: Annotated[int, Meta(ge=1, le=12, description="How far, if nothing is in the way.")] = 1

    def apply(self, use: "Use") -> None:
        use.push(self.squares)

    def describe(self, catalogue: Any) -> Text:
        return say_count(
            "Pushes it {count} square straight back.",
            "Pushes it up to {count} squares straight back.",
            self.squares,
        )

    def value(self, estimate: "Estimate") -> float:
        return sum(map(estimate.driving, estimate.figures("target"))) * self.squares / 24


class Summon(Effect, frozen=True, kw_only=True, tag="summon"):
    def apply(self, use: "Use") -> None:
        use.summon()

    def describe(self, catalogue: Any) -> Text:
        return say("Wanderers come, with surprise.")

    def value(self, estimate: "Estimate") -> float:
        return estimate.wanderers()


class Ward(Effect, frozen=True, kw_only=True, tag="ward"):
    needs: Annotated[int, Meta(ge=0, le=12), about("On a D12 of")] = 0
    test: Annotated[Characteristic | None, about("Or on a test of")] = None

    def apply(self, use: "Use") -> None:
        use.ward(self.needs, self.test)

    def check(self, ability: Any) -> str:
        if ability.when != "spell-strikes":
            return 'a ward needs when = "spell-strikes"'
        return "" if bool(self.needs) != bool(self.test) else "ward takes either needs or test"

    def describe(self, catalogue: Any) -> Text:
        if self.test == "int":
            return say("Stops a harmful spell on an Intelligence test.")
        if self.test:
            return say("Stops a harmful spell on a test of {stat}.", stat=NAMES[self.test])
        return say("Stops a harmful spell on {number}+.", number=self.needs)

    def value(self, estimate: "Estimate") -> float:
        return 0


class Aimed(Effect, frozen=True, kw_only=True):
    """It works only with one kind of target."""

    target: ClassVar[Target]

    def check(self, ability: Any) -> str:
        verb = self.__struct_config__.tag
        return "" if ability.target == self.target else f'{verb} needs target = "{self.target}"'


class BurnVermin(Aimed, frozen=True, kw_only=True, tag="burn-vermin"):
    target = "template"

    def apply(self, use: "Use") -> None:
        use.burn_vermin()

    def describe(self, catalogue: Any) -> Text:
        return say("Clears rats and bats.")

    def value(self, estimate: "Estimate") -> float:
        return 0


class Gas(Aimed, frozen=True, kw_only=True, tag="gas"):
    target = "template"
    then: Annotated[
        tuple["Verb", ...],
        Meta(description="For each who breathes it in. With none, the gas table is rolled on."),
    ] = ()

    def apply(self, use: "Use") -> None:
        use.gas(self.then)

    def describe(self, catalogue: Any) -> Text:
        then = effects.described(self.then, catalogue) or say("Roll on the gas table.")
        return say("Gas, for each who fails to resist it: {then}", then=then)

    def value(self, estimate: "Estimate") -> float:
        then = self.then or (Wound(wounds=2),)  # about what the table does
        return sum(each.breathing() * each.total(then) for each in estimate.singly())

    @property
    def inner(self) -> tuple[Effect, ...]:
        return self.then


class Drive(Aimed, frozen=True, kw_only=True, tag="drive"):
    target = "model"

    def apply(self, use: "Casting") -> None:
        use.drive()

    def describe(self, catalogue: Any) -> Text:
        return say("If it has not yet moved, it runs where the user directs.")

    def value(self, estimate: "Estimate") -> float:
        return sum(map(estimate.driving, estimate.figures("target")))


class Revive(Aimed, frozen=True, kw_only=True, tag="revive"):
    target = "body"

    def apply(self, use: "Casting") -> None:
        use.revive()

    def describe(self, catalogue: Any) -> Text:
        return say("An Intelligence test revives the dead Hero. Failure is final.")

    def value(self, estimate: "Estimate") -> float:
        return estimate.revival()


class Spy(Aimed, frozen=True, kw_only=True, tag="spy"):
    target = "exit"

    def apply(self, use: "Casting") -> None:
        use.spy()

    def describe(self, catalogue: Any) -> Text:
        return say("Shows what lies beyond, unnoticed.")

    def value(self, estimate: "Estimate") -> float:
        return estimate.spying()


class MakeDoor(Aimed, frozen=True, kw_only=True, tag="door"):
    target = "wall"

    needs: Annotated[
        int, Meta(ge=1, le=12), about("On a D12 of", "If it would open onto the unexplored.")
    ] = 1

    def apply(self, use: "Casting") -> None:
        use.make_door(self.needs)

    def describe(self, catalogue: Any) -> Text:
        return say("Makes a door; onto the unexplored, on {number}+.", number=self.needs)

    def value(self, estimate: "Estimate") -> float:
        return estimate.new_door() * (13 - self.needs) / 12


class If(effects.If, frozen=True, kw_only=True, tag="if"):
    """What it asks about the target, it asks about each in turn."""

    if_: tuple[Condition, ...] = field(name="if")
    then: tuple["Verb", ...] = ()
    else_: tuple["Verb", ...] = field(default=(), name="else")

    def apply(self, use: "Use") -> None:  # type: ignore[override]
        for each in use.singly() if any(c.is_of_target for c in self.if_) else [use]:
            effects.If.apply(self, each)

    def value(self, estimate: "Estimate") -> float:  # type: ignore[override]
        parts = estimate.singly() if any(c.is_of_target for c in self.if_) else [estimate]
        return sum(effects.If.value(self, each) for each in parts)


class Option(effects.Option, frozen=True, kw_only=True):
    if_: tuple[Condition, ...] = field(default=(), name="if")
    then: tuple["Verb", ...] = ()


class Choose(effects.Choose, frozen=True, kw_only=True, tag="choose"):
    options: Annotated[tuple[Option, ...], Meta(max_length=20)]


Verb = (
    Damage | Wound | Poison | Sleep | Heal | Cure | Fate | Push | Summon | Ward
    | GiveStatus | Modify | Halve | Double | Grant
    | BurnVermin | Gas | Drive | Revive | Spy | MakeDoor
    | StoryVerb | If | Choose | SetFlag | CountFlag
)  # fmt: skip
