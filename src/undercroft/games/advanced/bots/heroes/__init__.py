"""The standard bot for the party's seats. It keeps no memory: each choice is read off the board."""

from collections.abc import Sequence

from undercroft.core.dice import Luck
from undercroft.core.game import Decision
from undercroft.core.table import Question, Seat
from undercroft.games.advanced.actions import Action, Done
from undercroft.games.advanced.bots.heroes import (
    answers,
    care,
    fighting,
    marching,
    shopping,
    surprise,
)
from undercroft.games.advanced.bots.heroes.look import Look
from undercroft.games.advanced.rules import phases
from undercroft.games.advanced.state import View


class HeroBot:
    def choose(
        self, view: View, seat: Seat, actions: Sequence[Action], luck: Luck
    ) -> Decision[Action]:
        known = view.known
        if known.phase == "town":
            return shopping.choose(known, seat)
        if known.phase != "heroes":
            return surprise.choose(known)
        waiting = phases.to_play(known)
        look = Look(known, next(model for model in waiting if model.seat == seat), waiting)
        return (
            care.free_deed(look)
            or (fighting.choose(look) if known.fight else marching.choose(look))
            or Decision(Done(look.model.id), "Nothing more to do this turn.")
        )

    def answer(self, view: View, seat: Seat, question: Question, luck: Luck) -> str:
        return answers.answer(view.known, question)
