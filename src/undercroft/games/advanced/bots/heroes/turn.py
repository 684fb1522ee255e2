"""What every choice starts from: whose go it is, and who else has still to play."""

from collections.abc import Callable
from typing import NamedTuple, cast

from undercroft.core.engine.game import Decision
from undercroft.core.screen.message import Text, say
from undercroft.games.advanced import actions as do
from undercroft.games.advanced.actions import Action
from undercroft.games.advanced.bots.heroes.errands import Errand
from undercroft.games.advanced.dungeon import terrain
from undercroft.games.advanced.rules import legality
from undercroft.games.advanced.state import Known, Model

Pick = Decision[Action] | None

PATIENCE = 4  # with no memory of how long it has waited, the bot forces matters every so many turns


class Habits(NamedTuple):
    """Where the levels differ deep inside a choice."""

    is_spent: Callable[[Known], bool]  # whether to go to town
    holds_doorways: bool


class Turn:
    def __init__(self, known: Known, model: Model, waiting: list[Model], habits: Habits) -> None:
        self.known, self.model, self.waiting, self.habits = known, model, waiting, habits
        self.ground = terrain.around(known.dungeon, model.at)
        self.window = self.ground.window
        self.here = self.ground.bits[model.at]
        self.party = [each for each in known.able if not (each.lastings and each.is_thrall)]
        self.errand: Errand | None = None  # the party's, once it has been worked out

    @property
    def is_last(self) -> bool:
        """Only then may he do what ends the phase, or somebody would lose his go."""
        return len(self.waiting) == 1

    @property
    def may_yield(self) -> bool:
        """One who has been picked plays, so that two seats never pass the go back and forth."""
        return self.known.active != self.model.id and not self.is_last

    def attempt(self, deed: do.Deed | None, why: Text) -> Pick:
        """None unless it is legal."""
        if not deed or legality.deed_refusal(self.known, self.model, deed):
            return None
        return Decision(cast(Action, deed), why)

    def yield_to(self, other: Model, why: Text) -> Pick:
        if other is self.model or not self.may_yield:
            return None
        return Decision(do.Activate(other.id), why)

    def stay(self, why: Text) -> Decision[Action]:
        return Decision(do.EndTurn(self.model.id), why)

    def abandon(self) -> Decision[Action]:
        return Decision(
            do.Abandon(self.model.id), say("There is no way to follow: go on without me.")
        )


def is_impatient(known: Known) -> bool:
    return known.turn % PATIENCE == 0
