"""The standard bot for the party's seats. It keeps no memory: each choice is read off the board."""

from collections.abc import Sequence

from undercroft.core.engine.dice import Luck
from undercroft.core.engine.game import Decision
from undercroft.core.engine.simulation import Quick
from undercroft.core.engine.table import Question, Seat
from undercroft.core.screen.message import say
from undercroft.games.advanced.actions import Action, Activate, EndTurn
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
from undercroft.games.advanced.dungeon.tiles import level_of
from undercroft.games.advanced.rules import phases
from undercroft.games.advanced.state import Known, View


class HeroBot(Quick):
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
        return self._play(self._turn(known, seat), luck)

    def act(
        self, view: View, seat: Seat, luck: Luck, notes: Turn | None
    ) -> tuple[Action, Turn | None]:
        """The party's errand stands while the go is only handed from one model to another."""
        known = view.known
        if known.phase != "heroes":
            return self.choose(view, seat, (), luck).action, None
        turn = self._turn(known, seat)
        if notes and level_of(notes.model.at) == level_of(turn.model.at):
            turn.errand = notes.errand
        action = self._play(turn, luck).action
        # Who could do a task, and what a scenario's triggers do, may hang on who has yet to play.
        stands = turn.errand and turn.errand.kind != "task" and not known.goals
        is_handed_on = type(action) in (Activate, EndTurn) and not turn.is_last
        return action, turn if stands and is_handed_on else None

    def _turn(self, known: Known, seat: Seat) -> Turn:
        waiting = phases.to_play(known)
        model = next(model for model in waiting if model.seat == seat)
        return Turn(known, model, waiting, self.habits)

    def _play(self, turn: Turn, luck: Luck) -> Decision[Action]:
        return (
            free_actions.free_deed(turn)
            or spells.tonic(turn)
            or (self.in_combat(turn, luck) if turn.known.fight else self.exploring(turn))
            or Decision(EndTurn(turn.model.id), say("Nothing more to do this turn."))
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
