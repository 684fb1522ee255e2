"""The verbs that tell, ask, and end a quest."""

from typing import TYPE_CHECKING, Any

from undercroft.core.content.effects import Effect, described
from undercroft.core.content.entry import Prose
from undercroft.core.screen.message import Text, say, sentences, written

if TYPE_CHECKING:
    from undercroft.games.heroquest.bots.estimate import Estimate
    from undercroft.games.heroquest.catalogue import Catalogue
    from undercroft.games.heroquest.rules.abilities import Use

IF_YES, IF_NO = say("If yes:"), say("If no:")
_THE_QUEST = 100  # Body Points


class Say(Effect, frozen=True, kw_only=True, tag="say"):
    text: Prose

    def apply(self, use: "Use") -> None:
        use.read_aloud(self.text)

    def check(self, ability: Any) -> str:
        return "" if self.text else "say needs a text"

    def describe(self, catalogue: "Catalogue") -> Text:
        return say("Read “{text}”", text=written(self.text))

    def value(self, estimate: "Estimate") -> float:
        return 0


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


class Win(Effect, frozen=True, kw_only=True, tag="win"):
    def apply(self, use: "Use") -> None:
        use.end_quest(is_won=True)

    def describe(self, catalogue: "Catalogue") -> Text:
        return say("The heroes win the quest.")

    def value(self, estimate: "Estimate") -> float:
        return estimate.for_the_heroes(_THE_QUEST)


class Lose(Effect, frozen=True, kw_only=True, tag="lose"):
    def apply(self, use: "Use") -> None:
        use.end_quest(is_won=False)

    def describe(self, catalogue: "Catalogue") -> Text:
        return say("The heroes lose the quest.")

    def value(self, estimate: "Estimate") -> float:
        return estimate.for_the_heroes(-_THE_QUEST)
