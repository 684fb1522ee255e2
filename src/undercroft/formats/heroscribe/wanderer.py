"""A wandering monster with a name or numbers of its own.

Some of HeroScribe's forks look the wandering monster's note up as an icon's id, so that note holds
nothing else, and the rest is told in another.
"""

import re
from typing import Any

from msgspec.structs import replace

from undercroft.formats.bestiary import RANGES
from undercroft.formats.notes import Passage
from undercroft.games.heroquest.scenario.checks.limits import MAX_NAME
from undercroft.games.heroquest.scenario.schema import Stats

_KEYS = {"name": "Name", "species": "Breed"} | {key: key.title() for key in RANGES}
_HEAD = "Each monster that wanders here has "
_NEXT = rf"(?:, (?=(?:{'|'.join(_KEYS.values())}) )|\.$)"
_FACT = re.compile(rf'(?:(Name|Breed) "(.{{1,{MAX_NAME}}}?)"|(\w+) ([0-9]{{1,2}})){_NEXT}')


def note(stats: Stats) -> str:
    """Blank if it is as its kind usually is."""
    facts = [
        f'{word} "{" ".join(value.split())}"' if isinstance(value, str) else f"{word} {value}"
        for key, word in _KEYS.items()
        if (value := getattr(stats, key)) not in (None, "")
    ]
    return f"{_HEAD}{', '.join(facts)}." if facts else ""


def unwritten(stats: Stats) -> Stats:
    """Without what the note holds."""
    usual = Stats(kind="")
    return replace(stats, **{key: getattr(usual, key) for key in _KEYS})


def changes(given: Passage) -> dict[str, Any]:
    """Empty unless it is such a note, and all of it is understood."""
    head, _, text = " ".join(given.text.split()).partition(_HEAD)
    keys, at = {word: key for key, word in _KEYS.items()}, 0
    found: dict[str, Any] = {}
    while not head and (fact := _FACT.match(text, at)):
        key, at = keys.get(fact[1] or fact[3], ""), fact.end()
        if fact[1]:
            found[key] = fact[2]
        elif key in RANGES and RANGES[key][0] <= int(fact[4]) <= RANGES[key][1]:
            found[key] = int(fact[4])
        else:
            return {}
    return found if at == len(text) else {}
