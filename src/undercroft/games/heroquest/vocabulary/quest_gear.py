"""The verbs that take a hero's gear from him for a while, and give it back (HQ-X-10)."""

from typing import TYPE_CHECKING

from undercroft.core.screen.message import Text, say
from undercroft.games.heroquest.vocabulary.verbs import OnFigures

if TYPE_CHECKING:
    from undercroft.games.heroquest.bots.estimate import Estimate
    from undercroft.games.heroquest.catalogue import Catalogue
    from undercroft.games.heroquest.rules.abilities import Use

_GEAR = 3  # Body Points, as bots weigh it


class TakeGear(OnFigures, frozen=True, kw_only=True, tag="take-gear"):
    def apply(self, use: "Use") -> None:
        for figure in use.figures(self.on):
            use.on_figures.take_gear(figure)

    def describe(self, catalogue: "Catalogue") -> Text:
        return self._said(say("Take all gear from {who}, until it is found again."))

    def value(self, estimate: "Estimate") -> float:
        stripped = sum(bool(getattr(each, "held", ())) for each in estimate.figures(self.on))
        return estimate.for_the_heroes(-_GEAR) * stripped


class ReturnGear(OnFigures, frozen=True, kw_only=True, tag="return-gear"):
    def apply(self, use: "Use") -> None:
        for figure in use.figures(self.on):
            use.on_figures.return_gear(figure)

    def describe(self, catalogue: "Catalogue") -> Text:
        return self._said(say("Give {who} back the gear that was taken."))

    def value(self, estimate: "Estimate") -> float:
        stripped = sum(bool(getattr(each, "stowed", ())) for each in estimate.figures(self.on))
        return estimate.for_the_heroes(_GEAR) * stripped


GearEffect = TakeGear | ReturnGear
