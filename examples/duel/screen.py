"""The game as people meet it."""

from undercroft.core.engine.events import Event
from undercroft.core.engine.game import Outcome
from undercroft.core.engine.table import Question, Seat
from undercroft.core.screen.message import say, written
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

NAMES = {"red": say("Red"), "blue": say("Blue")}
_FLOOR = Floor("floor", tuple((x, y) for x in range(4) for y in range(3)), 0)


def _strike(seat: Seat) -> Button:
    return Button(say("Strike"), key="Space", primary=True, command=Command((seat,), Strike()))


class DuelScreen:
    def scene(self, view: State, viewer: Viewer) -> Scene:
        tokens, sheets = [], []
        for x, (seat, fighter) in enumerate(view.fighters.items()):
            name, art, health = NAMES[seat], f"duel-{seat}", (fighter.health, view.scenario.health)
            tokens.append(
                Token(seat, art, (x + 1.5, 1.5), name, True, health, name=name, seat=seat)
            )
            sheets.append(Sheet(seat, seat, name, art, health, ""))
        buttons = tuple(_strike(seat) for seat in Duel().to_act(view) if seat in viewer.held)
        title, stage = written(view.scenario.name), say("Round {number}", number=Duel().round(view))
        prompt = Prompt(say("Fight"), buttons=buttons)
        return Scene(title, stage, (_FLOOR, *tokens), tuple(sheets), (), prompt)

    def preview(self, view: State, viewer: Viewer, gesture: Gesture) -> Preview:
        return Preview()

    def question(self, view: State, seat: Seat, question: Question) -> Prompt:
        return Prompt(question.text, buttons=tuple(Button(a, answer=a) for a in question.answers))

    def words(self, event: Event) -> Line:
        assert isinstance(event, Struck)
        return Line(say("{who} strikes.", who=NAMES[event.by]), dice=((f"die-{event.damage}",),))

    def verdict(self, view: State, outcome: Outcome) -> Prompt:
        return Prompt(
            say("{who} wins", who=NAMES[str(outcome.winner)]), say("The other has fallen.")
        )

    def explain(self, view: State, seat: Seat, action: Strike) -> Preview:
        return Preview(say("Strike"), buttons=(_strike(seat),))

    def follow(self, view: State, seat: Seat, order: Strike) -> None:
        """It has no orders."""

    def chore(self, view: State, seat: Seat) -> None:
        """Nothing is done unasked."""
