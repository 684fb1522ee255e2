"""The hard bot: it thinks of several plans, and tries each on copies of the battle."""

from collections.abc import Iterator, Sequence
from itertools import chain
from math import dist

from undercroft.core.engine.dice import Luck
from undercroft.core.engine.game import Decision
from undercroft.core.engine.table import Seat
from undercroft.core.screen.message import say
from undercroft.games.warcry import actions as do
from undercroft.games.warcry.actions import Action
from undercroft.games.warcry.bots import alternatives, turns
from undercroft.games.warcry.bots.bot import WarbandBot
from undercroft.games.warcry.bots.lookahead import Candidate, Lookahead
from undercroft.games.warcry.rules import proposals
from undercroft.games.warcry.state import Fighter, State

WORK = 70  # imagined actions, after which it tries no further plan
_HABIT = 0.3  # what another plan must gain on the first
_URGENT = 2  # how many of the most urgent it thinks of activating
_SAME_PLACE = 0.4
_PREPARATIONS = {
    "reserve": say("It will do most from this tunnel."),
    "removal": say("The enemy would gain most by that one."),
}


class HardBot(WarbandBot):
    def choose(
        self, view: State, seat: Seat, actions: Sequence[Action], luck: Luck
    ) -> Decision[Action]:
        if view.tasks:
            plans = _preparations(view, super().choose(view, seat, actions, luck), actions)
        elif view.actor:
            plans = _deeds(view, view.actor, proposals.without_moves(view, seat))
        else:
            plans = _activations(view, proposals.without_moves(view, seat))
        lookahead = Lookahead(view, seat, luck.below(2**32))
        best, to_beat = next(plans), None
        for plan in plans:
            if to_beat is None:
                to_beat = lookahead.worth(best) + _HABIT
            if (worth := lookahead.worth(plan)) > to_beat:
                best, to_beat = plan, worth
            if lookahead.work >= WORK:
                break
        return best.first


def _preparations(
    state: State, usual: Decision[Action], actions: Sequence[Action]
) -> Iterator[Candidate]:
    yield Candidate(usual)
    if why := _PREPARATIONS.get(state.tasks[0].kind):
        yield from (Candidate(Decision(each, why)) for each in actions if each != usual.action)


def _activations(state: State, actions: Sequence[Action]) -> Iterator[Candidate]:
    """The most urgent, and the least: holding the others back may be worth more."""
    if not (ranked := turns.by_urgency(state, actions)):
        yield Candidate(turns.activate(state, actions))
    rest = ranked[_URGENT:]
    least = [each for each in rest if not each[0].waiting] or rest
    for fighter, why in ranked[:_URGENT] + least[-1:]:
        yield Candidate(
            Decision(do.Activate(fighter.id), why), fighter.id, alternatives.usual(state, fighter)
        )


def _deeds(state: State, fighter: Fighter, actions: Sequence[Action]) -> Iterator[Candidate]:
    usual = alternatives.usual(state, fighter)
    first = turns.act(state, fighter, actions, usual)
    yield Candidate(first, fighter.id, usual)
    tried = [first.action]
    for decision, errand in chain(
        ((each, usual) for each in alternatives.deeds(state, fighter, actions)),
        (
            (turns.act(state, fighter, actions, e), e)
            for e in alternatives.others(state, fighter, usual)
        ),
    ):
        if not any(_is_like(decision.action, each) for each in tried):
            tried.append(decision.action)
            yield Candidate(decision, fighter.id, errand)


def _is_like(a: Action, b: Action) -> bool:
    if isinstance(a, do.Move) and isinstance(b, do.Move):
        return dist(a.to, b.to) < _SAME_PLACE and (a.take, a.leave) == (b.take, b.leave)
    return a == b and not isinstance(a, do.Use)  # one ability can begin many errands
