"""Warcry, as the core's `Game`."""

from random import Random

from undercroft.core.engine.game import Outcome
from undercroft.core.engine.table import Seat
from undercroft.games.warcry.rules import legality, play, proposals, rounds, setup
from undercroft.games.warcry.state import State


class Warcry:
    start = staticmethod(setup.start)
    to_act = staticmethod(rounds.to_act)
    apply = staticmethod(play.apply)
    actions = staticmethod(proposals.actions)
    refusal = staticmethod(legality.refusal)

    def outcome(self, state: State) -> Outcome | None:
        return state.outcome

    def round(self, state: State) -> int:
        return state.round

    def view(self, state: State, seat: Seat) -> State:
        return state

    def imagine(self, view: State, rng: Random) -> State:
        """Nothing is hidden, so it is a copy."""
        return view.copied()
