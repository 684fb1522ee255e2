"""The standard bot, which also gives the Hint."""

from collections.abc import Sequence

from undercroft.core.engine.dice import Luck
from undercroft.core.engine.game import Decision
from undercroft.core.engine.table import Question, Seat
from undercroft.games.warcry.actions import Action
from undercroft.games.warcry.bots import answers, errands, preparing, turns, wild
from undercroft.games.warcry.rules import proposals
from undercroft.games.warcry.state import State


class WarbandBot:
    def choose(
        self, view: State, seat: Seat, actions: Sequence[Action], luck: Luck
    ) -> Decision[Action]:
        if view.tasks:
            is_wild = view.tasks[0].kind == "wild"
            return (wild.spend if is_wild else preparing.choose)(view, seat, actions)
        actions = proposals.without_moves(view, seat)
        if fighter := view.actor:
            return turns.act(view, fighter, actions, errands.errand(view, fighter))
        return turns.activate(view, actions)

    def answer(self, view: State, seat: Seat, question: Question, luck: Luck) -> str:
        return answers.answer(view, seat, question)
