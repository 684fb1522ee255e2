"""Dice tables: rows such as `9-10 = "6 warrior, 1 champion"`, and how they are read."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Literal

from undercroft.games.advanced.catalogue import Card, cards

Rows = dict[str, str]
_ROLLS = re.compile(r"([0-9]{1,2})(?:-([0-9]{1,2}))?")
_ENTRY = re.compile(r"(?:([0-9]{1,30}) +)?([^\s,]+)")


class DiceTable(Card, frozen=True, kw_only=True):
    rows: Rows
    dice: int = 1
    gives: Literal["words", "goods", "monsters"] = "words"


TABLES = cards("tables", DiceTable)


@lru_cache(maxsize=1024)
def rolls(key: str) -> range:
    """What a row's key covers; empty if it is no key."""
    found = _ROLLS.fullmatch(key)
    return range(int(found[1]), int(found[2] or found[1]) + 1) if found else range(0)


def look_up(rows: Mapping[str, str], total: int) -> str:
    for key, result in rows.items():
        if total in rolls(key):
            return result
    raise LookupError(f"no row for {total}")


@lru_cache(maxsize=1024)
def entries(result: str) -> tuple[tuple[int, str], ...]:
    """Each count and word of a list. Raises ValueError, with the part that is not one."""
    found = []
    for part in filter(None, map(str.strip, result.split(","))):
        if not (entry := _ENTRY.fullmatch(part)):
            raise ValueError(part)
        found.append((int(entry[1] or 1), entry[2]))
    return tuple(found)
