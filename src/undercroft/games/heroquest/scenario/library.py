"""The built-in quests."""

from functools import cache

from undercroft.core.content.library import in_order
from undercroft.games.heroquest.catalogue import BASE_PACK
from undercroft.games.heroquest.scenario.reader import read
from undercroft.games.heroquest.scenario.schema import Quest

FIRST = "ferrymans-cellar"


@cache
def built_in() -> dict[str, Quest]:
    return in_order(BASE_PACK, FIRST, read)
