"""The abilities of terrain, traps, doors and furniture. The figure that meets one is its user."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal

from msgspec import Meta

from undercroft.core.content.ability import ALWAYS, CHOSEN
from undercroft.core.screen.message import Message, Text, say
from undercroft.games.heroquest.vocabulary.ability import Ability
from undercroft.games.heroquest.vocabulary.quest_trigger import of_the_hero
from undercroft.games.heroquest.vocabulary.targets import Target
from undercroft.games.heroquest.vocabulary.verbs import Strike

if TYPE_CHECKING:
    from undercroft.games.heroquest.catalogue import Catalogue

OCCASIONS = {
    "step": say("When a figure comes onto it: {then}"),
    "turn-start": say("When a figure's turn starts on it: {then}"),
    "turn-end": say("When a figure's turn ends on it: {then}"),
    ALWAYS: say("While a figure stands on it: {then}"),
    "sprung": say("When it springs: {then}"),
    "disarmed": say("When it is disarmed: {then}"),
    "opened": say("When a hero opens it: {then}"),
    "resists": say("When a hero fails to open it: {then}"),
    CHOSEN: say("A hero beside it may use it, as an action: {then}"),
    "search": say("When it is searched for treasure: {then}"),
    "broken": say("When it is broken: {then}"),
}
_FOR_NOTHING = say("A hero beside it may use it, for no action: {then}")


class FloorAbility(Ability, frozen=True, kw_only=True):
    met_by: ClassVar[Message] = say("the hero")

    def check(self) -> Iterator[str]:
        yield from super().check()
        if self.target.is_one or self.target.is_line or self.target.side == "fallen":
            yield "nobody is picked here: leave out the target, or aim it at all in reach"
        if any(not each.dice for each in self.verbs(Strike)):
            yield "an attack here needs dice of its own"
        if self.asks:
            yield 'to let a hero decline, use the verb "ask"'

    def describe(self, catalogue: "Catalogue", is_it: bool = True) -> Text:
        keys = (key for key in self.__struct_fields__ if key != "when" or self.when == ALWAYS)
        deed = Ability(**{key: getattr(self, key) for key in keys}).describe(catalogue)
        occasion = (
            _FOR_NOTHING if (self.when, self.cost) == (CHOSEN, "free") else OCCASIONS[self.when]
        )
        return occasion.given(then=of_the_hero(deed, self.met_by))


class TerrainAbility(FloorAbility, frozen=True, kw_only=True):
    met_by = say("the figure")

    when: Annotated[
        Literal["step", "turn-start", "turn-end", "always"],
        Meta(description="A step is also the terrain's own, when it moves onto a figure."),
    ] = "step"  # type: ignore[assignment]

    @property
    def is_aura(self) -> bool:
        return self.when == ALWAYS

    def check(self) -> Iterator[str]:
        if self.is_aura and self.target != Target():
            yield "what is always on changes only whoever stands on it: leave out the target"
        yield from super().check()


class TrapAbility(FloorAbility, frozen=True, kw_only=True):
    when: Literal["sprung", "disarmed"] = "sprung"  # type: ignore[assignment]


class DoorAbility(FloorAbility, frozen=True, kw_only=True):
    when: Literal["opened", "resists"] = "opened"  # type: ignore[assignment]


class PieceAbility(FloorAbility, frozen=True, kw_only=True):
    when: Literal["chosen", "search", "broken"] = "chosen"  # type: ignore[assignment]
