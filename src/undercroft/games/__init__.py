"""Private: the list of games. A new game is a folder with a `ruleset.RULESET`, and a word here."""

from functools import cache
from importlib import import_module

from undercroft.core.problems import BadInput
from undercroft.core.ruleset import Ruleset

GAMES = ("heroquest", "advanced", "warcry")


@cache
def ruleset(game: str) -> Ruleset:
    if game not in GAMES:
        raise BadInput("game", f"{game!r} is not one of: {', '.join(GAMES)}")
    found: Ruleset = import_module(f"{__name__}.{game}.ruleset").RULESET
    return found
