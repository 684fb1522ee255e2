from undercroft.core.game import RandomBot
from undercroft.games.heroquest.actions import Action


class HeroBot(RandomBot[Action]):
    pass
