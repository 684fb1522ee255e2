"""An ability of Advanced HeroQuest, and the two kinds of entry that are one."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from msgspec import Meta, field

from undercroft.core.content import ability
from undercroft.core.content.ability import ALWAYS, CHOSEN
from undercroft.core.content.entry import Name, Prose, names
from undercroft.core.screen.message import Message, Text, say, say_count, sentences
from undercroft.games.advanced.vocabulary.conditions import Condition
from undercroft.games.advanced.vocabulary.lasting import Timed
from undercroft.games.advanced.vocabulary.terms import Moment, Target, Tone
from undercroft.games.advanced.vocabulary.verbs import Damage, Drive, Poison, Sleep, Verb, Wound

PACK_RULE = "AHQ-PACK-1"
Gold = Annotated[int, Meta(ge=0, le=100_000)]

_MOMENTS: dict[str, Message] = {
    "turn-starts": say("As each turn starts: {then}"),
    "hits": say("When its blow or shot hits: {then}"),
    "wounds": say("When its blow or shot wounds: {then}"),
    "wounded": say("When a blow or shot wounds it: {then}"),
}
_TARGETS: dict[Target, Message] = {
    "touch": say("On the user, or a model next to the user."),
    "neighbour": say("On a model next to the user."),
    "model": say("On a model in sight."),
    "allies": say("On up to six allies."),
    "body": say("On a Hero in sight who has just died."),
    "template": say("On all in a 3 by 3 template, in sight."),
    "section": say("On the foes in a section in sight."),
    "exit": say("On an unexplored door or junction in sight."),
    "wall": say("On a wall of the user's section."),
}


class Ability(ability.Ability, frozen=True, kw_only=True):
    when: Moment = "chosen"
    if_: tuple[Condition, ...] = field(default=(), name="if")
    effects: Annotated[tuple[Verb, ...], Meta(max_length=20)] = ()
    target: Target = "self"
    range: Annotated[int, Meta(ge=0, le=64)] = 0  # 0 for as far as can be seen
    alone: bool = False  # nobody but the target may be in the user's death zone
    quiet: bool = False  # the log tells only of its effects, when a moment sets it off

    def is_harmful(self, catalogue: Any) -> bool:
        """To its target."""
        return any(
            getattr(each, "on", "target") == "target"
            and (
                isinstance(each, Damage | Wound | Poison | Sleep | Drive)
                or (isinstance(each, Timed) and each.is_harmful(catalogue))
            )
            for each in self.all_effects
        )

    def check(self) -> Iterator[str]:
        yield from super().check()
        if self.when != CHOSEN and (self.target != "self" or self.range or self.alone):
            yield "only an ability that is chosen has a target, a range or alone"
        if self.when == ALWAYS and any(c.flag or c.is_rolled or c.is_of_target for c in self.if_):
            yield "an ability that is always on can hang only on its user's Wounds and traits"

    def describe(self, catalogue: Any) -> Text:
        then = super().describe(catalogue)
        reach = say_count("Range {count} square.", "Range {count} squares.", self.range)
        uses = say_count("Once an expedition.", "{count} times an expedition.", self.uses)
        return sentences(
            _TARGETS.get(self.target, ""),
            reach if self.range else "",
            say("Nobody else may be next to the user.") if self.alone else "",
            _MOMENTS[self.when].given(then=then) if self.when in _MOMENTS else then,
            uses if self.uses else "",
        )

    def words(self, catalogue: Any) -> Text:
        return self.own_text or self.describe(catalogue)


class Spell(Ability, frozen=True, kw_only=True):
    uninherited = ("text",)

    rule: Name = PACK_RULE
    when: Literal["chosen"] = "chosen"
    components: Annotated[tuple[Annotated[str, names("items")], ...], Meta(max_length=4)] = ()
    price: Gold = 0  # to learn it in town; 0 if it is not taught
    unwarded: bool = False  # no ward stops it


class Result(Ability, frozen=True, kw_only=True):
    """What one word of a dice table is called, and what it does to whoever rolled it."""

    when: Literal["chosen"] = "chosen"
    told: Prose = ""  # in the log
    called: Name = ""  # after the table's name, if it is not told
    tone: Tone = "plain"

    def check(self) -> Iterator[str]:
        if self.target != "self":
            yield "a result has no target"
        if self.effects:
            yield from super().check()
