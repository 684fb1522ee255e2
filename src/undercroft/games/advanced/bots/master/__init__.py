from undercroft.core.game import RandomBot
from undercroft.games.advanced.actions import Action


class MasterBot(RandomBot[Action]):
    pass
