"""Heroes who are brave and loyal, with a beginner's habits."""

from undercroft.core.engine.dice import Luck
from undercroft.core.engine.game import Decision
from undercroft.core.engine.table import Question, Seat
from undercroft.core.screen.message import say
from undercroft.games.advanced import questions as ask
from undercroft.games.advanced.actions import Action, Attack, EndPhase
from undercroft.games.advanced.bots.heroes.bot import HeroBot
from undercroft.games.advanced.bots.heroes.turn import Pick, Turn
from undercroft.games.advanced.rules import zones
from undercroft.games.advanced.state import Known, View


class EasyHero(HeroBot):
    def placing(self, known: Known) -> Decision[Action]:
        return Decision(EndPhase(), say("We will take them as they stand."))

    def in_combat(self, turn: Turn, luck: Luck) -> Pick:
        """He strikes at the freshest foe, where others would finish off the hurt."""
        known, model, choice = turn.known, turn.model, super().in_combat(turn, luck)
        if not choice or type(choice.action) is not Attack:
            return choice
        near = [foe for foe in known.monsters if zones.in_zone(known, model, foe.at)]
        foe = max(near, key=lambda each: each.wounds)
        return turn.attempt(Attack(model.id, foe.id), say("Have at {foe}!", foe=foe.noun("the")))

    def answer(self, view: View, seat: Seat, question: Question, luck: Luck) -> str:
        """Fate goes on the first scratch."""
        if question.kind == ask.FATE_WOUND:
            return ask.YES
        return super().answer(view, seat, question, luck)
