"""Each side's bots, gentlest first."""

from typing import Any

from undercroft.core.engine.game import Bot, RandomBot
from undercroft.games.warcry.bots.bot import WarbandBot
from undercroft.games.warcry.bots.easy import EasyBot
from undercroft.games.warcry.bots.hard import HardBot
from undercroft.games.warcry.state import SEATS

BOTS: dict[str, dict[str, Bot[Any, Any]]] = {
    seat: {"easy": EasyBot(), "standard": WarbandBot(), "hard": HardBot(), "random": RandomBot()}
    for seat in SEATS
}
