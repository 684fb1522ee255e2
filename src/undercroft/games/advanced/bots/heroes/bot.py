"""The standard bot for the party's seats. It keeps no memory: each choice is read off the board."""

from collections.abc import Sequence

from undercroft.core.engine.dice import Luck
from undercroft.core.engine.game import Decision
from undercroft.core.engine.table import Question, Seat
from undercroft.core.screen.message import say
from undercroft.games.advanced.actions import Action, EndTurn
from undercroft.games.advanced.bots.heroes import (
    answers,
    care,
    fighting,
    marching,
    shopping,
    spells,
    surprise,
    worth,
)
from undercroft.games.advanced.bots.heroes.look import Habits, Look, Pick
from undercroft.games.advanced.rules import phases
from undercroft.games.advanced.state import Known, View


class HeroBot:
    """The standard level. The others change some of its steps."""

    habits = Habits(worth.is_spent, holds_doorways=True)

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
        look = Look(known, model, waiting, self.habits)
        return (
            care.free_deed(look)
            or spells.tonic(look)
            or (self.in_combat(look, luck) if known.fight else self.exploring(look))
            or Decision(EndTurn(model.id), say("Nothing more to do this turn."))
        )

    def answer(self, view: View, seat: Seat, question: Question, luck: Luck) -> str:
        return answers.answer(view.known, question)

    def in_town(self, known: Known, seat: Seat) -> Decision[Action]:
        return shopping.choose(known, seat)

    def placing(self, known: Known) -> Decision[Action]:
        return surprise.choose(known)

    def in_combat(self, look: Look, luck: Luck) -> Pick:
        return fighting.choose(look)

    def exploring(self, look: Look) -> Pick:
        return marching.choose(look)
