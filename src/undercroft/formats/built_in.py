"""A built-in scenario or force, opened as its file would be. An id may leave out its game."""

from undercroft import games
from undercroft.core.files.problems import BadInput
from undercroft.core.files.text import nearest
from undercroft.formats.opening import Opened, OpenedForce


def find(word: str) -> Opened | OpenedForce | None:
    for listing, opened in ((games.scenarios, Opened.checked), (games.forces, OpenedForce.checked)):
        for full_id, ruleset, content in listing():
            if word.casefold() in _spellings(full_id):
                return opened(ruleset, content)
    return None


def missing(word: str) -> BadInput:
    """For a word that names no file either."""
    ids = [full_id for full_id, _, _ in (*games.scenarios(), *games.forces())]
    meant = {spelling: full_id for full_id in ids for spelling in _spellings(full_id)}
    near = nearest(word, meant)
    hint = f"did you mean {meant[near]}?" if near else "`undercroft list` shows those"
    return BadInput("file", f"there is no such file or built-in quest; {hint}")


def _spellings(full_id: str) -> tuple[str, str]:
    return full_id, full_id.partition("/")[2]
