"""The game as people meet it."""

from undercroft.core.engine.events import Event
from undercroft.core.engine.game import Outcome
from undercroft.core.engine.table import Question, Seat
from undercroft.core.screen.scene import (
    Button,
    Command,
    Floor,
    Gesture,
    Line,
    Preview,
    Prompt,
    Scene,
    Sheet,
    Token,
    Viewer,
)

from .game import Duel, State, Strike, Struck

_FLOOR = Floor("floor", tuple((x, y) for x in range(4) for y in range(3)), 0)


def _strike(seat: Seat) -> Button:
    return Button("Strike", key="Space", primary=True, command=Command((seat,), Strike()))


class DuelScreen:
    def scene(self, view: State, viewer: Viewer) -> Scene:
        tokens, sheets = [], []
        for x, (seat, fighter) in enumerate(view.fighters.items()):
            name, art, health = seat.title(), f"duel-{seat}", (fighter.health, view.scenario.health)
            tokens.append(Token(seat, art, (x + 1.5, 1.5), name, True, health, seat=seat))
            sheets.append(Sheet(seat, seat, name, art, health, ""))
        buttons = tuple(_strike(seat) for seat in Duel().to_act(view) if seat in viewer.held)
        stage, prompt = f"Round {Duel().round(view)}", Prompt("Fight", buttons=buttons)
        return Scene(view.scenario.name, stage, (_FLOOR, *tokens), tuple(sheets), (), prompt)

    def preview(self, view: State, viewer: Viewer, gesture: Gesture) -> Preview:
        return Preview()

    def question(self, view: State, seat: Seat, question: Question) -> Prompt:
        return Prompt(question.text, buttons=tuple(Button(a, answer=a) for a in question.answers))

    def words(self, event: Event) -> Line:
        assert isinstance(event, Struck)
        return Line(f"{event.by.title()} strikes.", dice=((f"die-{event.damage}",),))

    def verdict(self, view: State, outcome: Outcome) -> Prompt:
        return Prompt(f"{str(outcome.winner).title()} wins", "The other has fallen.")

    def explain(self, view: State, seat: Seat, action: Strike) -> Preview:
        return Preview("Strike", buttons=(_strike(seat),))

    def follow(self, view: State, seat: Seat, order: Strike) -> None:
        """It has no orders."""

    def chore(self, view: State, seat: Seat) -> None:
        """Nothing is done unasked."""
