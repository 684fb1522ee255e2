"""Warcry, as the core's `Screen`."""

from undercroft.core.events import Event
from undercroft.core.game import Outcome
from undercroft.core.scene import Button, Command, Gesture, Line, Preview, Prompt, Scene, Viewer
from undercroft.core.table import Question, Seat
from undercroft.games.warcry.actions import Action
from undercroft.games.warcry.rules import proposals, rounds
from undercroft.games.warcry.scene.orders import Order
from undercroft.games.warcry.state import State


class WarcryScreen:
    def scene(self, view: State, viewer: Viewer) -> Scene:
        buttons = tuple(
            Button(repr(action), command=Command((seat,), action))
            for seat in rounds.to_act(view)
            if seat in viewer.held
            for action in proposals.actions(view, seat)[:12]
        )
        prompt = Prompt(view.phase, buttons=buttons)
        return Scene(view.name, "", (), (), (), prompt)

    def preview(self, view: State, viewer: Viewer, gesture: Gesture) -> Preview:
        return Preview()

    def question(self, view: State, seat: Seat, question: Question) -> Prompt:
        return Prompt(question.kind, buttons=tuple(Button(a, answer=a) for a in question.answers))

    def words(self, event: Event) -> Line:
        return Line(repr(event))

    def verdict(self, view: State, outcome: Outcome) -> Prompt:
        return Prompt(outcome.reason)

    def explain(self, view: State, seat: Seat, action: Action) -> Preview:
        return Preview(buttons=(Button(repr(action), command=Command((seat,), action)),))

    def follow(self, view: State, seat: Seat, order: Order) -> tuple[Action, Order | None] | None:
        return None

    def chore(self, view: State, seat: Seat) -> Action | None:
        return None
