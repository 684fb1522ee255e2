"""Private. The hero bot."""

from undercroft.games.heroquest.bots.heroes.bot import HeroBot

__all__ = ["HeroBot"]
