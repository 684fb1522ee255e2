"""A scenario from its TOML. Whether it can be played is for the checker to say."""

import re
from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from undercroft.core.files import reading
from undercroft.core.files.problems import BadInput
from undercroft.core.files.reading import inside
from undercroft.core.files.text import quoted, slug, slugs
from undercroft.games.advanced.catalogue import Profile
from undercroft.games.advanced.scenario.schema import VERSION, Scenario
from undercroft.games.advanced.tables import TABLES, Rows

_COUNTED = re.compile(r"([0-9]+)(?:\s*[x\xd7])?\s+(.*)", re.DOTALL | re.IGNORECASE)
_DASHES = str.maketrans("\u2013\u2014\u2212", "---", " ")
_NOT_FOR_MONSTERS = ("id", "hire", "upkeep", "armour", "metal")  # of a profile's keys
_LISTS = ("supplies", "henchmen")


def read(text: str) -> Scenario:
    table = reading.versioned(text, VERSION)
    monsters, tables = _section(table, "monsters"), _section(table, "tables")
    for key in table:
        if slug(key) in _LISTS:
            table[key] = _listed(table[key], slug(key))
    scenario = reading.build(table, Scenario)
    return replace(
        scenario,
        next=slug(scenario.next),
        options=tuple(option.replace("-", "_") for option in slugs(scenario.options)),
        characters=slugs(scenario.characters),
        changeling=slug(scenario.changeling),
        undead=slug(scenario.undead),
        monsters={key: _profile(key, value) for key, value in monsters.items()},
        tables={key: _rows(key, value) for key, value in tables.items()},
    )


def _section(table: dict[str, Any], name: str) -> dict[str, Any]:
    """Taken out of the file's table, since its keys are the author's own."""
    parts = [table.pop(key) for key in list(table) if slug(key) == name]
    return _keyed(parts, name, slug)


def _keyed(parts: list[Any], where: str, spell: Callable[[str], str]) -> dict[str, Any]:
    keyed: dict[str, Any] = {}
    for part in parts:
        if not isinstance(part, dict):
            raise BadInput(where, "expected a table, under a heading in single [ ]")
        for key, value in part.items():
            if spell(key) in keyed:
                raise BadInput(where, f"the key {quoted(key)} is given twice")
            keyed[spell(key)] = value
    return keyed


def _profile(key: str, given: Any) -> Profile:
    where = inside("monsters", key[:60])
    named = {"name": key.replace("-", " ").title()} | _keyed([given], where, slug)
    for stray in (each for each in _NOT_FOR_MONSTERS if each in named):
        raise BadInput(where, f"a monster has no {quoted(stray)}; leave that key out")
    profile = reading.build(named, Profile, where)
    return replace(
        profile,
        id=key,
        art=slug(profile.art),
        bow=slug(profile.bow),
        spells=slugs(profile.spells),
        items=slugs(profile.items),
    )


def _rows(name: str, given: Any) -> Rows:
    where = inside("tables", name[:60])
    gives_lists = name in TABLES and TABLES[name].gives != "words"
    rows = {}
    for key, value in _keyed([given], where, lambda key: key.translate(_DASHES)).items():
        result = _listed(value, inside(where, f"row {key[:60]}"))
        rows[key] = "" if gives_lists and result == "nothing" else result
    return rows


def _listed(value: Any, where: str) -> str:
    """As the rules read it: "2 x Healing Potion" is "2 healing-potion"."""
    texts = value if isinstance(value, list) else [value]
    if not all(isinstance(text, str) for text in texts):
        raise BadInput(where, "expected text in quotes")
    parts = filter(None, (part.strip() for text in texts for part in text.split(",")))
    return ", ".join(map(_entry, parts))


def _entry(part: str) -> str:
    counted = _COUNTED.fullmatch(part)
    return f"{counted[1]} {slug(counted[2])}" if counted else slug(part)
