"""What lasts on a figure, the verbs that put it there, and what it all adds up to."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Annotated, Any, NamedTuple

from msgspec import Meta, Struct

from undercroft.core.content.ability import ALWAYS, Ability
from undercroft.core.content.conditions import Condition
from undercroft.core.content.effects import Effect
from undercroft.core.content.entry import about, names
from undercroft.core.content.use import Estimate, Use

Change = Annotated[int, Meta(ge=-99, le=99)]
Holds = Callable[[Sequence[Any]], bool]  # whether these conditions hold just now


class Lasting(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """A status, a change to a stat, or a trait, until a moment comes."""

    source: str = ""  # the id of the ability that gave it
    status: str = ""
    stat: str = ""
    by: int = 0
    to: int | None = None  # whatever it would else be
    is_base: bool = False  # `to` stands for the figure's own number, and the rest add to it
    trait: str = ""
    until: str = ""  # blank for a status that says itself when it ends, or for good


class Lasts(Effect, frozen=True, kw_only=True):
    """A game restates each word with its own choices, and describes the verb in its own terms."""

    on: str = "target"
    until: Annotated[str, about("How long")] = ""

    def lasting(self, source: str) -> Lasting:
        raise NotImplementedError

    def apply(self, use: Use[Any]) -> None:
        for figure in use.figures(self.on):
            use.give(figure, self.lasting(use.ability.id))

    def value(self, estimate: Estimate[Any]) -> float:
        lasting = self.lasting("")
        return sum(estimate.worth(figure, lasting) for figure in estimate.figures(self.on))


class Modify(Lasts, frozen=True, kw_only=True, tag="modify"):
    can_stand = True

    stat: Annotated[str, about("Which number")]
    by: Annotated[Change, about("Change it by")] = 0
    to: Annotated[Change | None, about("Or set it to")] = None

    def lasting(self, source: str) -> Lasting:
        return Lasting(source=source, stat=self.stat, by=self.by, to=self.to, until=self.until)

    def check(self, ability: Any) -> str:
        return "" if bool(self.by) == (self.to is None) else "modify needs either by or to"


class Grant(Lasts, frozen=True, kw_only=True, tag="grant"):
    can_stand = True

    trait: str

    def lasting(self, source: str) -> Lasting:
        return Lasting(source=source, trait=self.trait, until=self.until)


class GiveStatus(Lasts, frozen=True, kw_only=True, tag="status"):
    id: Annotated[str, names("statuses"), about("Status")]

    def lasting(self, source: str) -> Lasting:
        return Lasting(source=source, status=self.id, until=self.until)


class _Part(NamedTuple):
    lasting: Lasting
    conditions: tuple[Condition, ...]


class Derived:
    """What some abilities and lasting effects add up to. Make one for each such set, and keep it.

    A status's own abilities are among the abilities. What hangs on a condition counts only for a
    caller who can say whether that holds.
    """

    def __init__(self, abilities: Iterable[Ability], lastings: Iterable[Lasting] = ()) -> None:
        listeners: dict[str, list[Any]] = defaultdict(list)
        parts = [_Part(each, ()) for each in lastings]
        self.auras: tuple[Any, ...] = ()  # these give their holder nothing
        for ability in abilities:
            if ability.when != ALWAYS:
                listeners[ability.when].append(ability)
            elif ability.is_aura:
                self.auras += (ability,)
            else:
                parts += (_Part(each, ability.if_) for each in standing(ability))
        self.listeners = dict(listeners)  # by moment, with those that are chosen
        self.traits = frozenset(p.lasting.trait for p in parts if not p.conditions) - {""}
        self._parts: dict[str, list[_Part]] = {}
        for part in parts:
            self._parts.setdefault(part.lasting.stat or part.lasting.trait, []).append(part)

    def stat(self, name: str, base: int, holds: Holds | None = None) -> int:
        """Changes add up, but a fixed value overrides them, and the lowest overrides the rest."""
        fixed = None
        for lasting, conditions in self._parts.get(name, ()):
            if not conditions or (holds and holds(conditions)):
                base += lasting.by
                if lasting.to is None:
                    continue
                if lasting.is_base:  # it is the first
                    base = lasting.to
                elif fixed is None or lasting.to < fixed:
                    fixed = lasting.to
        return base if fixed is None else fixed

    def has(self, trait: str, holds: Holds | None = None) -> bool:
        if trait in self.traits or not holds:
            return trait in self.traits
        return any(holds(part.conditions) for part in self._parts.get(trait, ()))


def standing(ability: Ability) -> list[Lasting]:
    """What an ability that is always on gives."""
    return [each.lasting(ability.id) for each in ability.effects if isinstance(each, Lasts)]
