"""The Dark Master's turn, played on a drawn position."""

from tests.heroquest.position import GAME, position
from undercroft.core.engine.dice import Luck
from undercroft.core.engine.game import Decision
from undercroft.core.engine.table import Table
from undercroft.games.heroquest import invariants
from undercroft.games.heroquest.actions import Attack, Cast, Move
from undercroft.games.heroquest.bots.master.bot import MasterBot
from undercroft.games.heroquest.dice import BLACK_SHIELD
from undercroft.games.heroquest.state import MASTER

BOT = MasterBot()


class Turn(Table):
    """Every blow misses and every red die shows 3: no hero saves, or breaks free."""

    def __init__(self, game):
        self.game, self.decisions = game, []

    def roll(self, roller, die, count, purpose):
        return [BLACK_SHIELD if die.name == "combat" else 3] * count

    def tell(self, rule, event, only=None):
        pass

    def _put(self, seat, question):
        return BOT.answer(self.game.view(seat), seat, question, Luck(0))

    def of(self, kind):
        return [action for action, _ in self.decisions if isinstance(action, kind)]

    @property
    def targets(self):
        return [attack.target for attack in self.of(Attack)]

    @property
    def casts(self):
        return [(cast.spell, cast.target or cast.direction) for cast in self.of(Cast)]

    @property
    def moves(self):
        return self.of(Move)

    @property
    def log(self):
        return " ".join(why for _, why in self.decisions)


def field(drawing, at=None, **more):
    return position(drawing, at, turn=MASTER, **more)


def decide(game, bot=BOT):
    action, why = bot.choose(game.view(MASTER), MASTER, game.actions(MASTER), Luck(0))
    return Decision(action, str(why))


def play(game, bot=BOT):
    turn, began = Turn(game), game.known.round
    while game.known.playing == MASTER and game.known.round == began and not game.known.outcome:
        decision = decide(game, bot)
        assert decision.action in game.actions(MASTER)
        assert decision.why.endswith(".") and "\n" not in decision.why
        turn.decisions.append(decision)
        GAME.apply(game.state, MASTER, decision.action, turn)
        assert invariants.broken(game.state) == []
    return turn
