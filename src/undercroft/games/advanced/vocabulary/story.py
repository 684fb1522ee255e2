"""The verbs that only a trigger has (AHQ-X-1). No bot is shown a trigger, so none weighs them."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Any

from msgspec import Meta

from undercroft.core.content import story
from undercroft.core.content.effects import Effect
from undercroft.core.content.entry import names
from undercroft.core.screen.message import Text, listed, say, written
from undercroft.games.advanced.lists import GoodsList, MonsterList, entries

if TYPE_CHECKING:
    from undercroft.games.advanced.rules.triggers import TriggerUse

SIDE = 64  # squares, of the sheet that a design is drawn on
_Coordinate = Annotated[int, Meta(ge=0, le=SIDE - 1)]
XY = tuple[_Coordinate, _Coordinate]


def place(at: XY) -> Text:
    return say("[{x}, {y}]", x=at[0], y=at[1])


def counted(text: str, section: Mapping[str, Any], by: str = "thing") -> Text:
    """A list such as "2 warrior, champion", by its entries' names. It may be half-made."""
    try:
        found = entries(text)
    except ValueError:
        return written(text)
    parts = (
        getattr(section[word], by)("counted", count)
        if word in section
        else listed([count, written(word)], " ")
        for count, word in found
    )
    return listed(parts) or "…"


class OfTrigger(Effect, frozen=True, kw_only=True):
    def check(self, ability: Any) -> str:
        verb = self.__struct_config__.tag
        return "" if getattr(ability, "is_trigger", False) else f"only a trigger can {verb}"

    def value(self, estimate: Any) -> float:
        return 0


class Win(OfTrigger, story.Win, frozen=True, kw_only=True, tag="win"):
    pass


class Lose(OfTrigger, story.Lose, frozen=True, kw_only=True, tag="lose"):
    pass


class Give(OfTrigger, frozen=True, kw_only=True, tag="give"):
    goods: Annotated[GoodsList, Meta(description="Such as: 50 gold, 2 healing-potion")]

    def apply(self, use: "TriggerUse") -> None:
        use.hand_over(self.goods)

    def check(self, ability: Any) -> str:
        return super().check(ability) or ("" if self.goods else "give needs goods")

    def describe(self, catalogue: Any) -> Text:
        return say("The party finds {goods}.", goods=counted(self.goods, catalogue.items))


class Bring(OfTrigger, frozen=True, kw_only=True, tag="bring"):
    monsters: Annotated[MonsterList, Meta(description="Such as: 2 warrior, champion")]
    at: Annotated[XY | None, Meta(title="Into the section at")] = None  # else as wanderers

    def apply(self, use: "TriggerUse") -> None:
        use.bring(self.monsters, self.at)

    def check(self, ability: Any) -> str:
        return super().check(ability) or ("" if self.monsters else "bring needs monsters")

    def describe(self, catalogue: Any) -> Text:
        monsters = counted(self.monsters, catalogue.monsters, by="noun")
        if not self.at:
            return say("As wanderers, in come: {monsters}.", monsters=monsters)
        return say("At {place}, in come: {monsters}.", place=place(self.at), monsters=monsters)


class Unseal(OfTrigger, frozen=True, kw_only=True, tag="unseal"):
    at: Annotated[XY, Meta(title="The door at", description="A square on either side of it.")]

    def apply(self, use: "TriggerUse") -> None:
        use.unseal(self.at)

    def describe(self, catalogue: Any) -> Text:
        return say("The hidden door at {place} appears.", place=place(self.at))


class Spring(OfTrigger, frozen=True, kw_only=True, tag="spring"):
    trap: Annotated[str, names("traps")]

    def apply(self, use: "TriggerUse") -> None:
        use.spring(self.trap)

    def describe(self, catalogue: Any) -> Text:
        trap = catalogue.traps.get(self.trap)
        return say("The model comes upon {trap}.", trap=trap.thing("a") if trap else "…")


StoryVerb = story.Say | Win | Lose | Give | Bring | Unseal | Spring
