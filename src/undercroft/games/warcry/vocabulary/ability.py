"""Warcry's ability, and the union of all its verbs."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

from msgspec import Meta, field
from msgspec.structs import force_setattr, replace

from undercroft.core.content import ability, effects
from undercroft.core.content.ability import ALWAYS, CHOSEN
from undercroft.core.content.effects import provided, walk
from undercroft.core.content.entry import about
from undercroft.core.content.statuses import Lasts, standing
from undercroft.core.engine.lazy import once
from undercroft.core.files.problems import Problem
from undercroft.core.files.reading import entry, inside
from undercroft.core.files.text import quoted
from undercroft.core.screen.message import Text, say, say_count, sentences
from undercroft.games.warcry.vocabulary import lasting, verbs
from undercroft.games.warcry.vocabulary.conditions import Condition
from undercroft.games.warcry.vocabulary.targets import Target
from undercroft.games.warcry.vocabulary.terms import MOMENTS, WHOM, Cost, Moment, spelt

if TYPE_CHECKING:
    from undercroft.games.warcry.catalogue import Catalogue

MAX_EFFECTS, MAX_RUNEMARKS = 6, 8
MARK_KEYS = ("runemarks", "any_of", "none_of")


class If(effects.If, frozen=True, kw_only=True, tag="if"):
    if_: tuple[Condition, ...] = field(name="if")
    then: Annotated[tuple["AnyEffect", ...], Meta(max_length=MAX_EFFECTS)] = ()
    else_: Annotated[tuple["AnyEffect", ...], Meta(max_length=MAX_EFFECTS)] = field(
        default=(), name="else"
    )


AnyEffect = (
    If
    | verbs.Damage | verbs.Heal | verbs.BonusAction | verbs.Raise | verbs.Inspire | verbs.Push
    | verbs.Breach | verbs.Counter | verbs.Deflect
    | lasting.Modify | lasting.Grant | lasting.GiveStatus
)  # fmt: skip


class Ability(ability.Ability, frozen=True, kw_only=True):
    when: Moment = "chosen"
    if_: Annotated[tuple[Condition, ...], Meta(max_length=12)] = field(default=(), name="if")
    effects: tuple[AnyEffect, ...] = ()
    cost: Cost | None = None  # none for one that is always on
    target: Target = Target()
    runemarks: Annotated[tuple[str, ...], about("Needs the runemarks")] = ()
    any_of: Annotated[tuple[str, ...], about("Needs one of")] = ()
    none_of: Annotated[tuple[str, ...], about("Must have none of")] = ()

    def __post_init__(self) -> None:
        for key in MARK_KEYS:
            force_setattr(self, key, spelt(getattr(self, key)))

    def suits(self, runemarks: tuple[str, ...]) -> bool:
        marks = set(runemarks)
        has_one = not self.any_of or not marks.isdisjoint(self.any_of)
        return marks.issuperset(self.runemarks) and has_one and marks.isdisjoint(self.none_of)

    @once
    def only_lasts(self) -> bool:
        """It rolls no die and asks nothing."""
        return all(isinstance(each, Lasts) for each in self.effects)

    @once
    def counts_value(self) -> bool:
        return any(getattr(each, "counts_value", False) for each in self.all_effects)

    def check(self) -> Iterator[str]:
        yield from filter(None, (self._timing_fault(), self.target.check(), self._sense_fault()))
        yield from super().check()

    def problems(self, where: str) -> Iterator[Problem]:
        """Its own fault, or else those of its effects, each with its place."""
        found = [
            Problem("error", entry(inside(where, "effects"), n), cause)
            for n, effect in enumerate(self.effects[:MAX_EFFECTS])
            for each in walk([effect])
            if (cause := each.check(self))
        ]
        cause = next(self.check(), "")
        if cause and all(each.message != cause for each in found):
            return iter([Problem("error", where, cause)])
        return iter(found)

    def _timing_fault(self) -> str:
        target = self.target
        if self.when == ALWAYS:
            is_bare = not (self.cost or self.if_ or self.uses) and target == Target()
            return "" if is_bare else "what is always on has no cost, if, target or uses"
        if not self.cost:
            return "it needs a cost: double, triple, quad or reaction"
        if (self.cost == "reaction") == (self.when == CHOSEN):
            return f"a reaction, and nothing else, has when = {' or '.join(map(quoted, MOMENTS))}"
        if self.cost == "reaction" and target not in (Target(), Target(side="foe")):
            return "a reaction's target is its user, or else just the enemy who set it off"
        if self.when != "targeted" and any(c.attack or c.in_cover for c in self.all_conditions):
            return 'attack and in_cover need when = "targeted"'
        if any(each.roll for each in self.if_):
            return 'a roll goes in an effect: { do = "if", if = [...], then = [...] }'
        return ""

    def _sense_fault(self) -> str:
        if not 1 <= len(self.effects) <= MAX_EFFECTS:
            return f"an ability has 1 to {MAX_EFFECTS} effects"
        if any(replace(each, not_=not each.not_) in self.if_ for each in self.if_):
            return "it needs both a thing and its opposite, so it can never be used"
        for key in MARK_KEYS:
            if (count := len(getattr(self, key))) > MAX_RUNEMARKS:
                return f"{key} has {count:,}; the limit is {MAX_RUNEMARKS}"
        if set(self.runemarks) & set(self.none_of):
            return "a runemark is both needed and in none_of, so nobody can use it"
        for first in (verbs.Raise, verbs.Breach):
            if self.target.side == first.is_for and not isinstance(self.effects[0], first):
                verb = first.__struct_config__.tag
                return f"with the target {first.is_for}, the first effect must be {verb}"
        changed = [(e.stat, e.weapons, e.on) for e in self.effects if isinstance(e, lasting.Modify)]
        return "it modifies one stat twice" if len(set(changed)) < len(changed) else ""

    def describe(self, catalogue: "Catalogue") -> Text:
        if self.when == ALWAYS:
            return sentences(*(lasting.worded(each, WHOM["self"]) for each in standing(self)))
        aim = self.target.describe()
        if aim and self.when != CHOSEN:
            aim = say("that enemy")
        is_alone = self.target.side in ("self", "door")
        then = effects.described(
            _on_the_user(self.effects) if is_alone else self.effects, catalogue
        )
        then = sentences(aim and say("Target: {whom}.", whom=aim), then)
        then = provided(self.if_, then, catalogue)
        uses = say_count("Once a battle.", "{count} times a battle.", self.uses)
        return sentences(
            MOMENTS[self.when].given(then=then) if self.when in MOMENTS else then,
            uses if self.uses else "",
        )


def _on_the_user(given: tuple[AnyEffect, ...]) -> tuple[AnyEffect, ...]:
    """For the words of an ability whose user is its only target."""

    def turned(effect: AnyEffect) -> AnyEffect:
        if isinstance(effect, If):
            return replace(effect, then=_on_the_user(effect.then), else_=_on_the_user(effect.else_))
        return replace(effect, on="self") if hasattr(effect, "on") else effect

    return tuple(map(turned, given))
