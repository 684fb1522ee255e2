"""An ability: the one shape of a spell, a power, a trait, an item's use and a quest's trigger."""

from collections.abc import Iterator
from typing import Annotated, Any

from msgspec import Meta, field

from undercroft.core.content import effects as verbs
from undercroft.core.content.conditions import Condition
from undercroft.core.content.effects import Effect
from undercroft.core.content.entry import Entry
from undercroft.core.content.use import Estimate
from undercroft.core.screen.message import Text

CHOSEN = "chosen"  # a player uses it
ALWAYS = "always"  # it holds for as long as its holder has it; with a target, it is an aura


class Ability(Entry, frozen=True, kw_only=True):
    """A game restates `when`, `if` and `effects` with its types, and adds a cost and a target."""

    when: str = CHOSEN
    if_: tuple[Condition, ...] = field(default=(), name="if")
    effects: tuple[Effect, ...] = ()
    uses: Annotated[int, Meta(ge=0, le=99)] = 0  # in one game; 0 for any number
    hint: Annotated[float, Meta(ge=-100, le=100)] = 0  # added to its worth, as bots see it

    @property
    def is_aura(self) -> bool:
        """It is always on, for others than its holder."""
        return False

    def check(self) -> Iterator[str]:
        """What is wrong with it."""
        effects = list(verbs.walk(self.effects))
        if not effects:
            yield "it needs an effect"
        conditions = (*self.if_, *(each for effect in effects for each in effect.conditions))
        yield from filter(None, (each.check() for each in conditions))
        yield from filter(None, (each.check(self) for each in effects))
        if self.when == ALWAYS and not all(each.can_stand for each in self.effects):
            yield "an ability that is always on can only modify and grant"
        if self.when == ALWAYS and any(each.roll for each in self.if_):
            yield "an ability that is always on cannot hang on a roll"

    def describe(self, catalogue: Any) -> Text:
        """Its effects in words. A game puts its moment, cost and target before them."""
        return verbs.provided(self.if_, verbs.described(self.effects, catalogue), catalogue)

    def value(self, estimate: Estimate[Any]) -> float:
        return estimate.chance(self.if_) * estimate.total(self.effects) + self.hint
