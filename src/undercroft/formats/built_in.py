"""A built-in scenario or force, opened as its file would be. An id may leave out its game."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import chain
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
        (partial(_likeliest, word), Opened.checked),
        (games.forces, OpenedForce.checked),
        (of_expansions, Opened.checked),
    ):
        for id_, ruleset, content in listing():
            if word.casefold() in _spellings(id_):
                return opened(ruleset, content)
    return None


def full_id(word: str) -> str:
    """Of a scenario; blank if it names none."""
    ids = (id_ for id_, _, _ in chain(_likeliest(word), of_expansions()))
    return next((id_ for id_ in ids if word.casefold() in _spellings(id_)), "")


def missing(word: str) -> BadInput:
    """For a word that names no file either."""
    ids = [id_ for id_, _, _ in (*scenarios(), *games.forces())]
    meant = {spelling: id_ for id_ in ids for spelling in _spellings(id_)}
    near = nearest(word, meant)
    hint = f"did you mean {meant[near]}?" if near else "`undercroft list` shows those"
    return BadInput("file", f"there is no such file or built-in quest; {hint}")


def _likeliest(word: str) -> Iterator[_Listed]:
    return games.scenarios(word.casefold().rpartition("/")[2])


def _spellings(in_full: str) -> tuple[str, str, str]:
    id_ = in_full.partition("/")[2]
    return in_full, id_, id_.rpartition(":")[2]
