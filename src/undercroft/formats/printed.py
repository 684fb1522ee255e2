"""What other programs' quests are drawn with: the base pack, and its board. They know no other."""

from undercroft.games.heroquest.catalogue import Catalogue

BASE = Catalogue.of()
BOARD = BASE.board
