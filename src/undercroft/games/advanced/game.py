"""Advanced HeroQuest, as the core's `Game`."""

from undercroft.core.engine.game import Outcome
from undercroft.core.engine.table import Seat
from undercroft.games.advanced import imagine
from undercroft.games.advanced.rules import legality, play, proposals, setup, turns
from undercroft.games.advanced.state import MASTER, State, View


class AdvancedHeroQuest:
    start = staticmethod(setup.start)
    apply = staticmethod(play.apply)
    actions = staticmethod(proposals.actions)
    refusal = staticmethod(legality.refusal)
    imagine = staticmethod(imagine.imagine)

    def to_act(self, state: State) -> list[Seat]:
        return turns.to_act(state.known)

    def outcome(self, state: State) -> Outcome | None:
        return state.known.outcome

    def round(self, state: State) -> int:
        return state.known.turn

    def view(self, state: State, seat: Seat) -> View:
        return View(state.known, state.hidden if seat == MASTER else None)
