"""The verbs that every game has. Each can apply, check, describe and value itself.

A game lists its verbs in one union, tagged by `do`. Where a verb here holds effects or conditions,
the game's subclass only restates those fields with its own types.
"""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta, field

from undercroft.core.content.conditions import Condition, Number, Sides
from undercroft.core.content.entry import Data, Name, Prose, about
from undercroft.core.content.use import Estimate, Use
from undercroft.core.screen.message import Text, listed, say, sentences, written

_MOST_IN_A_FLAG = 1_000_000


class Effect(Data, frozen=True, kw_only=True, tag_field="do"):
    # The moments that it may bring about, from which a pack's endless loops are found.
    causes: ClassVar[tuple[str, ...]] = ()
    runs_out: ClassVar[bool] = False  # it cannot go on for ever, as wounding cannot
    restores: ClassVar[bool] = False  # what those wear down, as healing does
    can_stand: ClassVar[bool] = False  # it may be in an ability that is always on

    def apply(self, use: Any) -> None:
        raise NotImplementedError

    def check(self, ability: Any) -> str:
        """What is wrong with it in that ability, beyond its types and the ids that it names."""
        return ""

    def describe(self, catalogue: Any) -> Text:
        """A whole sentence."""
        raise NotImplementedError

    def value(self, estimate: Any) -> float:
        raise NotImplementedError

    @property
    def inner(self) -> tuple["Effect", ...]:
        return ()

    @property
    def conditions(self) -> tuple[Condition, ...]:
        return ()


def walk(effects: Iterable[Effect]) -> Iterator[Effect]:
    """These, and all within them, in the order written."""
    for effect in effects:
        yield effect
        yield from walk(effect.inner)


def described(effects: Iterable[Effect], catalogue: Any) -> Text:
    return sentences(*(effect.describe(catalogue) for effect in effects))


def provided(conditions: Iterable[Condition], then: Text, catalogue: Any) -> Text:
    clause = listed(each.describe(catalogue) for each in conditions)
    return say("If {clause}: {then}", clause=clause, then=then) if clause else then


class If(Effect, frozen=True, kw_only=True, tag="if"):
    if_: tuple[Condition, ...] = field(name="if")
    then: Annotated[tuple[Effect, ...], about("Then")] = ()
    else_: Annotated[tuple[Effect, ...], about("Otherwise")] = field(default=(), name="else")

    def apply(self, use: Use[Any]) -> None:
        use.run(self.then if use.holds(self.if_) else self.else_)

    def check(self, ability: Any) -> str:
        return "" if self.inner else "it needs a then or an else"

    def describe(self, catalogue: Any) -> Text:
        then = described(self.then, catalogue) or say("Nothing happens.")
        otherwise = described(self.else_, catalogue)
        return sentences(
            provided(self.if_, then, catalogue),
            otherwise and say("Otherwise: {then}", then=otherwise),
        )

    def value(self, estimate: Estimate[Any]) -> float:
        chance = estimate.chance(self.if_)
        return chance * estimate.total(self.then) + (1 - chance) * estimate.total(self.else_)

    @property
    def inner(self) -> tuple[Effect, ...]:
        return (*self.then, *self.else_)

    @property
    def conditions(self) -> tuple[Condition, ...]:
        return self.if_


class Option(Data, frozen=True, kw_only=True):
    label: Annotated[Name, about("On its button")]
    if_: Annotated[tuple[Condition, ...], about("Offered only if")] = field(default=(), name="if")
    then: tuple[Effect, ...] = ()


class Choose(Effect, frozen=True, kw_only=True, tag="choose"):
    text: Annotated[Prose, about("The question")] = ""
    options: Annotated[tuple[Option, ...], Meta(max_length=20)]

    def apply(self, use: Use[Any]) -> None:
        if open_ := [each for each in self.options if use.holds(each.if_)]:
            labels = [each.label for each in open_]
            use.run(open_[use.choose(self.text, labels)].then)

    def check(self, ability: Any) -> str:
        labels = {each.label for each in self.options}
        if len(labels) < len(self.options):
            return "two options have the same label"
        return "" if labels else "it needs an option"

    def describe(self, catalogue: Any) -> Text:
        options = (
            say(
                "“{label}”: {then}",
                label=written(each.label),
                then=provided(each.if_, described(each.then, catalogue), catalogue),
            )
            for each in self.options
        )
        return sentences(say("Choose one."), *options)

    def value(self, estimate: Estimate[Any]) -> float:
        values = (estimate.chance(each.if_) * estimate.total(each.then) for each in self.options)
        return max(values, default=0)

    @property
    def inner(self) -> tuple[Effect, ...]:
        return tuple(effect for each in self.options for effect in each.then)

    @property
    def conditions(self) -> tuple[Condition, ...]:
        return tuple(condition for each in self.options for condition in each.if_)


class SetFlag(Effect, frozen=True, kw_only=True, tag="set"):
    flag: Annotated[Name, about("Flag", "Any name. A condition can ask about it.")]
    to: Number | Literal["round"] = 1
    roll: Annotated[Sides | None, about("Or to a die of", "So many sides.")] = None

    def apply(self, use: Use[Any]) -> None:
        number = use.round if self.to == "round" else self.to
        use.flags[self.flag] = use.roll(self.roll) if self.roll else number

    def check(self, ability: Any) -> str:
        return "give to or roll, not both" if self.roll and self.to != 1 else ""

    def describe(self, catalogue: Any) -> Text:
        flag = written(self.flag)
        if self.roll:
            return say("Set {flag} to a roll of a D{sides}.", flag=flag, sides=self.roll)
        if self.to == "round":
            return say("Set {flag} to the round's number.", flag=flag)
        return say("Set {flag} to {number}.", flag=flag, number=self.to)

    def value(self, estimate: Estimate[Any]) -> float:
        return 0


class CountFlag(Effect, frozen=True, kw_only=True, tag="count"):
    flag: Annotated[Name, about("Flag", "Any name. A condition can ask about it.")]
    by: Number = 1

    def apply(self, use: Use[Any]) -> None:
        total = use.flags.get(self.flag, 0) + self.by
        use.flags[self.flag] = max(-_MOST_IN_A_FLAG, min(total, _MOST_IN_A_FLAG))

    def describe(self, catalogue: Any) -> Text:
        return say("Add {number} to {flag}.", flag=written(self.flag), number=self.by)

    def value(self, estimate: Estimate[Any]) -> float:
        return 0
