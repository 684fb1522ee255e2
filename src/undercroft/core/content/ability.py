"""An ability: the one shape of a spell, a power, a trait, an item's use and a quest's trigger."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, TypeVar

from msgspec import Meta, field

from undercroft.core.content.conditions import Condition
from undercroft.core.content.effects import Effect, described, provided, walk
from undercroft.core.content.entry import Entry, about
from undercroft.core.content.use import Estimate
from undercroft.core.engine.lazy import once
from undercroft.core.screen.message import Text

V = TypeVar("V")

CHOSEN = "chosen"  # a player uses it
ALWAYS = "always"  # it holds for as long as its holder has it


class Ability(Entry, frozen=True, kw_only=True, dict=True):
    """A game restates `when`, `if` and `effects` with its types, and adds a cost and a target."""

    when: str = CHOSEN
    if_: Annotated[tuple[Condition, ...], about("Only if")] = field(default=(), name="if")
    effects: Annotated[tuple[Effect, ...], about("What it does")] = ()
    uses: Annotated[int, Meta(ge=0, le=99), about("Uses", "In one game; 0 for any number.")] = 0
    hint: Annotated[
        float, Meta(ge=-100, le=100), about("Hint for bots", "Added to its worth, as they see it.")
    ] = 0

    @property
    def is_aura(self) -> bool:
        """It is always on, and falls on others. A game that has auras says which these are."""
        return False

    @once
    def all_effects(self) -> tuple[Effect, ...]:
        """However deep, in the order written."""
        return tuple(walk(self.effects))

    @once
    def all_conditions(self) -> tuple[Any, ...]:
        """Its own, and those of its effects."""
        return (*self.if_, *(each for effect in self.all_effects for each in effect.conditions))

    @once
    def _by_kind(self) -> dict[type, list[Any]]:
        found: dict[type, list[Any]] = {}
        for effect in self.all_effects:
            for kind in type(effect).__mro__:
                found.setdefault(kind, []).append(effect)
        return found

    def verbs(self, kind: type[V]) -> Sequence[V]:
        """Its effects of that kind, however deep."""
        return self._by_kind.get(kind, ())

    def verb(self, kind: type[V]) -> V | None:
        """The first of them."""
        return found[0] if (found := self._by_kind.get(kind)) else None

    def does(self, *kinds: type) -> bool:
        """Any of these."""
        return not self._by_kind.keys().isdisjoint(kinds)

    def check(self) -> Iterator[str]:
        """What is wrong with it."""
        if not self.effects:
            yield "it needs an effect"
        yield from filter(None, (each.check() for each in self.all_conditions))
        yield from filter(None, (each.check(self) for each in self.all_effects))
        if self.when == ALWAYS and not all(each.can_stand for each in self.effects):
            yield "an ability that is always on can only modify and grant"
        if self.when == ALWAYS and any(each.roll for each in self.if_):
            yield "an ability that is always on cannot hang on a roll"
        if self.is_aura and any(getattr(each, "on", "") != "target" for each in self.effects):
            yield "an aura falls only on those in its reach: leave out each on"

    def describe(self, catalogue: Any) -> Text:
        """Its effects in words. A game puts its moment, cost and target before them."""
        return provided(self.if_, described(self.effects, catalogue), catalogue)

    def value(self, estimate: Estimate[Any]) -> float:
        return estimate.chance(self.if_) * estimate.total(self.effects) + self.hint
