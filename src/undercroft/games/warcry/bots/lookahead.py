"""Trying an action on copies of the battle, and playing the activation out."""

from collections.abc import Hashable
from typing import NamedTuple

from undercroft.core.engine.dice import Die, Roller
from undercroft.core.engine.game import Decision
from undercroft.core.engine.lookahead import Future
from undercroft.core.engine.table import Seat
from undercroft.games.warcry.actions import Action
from undercroft.games.warcry.bots import errands, evaluation, turns
from undercroft.games.warcry.bots.bot import WarbandBot
from undercroft.games.warcry.bots.errands import Errand
from undercroft.games.warcry.game import Warcry
from undercroft.games.warcry.rules import legality, proposals
from undercroft.games.warcry.state import State

_GAME, _STANDARD = Warcry(), WarbandBot()
_FACES = 6
_LONGEST = 8  # actions in an activation, bonuses and all


class Candidate(NamedTuple):
    first: Decision[Action]
    fighter: str = ""
    errand: Errand | None = None  # that the fighter goes on with


class _Throw(Future):
    """One of six futures in which every die shows each of its faces once, so luck evens out."""

    def __init__(self, view: State, key: int, turn: int) -> None:
        super().__init__(_GAME, view, lambda _: _STANDARD, key)
        self.turn, self.is_chancy = turn, False

    def roll(self, roller: Roller, die: Die, count: int, purpose: str) -> list[int]:
        self.is_chancy |= purpose not in ("initiative", "roll-off")
        faces = die.faces
        rolled = super().roll(roller, die, count, purpose)
        return [faces[(faces.index(face) + self.turn) % len(faces)] for face in rolled]


class Lookahead:
    """For one decision. Every plan is tried against the same imagined dice."""

    def __init__(self, view: State, seat: Seat, key: int) -> None:
        self.work = 0  # actions applied
        self._view, self._seat, self._key = view, seat, key

    def worth(self, plan: Candidate) -> float:
        """How the battle should stand when the activation is over."""
        state, action = self._view, plan.first.action
        sequels: dict[Hashable, Action] = {}
        for _ in range(_LONGEST):
            first = self._after(state, action, 0)
            if first.is_chancy:
                throws = [first, *(self._after(state, action, n) for n in range(1, _FACES))]
                return self._mean([self._played_out(each, plan, sequels) for each in throws])
            state = first.state
            if not (following := _sequel(state, plan, sequels)):
                break
            action = following
        return self._mean([state])

    def _after(self, state: State, action: Action, turn: int) -> _Throw:
        future = _Throw(state, self._key, turn)
        future.apply(self._seat, action)
        self.work += 1
        return future

    def _played_out(
        self, future: _Throw, plan: Candidate, sequels: dict[Hashable, Action]
    ) -> State:
        state: State = future.state
        while future.work < _LONGEST and (action := _sequel(state, plan, sequels)):
            future.apply(self._seat, action)
            self.work += 1
        return state

    def _mean(self, ends: list[State]) -> float:
        total, count = 0.0, len(ends)
        while ends:
            unlike = [each for each in ends if each != ends[0]]
            total += (len(ends) - len(unlike)) * evaluation.worth(ends[0], self._seat)
            ends = unlike
        return total / count


def _sequel(state: State, plan: Candidate, known: dict[Hashable, Action]) -> Action | None:
    """Futures that differ only in wounds go on alike, which spares thinking six times over."""
    actor, activation = state.actor, state.activation
    if not actor or not activation:
        return None
    progress = activation.actions, len(activation.bonuses), activation.used_ability
    key = actor.id, actor.at, progress, *(each.status for each in state.fighters)
    if key not in known or legality.refusal(state, actor.seat, known[key]):
        errand = (actor.id == plan.fighter and plan.errand) or errands.errand(state, actor)
        listed = proposals.without_moves(state, actor.seat)
        known[key] = turns.act(state, actor, listed, errand).action
    return known[key]
