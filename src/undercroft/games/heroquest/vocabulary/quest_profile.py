"""The verb that gives a monster of the quest's a name, or other numbers."""

from typing import TYPE_CHECKING, Annotated, Any

from msgspec import Meta

from undercroft.core.screen.message import Text, listed, say, written
from undercroft.games.heroquest.board import XY
from undercroft.games.heroquest.vocabulary.quest_figures import numbers_of
from undercroft.games.heroquest.vocabulary.quest_map import places
from undercroft.games.heroquest.vocabulary.terms import Dice, Points
from undercroft.games.heroquest.vocabulary.verbs import OnFigures, whom

if TYPE_CHECKING:
    from undercroft.games.heroquest.bots.estimate import Estimate
    from undercroft.games.heroquest.catalogue import Catalogue
    from undercroft.games.heroquest.rules.abilities import Use

_NUMBERS = ("move", "attack", "defend", "body", "mind")


class SetProfile(OnFigures, frozen=True, kw_only=True, tag="profile"):
    """What is left out stays as it is. A hero's numbers are for `modify` to change."""

    name: str = ""
    move: Annotated[int, Meta(ge=0, le=30)] | None = None
    attack: Dice | None = None
    defend: Dice | None = None
    body: Points | None = None
    mind: Dice | None = None
    at: XY | None = None  # the monster that began there, seen or not, in place of `on`

    def apply(self, use: "Use") -> None:
        use.on_figures.set_profile(self, () if self.at else use.figures(self.on))

    def check(self, ability: Any) -> str:
        is_given = self.name.strip() or numbers_of(self, *_NUMBERS)
        return super().check(ability) if is_given else "it needs a name or a number"

    def describe(self, catalogue: "Catalogue") -> Text:
        name = say("the name {name}", name=written(self.name)) if self.name else ""
        profile = listed([name, *numbers_of(self, *_NUMBERS)]) or "…"
        if self.at:
            said = say("Give the monster that began at {place} {profile}.", profile=profile)
            return said.given(place=places([self.at]))
        return say("Give {who} {profile}.", who=whom(self.on), profile=profile)

    def value(self, estimate: "Estimate") -> float:
        return 0  # it says who the monster was all along
