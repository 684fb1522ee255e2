"""The standard bot for the party's seats. It keeps no memory: each choice is read off the board."""

from collections.abc import Sequence

from undercroft.core.engine.dice import Luck
from undercroft.core.engine.game import Decision
from undercroft.core.engine.table import Question, Seat
from undercroft.core.screen.message import say
from undercroft.games.advanced.actions import Action, EndTurn
from undercroft.games.advanced.bots.heroes import (
    answers,
    fighting,
    free_actions,
    marching,
    shopping,
    spells,
    surprise,
    valuation,
)
from undercroft.games.advanced.bots.heroes.turn import Habits, Pick, Turn
from undercroft.games.advanced.rules import phases
from undercroft.games.advanced.state import Known, View


class HeroBot:
    """The standard level. The others change some of its steps."""

    habits = Habits(valuation.is_spent, holds_doorways=True)

    def choose(
        self, view: View, seat: Seat, actions: Sequence[Action], luck: Luck
    ) -> Decision[Action]:
        known = view.known
        if known.phase == "town":
            return self.in_town(known, seat)
        if known.phase != "heroes":
            return self.placing(known)
        waiting = phases.to_play(known)
        model = next(model for model in waiting if model.seat == seat)
        turn = Turn(known, model, waiting, self.habits)
        return (
            free_actions.free_deed(turn)
            or spells.tonic(turn)
            or (self.in_combat(turn, luck) if known.fight else self.exploring(turn))
            or Decision(EndTurn(model.id), say("Nothing more to do this turn."))
        )

    def answer(self, view: View, seat: Seat, question: Question, luck: Luck) -> str:
        return answers.answer(view.known, question)

    def in_town(self, known: Known, seat: Seat) -> Decision[Action]:
        return shopping.choose(known, seat)

    def placing(self, known: Known) -> Decision[Action]:
        return surprise.choose(known)

    def in_combat(self, turn: Turn, luck: Luck) -> Pick:
        return fighting.choose(turn)

    def exploring(self, turn: Turn) -> Pick:
        return marching.choose(turn)
