"""Private: the list of games. A new game is a folder with a `ruleset.RULESET`, and a word here."""

from collections.abc import Iterator
from functools import cache
from importlib import import_module
from importlib.resources import files
from importlib.util import find_spec
from typing import Any

from undercroft.core.files.problems import BadInput
from undercroft.core.files.text import slug, unknown
from undercroft.core.ruleset import Ruleset
from undercroft.core.screen.message import listed
from undercroft.core.screen.workbench import Workbench

GAMES = ("heroquest", "advanced", "warcry")


@cache
def ruleset(game: str) -> Ruleset:
    if game not in GAMES:
        raise BadInput("game", unknown("game", game, GAMES))
    found: Ruleset = import_module(f"{__name__}.{game}.ruleset").RULESET
    return found


@cache
def workbench(game: str) -> Workbench:
    """Only the workshop needs it, and a game need not have one of its own."""
    module = f"{__name__}.{ruleset(game).id}.workbench"
    found: Workbench = import_module(module).Workbench() if find_spec(module) else Workbench()
    return found


def named(word: str) -> Ruleset:
    """As a file names it."""
    if slug(word) not in GAMES:
        # Or the nearest to "Advanced HeroQuest" would be heroquest.
        meant = [each for each in GAMES if slug(word[:20]).startswith(each)]
        raise BadInput("game", unknown("game", word, meant or GAMES))
    return ruleset(slug(word))


def scenarios(wanted: str = "") -> Iterator[tuple[str, Ruleset, Any]]:
    """Every built-in one, with its id, in playing order.

    A game with a file of the `wanted` name comes first, so that a search need load no other.
    """

    def lacks_it(game: str) -> bool:
        folder = files(f"{__name__}.{game}") / "packs" / "base" / "scenarios"
        return not folder.is_dir() or all(f.name != f"{wanted}.toml" for f in folder.iterdir())

    for each in map(ruleset, sorted(GAMES, key=lacks_it) if wanted else GAMES):
        for name, scenario in each.scenarios.built_in().items():
            yield f"{each.id}/{name}", each, scenario


def forces() -> Iterator[tuple[str, Ruleset, Any]]:
    for each in map(ruleset, GAMES):
        for name, force in (each.forces.built_in() if each.forces else {}).items():
            yield f"{each.id}/{name}", each, force


def with_generator(game: str) -> Ruleset:
    """Raises BadInput if it has none."""
    if not (found := ruleset(game.lower())).scenarios.generate:
        able = [each for each in GAMES if ruleset(each).scenarios.generate]
        raise BadInput("game", f"{found.name} has no generator; there is one for {listed(able)}")
    return found
