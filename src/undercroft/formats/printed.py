"""What other programs' quests are drawn with: the base pack, and its board. They know no other."""

from undercroft.games.heroquest.catalogue import Catalogue

BASE = Catalogue.of()
BOARD = BASE.board

STAIRS, GATEWAY = (
    next(each.id for each in BASE.furniture.values() if each.role == role)
    for role in ("stairs", "gateway")
)
IN_FURNITURE = next(each.id for each in BASE.traps.values() if each.is_in_furniture)
