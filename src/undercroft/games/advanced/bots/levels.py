"""Each side's bots, gentlest first."""

from typing import Any

from undercroft.core.engine.game import Bot, RandomBot
from undercroft.games.advanced.bots.heroes.bot import HeroBot
from undercroft.games.advanced.bots.heroes.easy import EasyHero
from undercroft.games.advanced.bots.heroes.hard import HardHero
from undercroft.games.advanced.bots.master.bot import MasterBot
from undercroft.games.advanced.bots.master.easy import EasyMaster
from undercroft.games.advanced.bots.master.hard import HardMaster
from undercroft.games.advanced.state import HEROES_SIDE, MASTER_SIDE

BOTS: dict[str, dict[str, Bot[Any, Any]]] = {
    HEROES_SIDE: {
        "easy": EasyHero(),
        "standard": HeroBot(),
        "hard": HardHero(),
        "random": RandomBot(),
    },
    MASTER_SIDE: {
        "easy": EasyMaster(),
        "standard": MasterBot(),
        "hard": HardMaster(),
        "random": RandomBot(),
    },
}
