"""The standard bot at a test position."""

from tests.warcry.position import GAME
from undercroft.core.engine.dice import Luck
from undercroft.games.warcry import actions as do
from undercroft.games.warcry.bots.bot import WarbandBot

BOT = WarbandBot()
FAR = (28, 20)


def choice(game, name=None):
    """Its next action, which must be legal and have a reason."""
    if name:
        game.activate(name)
    seat = GAME.to_act(game.state)[0]
    decision = BOT.choose(game.state, seat, game.actions(), Luck(0, 0))
    assert decision.why and not game.refusal(decision.action)
    return decision.action


def walk(game, name, moves):
    """It makes up to so many moves while the rest stand still; then what it would do next."""
    for _ in range(moves):
        game.activate(name).state.activation.actions = 2
        if not isinstance(action := choice(game), do.Move) or action.leave:
            return action
        game.do(action)
    game.state.activation.actions = 2
    return choice(game)
