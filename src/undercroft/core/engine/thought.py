"""A bot's decision as plain data, so that it can be made in another process."""

from typing import Any

from msgspec import Struct

from undercroft.core.engine.dice import Luck
from undercroft.core.engine.game import Decision
from undercroft.core.engine.table import Seat
from undercroft.core.match import saved
from undercroft.core.ruleset import Ruleset


class Thought(Struct, frozen=True):
    state: bytes
    seat: Seat
    level: str
    seed: int
    step: int
    catalogue: Any = None  # another process makes it anew from this

    def decide(self, ruleset: Ruleset, state: Any = None) -> Decision[Any]:
        """Give `state` if it is at hand already decoded."""
        ruleset = ruleset.for_catalogue(self.catalogue)
        game, seat = ruleset.game, self.seat
        if state is None:
            state = saved.decode(self.state, ruleset.types.state)
        view, luck = game.view(state, seat), Luck(self.seed, self.step)
        decision = ruleset.bot(seat, self.level).choose(view, seat, game.actions(view, seat), luck)
        if refusal := game.refusal(view, seat, decision.action):
            raise AssertionError(f"the bot of {seat} chose {decision.action}: {refusal}")
        return decision
