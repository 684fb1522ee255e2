"""Heroes who are brave and loyal, but no tacticians."""

from undercroft.core.dice import Luck
from undercroft.core.game import Decision
from undercroft.core.table import Question, Seat
from undercroft.games.advanced import questions as ask
from undercroft.games.advanced.actions import Action, EndPhase
from undercroft.games.advanced.bots.heroes import worth
from undercroft.games.advanced.bots.heroes.bot import HeroBot
from undercroft.games.advanced.bots.heroes.look import Habits
from undercroft.games.advanced.state import Known, View


class EasyHero(HeroBot):
    habits = Habits(worth.is_spent, holds_doorways=False)

    def placing(self, known: Known) -> Decision[Action]:
        return Decision(EndPhase(), "We will take them as they stand.")

    def answer(self, view: View, seat: Seat, question: Question, luck: Luck) -> str:
        """Fate is forgotten until life or limb is at stake."""
        if question.kind == ask.FATE_WOUND:
            return ask.NO
        return super().answer(view, seat, question, luck)
