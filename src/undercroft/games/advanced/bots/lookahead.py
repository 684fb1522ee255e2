"""Looking ahead in a fight, for the hard bots of both sides.

A few dice would drown the difference between two moves, so each blow of an imagined round counts
for what it could be expected to do, and not for what it did.
"""

from collections.abc import Callable, Sequence
from math import inf
from typing import Any

from undercroft.core.engine.dice import Luck
from undercroft.core.engine.events import Event
from undercroft.core.engine.game import Bot
from undercroft.core.engine.lookahead import Future
from undercroft.core.engine.table import Seat
from undercroft.games.advanced import events as ev
from undercroft.games.advanced import odds, strength
from undercroft.games.advanced.bots.heroes import valuation
from undercroft.games.advanced.bots.master.valuation import Intent
from undercroft.games.advanced.game import AdvancedHeroQuest
from undercroft.games.advanced.rules import melee, models
from undercroft.games.advanced.state import MASTER, Known, Model, State, View

WORK = 50  # the most actions in one imagined round
CROWD = 20  # with more models than this, each action costs too much to look ahead
BIG_FIGHT = 6  # of the monsters' might
FELLING = 0.5  # beside 1 for all that a model can take
WANTED = 10  # added to the might of a quarry or a captive, on whom the quest hangs
FALLEN = 0.1  # the share for one who is down already

Bots = Callable[[Seat], Bot[Any, Any]]
_GAME = AdvancedHeroQuest()


def harm(dice: int, target: Model) -> float:
    """The might that so many damage dice may be expected to take from the target's side."""
    left = max(1, target.wounds)
    if target.role == "hero" and target.wounds > 0:
        left = strength.stamina(target) + valuation.POTION_WOUNDS * bool(valuation.potion(target))
    lost = odds.share_lost(
        min(dice, 12), min(models.value(target, "t"), 12), min(left, 12), FELLING
    )
    return (
        (strength.might(target) + WANTED * target.wanted)
        * lost
        * (1 if target.is_conscious and not target.is_thrall else FALLEN)
    )


def blow(striker: Model, target: Model) -> float:
    needed = melee.needed(models.value(striker, "ws"), models.value(target, "ws"))
    return (13 - needed) / 12 * harm(models.damage_dice(striker, target), target)


class _Round(Future):
    """`balance` is the share of its might that the party loses, less the monsters' share."""

    def __init__(self, known: Known, bots: Bots, key: int) -> None:
        # Without the hidden part, so that even the game master's moves cannot betray his hand.
        super().__init__(_GAME, View(known), bots, key)
        self.balance = 0.0
        self._known: Known = self.state.known
        self._party = sum(map(strength.might, known.able)) or 1.0
        self._monsters = sum(map(strength.might, known.monsters)) or 1.0
        self._is_counted = False  # the damage to come, along with its roll to hit

    def tell(self, rule: str, event: Event, only: tuple[Seat, ...] | None = None) -> None:
        model = self._known.model
        if type(event) is ev.Tested and event.who and event.target:
            self._is_counted = event.purpose == "hit"
            striker, target = model(event.who.id), model(event.target.id)
            if self._is_counted and not event.free and striker and target:
                self._count(target, blow(striker, target))
        elif type(event) is ev.SpellCast:
            self._is_counted = False
        elif (
            type(event) is ev.DamageRolled
            and not self._is_counted
            and (target := model(event.target.id))
        ):
            self._count(target, harm(len(event.dice) - event.dice.count(12), target))

    def _count(self, target: Model, lost: float) -> None:
        self.balance += -lost / self._monsters if target.role == "monster" else lost / self._party


def best(
    known: Known, seat: Seat, tries: Sequence[Intent], bots: Bots, luck: Luck, margin: float
) -> Intent:
    """The one that turns out best once the other side has replied. The first has `margin` start."""
    is_master, key = seat == MASTER, luck.below(1 << 32)
    last = known.turn + is_master

    def is_over(state: State) -> bool:
        now = state.known
        if not now.fight or not now.monsters:
            return True
        return now.turn > last or (is_master and now.turn == last and now.phase == "master")

    def merit(plan: Intent) -> float:
        if _GAME.refusal(View(known), seat, plan.action):
            return -inf
        future = _Round(known, bots, key)
        future.apply(seat, plan.action)
        future.play_on(is_over, WORK)
        return (future.balance if is_master else -future.balance) + margin * (plan is tries[0])

    return max(tries, key=merit) if len(tries) > 1 else tries[0]


def is_due(known: Known) -> bool:
    """Whether this fight is worth looking ahead in, and small enough."""
    is_small = len(known.party) + len(known.monsters) <= CROWD
    return is_small and sum(map(strength.might, known.monsters)) >= BIG_FIGHT
