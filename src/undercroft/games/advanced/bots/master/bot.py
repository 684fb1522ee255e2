"""What the game master does next."""

from collections.abc import Iterator, Sequence

from undercroft.core.engine.dice import Luck
from undercroft.core.engine.game import Decision
from undercroft.core.engine.table import Question, Seat
from undercroft.games.advanced.actions import Action, EndPhase, Proceed
from undercroft.games.advanced.bots.master import (
    answers,
    counters,
    deploying,
    hand_to_hand,
    pursuit,
    ranged,
)
from undercroft.games.advanced.bots.master.valuation import Intent
from undercroft.games.advanced.rules import legality, phases
from undercroft.games.advanced.state import Hidden, Known, Model, View


class MasterBot:
    """The standard level. The others change some of the steps of `plans`."""

    def choose(
        self, view: View, seat: Seat, actions: Sequence[Action], luck: Luck
    ) -> Decision[Action]:
        if not view.known.has_master:
            return Decision(Proceed())
        assert view.hidden
        plans = self.plans(view.known, view.hidden, luck)
        return next(plan for plan in plans if not legality.refusal(view, seat, plan.action))

    def answer(self, view: View, seat: Seat, question: Question, luck: Luck) -> str:
        return answers.answer(view.known, question)

    def plans(self, known: Known, hidden: Hidden, luck: Luck) -> Iterator[Intent]:
        """Best first. Only `with_counters` sees his hand, so no monster's move can betray it."""
        yield from self.with_counters(known, hidden)
        if known.phase == "master":
            yield from self._moves(known, luck)
            yield from counters.escaping(known, hidden)
        else:
            yield from self.placings(known)
        yield Decision(EndPhase())

    def _moves(self, known: Known, luck: Luck) -> Iterator[Intent]:
        """One that has begun goes on; then spells and shots, while their lines are clear."""
        waiting = phases.to_play(known)
        begun = [model for model in waiting if model.go.moved or model.go.acted]
        fresh = [model for model in waiting if not model.go.moved and not model.go.acted]
        for group in filter(None, (begun, fresh)):
            for model in group:
                yield from self.from_afar(known, model)
            yield from self.at_grips(known, group, fresh, luck)

    def with_counters(self, known: Known, hidden: Hidden) -> Iterator[Intent]:
        yield from counters.arming(known, hidden)
        yield from counters.summoning(known, hidden)

    def placings(self, known: Known) -> Iterator[Intent]:
        return deploying.placings(known)

    def from_afar(self, known: Known, model: Model) -> Iterator[Intent]:
        yield from ranged.spells(known, model)
        yield from ranged.shots(known, model)

    def at_grips(
        self, known: Known, group: list[Model], fresh: list[Model], luck: Luck
    ) -> Iterator[Intent]:
        choices = {model.id: hand_to_hand.openings(known, model) for model in group}
        yield from hand_to_hand.blows(known, group, fresh, choices)
        yield from pursuit.advances(known, group)
