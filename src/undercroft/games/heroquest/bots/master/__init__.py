"""The Dark Master. Private."""

from undercroft.games.heroquest.bots.master.bot import MasterBot

__all__ = ["MasterBot"]
