from undercroft.core.game import RandomBot
from undercroft.games.warcry.actions import Action


class WarbandBot(RandomBot[Action]):
    pass
