"""Letting the hero bot play a position, with loaded dice."""

from tests.heroquest.position import GAME
from undercroft.core.engine.dice import Luck
from undercroft.core.engine.game import Decision
from undercroft.core.engine.table import Table
from undercroft.games.heroquest.actions import EndTurn
from undercroft.games.heroquest.bots.heroes.bot import HeroBot
from undercroft.games.heroquest.dice import SKULL, WHITE_SHIELD
from undercroft.games.heroquest.state import MASTER

BOT = HeroBot()
LUCK = Luck(0, 0)


class Loaded(Table):
    """Red dice show 4, blows all land or all miss, jumps succeed, and each card is gold."""

    def __init__(self, game, hits):
        self._game, self._hits = game, hits

    def roll(self, roller, die, count, purpose):
        if die.name == "combat":
            return [SKULL if purpose == "attack" and self._hits else WHITE_SHIELD] * count
        return [die.faces[0] if die.name == "treasure" else 4] * count

    def tell(self, rule, event, only=None):
        pass

    def _put(self, seat, question):
        return BOT.answer(self._game.view(seat), seat, question, LUCK)


def decide(game, bot=BOT):
    seat = GAME.to_act(game.state)[0]
    action, why = bot.choose(game.view(seat), seat, game.actions(seat), LUCK)
    return Decision(action, str(why))


def turn(game, hits=True):
    """What the hero does in the rest of his turn, but for ending it."""
    known, done = game.known, []
    began = known.turn
    while known.turn is began and not known.outcome:
        seat, (action, why) = GAME.to_act(game.state)[0], decide(game)
        assert why.endswith(".") or action == EndTurn()
        assert len(why) < 90 and "{" not in why
        assert GAME.refusal(game.view(seat), seat, action) is None
        GAME.apply(game.state, seat, action, Loaded(game, hits))
        game.check()
        done.append(action)
        assert len(done) < 50
    return [action for action in done if action != EndTurn()]


def rounds(game, count, idle=()):
    """Who does what, while the monsters and the `idle` heroes do nothing."""
    known, done = game.known, []
    last = known.round + count
    while known.round < last and not known.outcome:
        if (playing := known.playing) == MASTER or playing in idle:
            game.end()
        else:
            done += [(playing, action) for action in turn(game)]
    return done


def kinds(actions):
    return [type(action) for action in actions]


def doers(done, kind):
    return [hero for hero, action in done if isinstance(action, kind)]
