"""An ability of Advanced HeroQuest, and the two kinds of entry that are one."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from msgspec import Meta, field

from undercroft.core.content import ability
from undercroft.core.content.ability import ALWAYS, CHOSEN
from undercroft.core.content.effects import described, provided
from undercroft.core.content.entry import Name, Prose, about, names
from undercroft.core.screen.message import Message, Text, say, say_count, sentences
from undercroft.games.advanced.vocabulary.conditions import Condition
from undercroft.games.advanced.vocabulary.lasting import Timed
from undercroft.games.advanced.vocabulary.terms import AROUND, Moment, Target, Tone
from undercroft.games.advanced.vocabulary.verbs import (
    Damage,
    Drive,
    Gas,
    Poison,
    Push,
    Sleep,
    Verb,
    Wound,
)

PACK_RULE = "AHQ-PACK-1"
Gold = Annotated[int, Meta(ge=0, le=100_000)]

MOMENTS: dict[str, Message] = {
    "turn-starts": say("As each turn starts: {then}"),
    "hits": say("When its blow or shot hits: {then}"),
    "wounds": say("When its blow or shot wounds: {then}"),
    "wounded": say("When a blow or shot wounds it: {then}"),
    "harmed": say("When a blow, a shot, a spell or a power wounds it: {then}"),
    "slain": say("When a blow, a shot, a spell or a power slays it: {then}"),
    "spell-strikes": say("When a harmful spell is cast at it: {then}"),
}
TARGETS: dict[Target, Message] = {
    "touch": say("On the user, or a model next to the user."),
    "neighbour": say("On a model next to the user."),
    "model": say("On a model in sight."),
    "allies": say("On up to six allies."),
    "body": say("On a Hero in sight who has just died."),
    "template": say("On all in a 3 by 3 template, in sight."),
    "section": say("On the foes in a section in sight."),
    "friends": say("On all other friends in sight."),
    "foes": say("On all foes in sight."),
    "exit": say("On an unexplored door or junction in sight."),
    "wall": say("On a wall of the user's section."),
}


class Ability(ability.Ability, frozen=True, kw_only=True):
    when: Moment = "chosen"
    if_: tuple[Condition, ...] = field(default=(), name="if")
    effects: Annotated[tuple[Verb, ...], Meta(max_length=20)] = ()
    target: Target = "self"
    range: Annotated[int, Meta(ge=0, le=64), about(help="0 for as far as can be seen.")] = 0
    alone: Annotated[bool, about("Nobody else may be next to the user")] = False
    quiet: Annotated[bool, about("The log tells only of its effects")] = False

    @property
    def is_aura(self) -> bool:
        return self.when == ALWAYS and self.target in AROUND

    def is_harmful(self, catalogue: Any) -> bool:
        """To its target."""
        return any(
            getattr(each, "on", "target") == "target"
            and (
                isinstance(each, Damage | Wound | Poison | Sleep | Drive | Push | Gas)
                or (isinstance(each, Timed) and each.is_harmful(catalogue))
            )
            for each in self.all_effects
        )

    def check(self) -> Iterator[str]:
        yield from super().check()
        is_around = self.target in AROUND
        if self.when != CHOSEN and (self.alone or (self.range and not is_around)):
            yield "only an ability that is chosen has alone, or a range but for friends or foes"
        unchosen = ("self", *AROUND) if self.when == ALWAYS else ("self", "template", *AROUND)
        if self.when != CHOSEN and self.target not in unchosen:
            yield f"nobody is picked at that moment, so its target is one of: {', '.join(unchosen)}"
        if self.when == "spell-strikes" and self.target != "self":
            yield "what a spell sets off has no target but its caster"
        if self.when == ALWAYS and any(
            c.flag or c.is_rolled or (c.is_of_target and not is_around) for c in self.if_
        ):
            yield "an ability that is always on can hang only on Wounds, traits and statuses"

    def describe(self, catalogue: Any) -> Text:
        shown = (
            each.with_its_end(catalogue)
            if isinstance(each, Timed) and self.when != ALWAYS
            else each
            for each in self.effects
        )
        then = provided(self.if_, described(shown, catalogue), catalogue)
        reach = say_count("Range {count} square.", "Range {count} squares.", self.range)
        uses = say_count("Once an expedition.", "{count} times an expedition.", self.uses)
        whom: Text = TARGETS.get(self.target, "")
        if self.target == "template" and self.when != CHOSEN:
            whom = say("On all in a 3 by 3 template, set on that model.")
        then = sentences(
            whom,
            reach if self.range else "",
            say("Nobody else may be next to the user.") if self.alone else "",
            then,
        )
        return sentences(
            say("An aura.") if self.is_aura else "",
            MOMENTS[self.when].given(then=then) if self.when in MOMENTS else then,
            uses if self.uses else "",
        )

    def words(self, catalogue: Any) -> Text:
        return self.own_text or self.describe(catalogue)


class Spell(Ability, frozen=True, kw_only=True):
    uninherited = ("text",)

    rule: Name = PACK_RULE
    when: Literal["chosen"] = "chosen"
    components: Annotated[tuple[Annotated[str, names("items")], ...], Meta(max_length=4)] = ()
    school: Annotated[
        str,
        names("schools"),
        Meta(description="Only its callings can learn it. With none, any caster can."),
    ] = ""
    price: Annotated[Gold, about("Price to learn")] = 0
    unwarded: Annotated[bool, about("No ward stops it")] = False  # no ward stops it


class Result(Ability, frozen=True, kw_only=True):
    """What one word of a dice table is called, and what it does to whoever rolled it."""

    when: Literal["chosen"] = "chosen"
    told: Annotated[Prose, about("In the log")] = ""  # in the log
    called: Annotated[
        Name, about(help="After the table's name, if the log has no sentence for it.")
    ] = ""
    tone: Annotated[Tone, about("Tone in the log")] = "plain"

    def check(self) -> Iterator[str]:
        if self.target != "self":
            yield "a result has no target"
        if self.effects:
            yield from super().check()
