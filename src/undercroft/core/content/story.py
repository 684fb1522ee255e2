"""The verbs with which a quest tells its story and ends itself, in any game that has triggers."""

from typing import Any

from undercroft.core.content.effects import Effect
from undercroft.core.content.entry import Prose
from undercroft.core.screen.message import Text, say, written

_THE_QUEST = 100  # in a bot's own unit, which is about a point of health


class Say(Effect, frozen=True, kw_only=True, tag="say"):
    text: Prose

    def apply(self, use: Any) -> None:
        use.read_aloud(self.text)

    def check(self, ability: Any) -> str:
        return "" if self.text else "say needs a text"

    def describe(self, catalogue: Any) -> Text:
        return say("Read “{text}”", text=written(self.text))

    def value(self, estimate: Any) -> float:
        return 0


class Win(Effect, frozen=True, kw_only=True, tag="win"):
    def apply(self, use: Any) -> None:
        use.end_quest(is_won=True)

    def describe(self, catalogue: Any) -> Text:
        return say("The heroes win the quest.")

    def value(self, estimate: Any) -> float:
        return float(estimate.for_the_heroes(_THE_QUEST))


class Lose(Effect, frozen=True, kw_only=True, tag="lose"):
    def apply(self, use: Any) -> None:
        use.end_quest(is_won=False)

    def describe(self, catalogue: Any) -> Text:
        return say("The heroes lose the quest.")

    def value(self, estimate: Any) -> float:
        return float(estimate.for_the_heroes(-_THE_QUEST))
