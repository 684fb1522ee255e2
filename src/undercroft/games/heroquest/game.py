"""HeroQuest, as the core's `Game`."""

from undercroft.core.engine.game import Outcome
from undercroft.core.engine.table import Seat
from undercroft.games.heroquest import imagine
from undercroft.games.heroquest.rules import legality, play, proposals, setup, turns
from undercroft.games.heroquest.state import MASTER, State, View


class HeroQuest:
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
        return state.known.round

    def view(self, state: State, seat: Seat) -> View:
        return View(state.known, state.hidden if seat == MASTER else None)
