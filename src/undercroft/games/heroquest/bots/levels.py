"""Each side's bots, gentlest first."""

from msgspec.structs import replace

from undercroft.core.engine.game import RandomBot
from undercroft.games.heroquest.bots.heroes import style as heroes
from undercroft.games.heroquest.bots.heroes.bot import HeroBot
from undercroft.games.heroquest.bots.lookahead import Lookahead, Player
from undercroft.games.heroquest.bots.master import style as master
from undercroft.games.heroquest.bots.master.bot import MasterBot
from undercroft.games.heroquest.state import HEROES_SIDE, MASTER_SIDE

_HEROES: dict[str, Player] = {
    "easy": HeroBot(heroes.EASY),
    "standard": HeroBot(),
    "hard": Lookahead(
        HeroBot(heroes.HARD),
        rivals=[
            HeroBot(replace(heroes.HARD, caution=3)),
            HeroBot(replace(heroes.HARD, quick_kills=False)),
        ],
        enemy=MasterBot(),
    ),
    "random": RandomBot(),
}
_MASTER: dict[str, Player] = {
    "easy": MasterBot(master.EASY),
    "standard": MasterBot(),
    "hard": Lookahead(
        MasterBot(master.HARD),
        rivals=[
            MasterBot(replace(master.HARD, steps_away=False)),
            MasterBot(replace(master.HARD, counts_potions=False)),
        ],
        enemy=HeroBot(),
    ),
    "random": RandomBot(),
}
BOTS = {HEROES_SIDE: _HEROES, MASTER_SIDE: _MASTER}
