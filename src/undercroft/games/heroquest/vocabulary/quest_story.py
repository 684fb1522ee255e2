"""HeroQuest's own verbs for a quest's story: a question, and a treasure card."""

from typing import TYPE_CHECKING, Any

from undercroft.core.content.effects import Effect, described
from undercroft.core.content.entry import Prose
from undercroft.core.screen.message import Text, say, sentences, written

if TYPE_CHECKING:
    from undercroft.games.heroquest.bots.estimate import Estimate
    from undercroft.games.heroquest.catalogue import Catalogue
    from undercroft.games.heroquest.rules.abilities import Use

IF_YES, IF_NO = say("If yes:"), say("If no:")


class Ask(Effect, frozen=True, kw_only=True, tag="ask"):
    """`ability.py` restates `yes` and `no` with the union of all verbs."""

    text: Prose
    yes: tuple[Effect, ...] = ()
    no: tuple[Effect, ...] = ()

    def apply(self, use: "Use") -> None:
        use.run(self.yes if use.agrees(self.text) else self.no)

    def check(self, ability: Any) -> str:
        return "" if self.text else "ask needs a text"

    def describe(self, catalogue: "Catalogue") -> Text:
        branches = ((IF_YES, self.yes), (IF_NO, self.no))
        answers = (sentences(head, described(then, catalogue)) for head, then in branches if then)
        return sentences(question(self.text), *answers)

    def value(self, estimate: "Estimate") -> float:
        return max(estimate.total(self.yes), estimate.total(self.no))

    @property
    def inner(self) -> tuple[Effect, ...]:
        return (*self.yes, *self.no)


def question(text: str) -> Text:
    return say("Ask “{text}”", text=written(text))


class DrawCard(Effect, frozen=True, kw_only=True, tag="card"):
    def apply(self, use: "Use") -> None:
        use.on_figures.draw_card()

    def describe(self, catalogue: "Catalogue") -> Text:
        return say("The hero draws a treasure card.")

    def value(self, estimate: "Estimate") -> float:
        return 0  # the deck holds as much trouble as treasure
