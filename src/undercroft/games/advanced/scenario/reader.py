"""A scenario from its TOML. Whether it can be played is for the checker to say."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from undercroft.core.content import branching, references
from undercroft.core.files import reading
from undercroft.core.files.problems import BadInput
from undercroft.core.files.reading import inside
from undercroft.core.files.text import quoted, slug, slugs
from undercroft.games.advanced import version1
from undercroft.games.advanced.entries import Monster
from undercroft.games.advanced.lists import tidied
from undercroft.games.advanced.scenario.schema import VERSION, Scenario
from undercroft.games.advanced.tables import Rows

_DASHES = str.maketrans("\u2013\u2014\u2212", "---", " ")
_NOT_FOR_MONSTERS = (
    "id",
    "hire",
    "upkeep",
    "armour",
    "metal",
    "like",
    "replaces",
    "serves",
    "colour",
)
_LISTS = ("supplies", "henchmen")


def read(text: str) -> Scenario:
    table = reading.versioned(text, VERSION)
    _respell_flags(table)
    monsters, tables = _section(table, "monsters"), _section(table, "tables")
    is_old = int(float(reading.required(table, "version", ""))) == 1
    for key in table:
        if slug(key) in _LISTS:
            table[key] = _listed(table[key], slug(key))
    scenario = references.renamed(reading.build(table, Scenario), lambda id_, *_: slug(id_))
    scenario = branching.respelt(scenario)
    return replace(
        scenario,
        version=VERSION,
        designs=tuple(replace(each, like=slug(each.like)) for each in scenario.designs),
        next=slug(scenario.next),
        options=tuple(option.replace("-", "_") for option in slugs(scenario.options)),
        characters=scenario.characters and slugs(scenario.characters),
        changeling=scenario.changeling and slug(scenario.changeling),
        undead=scenario.undead and slug(scenario.undead),
        monsters={key: _monster(key, value, is_old) for key, value in monsters.items()},
        tables={key: _rows(key, value) for key, value in tables.items()},
    )


def _respell_flags(table: dict[str, Any]) -> None:
    """So that "Pump stopped" and "pump-stopped" are one flag, wherever they stand."""
    due: list[Any] = [table]
    for each in due:
        if isinstance(each, dict):
            for key, value in each.items():
                each[key] = slug(value) if slug(key) == "flag" and isinstance(value, str) else value
        parts = each.values() if isinstance(each, dict) else each
        due += [part for part in parts if isinstance(part, dict | list)]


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


def _monster(key: str, given: Any, is_old: bool) -> Monster:
    where = inside("monsters", key[:60])
    named = {"name": key.replace("-", " ").title()} | _keyed([given], where, slug)
    for stray in (each for each in _NOT_FOR_MONSTERS if each in named):
        raise BadInput(where, f"a monster has no {quoted(stray)}; leave that key out")
    monster = reading.build(
        version1.monster(key, named, where) if is_old else named, Monster, where
    )
    return replace(
        references.renamed(monster, lambda id_, *_: slug(id_)), id=key, art=slug(monster.art)
    )


def _rows(name: str, given: Any) -> Rows:
    where = inside("tables", name[:60])
    rows = _keyed([given], where, lambda key: key.translate(_DASHES))
    return {key: _listed(value, inside(where, f"row {key[:60]}")) for key, value in rows.items()}


def _listed(value: Any, where: str) -> str:
    texts = value if isinstance(value, list) else [value]
    if not all(isinstance(text, str) for text in texts):
        raise BadInput(where, "expected text in quotes")
    return tidied(",".join(texts))
