"""Advanced HeroQuest, as the core's `Screen`."""

from undercroft.core.events import Event
from undercroft.core.game import Outcome
from undercroft.core.scene import Button, Command, Gesture, Line, Preview, Prompt, Scene, Viewer
from undercroft.core.table import Question, Seat
from undercroft.games.advanced.actions import Action
from undercroft.games.advanced.rules import proposals, turns
from undercroft.games.advanced.scene.orders import Order
from undercroft.games.advanced.state import View


class AdvancedScreen:
    def scene(self, view: View, viewer: Viewer) -> Scene:
        buttons = tuple(
            Button(repr(action), command=Command((seat,), action))
            for seat in turns.to_act(view.known)
            if seat in viewer.held
            for action in proposals.actions(view, seat)[:12]
        )
        prompt = Prompt(view.known.phase, buttons=buttons)
        return Scene(view.known.name, "", (), (), (), prompt)

    def preview(self, view: View, viewer: Viewer, gesture: Gesture) -> Preview:
        return Preview()

    def question(self, view: View, seat: Seat, question: Question) -> Prompt:
        return Prompt(question.kind, buttons=tuple(Button(a, answer=a) for a in question.answers))

    def words(self, event: Event) -> Line:
        return Line(repr(event))

    def verdict(self, view: View, outcome: Outcome) -> Prompt:
        return Prompt(outcome.reason)

    def explain(self, view: View, seat: Seat, action: Action) -> Preview:
        return Preview(buttons=(Button(repr(action), command=Command((seat,), action)),))

    def follow(self, view: View, seat: Seat, order: Order) -> tuple[Action, Order | None] | None:
        return None

    def chore(self, view: View, seat: Seat) -> Action | None:
        return None
