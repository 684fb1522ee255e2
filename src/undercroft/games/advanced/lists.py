"""Lists of monsters or goods, as in "2 healing-potion, 50 gold"."""

import re
from contextlib import suppress
from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Meta

from undercroft.core.content.entry import FullId, names
from undercroft.core.files.problems import BadInput
from undercroft.core.files.text import slug

TREASURES = ("gold", "map", "wand", "scroll")  # among goods, beside items and tables
HOLDERS: tuple[Literal["wand", "scroll"], ...] = ("wand", "scroll")  # there is one of each spell
_ENTRY = re.compile(r"(?:([0-9]{1,30}) +)?([^\s,]+)")
_COUNTED = re.compile(r"([0-9]+)(?:\s*[x\xd7])?\s+(.*)", re.DOTALL | re.IGNORECASE)


def tidied(text: str, full: FullId = str) -> str:
    """A list as the rules read it: "2 x Healing Potion" is "2 healing-potion"."""
    parts = []
    for part in filter(None, map(str.strip, text.split(","))):
        counted = _COUNTED.fullmatch(part)
        parts.append(f"{counted[1]} {full(slug(counted[2]))}" if counted else full(slug(part)))
    return ", ".join(parts)


def item_id(id_: str, full: FullId) -> str:
    """That of a wand or a scroll has its spell's within it."""
    holder, _, spell = slug(id_).partition("-of-")
    if holder in HOLDERS:
        with suppress(BadInput):  # a pack's own item may be called so
            return f"{holder}-of-{full(spell, 'spells')}"
    return full(id_)


def _monsters(text: str, full: FullId) -> str:
    return "" if slug(text) == "nothing" else tidied(text, full)


def _goods(text: str, full: FullId) -> str:
    return _monsters(text, lambda word: word if word in TREASURES else item_id(word, full))


def _holdings(text: str, full: FullId) -> str:
    """Here "nothing" is kept, since no list at all leaves it to the dice."""
    return "nothing" if slug(text) == "nothing" else _goods(text, full)


_List = Annotated[str, Meta(max_length=1_000)]
MonsterList = Annotated[_List, names("monsters", within=_monsters, counted=True)]
GoodsList = Annotated[_List, names("items", "tables", within=_goods, counted=True)]
Holdings = Annotated[_List, names("items", "tables", within=_holdings, counted=True)]


@lru_cache(maxsize=1024)
def entries(result: str) -> tuple[tuple[int, str], ...]:
    """Each count and word of a list. Raises ValueError, with the part that is not one."""
    found = []
    for part in filter(None, map(str.strip, result.split(","))):
        if not (entry := _ENTRY.fullmatch(part)):
            raise ValueError(part)
        found.append((int(entry[1] or 1), entry[2]))
    return tuple(found)
