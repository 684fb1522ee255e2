"""What the game master does next."""

from collections.abc import Iterator, Sequence

from undercroft.core.dice import Luck
from undercroft.core.game import Decision
from undercroft.core.table import Question, Seat
from undercroft.games.advanced.actions import Action, EndPhase, Proceed
from undercroft.games.advanced.bots.master import (
    answers,
    assault,
    counters,
    deploying,
    pursuit,
    ranged,
)
from undercroft.games.advanced.bots.master.worth import Plan
from undercroft.games.advanced.rules import legality, phases
from undercroft.games.advanced.state import Hidden, Known, View


class MasterBot:
    def choose(
        self, view: View, seat: Seat, actions: Sequence[Action], luck: Luck
    ) -> Decision[Action]:
        if not view.known.has_master:
            return Decision(Proceed())
        assert view.hidden
        plans = _plans(view.known, view.hidden)
        return next(plan for plan in plans if not legality.refusal(view, seat, plan.action))

    def answer(self, view: View, seat: Seat, question: Question, luck: Luck) -> str:
        return answers.answer(view.known, question)


def _plans(known: Known, hidden: Hidden) -> Iterator[Plan]:
    """Best first. Only `counters` sees his hand, so no monster's move can betray it."""
    yield from counters.arming(known, hidden)
    yield from counters.summoning(known, hidden)
    if known.phase == "master":
        yield from _moves(known)
        yield from counters.escaping(known, hidden)
    else:
        yield from deploying.placings(known)
    yield Decision(EndPhase())


def _moves(known: Known) -> Iterator[Plan]:
    """One that has begun goes on; then spells and shots, while their lines are clear."""
    waiting = phases.to_play(known)
    begun = [model for model in waiting if model.go.moved or model.go.acted]
    fresh = [model for model in waiting if not model.go.moved and not model.go.acted]
    for group in (begun, fresh):
        for model in group:
            yield from ranged.spells(known, model)
            yield from ranged.shots(known, model)
        yield from assault.blows(known, group, fresh)
        yield from pursuit.advances(known, group)
