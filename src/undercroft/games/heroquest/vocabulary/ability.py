"""HeroQuest's ability, and the union of all its verbs."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal, TypeVar

from msgspec import Meta, field
from msgspec.structs import replace

from undercroft.core.content import ability, effects
from undercroft.core.content.ability import ALWAYS, CHOSEN
from undercroft.core.content.effects import CountFlag, SetFlag
from undercroft.core.content.statuses import Lasting, Lasts
from undercroft.core.engine.lazy import once
from undercroft.core.screen.message import Text, say, say_count, sentences
from undercroft.games.heroquest.vocabulary import (
    lasting,
    quest_figures,
    quest_map,
    quest_story,
    verbs,
)
from undercroft.games.heroquest.vocabulary.conditions import OF_THE_FIGURES, Condition
from undercroft.games.heroquest.vocabulary.targets import Target
from undercroft.games.heroquest.vocabulary.terms import MOMENTS, WITH_ANOTHER, Moment

if TYPE_CHECKING:
    from undercroft.games.heroquest.catalogue import Catalogue

V = TypeVar("V")

_MAY_HANG_ON_AN_IF = ("attack", "defend", "strikes-twice")


class If(effects.If, frozen=True, kw_only=True, tag="if"):
    if_: tuple[Condition, ...] = field(name="if")
    then: tuple["AnyEffect", ...] = ()
    else_: tuple["AnyEffect", ...] = field(default=(), name="else")


class Option(effects.Option, frozen=True, kw_only=True):
    if_: tuple[Condition, ...] = field(default=(), name="if")
    then: tuple["AnyEffect", ...] = ()


class Choose(effects.Choose, frozen=True, kw_only=True, tag="choose"):
    options: Annotated[tuple[Option, ...], Meta(max_length=20)]


class Ask(quest_story.Ask, frozen=True, kw_only=True, tag="ask"):
    yes: tuple["AnyEffect", ...] = ()
    no: tuple["AnyEffect", ...] = ()


AnyEffect = (
    If | Choose | SetFlag | CountFlag
    | verbs.Damage | verbs.Strike | verbs.Slay | verbs.Heal | verbs.Destroy | verbs.Recall
    | verbs.StopTurn | verbs.Revive | verbs.Summon | verbs.Wander | verbs.Escape | verbs.OpenDoor
    | verbs.Reroll | verbs.Pierce
    | lasting.Modify | lasting.Grant | lasting.GiveStatus | lasting.Cure
    | quest_story.Say | Ask | quest_story.DrawCard | quest_story.Win | quest_story.Lose
    | quest_figures.FigureEffect | quest_map.MapEffect
)  # fmt: skip


def _reworded(given: tuple[AnyEffect, ...], whom: dict[str, str]) -> tuple[AnyEffect, ...]:
    """With each `on` as it is best described."""

    def one(effect: AnyEffect) -> AnyEffect:
        if isinstance(effect, If):
            then, else_ = _reworded(effect.then, whom), _reworded(effect.else_, whom)
            return replace(effect, then=then, else_=else_)
        on = whom.get(getattr(effect, "on", ""))
        return replace(effect, on=on) if on else effect

    return tuple(map(one, given))


class Ability(ability.Ability, frozen=True, kw_only=True):
    is_spell: ClassVar[bool] = False
    names_figures: ClassVar[bool] = False  # an effect's `on` may be any figure's name

    when: Moment = "chosen"
    if_: tuple[Condition, ...] = field(default=(), name="if")
    effects: tuple[AnyEffect, ...] = ()
    target: Target = Target()  # at a moment, "self" stands for the other figure, if there is one
    cost: Literal["action", "free"] = "action"  # of one that is chosen
    asks: bool = False  # at its moment, its player may keep it for later

    def __hash__(self) -> int:
        return hash((self.id, self.when))

    @property
    def is_aura(self) -> bool:
        return self.when == ALWAYS and self.target.side != "self"

    @once
    def harms(self) -> bool:
        return self.does(verbs.Damage, verbs.Strike, verbs.Slay)

    @once
    def heals(self) -> int:
        """The Body Points that it usually gives back."""
        return sum(each.usual for each in self.effects if isinstance(each, verbs.Heal))

    @once
    def lastings(self) -> tuple[Lasting, ...]:
        """What it is sure to put on its target."""
        lasts = (each for each in self.effects if isinstance(each, Lasts) and each.on == "target")
        return tuple(each.lasting(self.id) for each in lasts)

    def check(self) -> Iterator[str]:
        yield from super().check()
        target = self.target
        if self.is_aura:
            yield from self._check_aura()
        elif self.when == ALWAYS:
            yield from self._check_standing()
        elif self.when != CHOSEN and target != Target() and (target.is_line or not target.is_many):
            yield "at a moment nobody is picked: leave out the target, or aim it at all in reach"
        if self.asks and self.when in (CHOSEN, ALWAYS):
            yield "only an ability with a moment asks"
        if self.when == CHOSEN and self.cost == "free" and self.is_spell:
            yield "a spell always costs the action"

    def _check_aura(self) -> Iterator[str]:
        if self.target.is_line or self.target.side == "fallen" or self.target.or_door or self.uses:
            yield "an aura has no line, no door, no fallen hero and no uses"
        if any(each.flag or each.alive or each.skulls for each in self.if_):
            yield "an aura can hang on nothing secret or rolled, such as a flag"

    def _check_standing(self) -> Iterator[str]:
        if self.target != Target() or self.uses:
            yield "an ability that is always on has no target and no uses"
        if any(subject not in OF_THE_FIGURES for each in self.if_ for subject in each.subjects):
            yield f"what is always on can hang only on: {', '.join(OF_THE_FIGURES)}"
        changed = (getattr(each, "stat", getattr(each, "trait", "")) for each in self.effects)
        if self.if_ and any(each not in _MAY_HANG_ON_AN_IF for each in changed):
            yield f"what is always on can have an if only for: {', '.join(_MAY_HANG_ON_AN_IF)}"

    def describe(self, catalogue: "Catalogue", user: str = "self") -> Text:
        whom = {"self": user}
        if self.target.side == "self" and self.when not in WITH_ANOTHER:
            whom["target"] = user
        elif self.target.side == "self" and self.when == "attacked":
            whom["target"] = verbs.ATTACKER
        shown = _reworded(self.effects, whom)
        then = effects.provided(self.if_, effects.described(shown, catalogue), catalogue)
        if self.is_aura:
            reach = replace(self.target, all=True).describe()
            return say("Aura, on {whom}: {then}", whom=reach, then=then)
        aim = self.target.describe()
        then = sentences(aim and say("Target: {whom}.", whom=aim), then)
        uses = say_count("Once a quest.", "{count} times a quest.", self.uses) if self.uses else ""
        return sentences(
            MOMENTS[self.when].given(then=then) if self.when in MOMENTS else then, uses
        )
