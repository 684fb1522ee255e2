"""The built-in scenarios."""

from functools import cache

from undercroft.core.content.library import in_order
from undercroft.games.warcry.catalogue import BASE_PACK
from undercroft.games.warcry.scenario.reader import read
from undercroft.games.warcry.scenario.schema import Scenario

FIRST = "cinder-cross"


@cache
def built_in() -> dict[str, Scenario]:
    return in_order(BASE_PACK, FIRST, read)
