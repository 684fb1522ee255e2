from undercroft.core.game import RandomBot
from undercroft.games.heroquest.actions import Action


class MasterBot(RandomBot[Action]):
    pass
