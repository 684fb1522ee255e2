"""Looking ahead: a bot plays on in an imagined copy of the game, with dice of its own."""

from collections.abc import Callable
from random import Random
from typing import Any

from undercroft.core.engine.dice import Die, Luck, Roller, next_key, throw
from undercroft.core.engine.events import Event
from undercroft.core.engine.game import Bot, Game
from undercroft.core.engine.lazy import LegalActions
from undercroft.core.engine.table import Question, Seat, Table


class Future(Table):
    """One way that the game could go. It starts from a view, so it holds no secret.

    Futures with the same `key` have the same hidden part and the same dice, so what differs
    between them is due to the actions tried, and not to luck. Take the key from the bot's `Luck`.
    """

    is_heard = False

    def __init__(
        self,
        game: Game[Any, Any, Any, Any],
        view: Any,
        bots: Callable[[Seat], Bot[Any, Any]],
        key: int,
    ) -> None:
        self.state = game.imagine(view, Random(key))
        self.work = 0  # actions applied: budgets count these, since time would not repeat
        self._game = game
        self._bots = bots
        self._key = key
        self._rolled: dict[str, int] = {}

    def apply(self, seat: Seat, action: Any) -> None:
        self.work += 1
        self._game.apply(self.state, seat, action, self)

    def play_on(self, until: Callable[[Any], bool], most: int) -> None:
        """The bots play until the state satisfies `until`, the game ends or `work` is `most`."""
        game = self._game
        while self.work < most and not game.outcome(self.state) and not until(self.state):
            seat = game.to_act(self.state)[0]
            view, luck = game.view(self.state, seat), Luck(self._key, self.work)
            decision = self._bots(seat).choose(view, seat, LegalActions(game, view, seat), luck)
            self.apply(seat, decision.action)

    def roll(self, roller: Roller, die: Die, count: int, purpose: str) -> list[int]:
        return throw(self._key, next_key(self._rolled, roller, purpose), die, count)

    def tell(self, rule: str, event: Event, only: tuple[Seat, ...] | None = None) -> None:
        """Nobody is listening."""

    def _put(self, seat: Seat, question: Question) -> str:
        view = self._game.view(self.state, seat)
        return self._bots(seat).answer(view, seat, question, Luck(self._key, self.work, "asked"))
