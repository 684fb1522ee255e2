"""The built-in scenarios."""

from functools import cache

from undercroft.core.content.library import in_order
from undercroft.games.advanced.catalogue import BASE_PACK
from undercroft.games.advanced.scenario.reader import read
from undercroft.games.advanced.scenario.schema import Scenario

FIRST = "gnawed-vault"


@cache
def built_in() -> dict[str, Scenario]:
    return in_order(BASE_PACK, FIRST, read)
