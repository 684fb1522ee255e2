"""The standard game master."""

from undercroft.games.advanced.bots.master.bot import MasterBot

__all__ = ["MasterBot"]
