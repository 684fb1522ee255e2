"""A built-in scenario or force, opened as its file would be. An id may leave out its game."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from undercroft import games
from undercroft.core.files.problems import BadInput
from undercroft.core.files.text import nearest
from undercroft.core.ruleset import Ruleset
from undercroft.formats.opening import Opened, OpenedForce
from undercroft.formats.pack.reader import Pack

_Listed = tuple[str, Ruleset, Any]  # with its full id


@cache
def expansions(game: str) -> tuple[Pack, ...]:
    content = games.ruleset(game).content
    found = content.kind.expansions() if content else ()
    return tuple(Pack(each.source, each.scenarios) for each in found)


def scenarios() -> list[_Listed]:
    """The games' own, and then their expansions'."""
    return [*games.scenarios(), *of_expansions()]


def of_expansions() -> Iterator[_Listed]:
    """Each with its packs on, under an id such as `heroquest/ebb:NAME`."""
    for game in games.GAMES:
        yield from _of_expansions(game)


@cache
def _of_expansions(game: str) -> list[_Listed]:
    ruleset = games.ruleset(game)
    quests = (pair for pack in expansions(game) for pair in pack.quests().items())
    return [(f"{game}/{id_}", ruleset, ruleset.with_packs(each, ())) for id_, each in quests]


def find(word: str) -> Opened | OpenedForce | None:
    for listing, opened in (
        (games.scenarios, Opened.checked),
        (games.forces, OpenedForce.checked),
        (of_expansions, Opened.checked),
    ):
        for full_id, ruleset, content in listing():
            if word.casefold() in _spellings(full_id):
                return opened(ruleset, content)
    return None


def missing(word: str) -> BadInput:
    """For a word that names no file either."""
    ids = [full_id for full_id, _, _ in (*scenarios(), *games.forces())]
    meant = {spelling: full_id for full_id in ids for spelling in _spellings(full_id)}
    near = nearest(word, meant)
    hint = f"did you mean {meant[near]}?" if near else "`undercroft list` shows those"
    return BadInput("file", f"there is no such file or built-in quest; {hint}")


def _spellings(full_id: str) -> tuple[str, str, str]:
    id_ = full_id.partition("/")[2]
    return full_id, id_, id_.rpartition(":")[2]
