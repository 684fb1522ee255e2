from undercroft.core.game import RandomBot
from undercroft.games.advanced.actions import Action


class HeroBot(RandomBot[Action]):
    pass
