"""HeroQuest's ability, and the union of all its verbs."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, TypeVar

from msgspec import Meta, field
from msgspec.structs import replace

from undercroft.core.content import ability, effects, story
from undercroft.core.content.ability import ALWAYS, CHOSEN
from undercroft.core.content.effects import CountFlag, SetFlag
from undercroft.core.content.entry import Data, about
from undercroft.core.content.statuses import Lasting, Lasts
from undercroft.core.engine.lazy import once
from undercroft.core.screen.message import Text, say, say_count, sentences
from undercroft.games.heroquest.vocabulary import (
    floor_verbs,
    lasting,
    powers,
    quest_figures,
    quest_gear,
    quest_map,
    quest_profile,
    quest_story,
    skills,
    verbs,
)
from undercroft.games.heroquest.vocabulary.conditions import OF_THE_FIGURES, Condition
from undercroft.games.heroquest.vocabulary.targets import Target, Whose
from undercroft.games.heroquest.vocabulary.terms import (
    ANOTHERS_MOMENTS,
    MOMENTS,
    RARE_MOMENTS,
    UNDER_ATTACK,
    UNENDING,
    WITH_ANOTHER,
    Moment,
)

if TYPE_CHECKING:
    from undercroft.games.heroquest.catalogue import Catalogue
    from undercroft.games.heroquest.rules.abilities import Use

V = TypeVar("V")

_OF_AN_EXCHANGE = ("attack", "defend", "strikes-twice")


class If(effects.If, frozen=True, kw_only=True, tag="if"):
    if_: tuple[Condition, ...] = field(name="if")
    then: tuple["AnyEffect", ...] = ()
    else_: tuple["AnyEffect", ...] = field(default=(), name="else")

    def apply(self, use: "Use") -> None:  # type: ignore[override]
        for _ in use.singly(self.if_):
            super().apply(use)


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
    | skills.MindDamage | skills.MindHeal | skills.Prevent | skills.TakeWound | skills.Recharge
    | skills.LiftCurse | powers.AnyPower
    | lasting.Modify | lasting.Grant | lasting.GiveStatus | lasting.Cure
    | story.Say | Ask | quest_story.DrawCard | story.Win | story.Lose
    | quest_gear.GearEffect | quest_figures.FigureEffect | quest_map.MapEffect
    | floor_verbs.FloorEffect | quest_profile.SetProfile
)  # fmt: skip


def _reworded(
    given: tuple[AnyEffect, ...], whom: dict[str, str], until: str
) -> tuple[AnyEffect, ...]:
    """With each `on`, and each blank `until`, as it is best described."""

    def one(effect: AnyEffect) -> AnyEffect:
        if isinstance(effect, If):
            return replace(effect, then=every(effect.then), else_=every(effect.else_))
        if isinstance(effect, Choose):
            options = tuple(replace(each, then=every(each.then)) for each in effect.options)
            return replace(effect, options=options)
        if isinstance(effect, Lasts) and not effect.until:
            effect = replace(effect, until=until)
        on = whom.get(getattr(effect, "on", ""))
        return replace(effect, on=on) if on else effect

    def every(some: tuple[AnyEffect, ...]) -> tuple[AnyEffect, ...]:
        return tuple(map(one, some))

    return every(given)


def _at(moment: str, then: Text, is_it: bool) -> Text:
    """Of the user's own."""
    if is_it:
        return MOMENTS[moment].given(then=then)
    words = say("When {who} has moved: {then}") if moment == "moves" else ANOTHERS_MOMENTS[moment]
    return words.given(who=verbs.whom("self"), then=then)


class Recharging(Data, frozen=True, kw_only=True):
    """A moment of its user's at which an ability regains a use."""

    when: Moment = "turn-start"
    if_: tuple[Condition, ...] = field(default=(), name="if")


class Ability(ability.Ability, frozen=True, kw_only=True):
    is_spell: ClassVar[bool] = False
    names_figures: ClassVar[bool] = False  # an effect's `on` may be any figure's name

    when: Moment = "chosen"
    if_: tuple[Condition, ...] = field(default=(), name="if")
    effects: tuple[AnyEffect, ...] = ()
    target: Target = Target()  # at a moment, "self" stands for the other figure, if there is one
    cost: Literal["action", "free"] = "action"  # of one that is chosen
    asks: Annotated[bool, about("Ask first", "Its player may keep it for later.")] = False
    whose: Annotated[
        Whose | None,
        Meta(title="At another's moment", description="That figure is then the target."),
    ] = None
    recharges: Annotated[
        tuple[Recharging, ...], Meta(max_length=5, description="When it regains a use.")
    ] = ()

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

    @once
    def mends(self) -> bool:
        """It is chosen, and puts right something other than a wound."""
        cures = self.does(skills.MindHeal, skills.LiftCurse, skills.Recharge, lasting.Cure)
        return cures and self.when == CHOSEN

    @once
    def rechargers(self) -> tuple["Ability", ...]:
        """One for each of its `recharges`, under its own id."""
        again: Any = (skills.RechargeItself(),)
        return tuple(
            Ability(id=self.id, name=self.name, when=each.when, if_=each.if_, effects=again)
            for each in self.recharges
        )

    @once
    def weighs_each(self) -> bool:
        """Some `if` in it is about the target, and so is tried on each by himself."""
        return any(each.is_of_target for each in self.all_conditions)

    @once
    def is_reviewed(self) -> bool:
        """It is always on, but its `if` cannot be tried in the midst of a blow."""
        if self.when != ALWAYS or not self.if_ or self.is_aura:
            return False
        subjects = (subject for each in self.if_ for subject in each.subjects)
        return not (self._is_of_an_exchange and all(each in OF_THE_FIGURES for each in subjects))

    @property
    def _is_of_an_exchange(self) -> bool:
        changed = (getattr(each, "stat", getattr(each, "trait", "")) for each in self.effects)
        return all(each in _OF_AN_EXCHANGE for each in changed)

    @property
    def needs_watching(self) -> bool:
        moments = {self.when, *(each.when for each in self.recharges)}
        return bool(self.whose or self.is_reviewed or moments.intersection(RARE_MOMENTS))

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
        if self.whose and self.when in (CHOSEN, ALWAYS):
            yield "only an ability with a moment has a whose"
        if target.range and target.within not in ("sight", "line"):
            yield "a range is for sight or a line"
        if self.recharges and not self.uses:
            yield "what recharges needs uses"
        for each in self.recharges:
            if each.when in (CHOSEN, ALWAYS):
                yield 'it recharges at a moment, such as "kills"'
            yield from filter(None, (condition.check() for condition in each.if_))
        if self.when == CHOSEN and self.cost == "free" and self.is_spell:
            yield "a spell always costs the action"

    def _check_aura(self) -> Iterator[str]:
        if self.target.is_line or self.target.side == "fallen" or self.target.or_door or self.uses:
            yield "an aura has no line, no door, no fallen hero and no uses"
        if any(each.is_secret or each.is_rolled for each in self.if_):
            yield "an aura can hang on nothing secret or rolled, such as a flag"

    def _check_standing(self) -> Iterator[str]:
        if self.target != Target() or self.uses:
            yield "an ability that is always on has no target and no uses"
        if any(each.is_rolled and not each.roll for each in self.if_):
            yield "an ability that is always on cannot hang on a roll"
        if any(each.target_beside for each in self.if_):
            yield "what is always on cannot hang on target_beside"
        if self.weighs_each and not self._is_of_an_exchange:
            yield f"what is always on has a target only for: {', '.join(_OF_AN_EXCHANGE)}"

    def describe(self, catalogue: "Catalogue", is_it: bool = True) -> Text:
        """Unless `is_it`, its moments name the user."""
        whom = {"other": verbs.ATTACKER if self.when in UNDER_ATTACK else "other"}
        is_unaimed = self.target.side == "self" and not self.whose
        if is_unaimed and self.when not in WITH_ANOTHER:
            whom["target"] = "self"
        elif is_unaimed and self.when in UNDER_ATTACK:
            whom["target"] = verbs.ATTACKER
        shown = _reworded(self.effects, whom, "" if self.when == ALWAYS else UNENDING)
        then = effects.provided(self.if_, effects.described(shown, catalogue), catalogue)
        if self.is_aura:
            reach = replace(self.target, all=True).describe()
            return say("Aura, on {whom}: {then}", whom=reach, then=then)
        aim = self.target.describe()
        then = sentences(aim and say("Target: {whom}.", whom=aim), then)
        if self.whose and self.when in ANOTHERS_MOMENTS:
            then = ANOTHERS_MOMENTS[self.when].given(who=self.whose.as_target.describe(), then=then)
        elif self.when in MOMENTS:
            then = _at(self.when, then, is_it)
        return sentences(then, self._limit(catalogue, is_it))

    def _limit(self, catalogue: "Catalogue", is_it: bool) -> Text:
        if not self.uses:
            return ""
        if not self.recharges:
            return say_count("Once a quest.", "{count} times a quest.", self.uses)
        ways = (
            _at(each.when, effects.provided(each.if_, say("A use comes back."), catalogue), is_it)
            for each in self.recharges
            if each.when in MOMENTS
        )
        return sentences(
            say_count("This has {count} use.", "This has {count} uses.", self.uses), *ways
        )
