"""The hard bots: in a fight that matters, rival moves are each played on for a round on copies."""

from collections.abc import Callable, Sequence

from undercroft.core.engine.dice import Luck
from undercroft.core.engine.events import Event
from undercroft.core.engine.game import Bot, Decision
from undercroft.core.engine.lookahead import Future
from undercroft.core.engine.table import Question, Seat
from undercroft.games.heroquest.actions import Action
from undercroft.games.heroquest.bots import prospects
from undercroft.games.heroquest.bots.heroes import chances
from undercroft.games.heroquest.bots.master import worth
from undercroft.games.heroquest.events import Attacked
from undercroft.games.heroquest.game import HeroQuest
from undercroft.games.heroquest.rules import figures
from undercroft.games.heroquest.state import MASTER, Known, State, View

Player = Bot[View, Action]

WORK = 400  # actions played on copies, for one decision
_FUTURES = 8  # at most, for each move
_CROWD = 12  # with more monsters than this an action costs more, so fewer are played
_HIGH_STAKES = 12  # the monsters' worth, in Body Points
_DOUBT = 4.0  # Body Points, over all futures together, by which a rival must beat the usual move
_HOPELESS = 8.0  # likewise: a move so far behind the best is tried no more

_GAME = HeroQuest()


class _Round(Future):
    """It keeps count of the luck of each blow, so that a few futures tell as much as many."""

    luck = 0.0  # the heroes'

    def tell(self, rule: str, event: Event, only: tuple[Seat, ...] | None = None) -> None:
        known = self.state.known
        if type(event) is Attacked and (target := known.figure(event.target.id)):
            dice, defend = len(event.attack), figures.defend_dice(known, target)
            spread = worth.blow(dice, defend, event.target.is_hero, "one_damage" in known.options)
            self.luck += prospects.of_figure(target, target.body - event.damage)
            for lost, chance in enumerate(spread):
                self.luck -= chance * prospects.of_figure(target, target.body - lost)


class Lookahead:
    """It plays as `usual` does, unless one of `rivals` has a move that turns out better."""

    def __init__(self, usual: Player, rivals: Sequence[Player], enemy: Player) -> None:
        self._usual, self._rivals, self._enemy = usual, rivals, enemy

    def answer(self, view: View, seat: Seat, question: Question, luck: Luck) -> str:
        return self._usual.answer(view, seat, question, luck)

    def choose(
        self, view: View, seat: Seat, actions: Sequence[Action], luck: Luck
    ) -> Decision[Action]:
        usual = self._usual.choose(view, seat, actions, luck)
        if not _matters(view.known):
            return usual
        moves = {usual.action: usual}
        for rival in self._rivals:
            move = rival.choose(view, seat, actions, luck)
            moves.setdefault(move.action, move)
        return moves[self._best(view, seat, list(moves), luck)]

    def _best(self, view: View, seat: Seat, moves: list[Action], luck: Luck) -> Action:
        """Every move meets the same futures. The first is the usual one."""

        def players(each: Seat) -> Player:
            return self._usual if (each == MASTER) == (seat == MASTER) else self._enemy

        known, sign = view.known, -1 if seat == MASTER else 1
        totals = dict.fromkeys(moves, 0.0) | {moves[0]: _DOUBT}
        left = WORK * _CROWD // max(_CROWD, len(known.monsters))
        for _ in range(_FUTURES):
            if len(totals) == 1:
                break
            key, scores = luck.below(1 << 48), {}
            for move in totals:
                future, is_over = _Round(_GAME, view, players, key), _a_round_after(known)
                future.apply(seat, move)
                future.play_on(is_over, left)
                left -= future.work
                if left <= 0:  # cut short, so this future is not compared
                    return max(totals, key=totals.__getitem__)
                scores[move] = sign * (prospects.of_fight(future.state, known.floor) - future.luck)
            totals = {move: total + scores[move] for move, total in totals.items()}
            least = max(totals.values()) - _HOPELESS
            totals = {move: total for move, total in totals.items() if total > least}
        return max(totals, key=totals.__getitem__)


def _matters(known: Known) -> bool:
    """A figure that has moved and is yet to act only carries out what was weighed before."""
    if known.phase != "play" or (known.turn.moved and not known.turn.acted):
        return False
    return sum(map(chances.worth, known.monsters)) >= _HIGH_STAKES


def _a_round_after(now: Known) -> Callable[[State], bool]:
    """Until everyone else has had a turn."""
    order = [hero.id for hero in now.heroes]
    later = order[order.index(now.playing) :] if now.playing in order else None

    def is_over(state: State) -> bool:
        known = state.known
        if known.round != now.round + 1:
            return known.round > now.round
        return known.playing in later if later else known.playing == MASTER

    return is_over
