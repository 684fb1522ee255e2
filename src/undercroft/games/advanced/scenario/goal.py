"""One of the things that a party must do to win (AHQ-X-2)."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

from msgspec import Meta

from undercroft.core.content.effects import CountFlag, SetFlag
from undercroft.core.content.entry import Data, Name, names
from undercroft.games.advanced.dungeon.design import Design
from undercroft.games.advanced.vocabulary.story import XY

GoalKind = Literal["fetch", "slay", "rescue", "reach", "escape", "flag"]
# The keys that each kind takes. The first says what it is about.
KEYS: dict[GoalKind, tuple[str, ...]] = {
    "fetch": (),
    "slay": ("monster",),
    "rescue": ("captive",),
    "reach": ("place",),
    "escape": ("way", "turns"),
    "flag": ("flag",),
}


class Goal(Data, frozen=True, kw_only=True):
    kind: GoalKind
    monster: Annotated[str, names("monsters")] = ""
    captive: Annotated[str, names("hazards")] = ""
    place: Annotated[Name, Meta(description="The name of a designed room.")] = ""
    flag: Annotated[Name, Meta(description="A trigger sets it.")] = ""
    way: Literal["onward", "back"] = "onward"
    turns: Annotated[
        int, Meta(ge=0, le=999, description="From when all else is done. 0 for no limit.")
    ] = 0
    text: Annotated[Name, Meta(title="In your own words")] = ""

    @property
    def subject(self) -> str:
        return str(getattr(self, KEYS[self.kind][0])) if KEYS[self.kind] else ""

    def drawn(self, designs: Iterable[Design]) -> Iterator[tuple[Design, XY | None]]:
        """Where what it asks for is drawn. If it is nowhere, the last quest room holds it."""
        for design in designs:
            yield from ((design, at) for at in self._within(design))

    def _within(self, design: Design) -> Iterable[XY | None]:
        pieces = design.features
        match self.kind:
            case "fetch":
                return [each.at for each in pieces if each.prize]
            case "slay":
                return [each.at for each in design.monsters if each.kind == self.monster]
            case "rescue":
                return [each.at for each in pieces if each.hazard == self.captive]
            case "reach":
                rooms = enumerate(design.sections)
                return [each.at for n, each in rooms if self.is_place(design.name_of(n))]
            case "escape":
                return [e.at for e in pieces if e.kind == "way-out" and self.way == "onward"]
        verbs = (each for trigger in design.triggers for each in trigger.all_effects)
        is_set = any(isinstance(v, SetFlag | CountFlag) and v.flag == self.flag for v in verbs)
        return [None] * is_set

    def is_place(self, name: str) -> bool:
        return bool(name) and name.casefold() == self.place.casefold()
